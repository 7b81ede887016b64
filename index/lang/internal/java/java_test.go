package java_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/java"
	"sextant/index/lang/internal/langtest"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, java.Languages(), langtest.Cases{
		Tests:    "m/src/test/java/A.java FooTest.java FooTests.java app/src/androidTest/A.java src/testFixtures/A.java",
		Source:   "Contest.java src/main/test/A.java",
		Subjects: map[string]string{"FooTest.java": "Foo"},
		Frames: map[string]lang.Frame{
			"at app//com.shop.Cart.<init>(Cart.java:42)": {Path: "com/shop/Cart.java", Line: 42, Function: "com.shop.Cart.<init>"},
			"at Main.main(Main.java)":                    {Path: "Main.java", Function: "Main.main"},
		},
	})
}
