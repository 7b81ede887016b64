package query

import (
	"bytes"

	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// An Origin is the text in the workspace where a goal is written, such as a TODO
// comment. That text would match the goal perfectly, so the search subtracts it from
// its file's counts. A goal that was typed elsewhere has a nil Origin, which the
// methods treat as being in no file.
type Origin struct {
	File index.FileID
	// Definition is the name of the innermost definition around the goal, or "".
	Definition string
	// Unit is the [index.Unit] that holds the goal, and Line is where its
	// definition starts. Both are 0 outside all definitions.
	Unit, Line int

	// inDocument says that the file is no place for the change: it is prose, or it holds
	// nothing but the goal, as a plan in JSON does.
	inDocument bool
	start, end int

	// These describe the goal's own text, as the index would have counted it.
	tokens  int
	counts  map[terms.Term]int32
	phrases map[terms.Phrase]bool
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
	language := s.Language(f)
	isWhole := len(bytes.TrimSpace(text[:start])) == 0 && len(bytes.TrimSpace(text[end:])) == 0
	o := &Origin{
		File: f, inDocument: language.IsProse() || isWhole && !language.IsCode(), start: start, end: end,
		counts: map[terms.Term]int32{}, phrases: map[terms.Phrase]bool{},
	}
	var counter terms.Counter
	o.tokens = counter.Add(string(text[start:end]), terms.Body, 0, true)
	for _, p := range counter.Flush(func(t terms.Term, uses []terms.Use) { o.counts[t] = uses[0].Count }) {
		o.phrases[p] = true
	}
	for i, def := range s.Defs(f) { // outer definitions come first, so the innermost wins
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

// Overlaps reports whether a part of the goal is written in a range of f's bytes.
func (o *Origin) Overlaps(f index.FileID, start, end int) bool {
	return o.In(f) && start < o.end && o.start < end
}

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
