package csharp_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/csharp"
	"sextant/index/lang/internal/langtest"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, csharp.Languages(), langtest.Cases{
		Tests:    "Pay.Tests/A.cs UnitTests/A.cs FooTests.cs",
		Source:   "Contests/A.cs Test.cs",
		Subjects: map[string]string{"FooTests.cs": "Foo"},
		Frames: map[string]lang.Frame{
			"at Shop.Cart`1.Total(T n) in /src/Cart.cs:line 7": {Path: "/src/Cart.cs", Line: 7, Function: "Shop.Cart`1.Total"},
		},
		Comments: map[string]string{"a.cs": "class A { «// yes»\n void F( }\n"},
	})
}
