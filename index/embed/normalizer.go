package embed

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A normalizer is the steps that bring text to the vocabulary's spelling.
type normalizer []func(string) string

func (n normalizer) apply(text string) string {
	for _, step := range n {
		text = step(text)
	}
	return text
}

type normalizerSpec struct {
	Type         string            `json:"type"`
	Steps        []*normalizerSpec `json:"normalizers"`
	CleanText    bool              `json:"clean_text"`
	Chinese      bool              `json:"handle_chinese_chars"`
	StripAccents *bool             `json:"strip_accents"` // null follows Lowercase
	Lowercase    bool              `json:"lowercase"`
}

func (s *normalizerSpec) compile() (normalizer, error) {
	if s == nil {
		return nil, nil
	}
	var n normalizer
	switch s.Type {
	case "BertNormalizer":
		if s.CleanText {
			n = append(n, clean)
		}
		if s.Chinese {
			n = append(n, unlessASCII(isolateIdeographs))
		}
		if s.StripAccents == nil && s.Lowercase || s.StripAccents != nil && *s.StripAccents {
			n = append(n, unlessASCII(stripAccents))
		}
		if s.Lowercase {
			n = append(n, lower)
		}
	case "Lowercase":
		n = append(n, lower)
	case "Sequence":
		for _, step := range s.Steps {
			steps, err := step.compile()
			if err != nil {
				return nil, err
			}
			n = append(n, steps...)
		}
	default:
		return nil, fmt.Errorf("the normalizer %q is not supported", s.Type)
	}
	return n, nil
}

// unlessASCII skips a step that cannot change ASCII, which most code is.
func unlessASCII(step func(string) string) func(string) string {
	return func(text string) string {
		for i := range len(text) {
			if text[i] >= utf8.RuneSelf {
				return step(text)
			}
		}
		return text
	}
}

// clean drops invisible characters, and makes every kind of space a plain one.
func clean(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case ' ' <= r && r <= '~':
			return r
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co):
			return -1
		case unicode.IsSpace(r):
			return ' '
		}
		return r
	}, text)
}

// ideographs is what BERT takes for Chinese characters. It is not unicode.Han.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x3400, Hi: 0x4DBF, Stride: 1},
		{Lo: 0x4E00, Hi: 0x9FFF, Stride: 1},
		{Lo: 0xF900, Hi: 0xFAFF, Stride: 1},
	},
	R32: []unicode.Range32{
		{Lo: 0x20000, Hi: 0x2A6DF, Stride: 1},
		{Lo: 0x2A700, Hi: 0x2B81F, Stride: 1},
		{Lo: 0x2B920, Hi: 0x2CEAF, Stride: 1},
		{Lo: 0x2F800, Hi: 0x2FA1F, Stride: 1},
	},
}

func isolateIdeographs(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.Is(ideographs, r) {
			b.WriteString(" " + string(r) + " ")
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

func stripAccents(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= utf8.RuneSelf && unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(text))
}

// lower follows Unicode's full mapping, which differs from Go's in one letter.
func lower(text string) string {
	return strings.ToLower(strings.ReplaceAll(text, "\u0130", "i\u0307"))
}
