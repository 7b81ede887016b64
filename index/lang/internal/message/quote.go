package message

import (
	"strings"
	"unicode"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/terms"
)

// This file compares a text that somebody saw on a screen with the messages that may have made it.

// A Quote is a text from the screen, ready to be compared.
type Quote struct {
	text    string
	letters int
	words   []string
}

// NewQuote prepares a text. Case, spacing, the shape of quotes and the marks around it do not count.
func NewQuote(text string) Quote {
	text = tidy(text)
	q := Quote{text: text, letters: countLetters(text)}
	for _, word := range terms.Words(text) {
		q.words = append(q.words, word)
	}
	return q
}

// A Fit says how well a message explains a quote. The zero Fit is none.
type Fit struct {
	// Share is the part of the quote's letters that the message spells out. Its placeholders
	// stand for the rest.
	Share float64
	// Whole is set if the quote is all of the message, and not just a part of it.
	Whole bool
}

// Score orders fits. A whole message beats a part of one, unless it is mostly placeholders.
func (f Fit) Score() float64 {
	const partWeight = 0.6 // chosen by eye
	if f.Whole {
		return f.Share
	}
	return f.Share * partWeight
}

// These limits were chosen by eye.
const (
	minShare       = 0.3 // or any quote would fit "{count} of {total}"
	minPartLetters = 12  // of a quote that is only a part of a message
	maxForms       = 32  // that one message is expanded into
)

// Fit compares the quote with each form of a message.
func (q Quote) Fit(p *layer.Provider) (best Fit) {
	for text := range strings.SplitSeq(p.Text+layer.Hole+p.OtherTexts, layer.Hole) {
		if !q.MayFit(text) {
			continue
		}
		for _, form := range expand(text) {
			if fit := q.fitPieces(strings.Split(tidy(withHoles(form)), layer.Hole)); fit.Score() > best.Score() {
				best = fit
			}
		}
	}
	return best
}

// MayFit reports whether a text has enough of the quote's words to be worth comparing. It counts
// their bytes, and so asks less of the scripts in which a filled-in value runs into its neighbours.
func (q Quote) MayFit(text string) bool {
	lower, letters := strings.ToLower(text), 0
	for _, word := range q.words {
		if strings.Contains(lower, word) {
			letters += len(word)
		}
	}
	const slack = 0.8 // for the letters that are in no word, or in one that a placeholder joins
	return letters > 0 && float64(letters) >= slack*minShare*float64(q.letters)
}

// withHoles drops the tags of a message, and puts a hole for each placeholder.
func withHoles(form string) string {
	if strings.Contains(form, "<") {
		form = tag().ReplaceAllString(form, "")
	}
	if !strings.ContainsAny(form, "%${:") {
		return form
	}
	return placeholder().ReplaceAllString(form, "$1"+layer.Hole)
}

// fitPieces compares the quote with what lies between the placeholders of one form.
func (q Quote) fitPieces(pieces []string) Fit {
	joined := strings.Join(pieces, layer.Hole)
	if share := float64(countLetters(joined)) / float64(q.letters); share >= minShare && layer.Fits(joined, q.text) {
		return Fit{Share: share, Whole: true}
	}
	if q.letters < minPartLetters {
		return Fit{}
	}
	if strings.Contains(joined, q.text) {
		return Fit{Share: 1}
	}
	// The quote may be one sentence of several, or be cut short after a placeholder.
	for i := 1; i < len(pieces); i++ {
		for start := range len(pieces[i-1]) {
			head := pieces[i-1][start:]
			if rest, ok := strings.CutPrefix(q.text, head); ok && (start == 0 || pieces[i-1][start-1] == ' ') {
				if letters := countLetters(head) + countLetters(commonEnd(rest, pieces[i])); letters >= max(minPartLetters, q.letters/2) {
					return Fit{Share: float64(letters) / float64(q.letters)}
				}
			}
		}
	}
	return Fit{}
}

// commonEnd returns the longest end of a text with which a piece starts.
func commonEnd(text, piece string) string {
	for text != "" && !strings.HasPrefix(piece, text) {
		text = text[1:]
	}
	return text
}

var (
	tag = lazy.Regexp(`</?[a-zA-Z0-9][^<>]*>`)
	// placeholder matches those of printf, Python, Ruby, Symfony, ICU, i18next, Qt, browsers'
	// extensions and Laravel. Its group is a character before one, which is kept.
	placeholder = lazy.Regexp(`%#@\w+@|%\w+%|%(?:\d+\$|\(\w+\)|<\w+>)?[-+#0]*[\d.]*(?:l{0,2}[sdifur@n])|%L?\d+|[%$]?\{\{[^{}]*\}\}|[%$]?\{[^{}]*\}|\$\w+\$?|@:[\w.]+|(^|\W):[a-zA-Z_]\w*`)
	choice      = lazy.Regexp(`\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,`)
	countRange  = lazy.Regexp(`^\s*(?:\{\d+\}|[\[\]][\d*]+,\s*(?:[\d*]+|Inf)[\[\]])`)
)

// expand returns the texts that a message chooses between, by bars or in the manner of ICU.
func expand(text string) (forms []string) {
	if !strings.ContainsAny(text, "{|") {
		return []string{text}
	}
	for pending := []string{text}; len(pending) > 0 && len(forms)+len(pending) <= maxForms; pending = pending[1:] {
		text := pending[0]
		if at := choice().FindStringIndex(text); at != nil {
			branches, rest := branchesOf(text[at[1]:])
			for _, branch := range branches {
				pending = append(pending, text[:at[0]]+strings.ReplaceAll(branch, "#", "{}")+rest)
			}
			continue
		}
		if forms = append(forms, text); strings.Contains(text, "|") {
			for form := range strings.SplitSeq(text, "|") {
				forms = append(forms, countRange().ReplaceAllString(form, ""))
			}
		}
	}
	return forms
}

// branchesOf reads "one {a} other {b}}", and returns what follows it too.
func branchesOf(text string) (branches []string, rest string) {
	depth, start := 0, 0
	for i, c := range []byte(text) {
		switch {
		case c == '{':
			if depth++; depth == 1 {
				start = i + 1
			}
		case c == '}' && depth == 0:
			return branches, text[i+1:]
		case c == '}':
			if depth--; depth == 0 {
				branches = append(branches, text[start:i])
			}
		}
	}
	return branches, ""
}

var lookalikes = strings.NewReplacer(
	"’", "'", "‘", "'", "“", "'", "”", "'", "„", "'", "«", "'", "»", "'", `"`, "'", "''", "'", "&quot;", "'",
	"…", "...", "%%", "%", "&nbsp;", " ", "&amp;", "", "&", "", // which marks a menu's shortcut
)

func tidy(text string) string {
	return strings.Trim(strings.Join(strings.Fields(lookalikes.Replace(strings.ToLower(text))), " "), ".!?:。！？：' ")
}

func countLetters(text string) (n int) {
	for _, c := range text {
		if unicode.IsLetter(c) {
			n++
		}
	}
	return n
}
