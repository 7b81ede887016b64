package node

import (
	"context"

	"sextant/index"
)

// Dependencies follows the graph from n for up to depth hops.
//
// Deprecated: Use [Walk], which can be cancelled.
func Dependencies(s *index.Snapshot, n Node, reverse bool, depth int) *Deps {
	return DependenciesIn(s, n, reverse, depth, "")
}

// DependenciesIn is [Dependencies] that stays inside the folder scope.
//
// Deprecated: Use [Walk], which can be cancelled.
func DependenciesIn(s *index.Snapshot, n Node, reverse bool, depth int, scope string) *Deps {
	deps, _ := Walk(context.Background(), s, n, WalkOptions{Reverse: reverse, Depth: depth, Scope: scope}) // this context never ends
	return deps
}
