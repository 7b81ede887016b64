package rank

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
	"sextant/index/terms"
)

const (
	maxRelated = 10
	// maxStarts is how many of the results the walk starts from.
	maxStarts = 5
	// maxTaken is how many files one link of one file yields, so that a hub is
	// never bound whole.
	maxTaken = 16
)

// A link yields the files that are one step from f, each with the reason.
type link func(r *ranker, f index.DefRef) iter.Seq2[index.FileID, string]

// links returns what a change type follows, most telling first, and how far.
func (r *ranker) links() ([]link, int) {
	switch r.change {
	case goal.AddFeature:
		return []link{(*ranker).namesakes, (*ranker).siblings}, 1
	case goal.Refactor:
		return []link{(*ranker).callers, (*ranker).importers, (*ranker).called, (*ranker).imports}, r.cfg.MaxDepth
	case goal.BugFix:
		return []link{(*ranker).tests, (*ranker).imports}, 1
	case goal.Test:
		return []link{(*ranker).tests}, 1
	}
	return []link{(*ranker).imports, (*ranker).importers}, 1
}

// related walks out from the results, breadth first.
func (r *ranker) related(kept []*candidate) []Related {
	related := []Related{}
	if !r.followsEdges() || len(kept) == 0 {
		return related
	}
	seen := map[index.FileID]bool{}
	for _, c := range kept {
		seen[c.file] = true
	}
	frontier := r.starts(kept[:min(len(kept), maxStarts)])
	links, maxDepth := r.links()
	for depth := 1; depth <= maxDepth && len(frontier) > 0; depth++ {
		var next []index.DefRef
		for _, from := range frontier {
			for _, found := range r.step(from, links, seen) {
				if seen[found.file] {
					continue
				}
				seen[found.file], next = true, append(next, index.DefRef{File: found.file, Def: -1})
				if r.eligible(found.file) {
					related = append(related, Related{r.snapshot.Path(found.file), found.reason, depth})
				}
				if len(related) == maxRelated {
					return related
				}
			}
		}
		frontier = next
	}
	return related
}

// starts returns what the walk starts from: the results, and for a goal about
// tests the code under test.
func (r *ranker) starts(results []*candidate) []index.DefRef {
	var starts []index.DefRef
	for _, c := range results {
		starts = append(starts, r.meantDef(c))
	}
	if r.change != goal.Test {
		return starts
	}
	if len(r.hits) > 0 {
		starts = append(starts, index.DefRef{File: r.hits[0].file, Def: -1})
	}
	for _, c := range results {
		for _, f := range graph.Of(r.snapshot).NamedSubjects(c.file) {
			starts = append(starts, index.DefRef{File: f, Def: -1})
		}
	}
	return starts
}

// meantDef returns the definition that the title names, or else the best match.
// A function that uses a name often matches better than the one that bears it.
func (r *ranker) meantDef(c *candidate) index.DefRef {
	ref, defs := bestDef(c), r.snapshot.Defs(c.file)
	named := func(def lang.Def) bool { return r.named[def.Name].inTitle && r.named[def.Name].marked }
	if ref.Def < 0 || !named(defs[ref.Def]) {
		if i := slices.IndexFunc(defs, named); i >= 0 {
			ref.Def = i
		}
	}
	return ref
}

type neighbour struct {
	file   index.FileID
	reason string
	turn   int
}

// step returns the unseen files next to one. The links take turns, so that none
// crowds out the others, and each gives source and better matches first. Only
// the source that calls what is refactored does not wait: it has to change too.
func (r *ranker) step(from index.DefRef, links []link, seen map[index.FileID]bool) []neighbour {
	var all []neighbour
	for i, follow := range links {
		var found []neighbour
		for f, reason := range follow(r, from) {
			if !seen[f] && !slices.ContainsFunc(found, func(n neighbour) bool { return n.file == f }) {
				if found = append(found, neighbour{file: f, reason: reason}); len(found) == maxTaken {
					break
				}
			}
		}
		r.sortByRelevance(found)
		for turn, n := range found {
			if n.turn = turn; r.change == goal.Refactor && i == 0 && r.snapshot.Role(n.file) == files.Source {
				n.turn = -1
			}
			all = append(all, n)
		}
	}
	slices.SortStableFunc(all, func(a, b neighbour) int { return a.turn - b.turn })
	return all
}

func (r *ranker) relevance(f index.FileID) float32 {
	x := r.text.rough(r.text.of(f))
	if r.snapshot.Role(f) == files.Source {
		x += 2
	}
	return x
}

func (r *ranker) sortByRelevance(list []neighbour) {
	slices.SortStableFunc(list, func(a, b neighbour) int { return cmp.Compare(r.relevance(b.file), r.relevance(a.file)) })
}

// each yields a list that is already known, the most relevant first.
func (r *ranker) each(list []index.FileID, reason string) iter.Seq2[index.FileID, string] {
	found := make([]neighbour, len(list))
	for i, f := range list {
		found[i].file = f
	}
	r.sortByRelevance(found)
	return func(yield func(index.FileID, string) bool) {
		for _, n := range found {
			if !yield(n.file, reason) {
				return
			}
		}
	}
}

func (r *ranker) imports(from index.DefRef) iter.Seq2[index.FileID, string] {
	return r.each(graph.Of(r.snapshot).Imports(from.File), "imported by "+r.snapshot.Path(from.File))
}

func (r *ranker) tests(from index.DefRef) iter.Seq2[index.FileID, string] {
	return r.each(graph.Of(r.snapshot).Tests(from.File), "tests "+r.snapshot.Path(from.File))
}

func (r *ranker) importers(from index.DefRef) iter.Seq2[index.FileID, string] {
	return func(yield func(index.FileID, string) bool) {
		for f := range graph.Of(r.snapshot).Importers(from.File) {
			if !yield(f, "imports "+r.snapshot.Path(from.File)) {
				return
			}
		}
	}
}

func (r *ranker) callers(to index.DefRef) iter.Seq2[index.FileID, string] {
	return func(yield func(index.FileID, string) bool) {
		defs := r.snapshot.Defs(to.File)
		for edge := range graph.Of(r.snapshot).In(to) {
			if edge.Kind == graph.Imports || edge.To.Def < 0 {
				continue
			}
			if !yield(edge.From.File, edge.Kind.String()+" "+defs[edge.To.Def].Qualified()+" in "+r.snapshot.Path(to.File)) {
				return
			}
		}
	}
}

func (r *ranker) called(from index.DefRef) iter.Seq2[index.FileID, string] {
	return r.each(r.calledBy(from), "called by "+r.snapshot.Path(from.File))
}

func (r *ranker) siblings(of index.DefRef) iter.Seq2[index.FileID, string] {
	name := r.snapshot.Path(of.File)
	return r.each(r.snapshot.InDir(path.Dir(name)), "in the same folder as "+name)
}

// namesakes yields the files that have every word of a file's name in theirs.
func (r *ranker) namesakes(of index.DefRef) iter.Seq2[index.FileID, string] {
	name := r.snapshot.Path(of.File)
	words := terms.Split(stem(name))
	var list []index.FileID
	if len(words) > 0 {
		for _, p := range r.snapshot.Postings(terms.Whole(slices.MaxFunc(words, func(a, b string) int { return len(a) - len(b) })).In(terms.Path)) {
			other := strings.ToLower(path.Base(r.snapshot.Path(p.File)))
			if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(other, word) }) {
				list = append(list, p.File)
			}
		}
	}
	return r.each(r.snapshot.SortByPath(list), "named like "+name)
}
