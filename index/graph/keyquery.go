package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// This file serves the questions that a change raises about a few keys, at the cost of those alone.

// A KeyQuery chooses among the keys that a file uses.
type KeyQuery struct {
	// Wanted is asked about each use as it is written.
	Wanted func(lang.KeyUse) bool
	// SkipGenerated binds as if there were no generated catalogs, which spares reading every translation.
	SkipGenerated bool
}

// ChosenKeys is [Graph.KeysUsed] for the uses that a query chooses.
func (g *Graph) ChosenKeys(f index.FileID, q KeyQuery) (bound []BoundKey) {
	matcher := g.w.matcher
	if q.SkipGenerated {
		matcher = g.w.matcherOfOriginals
	}
	for _, use := range g.w.s.Layers(f).Uses {
		if q.Wanted(use) && g.ctx.Err() == nil {
			bound = append(bound, locked(g, func() []BoundKey { return g.w.bindKeyBy(matcher, g.w.file(f), use) })...)
		}
	}
	return bound
}

// matcherOfOriginals is [workspace.matcher] without the generated catalogs.
func (w *workspace) matcherOfOriginals(kind lang.Kind, word string) lang.Matcher {
	type key wordOfKind
	return memo(w, key{kind, word}, func() lang.Matcher {
		isGenerated := func(id index.FileID) bool { return w.s.Role(id) == files.Generated }
		return w.newMatcher(kind, word, slices.DeleteFunc(slices.Clone(w.catalogsWith(kind, word)), isGenerated))
	})
}

// EdgeKind returns the kind of the edge that the use makes, or would make.
func (b *BoundKey) EdgeKind() EdgeKind { return edgeOfKey(b.Kind) }
