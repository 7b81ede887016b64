package extract

import (
	"bytes"

	"sextant/index/lang/internal/syntax"
)

// maxReparses bounds how many times one byte is parsed again. It was chosen by eye.
const maxReparses = 4

// Reparse parses a range of n's text on its own and visits it. It reports
// whether it could.
func (x *Extractor) Reparse(n syntax.Node, start, end int) bool {
	if x.reparses == maxReparses || start > end {
		return false
	}
	root, err := n.ParseRange(start, end)
	if err != nil {
		return false
	}
	defer root.Release()
	x.reparses++
	if !n.IsBroken() { // or else the rows have seen this text in the outer tree
		x.readLayers(root)
	}
	x.VisitChildren(root)
	x.reparses--
	return true
}

// visitInPieces deals with a parser that has lost count of the braces, as a
// macro can make it. If a broken node runs on past a brace in the first column,
// each piece that ends in one is parsed alone. It reports whether that was so.
func (x *Extractor) visitInPieces(n syntax.Node) bool {
	if !n.MayRunOn() || !x.AtTopLevel() || x.reparses == maxReparses {
		return false
	}
	start, end := n.Start(), n.Start()
	for line := range bytes.Lines(n.Bytes()) {
		end += len(line)
		isCloser := line[0] == '}' && !bytes.ContainsAny(line, "{,")
		if isCloser && end < n.End() || end == n.End() && start > n.Start() {
			x.Reparse(n, start, end)
			start = end
		}
	}
	return start > n.Start()
}
