package syntax

import "bytes"

// Parse parses a file so that a fault spoils as little of it as it can. The
// caller must Release the root.
func (g *Grammar) Parse(text []byte) (Node, error) {
	root, err := g.parseRange(g.prepare(text), 0, len(text))
	if err != nil {
		return root, err
	}
	faults := bytes.Count(text, conflictEnd)
	if root.IsBroken() {
		faults += countFaults(root)
		root = g.mend(root, text)
	}
	root.tree.faults = faults
	return root, nil
}

// Faults returns, for the root that Parse gave, the number of syntax errors and merge
// conflicts in the text as it was written.
func (n Node) Faults() int { return n.tree.faults }

// countFaults counts the errors in a broken node. A token that is missing has no node,
// so a broken node with no broken child counts as one.
func countFaults(n Node) int {
	count := 0
	for c := range n.Children {
		if c.IsBroken() {
			count += countFaults(c)
		}
	}
	if count == 0 || n.IsError() {
		count++
	}
	return count
}

// mend returns the best tree of a broken text, and releases the others.
func (g *Grammar) mend(root Node, text []byte) Node {
	// Odd indentation can mislead the mending, so the mended tree is kept only if
	// it is not much worse. Dropping bodies loses their calls, so that must halve
	// the damage. Both limits were chosen by eye.
	root = betterTree(root, mendBrackets(root), unparsedBytes(root)+len(text)/10+100)
	if g.EndedFunctions != "" && root.IsBroken() {
		root = betterTree(root, withoutBrokenFunctions(root), unparsedBytes(root)/2)
	}
	if hasLostMethods(root) {
		root = betterTree(root, withoutBrokenBodies(root), unparsedBytes(root)/2)
	}
	return root
}

var conflictEnd = []byte("\n>>>>>>>")

// prepare returns the text that the grammar is to see.
func (g *Grammar) prepare(text []byte) []byte {
	if text = withoutConflictMarkers(text); g.Prepare != nil {
		return g.Prepare(text)
	}
	return text
}

// betterTree returns the tree of another text if at most limit bytes of that
// stay unparsed, and otherwise root.
func betterTree(root Node, text []byte, limit int) Node {
	if text == nil {
		return root
	}
	other, err := root.tree.grammar.parseRange(text, 0, len(text))
	if err != nil {
		return root
	}
	if unparsedBytes(other) <= limit {
		root, other = other, root
	}
	other.Release()
	return root
}

// hasLostMethods reports whether a syntax error in one method has turned its whole class
// into an error node.
func hasLostMethods(n Node) bool {
	for c := range n.Children {
		if n.IsError() && c.symbol().method || c.IsBroken() && hasLostMethods(c) {
			return true
		}
	}
	return false
}

// unparsedBytes counts the bytes that are in ERROR nodes.
func unparsedBytes(n Node) int {
	if n.IsError() {
		return n.End() - n.Start()
	}
	size := 0
	for c := range n.Children {
		if c.IsBroken() {
			size += unparsedBytes(c)
		}
	}
	return size
}

// withoutConflictMarkers blanks the marker lines of a merge conflict, so that
// both sides are parsed and no offset moves.
func withoutConflictMarkers(text []byte) []byte {
	if !bytes.Contains(text, conflictEnd) {
		return text
	}
	text = bytes.Clone(text)
	for line := range bytes.Lines(text) {
		line = bytes.TrimRight(line, "\r\n")
		switch marker, _, _ := bytes.Cut(line, []byte(" ")); string(marker) {
		case "<<<<<<<", "|||||||", "=======", ">>>>>>>":
			Blank(line)
		}
	}
	return text
}
