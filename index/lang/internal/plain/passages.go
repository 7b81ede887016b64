package plain

import (
	"bytes"

	"sextant/index/lang/internal/facts"
)

// A passage has about as many lines as a function, and fits on a screen, so a
// result that opens at its start shows the match.
const (
	minLines = 8
	maxLines = 40
)

// A line is one that is not blank.
type line struct {
	start, end int // without the white space around it
	indent     int
	afterBlank bool
	closes     bool // whether it ends a block
}

// Passages cuts a text of unknown syntax where its blocks most likely begin. The
// passages are ranked and packed as the sections of a document are.
func Passages(text []byte) []facts.Def {
	var passages []facts.Def
	for rest := linesOf(text); len(rest) > 0; {
		n := nextStart(rest)
		first := rest[0]
		passage := facts.Def{Kind: facts.Section, Parent: -1, Start: first.start - first.indent, End: rest[n-1].end}
		if passage.Name, passage.NameStart = title(text, rest[:n]); passage.Name != "" {
			passages = append(passages, passage)
		}
		rest = rest[n:]
	}
	facts.NumberLines(text, passages)
	return passages
}

func linesOf(text []byte) (lines []line) {
	lines = make([]line, 0, bytes.Count(text, []byte("\n"))+1)
	offset, afterBlank := 0, false
	for raw := range bytes.Lines(text) {
		content := bytes.TrimLeft(raw, " \t")
		indent, size := len(raw)-len(content), len(bytes.TrimRight(content, " \t\r\n"))
		if size > 0 {
			lines = append(lines, line{offset + indent, offset + indent + size, indent, afterBlank, closesBlock(content[:size])})
		}
		offset, afterBlank = offset+len(raw), size == 0
	}
	return lines
}

// nextStart returns the index of the line that starts the second passage: the
// first of the least indented, and among those one that follows a blank line.
func nextStart(lines []line) int {
	cost := func(l line) int {
		switch {
		case l.closes:
			return 1 << 20
		case l.afterBlank:
			return 2 * l.indent
		}
		return 2*l.indent + 1
	}
	best := min(len(lines), maxLines)
	for i := best - 1; i >= minLines; i-- {
		// The end of the text is the best cut of all, unless a block begins before it.
		if best == len(lines) && lines[i].indent <= lines[0].indent && !lines[i].closes ||
			best < len(lines) && cost(lines[i]) <= cost(lines[best]) {
			best = i
		}
	}
	return best
}

func closesBlock(line []byte) bool {
	return line[0] == '}' || line[0] == ')' || line[0] == ']' || bytes.HasPrefix(line, []byte("</")) || string(line) == "end"
}
