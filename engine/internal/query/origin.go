package query

import (
	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// An Origin is the place in the workspace where a goal is written, such as a
// TODO. That text would match the goal perfectly, so it is taken out of its
// file's counts. The methods accept a nil Origin, which is in no file.
type Origin struct {
	File index.FileID
	// Definition is the name of the innermost definition around the goal, or "".
	Definition string
	// Unit is the [index.Unit] that holds the goal, and Line is where its
	// definition starts. Both are 0 outside all definitions.
	Unit, Line int

	inDocument bool
	tokens     int
	counts     map[terms.Term]int32
	phrases    map[terms.Phrase]bool
}

// Locate returns the origin at a range of bytes in a file. It returns nil if the
// snapshot lacks the file or cannot give its text.
func Locate(s *index.Snapshot, path string, start, end int) *Origin {
	f, ok := s.Lookup(path)
	if !ok {
		return nil
	}
	text, err := s.Text(f)
	if err != nil {
		return nil
	}
	start = min(max(start, 0), len(text))
	end = min(max(end, start), len(text))
	o := &Origin{
		File: f, inDocument: s.Language(f).IsProse(),
		counts: map[terms.Term]int32{}, phrases: map[terms.Phrase]bool{},
	}
	var counter terms.Counter
	o.tokens = counter.Add(string(text[start:end]), terms.Body, 0, true)
	for _, p := range counter.Flush(func(t terms.Term, uses []terms.Use) { o.counts[t] = uses[0].Count }) {
		o.phrases[p] = true
	}
	for i, def := range s.Defs(f) { // the last that holds it is the innermost
		if def.Start <= start && end <= def.End {
			o.Unit, o.Line = i+1, def.Line
			if def.Kind != lang.Section {
				o.Definition = def.Qualified()
			}
		}
	}
	return o
}

// In reports whether the goal is written in f.
func (o *Origin) In(f index.FileID) bool { return o != nil && o.File == f }

// Tokens returns how many of f's tokens are the goal's own.
func (o *Origin) Tokens(f index.FileID) int {
	if o.In(f) {
		return o.tokens
	}
	return 0
}

// Count returns how often the goal's own text has a term.
func (o *Origin) Count(t terms.Term) int32 {
	if o == nil {
		return 0
	}
	return o.counts[t]
}

// HasPhrase reports whether the goal's own text has a phrase.
func (o *Origin) HasPhrase(p terms.Phrase) bool { return o != nil && o.phrases[p] }
