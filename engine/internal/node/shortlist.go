package node

import (
	"cmp"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/files"
)

// A match is a way in which a reference fits a node. Its value is its score,
// which is part of the product's specification and appears in JSON.
type match int

const (
	noMatch   match = 0
	fuzzy     match = 40
	suffix    match = 60
	exactName match = answer.ExactScore
	exactID   match = 100

	// sourceBonus is added for a node outside the tests. It is less than the gap
	// between two kinds of match, so it only decides among equals.
	sourceBonus = 10
)

func (m match) String() string {
	switch m {
	case exactID:
		return "exact_id"
	case exactName:
		return "exact_name"
	case suffix:
		return "suffix"
	}
	return "fuzzy"
}

// A candidate is a matching node. It holds the parts of the node's id, of
// which the first two are known without decoding the file.
type candidate struct {
	ref          index.DefRef
	match        match
	test, field  bool
	standing     int
	prefix, path string
	qualified    string
}

func (c *candidate) score() int {
	if c.test {
		return int(c.match)
	}
	return int(c.match) + sourceBonus
}

// A shortlist keeps the first few of any number of candidates, in the order of
// their ids, or of their scores, their standing and then their ids. Among equal scores,
// fields come last.
type shortlist struct {
	size    int
	byScore bool
	items   []candidate
}

// leastScore returns the score that it takes to enter a list that is by score.
func (l *shortlist) leastScore() int {
	if len(l.items) < l.size {
		return 0
	}
	return l.items[l.size-1].score()
}

// admits reports whether c could enter the list, whatever its name.
func (l *shortlist) admits(c *candidate) bool {
	if len(l.items) < l.size {
		return true
	}
	return l.size > 0 && l.compareFiles(c, &l.items[l.size-1]) <= 0
}

func (l *shortlist) add(c candidate) {
	at, _ := slices.BinarySearchFunc(l.items, c, func(a, b candidate) int {
		return cmp.Or(l.compareFiles(&a, &b), strings.Compare(a.qualified, b.qualified), cmp.Compare(a.ref.Def, b.ref.Def))
	})
	l.items = slices.Insert(l.items, at, c)
	l.items = l.items[:min(len(l.items), l.size)]
}

// standingOf breaks a tie between equal scores. The project's own source comes first, and
// then the scripts that help to build it.
func standingOf(s *index.Snapshot, f index.FileID) int {
	role := s.Role(f)
	if role == files.Source && files.IsHelper(s.Path(f), s.Language(f)) {
		return 1
	}
	return [...]int{files.Source: 0, files.Test: 0, files.Doc: 2, files.Example: 2, files.Generated: 3, files.Vendored: 4}[role]
}

// compareFiles orders two candidates by all but their names.
func (l *shortlist) compareFiles(a, b *candidate) int {
	switch {
	case l.byScore && a.score() != b.score():
		return b.score() - a.score()
	case l.byScore && a.field != b.field:
		if a.field {
			return 1
		}
		return -1
	case l.byScore && a.standing != b.standing:
		return a.standing - b.standing
	case a.prefix != b.prefix:
		return strings.Compare(a.prefix, b.prefix)
	case a.prefix != filePrefix && len(a.path) != len(b.path) &&
		(strings.HasPrefix(a.path, b.path) || strings.HasPrefix(b.path, a.path)):
		return strings.Compare(a.path+":", b.path+":") // as in an id, where a colon follows the path
	}
	return strings.Compare(a.path, b.path)
}
