package syntax

// Comments returns the byte ranges of the comments in text, in order.
func (g *Grammar) Comments(text []byte) [][2]int {
	text = g.prepare(text)
	root, err := g.parseRange(text, 0, len(text))
	if err != nil {
		return nil
	}
	defer root.Release()
	var ranges [][2]int
	for n := range root.Descendants {
		if inner := g.Embedded[n.Kind()]; inner != nil {
			for _, r := range inner.Comments(n.Bytes()) {
				ranges = append(ranges, [2]int{n.Start() + r[0], n.Start() + r[1]})
			}
		} else if n.IsComment() && !n.Parent().IsComment() {
			ranges = append(ranges, [2]int{n.Start(), TrimEnd(text, n.Start(), n.End())})
		}
	}
	return ranges
}
