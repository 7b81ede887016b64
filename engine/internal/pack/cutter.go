package pack

import (
	"slices"

	"sextant/index/lang"
)

// A cutter divides one file into chunks. Each function is one chunk, with whatever is
// nested in it, and so is each definition that has no members. The rest (imports, the
// fields of a class, prose) is cut into short passages.
type cutter struct {
	*packFile
	query       *query
	passageSize int // in bytes
	next        int // the first line that is in no chunk yet
}

func (c *cutter) cut(defs []lang.Def, scores []float64) {
	// The ranking scores only definitions, so the lines outside them get a part of the best score.
	topLevel := 1.0
	if best := slices.Max(append(scores, 0)); best > 0 {
		topLevel = best * topLevelMatch
	}
	c.cutMembers(defs, scores, 0, noParent, len(c.lines), topLevel)
}

// noParent is the Parent of a definition at the top level of its file.
const noParent = -1

// cutMembers cuts the lines up to end, which belong to the definition parent.
// Its members start at defs[i]; the result is the index after them.
func (c *cutter) cutMembers(defs []lang.Def, scores []float64, i, parent, end int, score float64) int {
	var passages []*piece
	for i < len(defs) && defs[i].Parent == parent {
		def := defs[i]
		passages = c.appendPassages(passages, min(def.StartLine-1, end))
		after := i + 1
		for after < len(defs) && defs[after].Parent >= i {
			after++
		}
		if defEnd := min(def.EndLine, end); def.Kind == lang.Section || after > i+1 && !def.Kind.IsFunc() {
			c.cutMembers(defs, scores, i+1, i, defEnd, scores[i])
		} else {
			c.take(defEnd, slices.Max(scores[i:after]))
		}
		i = after
	}
	passages = c.appendPassages(passages, end)

	// The passage with most of the goal's words gets the parent's score.
	var most float64
	for _, p := range passages {
		if score > 0 {
			p.match = c.query.overlap(p.text)
			most = max(most, p.match)
		}
	}
	for _, p := range passages {
		if most > 0 {
			p.match *= score / most
		}
	}
	return i
}

// appendPassages cuts the lines up to end, at blank lines where it can.
func (c *cutter) appendPassages(passages []*piece, end int) []*piece {
	for c.next < end {
		stop, size := c.next, 0
		for stop < end && size < c.passageSize && (size < c.passageSize/2 || !isBlank(c.lines[stop])) {
			size += len(c.lines[stop]) + 1
			stop++
		}
		passages = append(passages, c.take(stop, 0))
	}
	return passages
}

// take makes a chunk of the lines up to end, and of any blank ones after them.
func (c *cutter) take(end int, match float64) *piece {
	if end <= c.next { // several definitions on one line
		if len(c.chunks) > 0 {
			last := c.chunks[len(c.chunks)-1]
			last.match = max(last.match, match)
		}
		return nil
	}
	for end < len(c.lines) && isBlank(c.lines[end]) {
		end++
	}
	start := c.next
	c.next = end
	return c.addChunk(start, end, match)
}
