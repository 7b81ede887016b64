package component

import (
	"bytes"
	"strings"
)

// svelteTag reads what stands in braces between elements: an expression, or a
// part of a block such as {#each}.
func (s *scanner) svelteTag() {
	start := s.at
	r := s.braces()
	keyword := s.takeKeyword(&r)
	if strings.HasPrefix(keyword, "/") {
		s.closeElement("#" + keyword[1:])
		return
	}
	if keyword == "#snippet" { // its name is seen outside it, and its parameters inside
		parameters := s.findOutside(r, "(")
		s.locals(span{r.start, parameters})
		r.start, start = parameters, parameters
	}
	if strings.HasPrefix(keyword, "#") {
		s.openElement(keyword, start)
	}
	switch keyword {
	case "#each", "#await":
		split := s.findOutside(r, " as ", "\tas ", " then ", " catch ")
		names := span{min(split+1, r.end), r.end}
		s.takeWord(&names)
		s.code(source, span{r.start, split})
		key := s.findOutside(names, "(")
		s.locals(span{names.start, key})
		if key < r.end {
			s.Leaf(expression, key, r.end)
		}
	case "#snippet", ":then", ":catch":
		s.locals(r)
	case "@const":
		equals := s.findOutside(r, "=")
		s.locals(span{r.start, equals})
		s.code(expression, span{equals + 1, r.end})
	case ":else":
		s.takeWord(&r) // "if"
		s.code(expression, r)
	default:
		s.code(expression, r)
	}
}

// takeKeyword takes a word such as "#if" off the start of r, if there is one.
func (s *scanner) takeKeyword(r *span) string {
	text := s.Text[r.start:r.end]
	if len(text) < 2 || strings.IndexByte("#:/@", text[0]) < 0 || !isLetter(text[1]) {
		return ""
	}
	r.start++
	return string(text[:1]) + s.takeWord(r)
}

// takeWord takes white space and then letters off the start of r.
func (s *scanner) takeWord(r *span) string {
	start := r.end - len(bytes.TrimLeft(s.Text[r.start:r.end], space))
	for r.start = start; r.start < r.end && isLetter(s.Text[r.start]); {
		r.start++
	}
	return s.text(span{start, r.start})
}

// svelteDirective reads the name in "kind:name|modifier".
func (s *scanner) svelteDirective(a attribute) {
	text, _, _ := strings.Cut(s.text(a.name), "|")
	kind, name, _ := strings.Cut(text, ":")
	if name == "" {
		return
	}
	start, end := a.name.start+len(kind)+1, a.name.start+len(text)
	switch kind {
	case "use", "transition", "in", "out", "animate":
		s.Leaf(implied, start, end)
	case "bind", "class", "style":
		if a.value == (span{}) {
			s.Leaf(implied, start, end)
		}
	case "let":
		s.locals(span{start, end})
	}
}
