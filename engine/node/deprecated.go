package node

import (
	"context"

	"sextant/index"
)

// Deps is a [Graph] with no sites and no possible uses.
//
// Deprecated: Use [Graph].
type Deps struct {
	Node    Node   `json:"node"`
	Reverse bool   `json:"reverse"`
	Edges   []Edge `json:"edges"`
	Nodes   []Node `json:"nodes"`
}

// Ends returns the id from which the search followed e, and the id that it reached.
func (d *Deps) Ends(e Edge) (near, far string) {
	return (&Graph{Reverse: d.Reverse}).Ends(e)
}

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
	g, _ := Walk(context.Background(), s, n, WalkOptions{Reverse: reverse, Depth: depth, Scope: scope}) // this context never ends
	deps := &Deps{Node: n, Reverse: reverse, Edges: []Edge{}, Nodes: g.Nodes}
	for _, link := range g.Edges {
		deps.Edges = append(deps.Edges, link.Edge)
	}
	return deps
}
