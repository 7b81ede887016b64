package index

import (
	"iter"
	"slices"
	"strings"

	"sextant/index/internal/segment"
	"sextant/index/lang"
	"sextant/index/terms"
)

// A DefRef is a definition, or a whole file.
type DefRef = lang.DefRef

// A NameHit is a definition, with what can be known without decoding it.
type NameHit struct {
	DefRef
	Kind lang.Kind
	Test bool // lang.Def.Test, which says nothing of the file's role

	capitals uint8 // see segment.Capitals
}

// MayEndIn checks the case of a name that is known to end in text when case is ignored.
// False means that the case differs. True is not certain, as only the last bytes are stored.
func (h NameHit) MayEndIn(text string) bool {
	return h.capitals&(1<<min(len(text), 8)-1) == segment.Capitals(text)
}

func (s *Snapshot) nameHit(seg int, hit segment.Hit) NameHit {
	return NameHit{DefRef{File: s.firstIDs[seg] + FileID(hit.File), Def: hit.Def}, hit.Kind, hit.Test, hit.Capitals}
}

// Defining returns the definitions of name, ignoring case, in no particular
// order. Fields and the sections of documents are left out.
func (s *Snapshot) Defining(name string) []NameHit {
	return s.named(name, func(seg *segment.Segment) *segment.Names { return &seg.Names })
}

// FieldsNamed is Defining for fields.
func (s *Snapshot) FieldsNamed(name string) []NameHit {
	return s.named(name, func(seg *segment.Segment) *segment.Names { return &seg.Fields })
}

func (s *Snapshot) named(name string, list func(*segment.Segment) *segment.Names) []NameHit {
	name = strings.ToLower(name)
	var hits []NameHit
	for i := range s.segments {
		for hit := range list(s.segments[i].Segment).Defining(name) {
			if s.segments[i].IsLive(hit.File) {
				hits = append(hits, s.nameHit(i, hit))
			}
		}
	}
	return hits
}

// NamesContaining is Defining for the names that have part in them. It yields
// each name in lower case.
func (s *Snapshot) NamesContaining(part string) iter.Seq2[string, NameHit] {
	return s.containing(part, func(seg *segment.Segment) *segment.Names { return &seg.Names })
}

// FieldsContaining is NamesContaining for fields.
func (s *Snapshot) FieldsContaining(part string) iter.Seq2[string, NameHit] {
	return s.containing(part, func(seg *segment.Segment) *segment.Names { return &seg.Fields })
}

// DottedContaining is NamesContaining for the qualified names that have a dot.
func (s *Snapshot) DottedContaining(part string) iter.Seq2[string, NameHit] {
	return s.containing(part, func(seg *segment.Segment) *segment.Names { return &seg.Dotted })
}

func (s *Snapshot) containing(part string, list func(*segment.Segment) *segment.Names) iter.Seq2[string, NameHit] {
	part = strings.ToLower(part)
	return func(yield func(string, NameHit) bool) {
		for i := range s.segments {
			for name, hit := range list(s.segments[i].Segment).Containing(part) {
				if s.segments[i].IsLive(hit.File) && !yield(name, s.nameHit(i, hit)) {
					return
				}
			}
		}
	}
}

// PathsContaining returns the files whose path has part in it, ignoring case,
// in no particular order.
func (s *Snapshot) PathsContaining(part string) []FileID {
	var found []FileID
	for _, hit := range s.containing(part, func(seg *segment.Segment) *segment.Names { return &seg.Paths }) {
		found = append(found, hit.File)
	}
	return found
}

// Named returns, by path, the files whose last path segment is base, ignoring
// case. The extension may be left off.
func (s *Snapshot) Named(base string) []FileID { return s.having(segment.BaseTerm(base)) }

// WithKey returns, by path, the files that have key among their lang.Facts.Keys.
func (s *Snapshot) WithKey(key string) []FileID { return s.having(segment.KeyTerm(key)) }

// CountKey returns how many files WithKey would.
func (s *Snapshot) CountKey(key string) int { return len(s.Postings(segment.KeyTerm(key))) }

func (s *Snapshot) having(t terms.Term) []FileID { return s.SortByPath(slices.Collect(s.Having(t))) }
