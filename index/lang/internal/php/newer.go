package php

import (
	"bytes"
	"iter"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

var (
	setVisibility = lazy.Regexp(`\b(?:public|protected|private)(\(set\))`)
	// propertyHooks needs the first hook too, since a brace may also be in a default
	// value, or open the body of a constructor.
	propertyHooks = lazy.Regexp(`(?m)^[ \t]*(?:abstract |final )?(?:public|protected|private)[\w\\|? ]* \$\w+(?: = [^;{\n]+)?\s*` +
		`(\{)(?:\s|//.*|#.*|/\*(?:[^*]|\*+[^*/])*\*+/)*(?:final )?&?[gs]et\s*(?:=>|[{;(])`)

	enumHead = lazy.Regexp(`(?m)^[ \t]*enum \w+[\w\s:,\\]*(\{)`)
	// constant has groups for what stands before the name, and for the value.
	constant = lazy.Regexp(`(?m)^[ \t]*((?:(?:final|public|protected|private) )*const (?:[\w\\|?]+ +)?)\w+\s*(=(?s:.*?));[ \t\r]*(?:$|//|#|/\*)`)
)

// withoutNewSyntax rewrites the syntax that is newer than the grammar, at which the
// grammar would take a type to have ended.
func withoutNewSyntax(text []byte) []byte {
	return withoutEnumConstants(withoutHooks(text))
}

// withoutHooks blanks what PHP 8.4 added to properties.
func withoutHooks(text []byte) []byte {
	if !bytes.Contains(text, []byte("(set)")) && !mayHaveHook(text) {
		return text
	}
	text = bytes.Clone(text)
	for _, m := range setVisibility().FindAllSubmatchIndex(text, -1) {
		syntax.Blank(text[m[2]:m[3]])
	}
	for block := range blocks(text, propertyHooks().FindAllSubmatchIndex(text, -1)) {
		syntax.Blank(block)
		block[0] = ';'
	}
	return text
}

// mayHaveHook is a quick test that avoids running the patterns on most files.
func mayHaveHook(text []byte) bool {
	for _, clue := range []string{"get =>", "get {", "get;", "set =>", "set {", "set;", " set(", "\tset("} {
		if bytes.Contains(text, []byte(clue)) {
			return true
		}
	}
	return false
}

// withoutEnumConstants turns each constant of an enum into a case with no value.
func withoutEnumConstants(text []byte) []byte {
	if !bytes.Contains(text, []byte("enum ")) || !bytes.Contains(text, []byte("const ")) {
		return text
	}
	text = bytes.Clone(text)
	for body := range blocks(text, enumHead().FindAllSubmatchIndex(text, -1)) {
		for _, m := range constant().FindAllSubmatchIndex(body, -1) {
			syntax.Blank(body[m[2]:m[3]])
			syntax.Blank(body[m[4]:m[5]])
			copy(body[m[2]:], "case")
		}
	}
	return text
}

// blocks yields the pair of braces that the first group of each match opens. It leaves
// out those inside an earlier pair, and stops at one that is never closed.
func blocks(text []byte, matches [][]int) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		end := 0
		for _, m := range matches {
			start := m[2]
			if start < end {
				continue
			}
			depth := 1
			for end = start + 1; depth > 0 && end < len(text); end++ {
				switch text[end] {
				case '{':
					depth++
				case '}':
					depth--
				}
			}
			if depth > 0 || !yield(text[start:end]) {
				return
			}
		}
	}
}
