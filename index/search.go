package index

import (
	"iter"

	"sextant/index/internal/segment"
	"sextant/index/terms"
)

// A Posting says how often a term occurs in a file.
type Posting struct {
	File  FileID
	Count int32
}

// Postings returns the files that have t, in no particular order.
func (s *Snapshot) Postings(t terms.Term) []Posting { return s.AppendPostings(nil, t) }

// AppendPostings is Postings into a slice that the caller can use again.
func (s *Snapshot) AppendPostings(list []Posting, t terms.Term) []Posting {
	for i := range s.segments {
		seg, start := &s.segments[i], s.firstIDs[i]
		if seg.Totals.Files == 0 {
			continue
		}
		for file, count := range seg.Docs(t) {
			if seg.IsLive(file) {
				list = append(list, Posting{start + FileID(file), int32(count)})
			}
		}
	}
	return list
}

// Having yields the files of Postings, with no list made.
func (s *Snapshot) Having(t terms.Term) iter.Seq[FileID] {
	return func(yield func(FileID) bool) {
		for i := range s.segments {
			seg := &s.segments[i]
			for file := range seg.Docs(t) {
				if seg.IsLive(file) && !yield(s.firstIDs[i]+FileID(file)) {
					return
				}
			}
		}
	}
}

// RarePostings is Postings for a term that at most limit files have. For a more common
// term it stops after that many files, and reports false.
func (s *Snapshot) RarePostings(t terms.Term, limit int) (list []Posting, rare bool) {
	if list, rare = s.AppendRarePostings(nil, t, limit); !rare {
		return nil, false
	}
	return list, true
}

// AppendRarePostings is RarePostings into a slice that the caller can use again. If the
// term is not rare, only some of its files are added.
func (s *Snapshot) AppendRarePostings(list []Posting, t terms.Term, limit int) (_ []Posting, rare bool) {
	limit += len(list)
	for i := range s.segments {
		seg, start := &s.segments[i], s.firstIDs[i]
		if seg.Totals.Files == 0 {
			continue
		}
		for file, count := range seg.Docs(t) {
			if !seg.IsLive(file) {
				continue
			}
			if len(list) == limit {
				return list, false
			}
			list = append(list, Posting{start + FileID(file), int32(count)})
		}
	}
	return list, true
}

// Terms yields a file's terms in ascending order, with their counts. Those of
// the Name and Key fields are among them.
func (s *Snapshot) Terms(f FileID) iter.Seq2[terms.Term, int] {
	seg, file := s.segmentOf(f)
	return seg.Terms(file)
}

// Tokens returns the length of a file in terms.
func (s *Snapshot) Tokens(f FileID) int { return int(s.file(f).Tokens) }

// MeanTokens returns the average length of a file's text, and of the names
// that it defines, in terms.
func (s *Snapshot) MeanTokens() (body, names float64) {
	n := float64(max(s.totals.Files, 1))
	return float64(s.totals.Tokens) / n, float64(s.totals.NameTokens) / n
}

// NameTokens returns the length in terms of the names that a file defines.
func (s *Snapshot) NameTokens(f FileID) int { return int(s.file(f).NameTokens) }

// A Unit is the text of a definition without its members. Unit i+1 of a file
// belongs to Defs[i], and unit 0 is what no definition holds.
type Unit = segment.Unit

// Units appends the units of a file to list.
func (s *Snapshot) Units(list []Unit, f FileID) []Unit {
	seg, file := s.segmentOf(f)
	return seg.Units(file, list)
}

// A Probe finds a fixed list of terms in the units of one file after another.
// It is not safe for concurrent use.
type Probe struct {
	snapshot  *Snapshot
	terms     []terms.Term
	bySegment []segment.Probe // each is made when its segment is first met
}

// Probe returns a probe for distinct terms.
func (s *Snapshot) Probe(list []terms.Term) *Probe {
	return &Probe{s, list, make([]segment.Probe, len(s.segments))}
}

// Uses calls visit for each unit of f that has one of the terms, with the
// term's index in the list. The order is the same in equal snapshots.
func (p *Probe) Uses(f FileID, visit func(term, unit, count int)) {
	i, file := p.snapshot.locate(f)
	seg := p.snapshot.segments[i].Segment
	if p.bySegment[i] == nil {
		p.bySegment[i] = seg.Probe(p.terms)
	}
	seg.Uses(file, p.bySegment[i], visit)
}

// Phrases returns a test for the phrases of a file of code or prose.
func (s *Snapshot) Phrases(f FileID) (has func(terms.Phrase) bool) {
	seg, file := s.segmentOf(f)
	return seg.Phrases(file).Has
}

// Embedder returns the model behind Similar, or nil.
func (s *Snapshot) Embedder() Embedder { return s.opts.Embedder }

// Similar returns the cosine of a vector of unit length with each unit of a
// file, or nil if the file has no embeddings.
func (s *Snapshot) Similar(vector []float32, f FileID) []float32 {
	seg, file := s.segmentOf(f)
	return seg.Similar(file, vector)
}
