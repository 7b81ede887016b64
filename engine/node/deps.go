package node

import (
	"cmp"
	"context"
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

// WalkOptions adjust [Walk]. The zero value follows one edge forwards.
type WalkOptions struct {
	// Reverse leads to what depends on the node, rather than to what it depends on.
	Reverse bool
	// Depth is the most edges to follow in a row. It counts as at least 1.
	Depth int
	// Scope is a folder, relative to the root, that the walk stays inside.
	Scope string
	// TestsOnly keeps only the tests that are one edge away.
	TestsOnly bool
}

// Walk follows the graph from n. A file has its imports for edges. A definition
// has calls and inheritance, and a type takes over the edges of its members. Each
// node is followed once, so cycles end. The only error is the context's.
func Walk(ctx context.Context, s *index.Snapshot, n Node, opts WalkOptions) (*Deps, error) {
	if opts.Depth < 1 || opts.TestsOnly {
		opts.Depth = 1
	}
	w := walker{newCatalog(s), graph.Of(s).WithContext(ctx), opts.Reverse, scopePrefix(opts.Scope)}
	deps := &Deps{Node: n, Reverse: opts.Reverse, Edges: []Edge{}, Nodes: []Node{n}}
	seen := map[string]bool{n.ID: true}
	for hop, done := 1, 0; hop <= opts.Depth && done < len(deps.Nodes); hop++ {
		frontier := deps.Nodes[done:]
		done = len(deps.Nodes)
		for _, near := range frontier {
			neighbours, err := w.neighbours(ctx, near.Ref)
			if err != nil {
				return nil, err
			}
			for _, far := range neighbours {
				if opts.TestsOnly && (!far.IsTest || far.ID == n.ID) {
					continue
				}
				edge := Edge{From: near.ID, To: far.ID, Kind: far.edge.String(), Depth: hop}
				if opts.Reverse {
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
	return deps, nil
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
func (w walker) neighbours(ctx context.Context, near index.DefRef) ([]neighbour, error) {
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
		for _, e := range w.graph.Dependents(near) {
			add(e.From, e.Kind)
		}
	default:
		for _, e := range w.graph.Dependencies(near) {
			add(e.To, e.Kind)
		}
	}
	slices.SortFunc(found, func(a, b neighbour) int {
		return cmp.Or(sourceFirst(a.Node, b.Node), strings.Compare(a.ID, b.ID), cmp.Compare(a.edge, b.edge))
	})
	return slices.Compact(found), ctx.Err()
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
