package syntax

import "bytes"

// Extent returns the range of a definition, with its wrappers, attributes and
// the comments directly above it. text is the file as written: the tree may be
// that of a mended copy.
func (n Node) Extent(text []byte) (start, end int) {
	for n.Parent().IsWrapper() && n.Next().Kind() != n.Kind() && !followsItsKind(n) {
		n = n.Parent()
	}
	start, end = n.Start(), TrimEnd(text, n.Start(), n.End())
	for p := n.Previous(); p.Exists(); p = p.Previous() {
		if !p.symbol().prefix {
			gap := text[TrimEnd(text, p.Start(), p.End()):start]
			if !p.IsComment() || len(bytes.TrimSpace(gap)) > 0 || bytes.Count(gap, newline) > 1 || !startsLine(text, p.Start()) {
				break
			}
		}
		start = p.Start()
	}
	return start, end
}

// followsItsKind reports whether n shares its wrapper with an earlier
// definition.
func followsItsKind(n Node) bool {
	p := n.Previous()
	for p.IsComment() {
		p = p.Previous()
	}
	return p.Kind() == n.Kind()
}
