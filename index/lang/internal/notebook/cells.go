package notebook

import (
	"bytes"
	"strings"
)

// A JSON decoder would refuse a notebook that is half edited or half merged. This
// file goes by keys instead, and needs little else to be right.

// A span is a range of the text.
type span struct{ start, end int }

// contents is what a notebook holds.
type contents struct {
	// code has, for each code cell, the insides of the strings of its source.
	code [][]span
	// unwritten are the insides of the values that a program wrote.
	unwritten []span
	// language is the kernel's, in lower case, or "" if the notebook does not say.
	language string
}

type reader struct {
	contents
	text []byte
	at   int
	// These describe the cell in hand.
	cellType string
	source   []span
}

// next moves past a bracket or a string, and returns its first byte, or 0 at the end.
// The span is the contents of a string. A string that is left open ends with its line.
func (r *reader) next() (byte, span) {
	i := bytes.IndexAny(r.text[r.at:], `{}[]"`)
	if i < 0 {
		r.at = len(r.text)
		return 0, span{}
	}
	first, start := r.text[r.at+i], r.at+i+1
	if r.at = start; first != '"' {
		return first, span{}
	}
	for escaped := false; r.at < len(r.text) && r.text[r.at] != '\n' && (escaped || r.text[r.at] != '"'); r.at++ {
		escaped = !escaped && r.text[r.at] == '\\'
	}
	inside := span{start, r.at}
	r.at = min(r.at+1, len(r.text))
	return first, inside
}

// peek returns the next byte that is not white space, a comma or a colon.
func (r *reader) peek() byte {
	if rest := bytes.TrimLeft(r.text[r.at:], " \t\r\n,:"); len(rest) > 0 {
		return rest[0]
	}
	return 0
}

// key returns the string that was just passed if it is a key, and otherwise "".
func (r *reader) key(s span) string {
	if s.start == s.end || !bytes.HasPrefix(bytes.TrimLeft(r.text[r.at:], " \t"), []byte(":")) {
		return ""
	}
	return string(r.text[s.start:s.end])
}

// stringValue passes the value of a key, if that is a string.
func (r *reader) stringValue() string {
	if r.peek() != '"' {
		return ""
	}
	_, s := r.next()
	return string(r.text[s.start:s.end])
}

func read(text []byte) contents {
	r := reader{text: text}
	depth, previous := 0, ""
	for first, s := r.next(); first != 0; first, s = r.next() {
		switch first {
		case '{':
			depth++
		case '}':
			depth--
			r.endCell()
		}
		key := r.key(s)
		switch key {
		case "":
			continue
		case "cell_type":
			if r.cellType != "" {
				r.endCell()
			}
			r.cellType = r.stringValue()
		case "source", "input": // the second is that of format 3
			r.readSource()
		case "outputs", "attachments", "widgets":
			r.skipUnwritten()
		case "metadata":
			if depth > 1 {
				r.skipUnwritten()
			}
		case "language":
			r.language = strings.ToLower(r.stringValue())
		case "name":
			if previous == "language_info" {
				r.language = strings.ToLower(r.stringValue())
			}
		}
		previous = key
	}
	r.endCell()
	return r.contents
}

func (r *reader) endCell() {
	if r.cellType == "code" && r.source != nil {
		r.code = append(r.code, r.source)
	}
	r.cellType, r.source = "", nil
}

// readSource reads a string, or a list of them.
func (r *reader) readSource() {
	isList := r.peek() == '['
	if isList {
		r.next()
	}
	for more := r.peek() == '"'; more; more = isList {
		before := r.at
		first, s := r.next()
		if first != '"' || r.key(s) != "" {
			r.at = before
			return
		}
		r.source = append(r.source, s)
	}
}

// skipUnwritten passes a list or an object. One that is left open ends where the
// cell's source or the next cell begins.
func (r *reader) skipUnwritten() {
	if first := r.peek(); first != '[' && first != '{' {
		return
	}
	opener, _ := r.next()
	start, end := r.at, r.at
	for depth := 1; depth > 0; {
		first, s := r.next()
		switch key := r.key(s); {
		case first == 0:
			end, depth = len(r.text), 0
		case key == "cell_type" || key == "source" && opener == '[' && depth == 1:
			r.at, end, depth = s.start-1, s.start-1, 0
		case first == '[' || first == '{':
			depth++
		case first == ']' || first == '}':
			end, depth = r.at-1, depth-1
		}
	}
	r.unwritten = append(r.unwritten, span{start, end})
}
