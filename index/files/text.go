package files

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"sextant/index/lang"
)

// ErrBinary is the error of [Decode].
var ErrBinary = errors.New("binary data, not text")

// sniffSize is how much of a file decides whether it is binary, as in git.
const sniffSize = 8000

// A Text is the content of a file, as UTF-8 with no byte order mark and no lone carriage return.
type Text struct {
	Bytes []byte
	// Garbled says that some bytes had no meaning in the encoding. U+FFFD stands for them.
	Garbled bool
}

var replacement = []byte(string(utf8.RuneError))

// Complaint names the first line of a garbled text that could not be read.
func (t Text) Complaint() string {
	before, _, _ := bytes.Cut(t.Bytes, replacement)
	return fmt.Sprintf("line %d is not UTF-8", 1+bytes.Count(before, []byte("\n")))
}

// Decode reads bytes as UTF-8, or as their byte order mark says. It does not change raw,
// but may return it. The files of a workspace go through [Formats.Decode].
func Decode(raw []byte) (Text, error) { return decode(raw, unicode.UTF8) }

func decode(raw []byte, e encoding.Encoding) (Text, error) {
	if e == unicode.UTF8 && !IsUTF16(raw) && hasNUL(raw) {
		return Text{}, ErrBinary // before the work of converting a picture
	}
	text := transcode(raw, e)
	garbled := !bytes.Equal(text, raw) && bytes.Count(text, replacement) > bytes.Count(raw, replacement)
	// Text in another encoding has hardly any control characters, and random
	// bytes have one in ten. The limit between them was chosen by eye.
	if head := raw[:min(len(raw), sniffSize)]; hasNUL(text) || garbled && !IsUTF16(raw) && countControls(head) > len(head)/32+1 {
		return Text{}, ErrBinary
	}
	return Text{replaceLoneCR(text), garbled}, nil
}

// transcode turns bytes into UTF-8. A byte order mark overrides the encoding. Nothing is
// guessed, since a wrong guess turns text into nonsense without a sign.
func transcode(raw []byte, e encoding.Encoding) []byte {
	if e == unicode.UTF8 && utf8.Valid(raw) {
		return bytes.TrimPrefix(raw, []byte("\ufeff")) // the same result, with no copy
	}
	// It cannot fail, since both steps replace what they cannot read.
	text, _, _ := transform.Bytes(transform.Chain(unicode.BOMOverride(e.NewDecoder()), runes.ReplaceIllFormed()), raw)
	return text
}

// IsUTF16 reports whether bytes start with a byte order mark of UTF-16.
func IsUTF16(raw []byte) bool {
	return bytes.HasPrefix(raw, []byte("\xff\xfe")) || bytes.HasPrefix(raw, []byte("\xfe\xff"))
}

func hasNUL(data []byte) bool { return bytes.IndexByte(data[:min(len(data), sniffSize)], 0) >= 0 }

// outputAllowance is how many times the usual size a file with outputs may have.
// It was chosen by eye, to take in notebooks with some dozens of plots.
const outputAllowance = 16

// SizeLimit returns the most bytes that a file may have. That is maxSize, except for a kind
// of file that is bulky, such as a notebook with its outputs.
func SizeLimit(file string, maxSize int64) int64 {
	if lang.Detect(file).IsBulky() {
		return maxSize * outputAllowance
	}
	return maxSize
}

// countControls counts the control characters that text has no use for.
func countControls(data []byte) (n int) {
	for _, b := range data {
		if b < ' ' && !strings.ContainsRune("\t\n\v\f\r\x1b", rune(b)) {
			n++
		}
	}
	return n
}

// replaceLoneCR turns each carriage return that no line feed follows into a line
// feed. It copies text only if there is one.
func replaceLoneCR(text []byte) []byte {
	copied := false
	for i := 0; ; {
		next := bytes.IndexByte(text[i:], '\r')
		if next < 0 {
			return text
		}
		if i += next + 1; i < len(text) && text[i] == '\n' {
			continue
		}
		if !copied {
			text, copied = bytes.Clone(text), true
		}
		text[i-1] = '\n'
	}
}

// Minified reports whether a program has packed the text into lines that are too
// long to read. The formats that are often minified have a lower limit on the
// average line. The limits, in bytes, were chosen by eye.
func Minified(file string, text []byte) bool {
	file = strings.ToLower(file)
	c, ext := lang.AllConventions(), path.Ext(file)
	stem, oftenMinified := strings.TrimSuffix(file, ext), slices.Contains(c.MinifiedExtensions, ext)
	const smallest = 2000
	longestAverage := 4000
	switch {
	case slices.Contains(c.LongLineExtensions, ext):
		return false
	case oftenMinified && (strings.HasSuffix(stem, ".min") || strings.HasSuffix(stem, "-min")):
		return true
	case oftenMinified, ext == ".json", ext == ".map", ext == ".svg", ext == ".html":
		longestAverage = 400
	}
	return len(text) > smallest && len(text)/(bytes.Count(text, []byte("\n"))+1) > longestAverage
}
