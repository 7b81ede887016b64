package javascript

import (
	"bytes"
	"slices"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// newSyntax has what is to be blanked in whichever of its groups matched.
var newSyntax = lazy.Regexp(`\bfrom\s*["'][^"'\n]*["'] *((?:with|assert)\s*\{[^{}]*\})|\bexport (type) \*|\bimport (defer) \*`)

// withoutNewSyntax blanks the parts of imports and exports that are newer than the
// grammars, and that do not change what is imported.
func withoutNewSyntax(text []byte) []byte {
	clues := []string{`" with`, `' with`, `" assert`, `' assert`, "export type *", "import defer *"}
	if !slices.ContainsFunc(clues, func(clue string) bool { return bytes.Contains(text, []byte(clue)) }) {
		return text
	}
	text = bytes.Clone(text)
	for _, m := range newSyntax().FindAllSubmatchIndex(text, -1) {
		for i := 2; i < len(m); i += 2 {
			if m[i] >= 0 {
				syntax.Blank(text[m[i]:m[i+1]])
			}
		}
	}
	return text
}
