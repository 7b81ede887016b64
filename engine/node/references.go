package node

import (
	"context"
	"slices"

	"sextant/index"
	"sextant/index/graph"
)

// References returns the sites that name any of the targets, or reach one through
// a method that it implements, by path. If there is none, it returns up to
// maxPossible possible uses of the first. The only error is the context's.
func References(ctx context.Context, s *index.Snapshot, targets []index.DefRef, maxPossible int) ([]Site, error) {
	w := newWalker(ctx, s, WalkOptions{Reverse: true, MaxPossible: maxPossible})
	var sites []Site
	for _, target := range targets {
		links := w.graph.References
		if target.Def == wholeFile {
			links = w.imports
		}
		for _, link := range links(target) {
			sites = append(sites, w.sites(link)...)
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
			for _, link := range w.graph.Implementations(target) {
				add(link.From)
			}
		}
	}
	for i := 0; i < len(queue) && ctx.Err() == nil; i++ {
		if base := queue[i]; base.Def != wholeFile && w.def(base).Kind.IsType() {
			for _, link := range w.graph.References(base) {
				if link.Kind == graph.Inherits {
					add(link.From)
				}
			}
		}
	}
	return queue[len(targets):], ctx.Err()
}
