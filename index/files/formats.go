package files

import (
	"fmt"
	"slices"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"sextant/index/lang"
)

// Formats are the user's settings for how files are read. The zero value has none.
type Formats struct {
	// Languages and Encodings give a name for each of some globs, which are read as
	// [MatchAny] does. Where several globs match a file, the longest decides.
	Languages, Encodings map[string]string
}

// String is the same for equal settings, and "" for none.
func (f Formats) String() string {
	if len(f.Languages)+len(f.Encodings) == 0 {
		return ""
	}
	return fmt.Sprintf("%q %q", f.Languages, f.Encodings) // which sorts the keys
}

func nameFor(names map[string]string, file string) string {
	best := ""
	for glob := range names {
		if (len(glob) > len(best) || len(glob) == len(best) && glob < best) && MatchAny([]string{glob}, file) {
			best = glob
		}
	}
	return names[best]
}

// LanguageName returns the language that the settings give a file, or "".
func (f Formats) LanguageName(file string) string { return nameFor(f.Languages, file) }

// EncodingName returns the encoding that the settings give a file, or "".
func (f Formats) EncodingName(file string) string { return nameFor(f.Encodings, file) }

func (f Formats) encoding(file string) encoding.Encoding {
	if name := f.EncodingName(file); name != "" {
		if e, err := htmlindex.Get(name); err == nil {
			return e
		}
	}
	return unicode.UTF8
}

// Decode is the function [Decode] for a file of the workspace. It blanks what a program has
// stored there, such as a notebook's outputs, so that this is never searched or shown.
func (f Formats) Decode(file string, raw []byte) (Text, error) {
	text, err := f.DecodeWhole(file, raw)
	if err == nil {
		text.Bytes = lang.DetectAs(file, f.LanguageName(file)).Written(text.Bytes)
	}
	return text, err
}

// DecodeWhole is Decode, but blanks nothing.
func (f Formats) DecodeWhole(file string, raw []byte) (Text, error) {
	return decode(raw, f.encoding(file))
}

// DecodePart turns some bytes of a file into UTF-8, even if they look binary.
func (f Formats) DecodePart(file string, raw []byte) []byte { return transcode(raw, f.encoding(file)) }

// ForUTF8 returns the settings for text that is decoded already, as an editor's is.
func (f Formats) ForUTF8() Formats { return Formats{Languages: f.Languages} }

// WhyGarbled says why a file's text is [Text.Garbled], and which setting mends that.
func (f Formats) WhyGarbled(file string) string {
	if name := f.EncodingName(file); name != "" {
		return "not valid " + name + ", which files.encodings says it is"
	}
	return "not UTF-8, and files.encodings names no other encoding"
}

// IsEncoding reports whether an encoding can be named so in [Formats]. The names are those that
// browsers know.
func IsEncoding(name string) bool {
	e, err := htmlindex.Get(name)
	return err == nil && e != encoding.Replacement
}

// EncodingNames returns the main name of each encoding, and the best known of the others.
func EncodingNames() []string {
	names := []string{"latin1", "latin2", "iso-8859-1", "cp1250", "cp1251", "cp1252", "ms932", "sjis", "gb2312"}
	for _, e := range slices.Concat(unicode.All, charmap.All, japanese.All, korean.All, simplifiedchinese.All, traditionalchinese.All) {
		if name, err := htmlindex.Name(e); err == nil {
			names = append(names, name)
		}
	}
	return names
}
