package graph

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// This file finds the message behind a text that somebody saw on a screen.

// A Quoted is a message that explains a text.
type Quoted struct {
	// Provided is the message in the language of the text. Its uses are those of all its translations.
	lang.Provided
	lang.QuoteFit
}

// These limits were chosen by eye.
const (
	maxQuote         = 1000 // bytes of a text
	maxQuoteCatalogs = 48   // that are read for one text
	maxShelfCatalogs = 4    // of those, that are translations of each other
	maxSearched      = 48   // further translations that are only searched for the text as it is
)

// FindText returns the messages that best explain a text, with its placeholders filled in and in
// any of the project's languages. All that it returns fit equally well. It reads only the few
// catalogs that have the most of the text's words, and those of their translations that spell it out.
func (g *Graph) FindText(text string) []Quoted {
	if len(text) > maxQuote {
		return nil
	}
	quote, spellings := lang.NewQuote(text), slices.Compact([]string{text, escaped(text)})
	return locked(g, func() (best []Quoted) {
		score, tries := 0.0, map[string]int{}
		budget, searched, isExplained := maxQuoteCatalogs, 0, false
		for _, id := range g.w.catalogsNear(spellings) {
			shelf, _ := lang.ShelfOf(g.w.s.Path(id))
			if tries[shelf]++; tries[shelf] > maxShelfCatalogs {
				// Many languages share the stems of a short text, so the right one may come late.
				if searched++; isExplained || searched > maxSearched || !g.w.spells(id, spellings) {
					continue
				}
			}
			if budget--; budget < 0 || g.ctx.Err() != nil {
				break
			}
			providers := g.w.s.Layers(id).Providers
			for i := range providers {
				fit := quote.Fit(&providers[i])
				if providers[i].Kind != lang.Message || fit.Share == 0 || fit.Score() < score {
					continue
				}
				if fit.Score() > score {
					score, best = fit.Score(), nil
				}
				best = append(best, Quoted{g.w.keysOf(index.ProviderRef(id, i))[0], fit})
				if fit.Whole && fit.Share > 0.5 {
					tries[shelf], isExplained = maxShelfCatalogs, true // its translations have nothing to add
				}
			}
		}
		return withoutTranslations(best)
	})
}

// spells reports whether a file has one of a text's spellings letter for letter, which is much
// cheaper than reading its messages.
func (w *workspace) spells(id index.FileID, spellings []string) bool {
	content, err := w.s.Text(id)
	return err == nil && slices.ContainsFunc(spellings, func(s string) bool { return bytes.Contains(content, []byte(s)) })
}

// withoutTranslations keeps the first of the messages that have one key in one catalog.
func withoutTranslations(all []Quoted) []Quoted {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(all, func(q Quoted) bool {
		shelf, _ := lang.ShelfOf(q.Path)
		key := [2]string{shelf, q.Key}
		defer func() { seen[key] = true }()
		return seen[key]
	})
}

// catalogsNear returns the catalogs of messages that have a third of the words in one of a text's
// spellings, and nearly as many as any has. Those with the most come first, and then the originals.
func (w *workspace) catalogsNear(spellings []string) []index.FileID {
	catalogs, shares := w.catalogs(lang.Message), map[index.FileID]float64{}
	if len(catalogs) == 0 {
		return nil
	}
	top := 0.0
	for _, spelling := range spellings {
		words, counts := map[terms.Term]bool{}, map[index.FileID]int{}
		for _, word := range terms.Words(spelling) {
			words[terms.Whole(word)] = true
		}
		for word := range words {
			for _, p := range w.s.Postings(word) {
				counts[p.File]++
			}
		}
		for _, id := range catalogs {
			if share := float64(counts[id]) / float64(max(len(words), 1)); share >= 1.0/3 {
				shares[id], top = max(shares[id], share), max(top, share)
			}
		}
	}
	// What was filled in may be in another catalog by chance, so the best alone are too few.
	const slack = 0.35 // chosen by eye
	maps.DeleteFunc(shares, func(_ index.FileID, share float64) bool { return share < top-slack })
	found, ranks := w.s.SortByPath(slices.Collect(maps.Keys(shares))), map[index.FileID]int{}
	for _, id := range found {
		_, ranks[id] = lang.ShelfOf(w.s.Path(id))
	}
	slices.SortStableFunc(found, func(a, b index.FileID) int { return cmp.Or(cmp.Compare(shares[b], shares[a]), ranks[a]-ranks[b]) })
	return found
}

// escaped spells a text as a catalog does that is kept in ASCII.
func escaped(text string) string {
	var b strings.Builder
	for _, c := range text {
		if c < utf8.RuneSelf {
			b.WriteRune(c)
		} else {
			fmt.Fprintf(&b, `\u%04x`, c)
		}
	}
	return b.String()
}
