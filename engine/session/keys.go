package session

import (
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/definition"
	"sextant/engine/internal/secret"
	"sextant/index"
	"sextant/index/lang"
)

// valueOf returns the text of a message or the value of a setting, or nil for any other key.
func (r *siteReader) valueOf(key *definition.Key) *answer.Value {
	if key == nil || key.Kind != lang.Message && key.Kind != lang.Setting {
		return nil
	}
	for _, ref := range key.Providers {
		p := r.snapshot.Provider(ref)
		if p.Text == "" {
			continue
		}
		value := &answer.Value{Site: r.of(ref), Kind: key.Kind.String(), Text: p.Text}
		if key.Kind == lang.Setting && r.mayHoldSecret(ref.File, p) {
			value.Text = secret.Masked
		}
		return value
	}
	return nil
}

// mayHoldSecret judges a setting as a whole. The gate would let a password through that its
// file also has as an ordinary word, and here the key says what the word is.
func (r *siteReader) mayHoldSecret(f index.FileID, p *lang.Provider) bool {
	path, text := r.snapshot.Path(f), r.text(f)
	inEntry := func(s secret.Span) bool { return s.Start < p.Whole.End && p.Whole.Start < s.End }
	if text == "" || secret.Withheld(path) || slices.ContainsFunc(secret.Find(path, text), inEntry) {
		return true
	}
	// The value may be written away from its key, as one that an alias repeats is.
	return !strings.Contains(text[p.Whole.Start:p.Whole.End], p.Text) && len(secret.Find("settings.yml", p.Key+": "+p.Text)) > 0
}

// keyAt returns the first line of the key that is used at an offset, or "".
func (r *siteReader) keyAt(f index.FileID, offset int) string {
	uses := r.snapshot.Layers(f).Uses
	if i, ok := slices.BinarySearchFunc(uses, offset, func(u lang.KeyUse, at int) int { return u.At.Start - at }); ok {
		return r.firstLine(f, uses[i].At)
	}
	return ""
}

func (r *siteReader) firstLine(f index.FileID, at lang.KeySpan) string {
	if text := r.text(f); at.End <= len(text) {
		line, _, _ := strings.Cut(text[at.Start:at.End], "\n")
		return strings.TrimSuffix(line, "\r")
	}
	return ""
}
