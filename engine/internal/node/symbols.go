package node

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"sextant/index"
	"sextant/index/files"
)

// This file serves an editor's list of symbols, which matches more loosely than a reference does.

// Abbreviated returns up to limit definitions whose names have the letters of a query in order,
// as "validate_token" has those of "valtok". Case is ignored, and names that hold the query
// whole are left out. Source comes first, and in that the names in which the letters lie closest.
func Abbreviated(s *index.Snapshot, query string, limit int) []Node {
	query = strings.ToLower(strings.Join(strings.Fields(query), ""))
	if len(query) > maxReferenceSize || utf8.RuneCountInString(query) < 2 {
		return nil
	}
	type found struct {
		index.DefRef
		name     string
		standing int
		gaps     int
	}
	var best []found
	compare := func(a, b found) int {
		return cmp.Or(a.standing-b.standing, a.gaps-b.gaps, len(a.name)-len(b.name), strings.Compare(a.name, b.name),
			strings.Compare(s.Path(a.File), s.Path(b.File)), a.Def-b.Def)
	}
	for name, hit := range s.NamesContaining(string(rarestLetter(query))) {
		gaps, ok := gapsIn(name, query)
		if !ok || strings.Contains(name, query) {
			continue
		}
		f := found{hit.DefRef, name, 0, gaps}
		if hit.Test || s.Role(hit.File) != files.Source {
			f.standing = 1
		}
		if at, _ := slices.BinarySearchFunc(best, f, compare); at < limit {
			best = slices.Insert(best[:min(len(best), limit-1)], at, f)
		}
	}
	c, nodes := newCatalog(s), make([]Node, len(best))
	for i, f := range best {
		nodes[i] = c.node(f.DefRef)
	}
	return nodes
}

// rarestLetter returns the letter of a query that fewest names are likely to have.
func rarestLetter(query string) rune {
	const commonestLast = "zqjxkwyvbhfgmpudclonirsate_"
	return slices.MinFunc([]rune(query), func(a, b rune) int { return strings.IndexRune(commonestLast, a) - strings.IndexRune(commonestLast, b) })
}

// gapsIn reports whether a name has the letters of a query in order, and counts the runs of other
// letters before and between them.
func gapsIn(name, query string) (gaps int, ok bool) {
	for _, letter := range query {
		at := strings.IndexRune(name, letter)
		if at < 0 {
			return 0, false
		}
		_, size := utf8.DecodeRuneInString(name[at:])
		gaps, name = gaps+min(at, 1), name[at+size:]
	}
	return gaps, true
}

// Recent returns up to limit types and functions of the source, for someone who has typed nothing
// yet. Those of the files that changed last come first.
func Recent(s *index.Snapshot, limit int) (nodes []Node) {
	var list []index.FileID
	if h := s.History(); h != nil {
		uncommitted, _ := s.UnlikeHead()
		paths := slices.Clone(uncommitted)
		for commit := range min(h.Len(), limit) {
			paths = slices.AppendSeq(paths, h.Changed(commit))
		}
		for _, path := range paths {
			if f, ok := s.Lookup(path); ok {
				list = append(list, f)
			}
		}
	}
	c, seen := newCatalog(s), map[index.FileID]bool{}
	for _, f := range append(list, s.Under("")...) {
		if seen[f] || !s.Language(f).IsCode() || s.Role(f) != files.Source {
			continue
		}
		seen[f] = true
		for i, def := range c.defsOf(f) {
			if def.Parent >= 0 || def.Test || !def.Kind.IsType() && !def.Kind.IsFunc() {
				continue
			}
			if nodes = append(nodes, c.node(index.DefRef{File: f, Def: i})); len(nodes) == limit {
				return nodes
			}
		}
	}
	return nodes
}
