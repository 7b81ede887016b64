package syntax

// Texts returns the byte ranges of the literals and comments in text, in order. One
// that is inside another is left out. It reports false if the grammar cannot tell
// them from code.
func (g *Grammar) Texts(text []byte) (ranges [][2]int, known bool) {
	// Most scanners skim the code, and their Text nodes hold more than literals.
	knowsLiterals := g.Scan == nil || g.ScansLiterals
	if !knowsLiterals && g.Embedded == nil {
		return nil, false
	}
	text = g.prepare(text)
	root, err := g.parseRange(text, 0, len(text))
	if err != nil {
		return nil, false
	}
	defer root.Release()
	end := 0
	for n := range root.Descendants {
		switch inner := g.Embedded[n.Kind()]; {
		case n.Start() < end:
		case inner != nil:
			within, _ := inner.Texts(n.Bytes())
			for _, r := range within {
				ranges = append(ranges, [2]int{n.Start() + r[0], n.Start() + r[1]})
			}
		case n.IsComment() || n.IsText() && knowsLiterals:
			end = n.End()
			ranges = append(ranges, [2]int{n.Start(), end})
		}
	}
	return ranges, true
}
