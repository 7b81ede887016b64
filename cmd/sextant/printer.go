package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/term"
)

// A printer writes to standard output or standard error. Goals, file names and
// commit messages are not trusted, so it shows control characters as text.
type printer struct {
	file     *os.File
	buffer   *bufio.Writer // keeps the first error for flush
	terminal bool          // whether it is a terminal that understands escape sequences
	colour   bool
}

func newPrinter(file *os.File) *printer {
	p := &printer{file: file, buffer: bufio.NewWriter(file)}
	p.terminal = term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
	p.colour = p.terminal && os.Getenv("NO_COLOR") == ""
	return p
}

// A style is the parameter of a terminal's "select graphic rendition".
type style string

const (
	normal style = "0"
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	cyan   style = "36"
)

// styled is text with a style, for [printer.line].
type styled struct {
	style style
	text  string
}

func (s style) of(text string) styled { return styled{s, text} }

// line prints one line. Its string and styled arguments are made safe.
func (p *printer) line(format string, args ...any) {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case string:
			safe[i] = visible(arg)
		case styled:
			safe[i] = visible(arg.text)
			if p.colour && arg.text != "" {
				safe[i] = "\x1b[" + string(arg.style) + "m" + visible(arg.text) + "\x1b[0m"
			}
		default:
			safe[i] = arg
		}
	}
	p.raw(strings.TrimRight(fmt.Sprintf(format, safe...), " ") + "\n")
}

// raw prints text as it is.
func (p *printer) raw(text string) {
	_, _ = p.buffer.WriteString(text)
}

// json prints a value as indented JSON.
func (p *printer) json(value any) error {
	var compact bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	text := compact.Bytes()
	if !nestsDeeply(text) {
		var indented bytes.Buffer
		if err := json.Indent(&indented, text, "", "  "); err != nil {
			return err
		}
		text = indented.Bytes()
	}
	// The encoder lets through the control characters above ASCII's.
	for {
		i := bytes.IndexFunc(text, func(r rune) bool { return r > '~' && isHidden(r) })
		if i < 0 {
			_, _ = p.buffer.Write(text)
			return nil
		}
		r, size := utf8.DecodeRune(text[i:])
		_, _ = fmt.Fprintf(p.buffer, `%s\u%04x`, text[:i], r)
		text = text[i+size:]
	}
}

// nestsDeeply reports whether indentation would swamp a JSON text. A plan's own keys
// are printed again, and can be nested to any depth.
func nestsDeeply(text []byte) bool {
	const maxIndents = 32
	for d := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowInvalidUTF8(true)); d.StackDepth() <= maxIndents; {
		if _, err := d.ReadToken(); err != nil {
			return false
		}
	}
	return true
}

func (p *printer) flush() error { return p.buffer.Flush() }

// isHidden reports whether a terminal would obey r rather than show it.
func isHidden(r rune) bool {
	return unicode.IsControl(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r)
}

// visible spells out control characters and stray bytes, as Go would.
func visible(text string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if isHidden(r) || r == utf8.RuneError && size == 1 {
			out.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		} else {
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

// count returns "1 file" or "2 files".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
