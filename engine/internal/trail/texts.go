package trail

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"sextant/engine/internal/match"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A source is a message or a literal that may have made a quoted text.
type source struct {
	fit lang.QuoteFit
	// sameCase says that it starts as the quotation does, capitals included.
	sameCase bool
	// message is nil for a literal, which has a stop instead.
	message *lang.Provided
	stop    stop
}

// score orders sources. Case decides only between those that fit equally well.
func (s source) score() float64 {
	if s.sameCase {
		return s.fit.Score() + 0.001
	}
	return s.fit.Score()
}

// These are the strengths of lesser trails from a text.
const (
	partOfText = 0.7 // the quotation is only a part of what is written
	oneWord    = 0.7 // which may be quoted for many reasons
	// shortLiteral is for one or two words that are in no catalog. They are as often a value as a label.
	shortLiteral = 0.4
)

// followTexts goes from each quoted text to the code that shows it, through the message or the
// literal that explains it best.
func (f *follower) followTexts() {
	var explained []string
	for _, text := range f.query.Goal.Texts {
		// A quotation inside a message is what was filled in.
		if f.ctx.Err() == nil && !slices.ContainsFunc(explained, func(outer string) bool { return strings.Contains(outer, `"`+text+`"`) }) && f.followText(text) {
			explained = append(explained, `"`+text+`"`)
		}
	}
}

// followTitle takes the title for a quotation if a catalog has it word for word, since a shell
// strips the marks from one. It runs for most goals, so it opens only a few files, and parses none.
func (f *follower) followTitle(text *match.Text) {
	const minWords, maxCatalogs = 3, 2
	title := strings.TrimRight(f.query.Goal.Title, ".!? ")
	var rarest *match.Term
	for i := range text.Terms {
		if t := &text.Terms[i]; t.Title > 0 && (rarest == nil || t.Files < rarest.Files) {
			rarest = t
		}
	}
	if rarest == nil || len(f.query.Goal.Texts) > 0 || len(strings.Fields(title)) < minWords {
		return
	}
	// A catalog that has all the words matches nearly as well as the best file does.
	having := slices.DeleteFunc(f.s.Postings(rarest.Key), func(p index.Posting) bool {
		return text.Of(p.File).BodyTitle < text.Best.BodyTitle/3 || !lang.IsCatalog(lang.Message, f.s.Path(p.File))
	})
	slices.SortFunc(having, func(a, b index.Posting) int {
		return cmp.Or(cmp.Compare(text.Of(b.File).BodyTitle, text.Of(a.File).BodyTitle), strings.Compare(f.s.Path(a.File), f.s.Path(b.File)))
	})
	for _, p := range having[:min(len(having), maxCatalogs)] {
		// The first letter is left out, so that its case does not matter.
		_, first := utf8.DecodeRuneInString(title)
		if content, err := f.s.Text(p.File); err == nil && bytes.Contains(content, []byte(title[first:])) {
			f.followText(title)
			return
		}
	}
}

// followText reports whether all of a text is explained.
func (f *follower) followText(text string) bool {
	var messages []graph.Quoted
	wait := f.s.Meanwhile(func() { messages = f.graph.FindText(text) })
	defer wait()
	sources := f.literals(text)
	wait()
	for _, m := range messages {
		if !m.Test {
			sources = append(sources, source{fit: m.QuoteFit, sameCase: hasSameCase(f.s.Provider(m.Node).Text, text), message: &m.Provided})
		}
	}
	best := 0.0
	for _, s := range sources {
		best = max(best, s.score())
	}
	if sources = slices.DeleteFunc(sources, func(s source) bool { return s.score() < best }); len(sources) == 0 || len(sources) > maxFiles {
		return false
	}
	strength := f.strengthOf(text, sources[len(sources)-1]) // messages come last

	const link = ", which has the quoted text"
	var shown, literals, catalogs []stop
	for _, s := range sources {
		if s.message == nil {
			literals = append(literals, s.stop)
			continue
		}
		shown = append(shown, f.readersOf(*s.message, "shows ", link)...)
		if files.IsTranslation(s.message.Path) {
			f.found = append(f.found, Trail{Passes, s.message.Node.File, f.s.Provider(s.message.Node).Line, strength, "translates " + f.describe(*s.message) + link})
		} else {
			catalogs = append(catalogs, stop{f.siteOf(s.message.Node), "declares " + f.describe(*s.message) + link})
		}
	}
	f.add(Shows, strength, append(shown, literals...))
	f.add(Passes, strength, catalogs)
	return sources[0].fit.Whole
}

// strengthOf says how surely a goal is about the code of a text that it quotes.
func (f *follower) strengthOf(text string, from source) float64 {
	// From this size in bytes a text is taken for a sentence, as one in Chinese has no spaces.
	const minSentence = 15
	strength, spaces := f.prominence(strings.Contains(f.query.Goal.Title, text)), strings.Count(text, " ")
	switch isShort := len(text) < minSentence; {
	case !from.fit.Whole:
		return strength * partOfText
	case isShort && spaces < 2 && from.message == nil:
		return strength * shortLiteral
	case isShort && spaces == 0:
		return strength * oneWord
	}
	return strength
}

// hasSameCase reports whether what is written has the first few words of a quotation as they are.
func hasSameCase(written, quoted string) bool {
	words := strings.Fields(quoted)
	return strings.Contains(written, strings.Join(words[:min(len(words), 3)], " "))
}
