package cfamily

import (
	"bytes"

	"sextant/index/lang/internal/lazy"
)

// A condition is an open #if, by the offsets of its lines.
type condition struct {
	// head is the #if, and alternative the start of the first #else or #elif, or 0.
	headStart, headEnd, alternative int
}

// withoutSplitBraces keeps only the first branch of each #if whose branches open or close
// a block that is not their own. The grammar reads all branches in a row, and would
// lose count of the braces.
func withoutSplitBraces(text []byte) []byte {
	if !bytes.Contains(text, []byte("#el")) && !bytes.Contains(text, []byte("# el")) {
		return text
	}
	var open []condition
	prepared, end := text, 0
	for line := range bytes.Lines(text) {
		start := end
		end += len(line)
		directive, ok := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), []byte("#"))
		switch directive = bytes.TrimLeft(directive, " \t"); {
		case !ok:
		case bytes.HasPrefix(directive, []byte("if")):
			open = append(open, condition{headStart: start, headEnd: end})
		case len(open) == 0:
		case bytes.HasPrefix(directive, []byte("el")) && open[len(open)-1].alternative == 0:
			open[len(open)-1].alternative = start
		case bytes.HasPrefix(directive, []byte("endif")):
			c := open[len(open)-1]
			open = open[:len(open)-1]
			if c.isSplit(prepared, start) {
				prepared = blankInCopy(prepared, text, c.headStart, c.headEnd)
				prepared = blankInCopy(prepared, text, c.alternative, end)
			}
		}
	}
	return prepared
}

// maxSplitBytes is the size of the largest #if that is checked, which bounds the cost
// of nested ones. It was chosen by eye.
const maxSplitBytes = 4000

// isSplit reports whether neither side of the #else has balanced braces, given where the
// #endif starts.
func (c condition) isSplit(text []byte, end int) bool {
	return c.alternative != 0 && end-c.headStart <= maxSplitBytes && !bytes.Contains(text[c.headStart:c.headEnd], []byte(`\`)) &&
		!isBalanced(text[c.headEnd:c.alternative]) && !isBalanced(text[c.alternative:end])
}

// notCode matches the comments, literals and directives, whose braces do not count.
var notCode = lazy.Regexp(`(?m)//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|^[ \t]*#(?:.*\\\r?\n)*.*`)

func isBalanced(code []byte) bool {
	// The first test is cheap and settles most branches, so the pattern is seldom run.
	return bracesMatch(code) || bracesMatch(notCode().ReplaceAll(code, nil))
}

func bracesMatch(code []byte) bool {
	depth := 0
	for _, c := range code {
		switch c {
		case '{':
			depth++
		case '}':
			if depth--; depth < 0 {
				return false
			}
		}
	}
	return depth == 0
}
