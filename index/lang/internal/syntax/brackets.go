package syntax

import (
	"bytes"
	"strings"
)

// One bracket left open makes a parser put the rest of a file inside it. But
// indentation shows where its writer meant it to close.

// A mender pairs up the brackets in a copy of a text. It only overwrites, so
// no offset moves.
type mender struct {
	text []byte
	// code is the text with its comments and strings replaced by a filler.
	code []byte
	open []bracket
	// headers are the keywords of the statements that end in a colon.
	headers map[string]bool
	// lineEnd is the end of the last line of code before the one in hand.
	lineEnd int
}

type bracket struct {
	offset  int
	keyword string // the first word of its line
	indent  int    // of the statement that it is in; flat if what it holds need not be indented
}

const (
	openers = "([{"
	closers = ")]}"
	filler  = '_'
	// flat is an indent below that of any line, so that no line closes a bracket that has it.
	flat = -1
	// maxLookBack is how many open brackets a closer is tried against. It was chosen by eye.
	maxLookBack = 3
)

// mendBrackets returns the text of a broken tree with its brackets paired, or
// nil if they already are.
func mendBrackets(root Node) []byte {
	code := withoutLiterals(root)
	if isBalanced(code) {
		return nil
	}
	m := mender{text: bytes.Clone(root.tree.text), code: code, headers: root.tree.grammar.colonHeaders}
	start := 0
	for line := range bytes.Lines(code) {
		m.line(start, bytes.TrimRight(line, " \t\r\n"))
		start += len(line)
	}
	m.closeFrom(flat)
	return m.text
}

// withoutLiterals returns the text of a tree with only the brackets that count:
// comments are blanked, and literals are overwritten with the filler.
func withoutLiterals(root Node) []byte {
	code, done := bytes.Clone(root.tree.text), 0
	for n := range root.Descendants {
		switch {
		case n.Start() < done:
		case n.IsComment():
			Blank(code[n.Start():n.End()])
		case n.symbol().text || n.symbol().literal || n.symbol().directive:
			// The lines of a literal become one, whatever their indentation.
			for done = n.Start(); done < TrimEnd(root.tree.text, n.Start(), n.End()); done++ {
				code[done] = filler
			}
			if n.symbol().directive {
				code[n.Start()] = '#'
			}
		}
	}
	return code
}

func isBalanced(code []byte) bool {
	var expected []byte
	for _, c := range code {
		switch c {
		case '(':
			expected = append(expected, ')')
		case '[', '{':
			expected = append(expected, c+2) // in ASCII, their closers are two places on
		case ')', ']', '}':
			if len(expected) == 0 || expected[len(expected)-1] != c {
				return false
			}
			expected = expected[:len(expected)-1]
		}
	}
	return len(expected) == 0
}

// line takes in the line of code at an offset. It first closes the brackets
// that the line is not indented enough to be inside.
func (m *mender) line(start int, line []byte) {
	code := bytes.TrimLeft(line, " \t")
	if len(code) == 0 || code[0] == '#' && !bytes.HasPrefix(code, []byte("#[")) {
		return
	}
	// A tab counts as eight columns.
	indent := len(line) - len(code) + 7*bytes.Count(line[:len(line)-len(code)], []byte("\t"))
	first, _, _ := bytes.Cut(code, []byte(" "))
	switch {
	case string(first) == "case" || bytes.HasSuffix(first, []byte(":")): // a label is often indented less than its block, and closes nothing
	case strings.IndexByte(closers, code[0]) >= 0:
		m.closeFrom(indent + 1)
	default:
		m.closeFrom(indent)
	}
	// What a namespace or an extern block holds is often not indented.
	if bytes.HasPrefix(code, []byte("namespace")) || bytes.HasPrefix(code, []byte("extern")) {
		indent = flat
	}
	keyword := string(first) // made once, since one long word may hold many brackets
	for i := start + len(line) - len(code); i < start+len(line); i++ {
		if strings.IndexByte(openers, m.code[i]) >= 0 {
			m.open = append(m.open, bracket{i, keyword, indent})
		} else if strings.IndexByte(closers, m.code[i]) >= 0 {
			indent = min(indent, m.close(i, indent))
		}
	}
	m.lineEnd = start + len(line)
}

func (m *mender) closer(b bracket) byte { return closers[strings.IndexByte(openers, m.code[b.offset])] }

// close pairs the closer at an offset, or removes it. It returns the indent of
// the statement that the line is then in.
func (m *mender) close(offset, indent int) int {
	for i := len(m.open) - 1; i >= max(0, len(m.open)-maxLookBack); i-- {
		if b := m.open[i]; m.closer(b) == m.code[offset] {
			for _, unclosed := range m.open[i+1:] {
				m.text[unclosed.offset] = ' '
			}
			m.open = m.open[:i]
			return max(b.indent, 0)
		}
		if m.code[m.open[i].offset] == '{' {
			break
		}
	}
	m.text[offset] = ' '
	return indent
}

// closeFrom closes the open brackets of statements that are indented at least
// so far, since a line has come that cannot be inside them.
func (m *mender) closeFrom(indent int) {
	for len(m.open) > 0 && m.open[len(m.open)-1].indent >= indent {
		b := m.open[len(m.open)-1]
		m.open = m.open[:len(m.open)-1]
		switch {
		case m.code[b.offset] != '{':
			m.drop(b)
		case bytes.HasPrefix(bytes.TrimSpace(m.code[b.offset+1:]), []byte("#el")):
			m.text[b.offset] = ';' // each branch of an #if opens the same block
		case !m.append('}'): // what is in braces may be whole definitions, and is kept
			m.text[b.offset] = ' '
		}
	}
}

// drop blanks the unfinished contents of an open bracket, and ends the statement there.
func (m *mender) drop(b bracket) {
	ending := ";"
	if m.headers[b.keyword] {
		ending = ":"
	}
	if b.offset+3 <= m.lineEnd {
		ending = string([]byte{m.code[b.offset], m.closer(b)}) + ending
	}
	Blank(m.text[b.offset:m.lineEnd])
	Blank(m.code[b.offset:m.lineEnd])
	m.lineEnd = b.offset + copy(m.text[b.offset:], ending)
}

// append writes a closer after the last line of code, if there is white space
// or a comment to put it in.
func (m *mender) append(closer byte) bool {
	if m.lineEnd == len(m.text) || m.code[m.lineEnd] > ' ' {
		return false
	}
	m.text[m.lineEnd] = closer
	m.lineEnd++
	for i := m.lineEnd; i < len(m.text) && m.code[i] <= ' ' && m.text[i] != '\n'; i++ {
		m.text[i] = m.code[i]
	}
	return true
}

// withoutBrokenBodies returns the text of a tree without the function bodies
// that do not parse on their own, or nil if there is none.
func withoutBrokenBodies(root Node) []byte {
	var text []byte
	code := withoutLiterals(root)
	for start := 0; start < len(code); start++ {
		if code[start] != '{' || !bytes.HasSuffix(bytes.TrimSpace(code[:start]), []byte(")")) {
			continue
		}
		end := start + 1
		for depth := 1; depth > 0 && end < len(code); end++ {
			switch code[end] {
			case '{':
				depth++
			case '}':
				depth--
			}
		}
		if body, err := root.ParseRange(start, end); err == nil {
			if body.IsBroken() && end > start+1 {
				if text == nil {
					text = bytes.Clone(root.tree.text)
				}
				Blank(text[start+1 : end-1])
			}
			body.Release()
		}
		start = end - 1
	}
	return text
}
