package javascript_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/javascript"
	"sextant/index/lang/internal/langtest"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, javascript.Languages(), langtest.Cases{
		Tests:    "src/__tests__/a.ts test/a.js a.test.tsx a.spec.mjs a.test-d.ts a.spec-d.tsx",
		Source:   "a.ts testing/a.ts protest.js",
		Subjects: map[string]string{"user.service.spec.ts": "user.service"},
		Frames: map[string]lang.Frame{
			"at async Cart.total (/app/cart.js:4:11)": {Path: "/app/cart.js", Line: 4, Function: "Cart.total"},
		},
		Comments: map[string]string{"a.ts": "const url = 'a://b' «// yes»\n"},
	})
}

func FuzzSettings(f *testing.F) {
	langtest.FuzzSettings(f, "workspace-aliases.txtar", "config.", ".json", ".babelrc", "base.js")
}

func FuzzPatterns(f *testing.F) {
	langtest.FuzzSettings(f, "workspace-gathered.txtar", "vite.ts", "webpack.js", "dynamic.js")
}
