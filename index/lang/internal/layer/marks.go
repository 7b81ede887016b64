package layer

import (
	"bytes"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// A Mark reads keys in a template, which has no grammar here.
type Mark struct {
	// After is the text that comes before a key, such as "route(". If it starts with a
	// letter, it counts only at the start of a word.
	After string
	// Ending lets it count at the end of a word instead.
	Ending bool
	// Read is called with the offset that follows each After outside a comment.
	Read func(m *Markup, at int)
}

// Markup is what a [Mark] sees of a file. The mark adds what it finds to the File.
type Markup struct {
	*File
	// Text is the file with its comments blanked.
	Text []byte
}

// QuotedUse returns a [Mark.Read] for a key in quotes.
func QuotedUse(kind facts.Kind, style string) func(*Markup, int) {
	return func(m *Markup, at int) {
		if key, span := m.Quoted(at); strings.Trim(key, Hole) != "" {
			m.Uses = append(m.Uses, Use{Kind: kind, Key: key, Style: style, At: span})
		}
	}
}

// templateComments are the openers and closers of the comments of all kinds of template.
var templateComments = [...][2]string{{"<!--", "-->"}, {"{{--", "--}}"}, {"{# ", "#}"}, {"<%#", "%>"}, {"<%!--", "--%>"}}

// ReadMarks adds to f what some marks find in a text.
func ReadMarks(f *File, text []byte, marks []Mark) {
	if len(marks) == 0 {
		return
	}
	m := &Markup{f, WithoutComments(text)}
	for _, mark := range marks {
		for at := 0; ; {
			i := bytes.Index(m.Text[at:], []byte(mark.After))
			if i < 0 {
				break
			}
			start := at + i
			if at = start + len(mark.After); mark.Ending || start == 0 || !isWordByte(mark.After[0]) || !isWordByte(m.Text[start-1]) {
				mark.Read(m, at)
			}
		}
	}
}

// Tags returns the mark for some tags in "{% %}", whose names are separated by spaces. It calls
// read with the offset that follows the name.
func Tags(names string, read func(m *Markup, at int)) Mark {
	list := strings.Fields(names)
	return Mark{After: "{%", Read: func(m *Markup, at int) {
		if at < len(m.Text) && strings.IndexByte("-+~", m.Text[at]) >= 0 {
			at++
		}
		if name, span := m.Name(at, ""); slices.Contains(list, name) {
			read(m, span.End)
		}
	}}
}

// Ahead returns at most size bytes from an offset.
func (m *Markup) Ahead(at, size int) []byte { return m.Text[at:min(at+size, len(m.Text))] }

// Name reads the word that starts at an offset, after any spaces. Some more characters may be a
// part of it.
func (m *Markup) Name(at int, more string) (name string, span Span) {
	text := m.Text[:min(len(m.Text), at+maxQuoted)]
	span.Start = skipSpace(text, at)
	for span.End = span.Start; span.End < len(text) && (isWordByte(text[span.End]) || strings.IndexByte(more, text[span.End]) >= 0); {
		span.End++
	}
	return string(text[span.Start:span.End]), span
}

// WordAt returns the range of the word that holds an offset.
func (m *Markup) WordAt(offset int) Span {
	word := Span{offset, offset}
	for word.Start > 0 && isWordByte(m.Text[word.Start-1]) {
		word.Start--
	}
	for word.End < len(m.Text) && isWordByte(m.Text[word.End]) {
		word.End++
	}
	return word
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_'
}

// WithoutComments returns a copy of a template in which the comments are blank.
func WithoutComments(text []byte) []byte {
	text = bytes.Clone(text)
	for _, marks := range templateComments {
		for rest := text; ; {
			start := bytes.Index(rest, []byte(marks[0]))
			if start < 0 {
				break
			}
			size := bytes.Index(rest[start:], []byte(marks[1]))
			if size < 0 {
				break
			}
			syntax.Blank(rest[start : start+size])
			rest = rest[start+size:]
		}
	}
	return text
}

// maxQuoted is the most bytes that a key in a template may take. It was chosen by eye, and
// keeps unclosed quotes from costing the square of a file's size.
const maxQuoted = 1000

// insertMarks are the openers and closers of code inside a template's strings.
var insertMarks = [...][2]string{{"{{", "}}"}, {"{%", "%}"}, {"{!!", "!!}"}, {"<%", "%>"}, {"<?", "?>"}, {"${", "}"}, {"#{", "}"}, {"{$", "}"}}

// Quoted reads the string that starts at an offset, after any spaces, and returns it with the
// range between its quotes. Code inside it, or joined to it, is a [Hole]. With no string
// there, the key is "".
func (m *Markup) Quoted(at int) (key string, span Span) {
	text := m.Text[:min(len(m.Text), at+maxQuoted)]
	if at = skipSpace(text, at); at >= len(text) || !isQuote(text[at]) {
		return "", Span{}
	}
	key, end := quotedAt(text, at)
	if end < 0 {
		return "", Span{}
	}
	span = Span{at + 1, end - 1}
	// Twig joins strings with "~", PHP with ".", and others with "+".
	for at = skipSpace(text, end); at < len(text) && strings.IndexByte("~.+", text[at]) >= 0; at = skipSpace(text, end) {
		part := Hole
		if at = skipSpace(text, at+1); at < len(text) && isQuote(text[at]) {
			part, end = quotedAt(text, at)
		} else {
			end = endOfOperand(text, at)
		}
		if end < 0 {
			return key + Hole, span
		}
		key += part
	}
	return key, span
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

func skipSpace(text []byte, at int) int { return len(text) - len(bytes.TrimLeft(text[at:], " \t\r\n")) }

// quotedAt returns a string and the offset after its closing quote, which is -1 if it has none.
func quotedAt(text []byte, at int) (key string, end int) {
	var b strings.Builder
next:
	for i := at + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == text[at]:
			return b.String(), i + 1
		case c == '\\' && i+1 < len(text) && isQuote(text[i+1]):
			i++
		case c == '{' || c == '<' || c == '$' || c == '#':
			for _, marks := range insertMarks {
				if !bytes.HasPrefix(text[i:], []byte(marks[0])) {
					continue
				}
				if size := bytes.Index(text[i:], []byte(marks[1])); size >= 0 {
					b.WriteString(Hole)
					i += size + len(marks[1]) - 1
					continue next
				}
			}
		}
		b.WriteByte(text[i])
	}
	return "", -1
}

// endOfOperand returns where the code that is joined to a string ends.
func endOfOperand(text []byte, at int) int {
	for depth := 0; at < len(text); at++ {
		switch c := text[at]; {
		case c == '(' || c == '[':
			depth++
		case depth > 0 && (c == ')' || c == ']'):
			depth--
		case depth == 0 && (strings.IndexByte(" \t\r\n,)]}~+", c) >= 0 || isQuote(c) || c == '.' && at+1 < len(text) && isQuote(text[at+1])):
			return at
		}
	}
	return -1
}
