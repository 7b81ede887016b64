package change

import (
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"
)

// replay applies patches to text, or undoes them. Other edits may have moved a hunk from the
// line that it states, and distance is the sum of those moves, in lines. Its fraction breaks
// ties for a text that fits both ways: it is smaller when more lines have matched.
func replay(text []byte, patches []*gitdiff.File, undo bool) (result []byte, ok bool, distance float64) {
	if text == nil {
		return nil, false, 0
	}
	if undo {
		patches = slices.Clone(patches)
		slices.Reverse(patches)
	}
	lines, matched := splitLines(text), 0
	for _, p := range patches {
		var next []string
		at := 0
		for _, hunk := range p.TextFragments {
			from, to, position := side(hunk, gitdiff.OpDelete), side(hunk, gitdiff.OpAdd), hunk.OldPosition
			if undo {
				from, to, position = to, from, hunk.NewPosition
			}
			if len(from) > 0 {
				position-- // a hunk states its first line, or the line before it if it has none
			}
			stated := int(min(max(position, 0), int64(len(lines))))
			start, found := locate(lines, from, at, stated)
			if !found {
				return nil, false, 0
			}
			next = append(append(next, lines[at:start]...), to...)
			at, matched = start+len(from), matched+len(from)
			distance += float64(max(start-stated, stated-start))
		}
		lines = append(next, lines[at:]...)
	}
	return present([]byte(strings.Join(lines, ""))), true, distance + 1/float64(matched+1)
}

// side returns the lines that a hunk has before it is applied, or after.
func side(hunk *gitdiff.TextFragment, op gitdiff.LineOp) []string {
	var lines []string
	for _, line := range hunk.Lines {
		if line.Op == op || line.Op == gitdiff.OpContext {
			// A lone carriage return has made several lines of one.
			lines = slices.AppendSeq(lines, strings.Lines(strings.TrimPrefix(line.Line, "\ufeff")))
		}
	}
	return lines
}

// locate returns where lines has part, as near to stated as can be and not before first.
func locate(lines, part []string, first, stated int) (start int, found bool) {
	same := func(a, b string) bool { return strings.TrimRight(a, "\r\n") == strings.TrimRight(b, "\r\n") }
	for away := 0; stated-away >= first || stated+away+len(part) <= len(lines); away++ {
		for _, start := range [...]int{stated - away, stated + away} {
			if start >= first && start+len(part) <= len(lines) && slices.EqualFunc(lines[start:start+len(part)], part, same) {
				return start, true
			}
		}
	}
	return 0, false
}

func splitLines(text []byte) []string { return slices.Collect(strings.Lines(string(text))) }
