package files

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"sextant/index/lang"
)

// ErrBinary is the error of [Decode].
var ErrBinary = errors.New("binary data, not text")

// sniffSize is how much of a file decides whether it is binary, as in git.
const sniffSize = 8000

// Decode turns a file's bytes into UTF-8 with no byte order mark and no lone
// carriage return. It reads UTF-16 by its mark, and bytes that are not UTF-8
// as Latin-1. It does not change raw, but may return it.
func Decode(raw []byte) (text []byte, err error) {
	text = raw
	if bytes.HasPrefix(raw, []byte("\xff\xfe")) || bytes.HasPrefix(raw, []byte("\xfe\xff")) {
		if text, err = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(raw); err != nil {
			return nil, ErrBinary
		}
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	head := text[:min(len(text), sniffSize)]
	if bytes.IndexByte(head, 0) >= 0 {
		return nil, ErrBinary
	}
	if !utf8.Valid(text) {
		// Text in another encoding has hardly any control characters, and random
		// bytes have one in ten. The limit between them was chosen by eye.
		if countControls(head) > len(head)/32+1 {
			return nil, ErrBinary
		}
		text = repairLatin1(text)
	}
	return replaceLoneCR(text), nil
}

// DecodeFile is [Decode] for a file of a workspace. It blanks what nobody wrote
// there, such as a notebook's outputs, so that this is never searched or shown.
func DecodeFile(file string, raw []byte) ([]byte, error) {
	text, err := Decode(raw)
	if err != nil {
		return nil, err
	}
	return lang.Detect(file).Written(text), nil
}

// outputAllowance is how many times the usual size a file with outputs may have.
// It was chosen by eye, to take in notebooks with some dozens of plots.
const outputAllowance = 16

// SizeLimit returns the most bytes that a file may have, where most may have maxSize.
func SizeLimit(file string, maxSize int64) int64 {
	if lang.Detect(file).HoldsOutputs() {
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

// repairLatin1 keeps valid UTF-8, so that one stray byte does not garble the
// rest of a file. Like browsers, it takes Latin-1 to mean Windows-1252.
func repairLatin1(data []byte) []byte {
	text := make([]byte, 0, len(data)+len(data)/8)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text, data = utf8.AppendRune(text, r), data[size:]
	}
	return text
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
// average line. The limits were chosen by eye.
func Minified(file string, text []byte) bool {
	file = strings.ToLower(file)
	c, ext := lang.AllConventions(), path.Ext(file)
	stem, oftenMinified := strings.TrimSuffix(file, ext), slices.Contains(c.MinifiedExtensions, ext)
	// The limits, in bytes, were chosen by eye.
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
