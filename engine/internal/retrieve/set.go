package retrieve

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sextant/engine/internal/match"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/files"
)

// A set holds the candidates so far. It only grows.
type set struct {
	snapshot *index.Snapshot
	query    *query.Query
	list     []*Candidate
	byFile   map[index.FileID]*Candidate
	read     int // how many of list have their Content and Changes
}

func newSet(s *index.Snapshot, q *query.Query) *set {
	return &set{snapshot: s, query: q, byFile: map[index.FileID]*Candidate{}}
}

func (s *set) allows(f index.FileID) bool { return s.query.Allows(s.snapshot, f) }
func (s *set) wants(f index.FileID) bool  { return s.query.Wants(s.snapshot.Role(f)) }

// isPlausible reports whether a file of a role may be a candidate with little to go by.
func (s *set) isPlausible(f index.FileID, role files.Role) bool {
	return (role == files.Source || s.query.Wants(role)) && s.allows(f)
}

// add returns the candidate for f, or nil if f may not be in the answer.
func (s *set) add(f index.FileID) *Candidate {
	c, ok := s.byFile[f]
	if !ok && s.allows(f) {
		c = &Candidate{Index: len(s.list), File: f, Path: s.snapshot.Path(f), Role: s.snapshot.Role(f)}
		s.byFile[f], s.list = c, append(s.list, c)
	}
	return c
}

func (s *set) addAll(best shortlist) {
	for _, entry := range best.entries {
		s.add(entry.file)
	}
}

// MaxMeanings is how many files one mention may mean and still make candidates
// of them all.
const MaxMeanings = 8

// addMeant takes the files that one mention could mean, and returns the
// candidates among them. If they are too many, it adds none.
func (s *set) addMeant(meant []index.FileID) []*Candidate {
	var candidates []*Candidate
	for _, f := range meant {
		c := s.byFile[f]
		if c == nil && len(meant) <= MaxMeanings {
			c = s.add(f)
		}
		if c != nil {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

// readNew looks inside the candidates that were added since its last call. It
// fails if ctx has ended, even when there are none.
func (s *set) readNew(ctx context.Context, reader *match.Reader) error {
	for ; s.read < len(s.list) && ctx.Err() == nil; s.read++ {
		c := s.list[s.read]
		c.Content, c.Changes = reader.Read(c.File), s.snapshot.Changes(c.File)
	}
	return ctx.Err()
}

type scored struct {
	file  index.FileID
	score float32
}

// A shortlist keeps the highest scores above 0 that it is offered, best first,
// with ties going by path.
type shortlist struct {
	limit   int
	entries []scored
}

func (l *shortlist) offer(s *index.Snapshot, entry scored) {
	if entry.score <= 0 || len(l.entries) == l.limit && entry.score < l.entries[l.limit-1].score {
		return
	}
	i, _ := slices.BinarySearchFunc(l.entries, entry, func(x, y scored) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return strings.Compare(s.Path(x.file), s.Path(y.file))
	})
	l.entries = slices.Insert(l.entries, i, entry)
	l.entries = l.entries[:min(len(l.entries), l.limit)]
}
