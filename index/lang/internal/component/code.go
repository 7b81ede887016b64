package component

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// This file finds where the code in markup ends, and what it declares.

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNameByte(c byte) bool {
	return isLetter(c) || '0' <= c && c <= '9' || c == '_' || c == '$' || c >= utf8.RuneSelf
}

// maxUnclosed is how many times a search for a closing bracket may run to the end of the
// file. Without a limit, a file of open brackets would take quadratic time. It was
// chosen by eye.
const maxUnclosed = 16

// braces moves past a pair of braces, and returns what they hold. A brace that is never
// closed ends with its line.
func (s *scanner) braces() span {
	s.at++
	start := s.at
	if s.unclosed < maxUnclosed {
		if s.at = s.findOutside(span{start, len(s.Text)}, "}"); s.at == len(s.Text) {
			s.unclosed++
			s.at = start
		}
	}
	end := s.skipTo("}\n").end
	s.advance(1)
	return span{start, end}
}

// findOutside returns the offset of the first of some marks that is in no
// braces, string or comment. Without one, it returns the end of r.
func (s *scanner) findOutside(r span, marks ...string) int {
	text, depth := s.Text[:r.end], 0
	for i := r.start; i < r.end; {
		for _, mark := range marks {
			if depth == 0 && bytes.HasPrefix(text[i:], []byte(mark)) {
				return i
			}
		}
		switch text[i] {
		case '{':
			depth++
		case '}':
			depth--
		}
		i = skipComment(text, i)
	}
	return r.end
}

// skipComment returns the offset after the comment, string or byte at i.
func skipComment(text []byte, i int) int {
	var closer string
	switch rest := text[i:]; {
	case bytes.HasPrefix(rest, []byte("/*")):
		closer = "*/"
	case bytes.HasPrefix(rest, []byte("//")) && strings.IndexByte(space+"{", text[i-1]) >= 0: // and so not in a URL
		closer = "\n"
	default:
		return skipString(text, i)
	}
	if n := bytes.Index(text[i:], []byte(closer)); n >= 0 {
		return i + n + len(closer)
	}
	return len(text)
}

// skipString returns the offset after the string or the byte at i. A quote after
// a letter, or one that its line does not close, is taken for prose.
func skipString(text []byte, i int) int {
	quote := text[i]
	if quote != '`' && (quote != '"' && quote != '\'' || isNameByte(text[i-1])) || text[i-1] == '\\' {
		return i + 1
	}
	for j := i + 1; j < len(text) && (text[j] != '\n' || quote == '`'); j++ {
		switch text[j] {
		case '\\':
			j++
		case quote:
			return j + 1
		}
	}
	return i + 1
}

// code adds a node for an expression. The bytes on either side become
// parentheses, without which an object would parse as a block.
func (s *scanner) code(kind string, r span) {
	if r.start < r.end && r.end < len(s.Text) {
		s.Text[r.start-1], s.Text[r.end] = '(', ')'
		s.Leaf(kind, r.start-1, r.end+1)
	}
}

// braced adds a node for the code in braces among attributes, which may be a spread.
func (s *scanner) braced(r span) {
	for _, prefix := range []string{"...", "@attach"} {
		if bytes.HasPrefix(s.Text[r.start:r.end], []byte(prefix)) {
			r.start += len(prefix)
		}
	}
	s.code(expression, r)
}

// locals adds a node for each name that a pattern or a list of parameters declares.
func (s *scanner) locals(r span) {
	depth := 0
	for i := r.start; i < r.end; {
		c, start := s.Text[i], i
		switch {
		case isNameByte(c):
			for i < r.end && isNameByte(s.Text[i]) {
				i++
			}
			if isKey := depth > 0 && bytes.HasPrefix(bytes.TrimLeft(s.Text[i:r.end], space), []byte(":")); !isKey {
				s.Leaf(local, start, i)
			}
			continue
		case c == '=' || c == ':' && depth == 0: // a default or a type
			i = s.findOutside(span{i, r.end}, ",", "}")
			continue
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
		i++
	}
}
