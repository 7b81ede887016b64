package node

import (
	"cmp"
	"slices"
	"strings"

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
	exactName match = 80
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
	test         bool
	role         files.Role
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
// their ids, or of their scores, their roles and then their ids.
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

// standing decides among equal scores: the project's own source comes first.
var standing = [...]int{files.Source: 0, files.Test: 0, files.Doc: 1, files.Example: 1, files.Generated: 2, files.Vendored: 3}

// compareFiles orders two candidates by all but their names.
func (l *shortlist) compareFiles(a, b *candidate) int {
	switch {
	case l.byScore && a.score() != b.score():
		return b.score() - a.score()
	case l.byScore && standing[a.role] != standing[b.role]:
		return standing[a.role] - standing[b.role]
	case a.prefix != b.prefix:
		return strings.Compare(a.prefix, b.prefix)
	case a.prefix != filePrefix && len(a.path) != len(b.path) &&
		(strings.HasPrefix(a.path, b.path) || strings.HasPrefix(b.path, a.path)):
		return strings.Compare(a.path+":", b.path+":") // the id goes on after the path
	}
	return strings.Compare(a.path, b.path)
}
