// Package related lists the files around a ranking's results that a type of
// change is likely to touch too. It knows nothing of signals or confidences.
package related

import (
	"cmp"
	"context"
	"slices"

	"sextant/engine/goal"
	"sextant/engine/internal/retrieve"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// These limits were chosen by eye.
const (
	maxFiles = 10
	// maxStarts is how many of the results the walk starts from.
	maxStarts = 5
	// maxPerRelation is how many files one relation of one file gives, so that the
	// graph never has to find all that use a hub.
	maxPerRelation = 16
)

// A File is reached from the results in Depth steps.
type File struct {
	Path   string
	Reason string
	Depth  int
}

// Files walks out from the results, breadth first. Only for a refactor does it go
// further than one step, up to maxDepth.
func Files(ctx context.Context, p *retrieve.Pool, results []*retrieve.Candidate, maxDepth int) ([]File, error) {
	if !p.UsesGraph || len(results) == 0 {
		return nil, nil
	}
	if p.Query.Goal.Type != goal.Refactor {
		maxDepth = 1
	}
	seen := map[index.FileID]bool{}
	for _, c := range results {
		seen[c.File] = true
	}
	var related []File
	frontier := starts(p, results[:min(len(results), maxStarts)])
	for depth := 1; depth <= maxDepth && len(frontier) > 0; depth++ {
		neighbours, err := stepFromAll(ctx, p, frontier, seen)
		if err != nil {
			return nil, err
		}
		var next []index.DefRef
		for _, n := range neighbours {
			if seen[n.file] {
				continue
			}
			seen[n.file], next = true, append(next, wholeFile(n.file))
			if p.Query.Allows(p.Snapshot, n.file) {
				related = append(related, File{p.Snapshot.Path(n.file), n.reason, depth})
			}
			if len(related) == maxFiles {
				return related, nil
			}
		}
		frontier = next
	}
	return related, nil
}

// stepFromAll returns the neighbours of the first few files of a frontier. Those
// files take turns, so that the best result does not fill the list alone.
func stepFromAll(ctx context.Context, p *retrieve.Pool, frontier []index.DefRef, seen map[index.FileID]bool) ([]neighbour, error) {
	var all []neighbour
	for i, from := range frontier {
		if i >= maxStarts && len(all) >= maxFiles {
			break
		}
		neighbours, err := step(ctx, p, from, seen)
		if err != nil {
			return nil, err
		}
		for place, n := range neighbours {
			if n.turn >= 0 {
				n.turn = place
			}
			all = append(all, n)
		}
	}
	slices.SortStableFunc(all, func(a, b neighbour) int { return a.turn - b.turn })
	return all, nil
}

func wholeFile(f index.FileID) index.DefRef { return index.DefRef{File: f, Def: -1} }

// starts returns what the walk starts from: the results, and for a goal about
// tests the code under test.
func starts(p *retrieve.Pool, results []*retrieve.Candidate) []index.DefRef {
	var list []index.DefRef
	for _, c := range results {
		list = append(list, index.DefRef{File: c.File, Def: meantDef(p, c)})
	}
	if p.Query.Goal.Type != goal.Test {
		return list
	}
	if len(p.Seeds) > 0 {
		list = append(list, wholeFile(p.Seeds[0].File))
	}
	for _, c := range results {
		for _, f := range graph.Of(p.Snapshot).NamedSubjects(c.File) {
			list = append(list, wholeFile(f))
		}
	}
	return list
}

// meantDef returns the definition that the title names, or else the best match,
// or -1. A function that uses a name often matches better than the one that bears it.
func meantDef(p *retrieve.Pool, c *retrieve.Candidate) int {
	best, defs := -1, p.Snapshot.Defs(c.File)
	if matching := c.Content.BestDefs(1); len(matching) > 0 {
		best = matching[0]
	}
	named := func(def lang.Def) bool {
		n := p.Query.Naming(def.Name)
		return n.InTitle && n.AsCode
	}
	if best < 0 || !named(defs[best]) {
		if i := slices.IndexFunc(defs, named); i >= 0 {
			return i
		}
	}
	return best
}

type neighbour struct {
	file   index.FileID
	reason string
	turn   int
}

// step returns the unseen files next to one. The relations take turns, so that
// none crowds out the others, and each gives source and better matches first.
// Only the source that calls what is refactored does not wait: it has to change too.
func step(ctx context.Context, p *retrieve.Pool, from index.DefRef, seen map[index.FileID]bool) ([]neighbour, error) {
	g := graph.Of(p.Snapshot).WithContext(ctx)
	var all []neighbour
	for i, follow := range relationsOf(p.Query.Goal.Type) {
		var found []neighbour
		for f, reason := range follow(p, g, from) {
			if !seen[f] && !slices.ContainsFunc(found, func(n neighbour) bool { return n.file == f }) {
				found = append(found, neighbour{file: f, reason: reason})
			}
			if len(found) == maxPerRelation || ctx.Err() != nil {
				break
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		slices.SortStableFunc(found, func(a, b neighbour) int { return byRelevance(p, a.file, b.file) })
		areCallers := p.Query.Goal.Type == goal.Refactor && i == 0
		for turn, n := range found {
			if n.turn = turn; areCallers && p.Snapshot.Role(n.file) == files.Source {
				n.turn = -1
			}
			all = append(all, n)
		}
	}
	slices.SortStableFunc(all, func(a, b neighbour) int { return a.turn - b.turn })
	return all, nil
}

// byRelevance orders source before other files, and then better matches first.
func byRelevance(p *retrieve.Pool, a, b index.FileID) int {
	relevance := func(f index.FileID) float32 {
		if p.Snapshot.Role(f) == files.Source {
			return p.Text.Relevance(f) + 2 // more than any match is worth
		}
		return p.Text.Relevance(f)
	}
	return cmp.Compare(relevance(b), relevance(a))
}
