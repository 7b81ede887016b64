package lang

import "bytes"

// withoutConflictMarkers blanks the marker lines of a merge conflict, so that
// both sides are parsed and no offset moves.
func withoutConflictMarkers(text []byte) []byte {
	if !bytes.Contains(text, []byte("\n>>>>>>>")) {
		return text
	}
	text = bytes.Clone(text)
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, "\r\n")
		switch marker, _, _ := bytes.Cut(line, []byte(" ")); string(marker) {
		case "<<<<<<<", "|||||||", "=======", ">>>>>>>":
			blank(line)
		}
	}
	return text
}

func blank(text []byte) {
	for i, b := range text {
		if b != '\n' {
			text[i] = ' '
		}
	}
}

// maxReparses bounds how many times one byte is parsed again.
const maxReparses = 4

// reparse parses a range on its own, and visits it if accept agrees.
func (x *extractor) reparse(start, end int, accept func(root node) bool) bool {
	if x.reparses == maxReparses || start >= end {
		return false
	}
	root, err := x.grammar.tree(x.text, start, end)
	if err != nil {
		return false
	}
	defer root.release()
	if !accept(root) {
		return false
	}
	x.reparses++
	x.visitChildren(root)
	x.reparses--
	return true
}
