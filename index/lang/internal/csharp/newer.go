package csharp

import (
	"bytes"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

var extensionBlock = lazy.Regexp(`(?m)^[ \t]*extension\s*(?:<[^;{}()]*>\s*)?\([^;{}=]*\)(?:\s*where\b[^;{}]*)?\s*\{`)

// withoutNewSyntax blanks the head and the braces of C# 14's extension blocks, which
// leaves their members to the class. The grammar is older, and would lose the class.
func withoutNewSyntax(text []byte) []byte {
	if !bytes.Contains(text, []byte("extension(")) && !bytes.Contains(text, []byte("extension<")) && !bytes.Contains(text, []byte("  extension (")) {
		return text
	}
	text = bytes.Clone(text)
	end := 0
	for _, m := range extensionBlock().FindAllIndex(text, -1) {
		if m[0] < end {
			continue // blocks do not nest
		}
		syntax.Blank(text[m[0]:m[1]])
		end = m[1]
		for depth := 1; depth > 0 && end < len(text); end++ {
			switch text[end] {
			case '{':
				depth++
			case '}':
				if depth--; depth == 0 {
					text[end] = ' '
				}
			}
		}
	}
	return text
}
