package node

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/graph"
)

// Deps is the part of the graph around a node.
type Deps struct {
	Node Node `json:"node"`
	// Reverse says that the edges lead to Node rather than away from it.
	Reverse bool `json:"reverse"`
	// Edges are ordered by depth. Each points from the dependent to what it
	// depends on, whichever way the graph was followed.
	Edges []Edge `json:"edges"`
	// Nodes describes every id in Edges, Node first.
	Nodes []Node `json:"nodes"`
}

// An Edge says that one node imports, calls or inherits from another.
type Edge struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Kind  string `json:"kind"`
	Depth int    `json:"depth"`
}

// Ends returns the id from which the search followed e, and the id that it
// reached.
func (d *Deps) Ends(e Edge) (near, far string) {
	if d.Reverse {
		return e.To, e.From
	}
	return e.From, e.To
}

// Dependencies follows the graph from n for up to depth hops, at least one:
// to what n depends on or, in reverse, to what depends on it. A file has its
// imports for edges. A definition has calls and inheritance, and a type takes
// over the edges of its members. Each node is followed once, so cycles end.
func Dependencies(s *index.Snapshot, n Node, reverse bool, depth int) *Deps {
	return DependenciesIn(s, n, reverse, depth, "")
}

// DependenciesIn is [Dependencies] that stays inside the folder scope.
func DependenciesIn(s *index.Snapshot, n Node, reverse bool, depth int, scope string) *Deps {
	w := walker{newCatalog(s), graph.Of(s), reverse, scopePrefix(scope)}
	deps := &Deps{Node: n, Reverse: reverse, Edges: []Edge{}, Nodes: []Node{n}}
	seen := map[string]bool{n.ID: true}
	for hop, done := 1, 0; hop <= max(depth, 1) && done < len(deps.Nodes); hop++ {
		frontier := deps.Nodes[done:]
		done = len(deps.Nodes)
		for _, near := range frontier {
			for _, far := range w.neighbours(near.Ref) {
				edge := Edge{From: near.ID, To: far.ID, Kind: far.edge.String(), Depth: hop}
				if reverse {
					edge.From, edge.To = edge.To, edge.From
				}
				deps.Edges = append(deps.Edges, edge)
				if !seen[far.ID] {
					seen[far.ID] = true
					deps.Nodes = append(deps.Nodes, far.Node)
				}
			}
		}
	}
	return deps
}

type walker struct {
	*catalog
	graph   *graph.Graph
	reverse bool
	scope   string
}

type neighbour struct {
	Node
	edge graph.EdgeKind
}

// neighbours returns the other ends of a node's edges, source before tests.
func (w walker) neighbours(near index.DefRef) []neighbour {
	var found []neighbour
	add := func(far index.DefRef, kind graph.EdgeKind) {
		if strings.HasPrefix(w.s.Path(far.File), w.scope) {
			found = append(found, neighbour{w.node(far), kind})
		}
	}
	switch {
	case near.Def == wholeFile && w.reverse:
		for f := range w.graph.Importers(near.File) {
			add(index.DefRef{File: f, Def: wholeFile}, graph.Imports)
		}
	case near.Def == wholeFile:
		for _, f := range w.graph.Imports(near.File) {
			add(index.DefRef{File: f, Def: wholeFile}, graph.Imports)
		}
	case w.reverse:
		for e := range w.graph.In(near) {
			add(e.From, e.Kind)
		}
	default:
		for _, e := range w.graph.Out(near) {
			add(e.To, e.Kind)
		}
	}
	slices.SortFunc(found, func(a, b neighbour) int {
		return cmp.Or(sourceFirst(a.Node, b.Node), strings.Compare(a.ID, b.ID), cmp.Compare(a.edge, b.edge))
	})
	return slices.Compact(found)
}

func sourceFirst(a, b Node) int {
	switch {
	case a.IsTest == b.IsTest:
		return 0
	case b.IsTest:
		return -1
	}
	return 1
}
