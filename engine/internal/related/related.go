// Package related lists the files around a ranking's results that a type of
// change is likely to touch too. It knows nothing of signals or confidences.
package related

import (
	"cmp"
	"context"
	"slices"

	"sextant/engine/answer"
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
	// maxPerRelation is how many files are taken from one relation of one file, so that
	// the graph never has to find every user of a widely used file.
	maxPerRelation = 16
)

// A File is a file near the results.
type File struct {
	Path   string
	Reason string // such as "imports auth/oauth.py"
	Depth  int    // how many steps it is from a result
}

// Files returns the files around the results, nearest first. It takes up to maxDepth
// steps for a refactor, and one step for any other type of change. It passes through
// files that are out of scope, but does not list them.
func Files(ctx context.Context, p *retrieve.Pool, results []*retrieve.Candidate, maxDepth int) ([]File, error) {
	if !p.UsesGraph || len(results) == 0 {
		return nil, nil
	}
	if p.Query.Goal.Type != answer.Refactor {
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
		for turn, n := range neighbours {
			n.turn = turn
			all = append(all, n)
		}
	}
	slices.SortStableFunc(all, byTurn)
	return all, nil
}

// wholeFile refers to a file itself, and not to one of its definitions.
func wholeFile(f index.FileID) index.DefRef { return index.DefRef{File: f, Def: -1} }

// starts returns what the walk starts from: the results, and for a goal about
// tests the code under test.
func starts(p *retrieve.Pool, results []*retrieve.Candidate) []index.DefRef {
	var list []index.DefRef
	for _, c := range results {
		list = append(list, index.DefRef{File: c.File, Def: meantDef(p, c)})
	}
	if p.Query.Goal.Type != answer.Test {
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

// meantDef returns the index of the definition that the title names as code, or else of
// the one that matches best, or -1 for the whole file. The name comes first because a
// function's callers often match its name better than it does.
func meantDef(p *retrieve.Pool, c *retrieve.Candidate) int {
	best, defs := -1, p.Defs(c)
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

// A neighbour is a file that one step has reached.
type neighbour struct {
	file   index.FileID
	reason string
	// turn is its position in the list that it came from. Sorting by turn interleaves
	// several lists: the first of each, then the second of each, and so on.
	turn int
	// mustChange says that it is source that uses what is being refactored.
	mustChange bool
}

// byTurn orders the files that must change first, and the others by their turns.
func byTurn(a, b neighbour) int {
	switch {
	case a.mustChange && b.mustChange:
		return 0
	case a.mustChange:
		return -1
	case b.mustChange:
		return +1
	}
	return cmp.Compare(a.turn, b.turn)
}

// step returns the unseen files that are one step from a definition or a file. The
// relations take turns, so that none crowds out the others. Within a relation, source
// and better matches come first.
func step(ctx context.Context, p *retrieve.Pool, from index.DefRef, seen map[index.FileID]bool) ([]neighbour, error) {
	g := graph.Of(p.Snapshot).WithContext(ctx)
	var all []neighbour
	for _, r := range relationsOf(p.Query.Goal.Type) {
		var found []neighbour
		for f, reason := range r.follow(p, g, from) {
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
		for turn, n := range found {
			n.turn, n.mustChange = turn, r.mustChange && p.Snapshot.Role(n.file) == files.Source
			all = append(all, n)
		}
	}
	slices.SortStableFunc(all, byTurn)
	return all, nil
}

// byRelevance orders source before other files, and then better matches first.
func byRelevance(p *retrieve.Pool, a, b index.FileID) int {
	const sourceBonus = 2 // more than Relevance can be, which is match.MaxRatio
	relevance := func(f index.FileID) float32 {
		if p.Snapshot.Role(f) == files.Source {
			return p.Text.Relevance(f) + sourceBonus
		}
		return p.Text.Relevance(f)
	}
	return cmp.Compare(relevance(b), relevance(a))
}
