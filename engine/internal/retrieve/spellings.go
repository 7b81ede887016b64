package retrieve

import (
	"math"
	"slices"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
	"sextant/index/terms"
)

const (
	// maxSpellers is how many files may have a name for it to tie them together.
	maxSpellers = 30
	// maxSpelledNames is how many of a seed's names are looked up.
	maxSpelledNames = 40
	// newBySpelling is how many new candidates one seed may add.
	newBySpelling = 3
)

// followSpellings goes from the names that a seed defines to the other source files that have
// them. The index takes FuelLevel, fuel_level and fuelLevel for one word, so this crosses from
// a model to its form and its column, where no import leads.
//
// Each name is worth the square of its share of words that the title has, divided among its files.
// A hop's weight is the seed's, times the square root of the sum.
func (w *walker) followSpellings(seed *Candidate, weight float64) {
	type tie struct {
		sum, largest float64
		name         string
	}
	s, ties, seen := w.found.snapshot, map[index.FileID]tie{}, map[terms.Term]bool{}
	for _, def := range s.AllDefs(seed.File) {
		share := w.shareInTitle(def.Name)
		if share == 0 || def.Kind == lang.Section || seen[terms.Whole(def.Name)] || len(seen) == maxSpelledNames {
			continue
		}
		seen[terms.Whole(def.Name)] = true
		having, _ := s.RarePostings(terms.Whole(def.Name), maxSpellers)
		having = slices.DeleteFunc(having, func(p index.Posting) bool { return p.File == seed.File || s.Role(p.File) != files.Source })
		for _, p := range having {
			t, x := ties[p.File], share*share/float64(len(having))
			if t.sum += x; x > t.largest {
				t.largest, t.name = x, def.Name
			}
			ties[p.File] = t
		}
	}
	best := shortlist{limit: newBySpelling}
	for f, t := range ties {
		if w.found.byFile[f] == nil && w.found.allows(f) {
			best.offer(s, scored{f, float32(t.sum)})
		}
	}
	w.found.addAll(best)
	for f, t := range ties {
		// A file that an import joins to the seed has been credited for that already.
		if c := w.found.byFile[f]; c != nil && !slices.ContainsFunc(c.Hops, func(h Hop) bool { return h.From == seed.Path }) {
			c.Hops = append(c.Hops, Hop{Kind: SpellsName, From: seed.Path, Weight: weight * math.Sqrt(min(t.sum, 1)), Name: t.name})
		}
	}
}

// shareInTitle returns the fraction of a name's words that the title has. It is 0 for a name of one
// word, which the search of the text has found already.
func (w *walker) shareInTitle(name string) float64 {
	words, having := terms.Split(name), 0
	if len(words) < 2 {
		return 0
	}
	for _, word := range words {
		// A word that any goal might use weighs less than a half.
		if t := w.found.query.Find(terms.Whole(word)); t != nil && t.Title >= 0.5 {
			having++
		}
	}
	return float64(having) / float64(len(words))
}
