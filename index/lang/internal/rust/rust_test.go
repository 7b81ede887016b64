package rust_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/rust"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, rust.Languages(), langtest.Cases{
		Tests:  "tests/a.rs a_test.rs",
		Source: "src/test.rs",
		Frames: map[string]lang.Frame{
			"thread 'main' panicked at src/cart.rs:8:5:": {Path: "src/cart.rs", Line: 8},
			"at ./src/main.rs:3:1":                       {Path: "./src/main.rs", Line: 3},
		},
		Comments: map[string]string{"a.rs": "«/// doc»\nfn f() { \"// no\"; «/* yes */» }\n"},
	})
}
