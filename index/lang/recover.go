package lang

import "bytes"

// recoveredTree parses a file so that a fault spoils as little of it as it can.
func (g *grammar) recoveredTree(text []byte) (node, error) {
	text = withoutConflictMarkers(text)
	if g.prepare != nil {
		text = g.prepare(text)
	}
	root, err := g.tree(text, 0, len(text))
	if err != nil || !root.broken() {
		return root, err
	}
	// Odd indentation can mislead the mending, which then does much harm.
	root = replaceTree(root, mendBrackets(root), unparsed(root)+len(text)/10+100)
	if hasLostMembers(root) {
		root = replaceTree(root, withoutBrokenBodies(root), unparsed(root)/2)
	}
	return root, nil
}

// replaceTree returns the tree of another text if at most limit bytes of that
// stay unparsed, and otherwise root.
func replaceTree(root node, text []byte, limit int) node {
	if text == nil {
		return root
	}
	other, err := root.tree.grammar.tree(text, 0, len(text))
	if err != nil {
		return root
	}
	if unparsed(other) <= limit {
		root, other = other, root
	}
	other.release()
	return root
}

// hasLostMembers reports whether a fault in one method has undone its class.
func hasLostMembers(n node) bool {
	for c := range n.children {
		if n.kind() == "ERROR" && (c.kind() == "method_declaration" || c.kind() == "method_definition") || c.broken() && hasLostMembers(c) {
			return true
		}
	}
	return false
}

// unparsed counts the bytes that are in ERROR nodes.
func unparsed(n node) int {
	if n.kind() == "ERROR" {
		return n.end() - n.start()
	}
	size := 0
	for c := range n.children {
		if c.broken() {
			size += unparsed(c)
		}
	}
	return size
}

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

// reparse parses a range of n's text on its own and visits it. It reports
// whether it could.
func (x *extractor) reparse(n node, start, end int) bool {
	if x.reparses == maxReparses || start > end {
		return false
	}
	root, err := x.grammar.tree(n.tree.text, start, end)
	if err != nil {
		return false
	}
	defer root.release()
	x.reparses++
	x.visitChildren(root)
	x.reparses--
	return true
}

// visitInPieces deals with a parser that has lost count of the braces, as a
// macro can make it. If a broken node runs on past a brace in the first column,
// each piece that ends in one is parsed alone. It reports whether that was so.
func (x *extractor) visitInPieces(n node) bool {
	if kind := n.kind(); kind != "ERROR" && kind != "function_definition" || !x.atTopLevel() || x.reparses == maxReparses {
		return false
	}
	start, end := n.start(), n.start()
	for line := range bytes.Lines(n.bytes()) {
		end += len(line)
		isCloser := line[0] == '}' && !bytes.ContainsAny(line, "{,")
		if isCloser && end < n.end() || end == n.end() && start > n.start() {
			x.reparse(n, start, end)
			start = end
		}
	}
	return start > n.start()
}
