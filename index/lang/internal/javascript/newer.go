package javascript

import (
	"bytes"
	"slices"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// newSyntax has what is to be blanked in whichever of its groups matched.
var newSyntax = lazy.Regexp(`\bfrom\s*["'][^"'\n]*["'] *((?:with|assert)\s*\{[^{}]*\})|\bexport (type) \*|\bimport (defer) \*`)

// usingDeclaration matches the start of "using a = b" and of "await using a = b".
var usingDeclaration = lazy.Regexp(`(?m)^[ \t]*((?:await )?using) [\w$]+ *[:=]`)

// withoutNewSyntax rewrites what is newer than the grammars. It blanks those parts of imports and
// exports that do not change what is imported, and makes a constant of a "using".
func withoutNewSyntax(text []byte) []byte {
	clues := []string{`" with`, `' with`, `" assert`, `' assert`, "export type *", "import defer *", "  using ", "\tusing ", "await using "}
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
	for _, m := range usingDeclaration().FindAllSubmatchIndex(text, -1) {
		syntax.Blank(text[m[2]:m[3]])
		copy(text[m[2]:], "const")
	}
	return text
}
