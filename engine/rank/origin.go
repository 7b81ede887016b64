package rank

import (
	"slices"

	"sextant/engine/score"
	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// An origin is a Request's Origin, found in the snapshot. Its methods accept nil.
type origin struct {
	file index.FileID
	// isPlan says that the goal is written in a document rather than in code.
	isPlan bool
	// around is the name of the definition that holds the goal, and unit is its unit.
	around string
	unit   int
	line   int

	counts  map[terms.Term]int32
	tokens  int
	phrases map[terms.Phrase]bool
}

func locate(s *index.Snapshot, at *Origin) *origin {
	if at == nil {
		return nil
	}
	f, ok := s.Lookup(at.Path)
	if !ok {
		return nil
	}
	text, err := s.Text(f)
	if err != nil {
		return nil // the range is of some other text
	}
	start := min(max(at.Start, 0), len(text))
	end := min(max(at.End, start), len(text))
	o := &origin{
		file: f, isPlan: s.Language(f).IsProse(),
		counts: map[terms.Term]int32{}, phrases: map[terms.Phrase]bool{},
	}
	var counter terms.Counter
	o.tokens = counter.Add(string(text[start:end]), terms.Body, 0, true)
	for _, p := range counter.Flush(func(t terms.Term, uses []terms.Use) { o.counts[t] = uses[0].Count }) {
		o.phrases[p] = true
	}
	for i, def := range s.Defs(f) { // the last that holds it is the innermost
		if def.Start <= start && end <= def.End {
			o.unit, o.line = i+1, def.Line
			if def.Kind != lang.Section {
				o.around = def.Qualified()
			}
		}
	}
	return o
}

// discount takes the goal's own words out of a term's postings.
func (o *origin) discount(list []index.Posting, t terms.Term) []index.Posting {
	if o == nil || o.counts[t] == 0 {
		return list
	}
	i := slices.IndexFunc(list, func(p index.Posting) bool { return p.File == o.file })
	if i >= 0 {
		if list[i].Count -= o.counts[t]; list[i].Count <= 0 {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

func (o *origin) is(f index.FileID) bool { return o != nil && o.file == f }

func (o *origin) tokensIn(f index.FileID) int {
	if o.is(f) {
		return o.tokens
	}
	return 0
}

// hintAtOrigin counts the definition around the goal in favour of its file.
func (r *ranker) hintAtOrigin() {
	if o := r.origin; o != nil && o.around != "" {
		if c := r.add(o.file); c != nil {
			c.note(score.Origin, 1, "the goal is written in %s", o.around)
			c.pointers = append(c.pointers, pointer{line: o.line})
		}
	}
}
