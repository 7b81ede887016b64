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
	for _, name := range compoundNames(s, seed.File) {
		share := w.shareInTitle(name.words)
		if share == 0 || seen[name.whole] || len(seen) == maxSpelledNames {
			continue
		}
		seen[name.whole] = true
		having, _ := s.RarePostings(name.whole, maxSpellers)
		having = slices.DeleteFunc(having, func(p index.Posting) bool { return p.File == seed.File || s.Role(p.File) != files.Source })
		for _, p := range having {
			t, x := ties[p.File], share*share/float64(len(having))
			if t.sum += x; x > t.largest {
				t.largest, t.name = x, name.text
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

// A compoundName is a name of several words.
type compoundName struct {
	text  string
	whole terms.Term
	words []terms.Term
}

// compoundNames returns those that a file defines. A name of one word needs no following, since
// the search of the text has found it already.
func compoundNames(s *index.Snapshot, f index.FileID) []compoundName {
	type key struct{}
	return s.FileMemo(f, key{}, func() any {
		var names []compoundName
		for _, def := range s.KeptDefs(f) {
			if words := terms.Parts(def.Name); len(words) > 1 && def.Kind != lang.Section {
				names = append(names, compoundName{def.Name, terms.Whole(def.Name), words})
			}
		}
		return names
	}).([]compoundName)
}

// shareInTitle returns the fraction of a name's words that the title has.
func (w *walker) shareInTitle(words []terms.Term) float64 {
	having := 0
	for _, word := range words {
		// A word that any goal might use weighs less than a half.
		if t := w.found.query.Find(word); t != nil && t.Title >= 0.5 {
			having++
		}
	}
	return float64(having) / float64(len(words))
}
