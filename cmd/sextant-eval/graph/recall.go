package main

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/graph"
)

// A recall counts the pairs of a definition and a file that uses it, by whether the
// graph has an edge for the pair, only a possible place, or neither.
type recall struct {
	definitions, edges   int
	onlyPossible, missed []string
}

// add counts the files that use n. Both maps give a line for each file.
func (r *recall) add(s *index.Snapshot, n index.DefRef, want, got map[index.FileID]int) {
	r.definitions++
	for _, f := range s.SortByPath(slices.Collect(maps.Keys(want))) {
		switch {
		case got[f] != 0:
			r.edges++
		case graph.Of(s).Possible(n, 1, func(path string) bool { return path == s.Path(f) }).List != nil:
			r.onlyPossible = append(r.onlyPossible, describeUse(s, n, f, want[f]))
		default:
			r.missed = append(r.missed, describeUse(s, n, f, want[f]))
		}
	}
}

func (r *recall) String() string {
	total := r.edges + len(r.onlyPossible) + len(r.missed)
	return fmt.Sprintf("an edge %s, an edge or a possible place %s", share(r.edges, total), share(total-len(r.missed), total))
}

func (r *recall) list() {
	list("only possible", r.onlyPossible)
	list("missed", r.missed)
}

// describeUse names a definition, and quotes a line that may use it.
func describeUse(s *index.Snapshot, n index.DefRef, f index.FileID, line int) string {
	var quoted []byte
	if text, err := s.Text(f); err == nil {
		quoted = bytes.TrimSpace(bytes.Split(text, []byte{'\n'})[line-1])
	}
	d := s.AllDefs(n.File)[n.Def]
	return fmt.Sprintf("%v %s in %s:%d: %.140s", d.Kind, d.Qualified(), s.Path(f), line, quoted)
}

func lineOf(text []byte, offset int) int { return 1 + bytes.Count(text[:offset], []byte{'\n'}) }
