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

// isPlausible reports whether a file may become a candidate on weak evidence, such as
// its history or its embedding. It must be source or of the wanted role, and be allowed
// in the answer. The caller passes the role because it often has it at hand.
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

// MaxMeanings is how many files one mention may fit and still make candidates of them
// all. A name such as "init" fits too many to be a lead.
const MaxMeanings = 8

// addMeant adds the files that one mention could mean, and returns their candidates. If
// there are over MaxMeanings files it adds none, and returns only those that are
// candidates already.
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

// readNew fills in Content and Changes for the candidates added since its last call. It
// returns an error if ctx has ended, even when there are none.
func (s *set) readNew(ctx context.Context, readers *[index.Lanes]*match.Reader) error {
	unread := s.list[s.read:]
	s.read = len(s.list)
	s.snapshot.Share(len(unread), func(lane, i int) {
		if c := unread[i]; ctx.Err() == nil {
			c.Content, c.Changes = readers[lane].Read(c.File), s.snapshot.Changes(c.File)
		}
	})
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

// mayTake reports whether a score is high enough to be offered. Most are not, and this
// costs less than to find out whether their files are wanted.
func (l *shortlist) mayTake(score float32) bool {
	return score > 0 && (len(l.entries) < l.limit || score >= l.entries[l.limit-1].score)
}

func (l *shortlist) offer(s *index.Snapshot, entry scored) {
	if !l.mayTake(entry.score) {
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
