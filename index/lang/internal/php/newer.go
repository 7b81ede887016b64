package php

import (
	"bytes"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

var (
	setVisibility = lazy.Regexp(`\b(?:public|protected|private)(\(set\))`)
	propertyHooks = lazy.Regexp(`(?m)^[ \t]*(?:abstract |final )?(?:public|protected|private)[\w\\|? ()]* \$\w+(?: = [^;{\n]+)?\s*\{`)
)

// withoutNewSyntax blanks what PHP 8.4 added to properties. The grammar is older,
// and would end the class there.
func withoutNewSyntax(text []byte) []byte {
	if !bytes.Contains(text, []byte("(set)")) && !hasHook(text) {
		return text
	}
	text = bytes.Clone(text)
	for _, m := range setVisibility().FindAllSubmatchIndex(text, -1) {
		syntax.Blank(text[m[2]:m[3]])
	}
	for _, m := range propertyHooks().FindAllIndex(text, -1) {
		start, end := m[1]-1, m[1]
		for depth := 1; depth > 0 && end < len(text); end++ {
			switch text[end] {
			case '{':
				depth++
			case '}':
				depth--
			}
		}
		syntax.Blank(text[start:end])
		text[start] = ';'
	}
	return text
}

// hasHook spares most files the patterns.
func hasHook(text []byte) bool {
	for _, clue := range []string{" get =>", " get {", " get;", " set =>", " set {", " set;", " set("} {
		if bytes.Contains(text, []byte(clue)) {
			return true
		}
	}
	return false
}
