package node

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/graph"
)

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
	// Kinds are the kinds of edge to follow. None means all.
	Kinds []string
	// MaxPossible is the most possible uses to list. With 0 none is sought.
	MaxPossible int
}

// Walk follows the graph from n. A type takes over the edges of its members. A file
// has its imports for edges, and those of its definitions if their kind is asked
// for. Each node is followed once, so cycles end. The only error is the context's.
func Walk(ctx context.Context, s *index.Snapshot, n Node, opts WalkOptions) (*Graph, error) {
	if opts.Depth < 1 || opts.TestsOnly {
		opts.Depth = 1
	}
	w := newWalker(ctx, s, opts)
	g := &Graph{Node: n, Reverse: opts.Reverse, Edges: []Link{}, Nodes: []Node{n}}
	// For a hub, the possible uses take about as long to find as the edges do.
	wait := s.Meanwhile(func() { g.Possible, g.MorePossible = newWalker(ctx, s, opts).possible(n.Ref) })
	defer wait()
	listed, followed := map[string]bool{n.ID: true}, map[string]bool{n.ID: true}
	for hop, frontier := 1, []Node{n}; hop <= opts.Depth && len(frontier) > 0; hop++ {
		var next []Node
		for _, near := range frontier {
			for _, far := range w.neighbours(near.Ref, hop) {
				edge := Edge{From: near.ID, To: far.ID, Kind: far.edge.String(), Depth: hop}
				if opts.Reverse {
					edge.From, edge.To = edge.To, edge.From
				}
				g.Edges = append(g.Edges, Link{edge, far.through, far.sites})
				if !listed[far.ID] {
					listed[far.ID] = true
					g.Nodes = append(g.Nodes, far.Node)
				}
				// Importing a file that merely imports a name does not depend on that name.
				if !followed[far.ID] && (far.edge != graph.Imports || near.IsFile()) {
					followed[far.ID] = true
					next = append(next, far.Node)
				}
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
		}
		frontier = next
	}
	wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return g, nil
}

type walker struct {
	*catalog
	WalkOptions
	graph *graph.Graph
}

func newWalker(ctx context.Context, s *index.Snapshot, opts WalkOptions) walker {
	opts.Scope = scopePrefix(opts.Scope)
	return walker{newCatalog(s), opts, graph.Of(s).WithContext(ctx)}
}

// A neighbour is the far end of an edge.
type neighbour struct {
	Node
	edge    graph.EdgeKind
	through *Node
	sites   []Site
}

// neighbours returns the other ends of a node's edges: source before tests, and in
// each those that name the node before those that reach it through another.
func (w walker) neighbours(near index.DefRef, hop int) []neighbour {
	var found []neighbour
	for _, link := range w.links(near, hop) {
		ref := link.To
		if w.Reverse {
			ref = link.From
		}
		if !w.follows(link.Kind) || !strings.HasPrefix(w.s.Path(ref.File), w.Scope) {
			continue
		}
		far := neighbour{Node: w.node(ref), edge: link.Kind, sites: w.sites(link)}
		if link.Through != nil {
			far.through = new(w.node(*link.Through))
		}
		if !w.TestsOnly || far.IsTest && ref != near {
			found = append(found, far)
		}
	}
	slices.SortFunc(found, compareNeighbours)

	// A type has a link for each of its members that the neighbour names.
	var merged []neighbour
	for _, far := range found {
		if last := len(merged) - 1; last >= 0 && compareNeighbours(merged[last], far) == 0 {
			merged[last].sites = append(merged[last].sites, far.sites...)
		} else {
			merged = append(merged, far)
		}
	}
	for i := range merged {
		merged[i].sites = sortSites(merged[i].sites)
	}
	return merged
}

func (w walker) follows(kind graph.EdgeKind) bool {
	return len(w.Kinds) == 0 || slices.Contains(w.Kinds, kind.String())
}

// links returns the links of a node in the walk's direction.
func (w walker) links(n index.DefRef, hop int) []graph.Link {
	all := w.graph.Dependencies
	if w.Reverse {
		all = w.graph.Dependents
	}
	if n.Def != wholeFile {
		return all(n)
	}
	var links []graph.Link
	if hop == 1 && slices.ContainsFunc(w.Kinds, func(kind string) bool { return kind != graph.Imports.String() }) {
		links = slices.DeleteFunc(all(n), func(link graph.Link) bool { return link.Kind == graph.Imports })
	}
	if w.follows(graph.Imports) {
		links = append(links, w.imports(n)...)
	}
	return links
}

// imports returns the links between a file and other files, in the walk's direction.
func (w walker) imports(file index.DefRef) (links []graph.Link) {
	if w.Reverse {
		for f := range w.graph.Importers(file.File) {
			links = append(links, w.graph.ImportLink(f, file.File))
		}
		return links
	}
	return slices.DeleteFunc(w.graph.Dependencies(file), func(link graph.Link) bool { return link.To.Def != wholeFile || link.Kind != graph.Imports })
}

func (w walker) sites(link graph.Link) []Site {
	sites := make([]Site, len(link.Sites))
	for i, site := range link.Sites {
		if sites[i] = w.site(site); site.Line == 0 {
			sites[i].Line = w.node(link.From).Line
		}
	}
	return sites
}

func (w walker) site(site graph.Site) Site {
	return Site{w.s.Path(site.File), site.Line, site.Column, site.Offset}
}

func compareNeighbours(a, b neighbour) int {
	return cmp.Or(sourceFirst(a.Node, b.Node), strings.Compare(idOf(a.through), idOf(b.through)), strings.Compare(a.ID, b.ID), cmp.Compare(a.edge, b.edge))
}

func idOf(n *Node) string {
	if n == nil {
		return ""
	}
	return n.ID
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
