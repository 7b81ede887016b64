package embed

import (
	"strings"
	"unicode"

	"sextant/index/terms"
)

// A CodeModel is a [Model] that reads identifiers as the words they are made of.
// WordPiece alone takes "getUserName" for one word, and cuts it anywhere.
type CodeModel struct{ *Model }

// ID changes whenever the vectors might.
func (m CodeModel) ID() string { return m.Model.ID() + "+words" }

// Embed is [Model.Embed] with identifiers split at changes of case, except those
// that the model knows whole.
func (m CodeModel) Embed(text string) []float32 {
	t, err := m.tokenizer()
	if err != nil {
		return nil
	}
	text = firstRunes(text, t.maxRunes)
	var spaced strings.Builder
	copied := 0
	for at, word := range terms.Words(text) {
		if at < copied || strings.LastIndexFunc(word, unicode.IsUpper) <= 0 {
			continue
		}
		if _, known := t.vocabulary[strings.ToLower(word)]; !known {
			spaced.WriteString(text[copied:at])
			spaced.WriteString(strings.Join(terms.Split(word), " "))
			copied = at + len(word)
		}
	}
	return m.Model.Embed(spaced.String() + text[copied:])
}
