package kotlin

import (
	"bytes"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// wrappedConstructor matches the head of a class up to its primary constructor. Its group is what lies between.
// A line with a slash before the word is left alone, since it may be a comment above a secondary constructor.
var wrappedConstructor = lazy.Regexp(`(?m)^[^/\n]*\bclass \w+(?:<.*>)?((?:\s+(?:@[\w.]+(?:\(.*\))?|private|protected|internal|public))*\s+)constructor\b`)

// prepare mends four faults of the grammar. It does not know "fun interface", it ends a class at a line
// break before its constructor, it takes the comment above a file's first definition for a part of the
// header, and it wants a line end or a semicolon after the last member of a type.
func prepare(text []byte) []byte {
	text = bytes.ReplaceAll(text, []byte("fun interface "), []byte("interface     "))
	if bytes.Contains(text, []byte("constructor")) { // which is much faster than the pattern
		unwrapConstructors(text)
	}
	var header []byte // the line before, if that was an import or a package clause
	for line := range bytes.Lines(text) {
		if len(header) > 0 && len(bytes.TrimSpace(line)) == 0 {
			header[len(bytes.TrimRight(header, "\r\n"))] = ';'
		}
		endMembers(line)
		if header = nil; bytes.HasPrefix(line, []byte("import ")) || bytes.HasPrefix(line, []byte("package ")) {
			if !bytes.ContainsAny(line, ";/") {
				header = line
			}
		}
	}
	return text
}

// endMembers puts a semicolon in the space before each closing brace of a type that is written on
// one line. One does no harm at the end of a block either.
func endMembers(line []byte) {
	head, body, _ := bytes.Cut(line, []byte("{"))
	if !bytes.Contains(body, []byte(" }")) || !syntax.HasWord(head, "class") && !syntax.HasWord(head, "object") && !syntax.HasWord(head, "interface") {
		return
	}
	inString := bytes.Count(head, []byte(`"`))%2 == 1
	for i := 1; i+1 < len(body); i++ {
		switch {
		case body[i] == '"' && body[i-1] != '\\':
			inString = !inString
		case !inString && body[i] == ' ' && body[i+1] == '}' && bytes.IndexByte([]byte(" {;,"), body[i-1]) < 0 && !bytes.HasSuffix(body[:i], []byte("->")):
			body[i] = ';'
		}
	}
}

func unwrapConstructors(text []byte) {
	for _, m := range wrappedConstructor().FindAllSubmatchIndex(text, -1) {
		for i := m[2]; i < m[3]; i++ {
			if text[i] == '\n' || text[i] == '\r' {
				text[i] = ' '
			}
		}
	}
}
