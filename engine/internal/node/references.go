package node

import (
	"context"
	"slices"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// References returns the sites that name any of the targets, or reach one through
// a method that it implements, by path. If there is none, it returns up to
// maxPossible possible uses of the first. The only error is the context's.
func References(ctx context.Context, s *index.Snapshot, targets []index.DefRef, maxPossible int) ([]answer.Site, error) {
	w := newWalker(ctx, s, WalkOptions{Reverse: true, MaxPossible: maxPossible})
	var sites []answer.Site
	for _, target := range targets {
		q := graph.Query{Indirect: true}
		if target.Def == wholeFile {
			q.Kinds = graph.Imports | graph.Keyed
		}
		for use := range w.graph.Uses(target, q) {
			sites = append(sites, w.siteOf(use))
		}
		// What requests a route refers to its handler.
		for route := range w.graph.Uses(target, graph.Query{Kinds: graph.Dispatches}) {
			for use := range w.graph.Uses(route.From, graph.Query{}) {
				sites = append(sites, w.siteOf(use))
			}
		}
	}
	if len(sites) == 0 && len(targets) > 0 {
		possible, _ := w.possible(targets[0])
		for _, use := range possible {
			sites = append(sites, use.Site)
		}
	}
	return sortSites(sites), ctx.Err()
}

// KeyReferences returns the sites that spell a key just so, for one that nothing provides.
func KeyReferences(ctx context.Context, s *index.Snapshot, kind lang.Kind, key string) (sites []answer.Site) {
	w := newWalker(ctx, s, WalkOptions{Reverse: true})
	for _, use := range w.graph.UsesOfKey(kind, key) {
		sites = append(sites, w.siteOf(graph.Use{Site: graph.Site{File: use.From.File, Offset: use.At.Start}}))
	}
	return sortSites(sites)
}

// Implementations returns the methods that implement or override any of the
// targets and the types that satisfy or extend one, nearest first. The only error
// is the context's.
func Implementations(ctx context.Context, s *index.Snapshot, targets []index.DefRef) ([]index.DefRef, error) {
	w := newWalker(ctx, s, WalkOptions{})
	queue, seen := slices.Clone(targets), map[index.DefRef]bool{}
	add := func(ref index.DefRef) {
		if ref.Def != wholeFile && !seen[ref] && !slices.Contains(targets, ref) {
			seen[ref] = true
			queue = append(queue, ref)
		}
	}
	for _, target := range targets {
		if target.Def != wholeFile {
			for use := range w.graph.Uses(target, graph.Query{Kinds: graph.Implements}) {
				add(use.From)
			}
		}
	}
	for i := 0; i < len(queue) && ctx.Err() == nil; i++ {
		if base := queue[i]; base.Def != wholeFile && w.def(base).Kind.IsType() {
			for use := range w.graph.Uses(base, graph.Query{Kinds: graph.Inherits}) {
				add(use.From)
			}
		}
	}
	return queue[len(targets):], ctx.Err()
}
