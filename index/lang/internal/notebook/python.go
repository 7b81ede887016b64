package notebook

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// asPython returns a text of the same length that holds only the code, with each
// name where it was. Its line breaks are those of the code, not of the file.
func asPython(text []byte) []byte {
	code := bytes.Repeat([]byte(" "), len(text))
	c := read(text)
	if c.language != "" && !strings.Contains(c.language, "python") {
		return code
	}
	for _, source := range c.code {
		start, end := source[0].start-1, min(source[len(source)-1].end+1, len(text))
		w := writer{code: code, at: start, pending: []byte("\n")}
		for _, s := range source {
			w.unescape(text, s)
		}
		w.pending = append(w.pending, '\n')
		w.flush(end)
		blankMagics(code[start:end])
	}
	return code
}

// A writer decodes JSON strings without moving any name. It copies each plain character
// to its own offset. An escape is longer than what it means, so its meaning is put into
// the gap that it leaves.
type writer struct {
	code    []byte
	at      int    // where the gap starts
	pending []byte // what goes in it
}

func (w *writer) unescape(text []byte, s span) {
	for i := s.start; i < s.end; {
		if text[i] != '\\' {
			w.flush(i)
			w.code[i] = text[i]
			i++
			w.at = i
			continue
		}
		r, size := readEscape(text[i:s.end])
		if i += size; r != '\r' {
			w.pending = utf8.AppendRune(w.pending, r)
		}
	}
}

// readEscape reads the escape that text starts with. A broken one is a space.
func readEscape(text []byte) (r rune, size int) {
	if len(text) >= 6 && text[1] == 'u' {
		if code, err := strconv.ParseUint(string(text[2:6]), 16, 16); err == nil && code > 0 {
			return rune(code), 6
		}
	}
	if len(text) < 2 {
		return ' ', 1
	}
	if i := strings.IndexByte(`"\/nrt`, text[1]); i >= 0 {
		return rune("\"\\/\n\r\t"[i]), 2
	}
	return ' ', 2
}

// flush fills the gap up to end. The spaces left over go before a line break, where
// they change no indentation, and before a backslash, which must touch what it escapes.
func (w *writer) flush(end int) {
	gap := w.code[w.at:end]
	pending := w.pending[:min(len(w.pending), len(gap))] // the file may end too soon
	if w.pending = w.pending[:0]; len(pending) == 0 {
		return
	}
	split := len(bytes.TrimRight(pending, `\`))
	if i := bytes.IndexByte(pending, '\n'); i >= 0 {
		split = len(bytes.TrimRight(pending[:i], `\`))
	} else if last := pending[len(pending)-1]; last == '<' || last == '>' || last == '&' {
		split = 0 // some writers escape these, and an equals sign may follow
	}
	copy(gap, pending[:split])
	copy(gap[len(gap)-len(pending[split:]):], pending[split:])
}

var (
	// magic matches the start of a line that is for IPython or a shell.
	magic = lazy.Regexp(`^\s*(?:[\w, ]+=\s*)?(?:%[A-Za-z]|![^=])`)
	// pythonMagics are the cell magics that run the rest of their cell as Python.
	pythonMagics = lazy.Words("capture file prun python python3 time timeit writefile")
)

// blankMagics blanks what is not Python in the code of a cell.
func blankMagics(cell []byte) {
	if first, _, _ := bytes.Cut(bytes.TrimSpace(cell), []byte("\n")); bytes.HasPrefix(first, []byte("%%")) {
		if name, _, _ := bytes.Cut(first[len("%%"):], []byte(" ")); !pythonMagics()[string(name)] {
			syntax.Blank(cell)
		}
		syntax.Blank(first)
	}
	for line := range bytes.Lines(cell) {
		if m := magic().Find(line); m != nil {
			// A statement stays in its place, which may be all that a block holds.
			at := bytes.IndexAny(m, "%!")
			syntax.Blank(line[at:])
			line[at] = '0'
		}
	}
}
