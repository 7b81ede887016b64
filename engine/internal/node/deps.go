package node

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/graph"
)

// WalkOptions adjust [Walk]. The zero value follows one edge forwards.
type WalkOptions struct {
	// Reverse leads to what depends on the node, rather than to what it depends on.
	Reverse bool
	// Depth is the most edges to follow in a row. It counts as at least 1.
	Depth int
	// Breadth, if positive, is how many of each node's edges are followed further.
	Breadth int
	// Scope is a folder, relative to the root, that the walk stays inside.
	Scope string
	// TestsOnly keeps only the tests that are one edge away.
	TestsOnly bool
	// Kinds are the kinds of edge to follow. None means all.
	Kinds []string
	// MaxPossible is the most possible uses to list. With 0 none is sought.
	MaxPossible int
	// MaxSpellings is the same for spellings. With [math.MaxInt], every file is searched.
	MaxSpellings int
}

// Walk follows the graph from n. The edges of a type include those of its members. The
// edges of a file are its imports; those of its definitions are added only if opts names
// their kind. Each node is followed once, so cycles end. The only error is the
// context's.
func Walk(ctx context.Context, s *index.Snapshot, n Node, opts WalkOptions) (*answer.Graph, error) {
	if opts.Depth < 1 || opts.TestsOnly {
		opts.Depth = 1
	}
	w := newWalker(ctx, s, opts)
	g := &answer.Graph{Node: n.Node, Reverse: opts.Reverse, Edges: []answer.Edge{}, Nodes: []answer.Node{n.Node}}
	// For a hub, the possible uses take about as long to find as the edges do.
	wait := s.Meanwhile(func() { g.Possible, g.MorePossible = w.inLane(1).possible(n.Ref) })
	defer wait()
	listed, followed := map[string]bool{n.ID: true}, map[string]bool{n.ID: true}
	for hop, frontier := 1, []Node{n}; hop <= opts.Depth && len(frontier) > 0; hop++ {
		var next []Node
		found := w.neighboursOfAll(ctx, frontier, hop)
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		count := 0
		for _, all := range found {
			count += len(all)
		}
		g.Edges, g.Nodes = slices.Grow(g.Edges, count), slices.Grow(g.Nodes, count)
		for i, near := range frontier {
			for place, far := range found[i] {
				edge := answer.Edge{From: near.ID, To: far.ID, Kind: far.edge.String(), Depth: hop, Through: far.through, Sites: far.sites}
				if opts.Reverse {
					edge.From, edge.To = edge.To, edge.From
				}
				g.Edges = append(g.Edges, edge)
				if !listed[far.ID] {
					listed[far.ID] = true
					g.Nodes = append(g.Nodes, far.Node.Node)
				}
				// If A imports a file, and that file imports this name, A need not depend on the
				// name. So the walk stops at such an import.
				switch {
				case hop == opts.Depth || followed[far.ID] || far.edge == graph.Imports && !near.IsFile():
				case opts.Breadth > 0 && place >= opts.Breadth:
					g.Narrowed = true
				default:
					followed[far.ID] = true
					next = append(next, far.Node)
				}
			}
		}
		frontier = next
	}
	wait()
	w.addSpellings(ctx, g, n.Ref)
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

// inLane returns a walker like w for another goroutine.
func (w walker) inLane(lane int) walker {
	return walker{newCatalog(w.s), w.WalkOptions, w.graph.Lane(lane)}
}

// neighboursOfAll returns the neighbours of each node. They are incomplete if ctx has ended.
func (w walker) neighboursOfAll(ctx context.Context, nodes []Node, hop int) [][]neighbour {
	if len(nodes) == 1 { // the graph shares out the files of one search itself
		return [][]neighbour{w.neighbours(nodes[0].Ref, hop)}
	}
	var walkers [index.Lanes]walker
	for lane := range walkers {
		walkers[lane] = w.inLane(lane)
	}
	found := make([][]neighbour, len(nodes))
	w.s.Share(len(nodes), func(lane, i int) {
		if ctx.Err() == nil {
			found[i] = walkers[lane].neighbours(nodes[i].Ref, hop)
		}
	})
	return found
}

// A neighbour is the far end of an edge.
type neighbour struct {
	Node
	edge    graph.EdgeKind
	through *answer.Node
	sites   []answer.Site
}

func (w walker) neighbours(near index.DefRef, hop int) []neighbour {
	return w.neighboursBy(w.uses(near, hop), near)
}

// neighboursBy returns the other ends of a node's uses: source before tests, and in
// each those that name the node before those that reach it through another.
func (w walker) neighboursBy(uses []graph.Use, near index.DefRef) []neighbour {
	// A neighbour has a use for each site, and for each member of a type that it names.
	type key struct {
		far, through index.DefRef // through is near for a direct use
		kind         graph.EdgeKind
	}
	found := make([]neighbour, 0, len(uses))
	indexOf := map[key]int{}
	for _, use := range uses {
		k := key{use.To, near, use.Kind}
		if w.Reverse {
			k.far = use.From
		}
		if use.Through != nil {
			k.through = *use.Through
		}
		i, ok := indexOf[k]
		if !ok {
			if !w.follows(use.Kind) || !strings.HasPrefix(w.s.Path(k.far.File), w.Scope) {
				continue
			}
			far := neighbour{Node: w.node(k.far), edge: use.Kind}
			if w.TestsOnly && (!far.IsTest || k.far == near) {
				continue
			}
			if use.Through != nil {
				far.through = new(w.node(*use.Through).Node)
			}
			i, indexOf[k], found = len(found), len(found), append(found, far)
		}
		found[i].sites = append(found[i].sites, w.siteOf(use))
	}
	for i := range found {
		found[i].sites = sortSites(found[i].sites)
	}
	slices.SortFunc(found, compareNeighbours)
	return found
}

func (w walker) follows(kind graph.EdgeKind) bool {
	return len(w.Kinds) == 0 || slices.Contains(w.Kinds, kind.String())
}

// uses returns the uses of a node, or those that it makes, as the walk's direction says.
func (w walker) uses(n index.DefRef, hop int) []graph.Use {
	ask := func(kinds graph.EdgeKind, members bool) []graph.Use {
		if !w.Reverse {
			return w.graph.Dependencies(n, kinds)
		}
		return slices.Collect(w.graph.Uses(n, graph.Query{Kinds: kinds, Members: members, SkipFields: hop > 1, Indirect: true, SkipUsedImports: true}))
	}
	if n.Def != wholeFile {
		return ask(graph.AllKinds, true)
	}
	// A file's edges are its imports, unless other kinds were asked for by name.
	var uses []graph.Use
	if hop == 1 && slices.ContainsFunc(w.Kinds, func(kind string) bool { return kind != graph.Imports.String() }) {
		uses = ask(graph.AllKinds&^graph.Imports, true)
	} else if w.Reverse || !w.s.Language(n.File).IsCode() {
		// A template or a page is asked for by a key, and a template has no other edges.
		uses = ask(graph.Layered|graph.Names, false)
	} else {
		uses = ask(graph.Names, false)
	}
	if !w.follows(graph.Imports) {
		return uses
	}
	imports := slices.DeleteFunc(ask(graph.Imports, false), func(use graph.Use) bool { return use.To.Def != wholeFile })
	// Where no import leads to a file, as to one of C, the uses of what it holds stand in. Those include its own routes.
	if w.Reverse && hop == 1 && len(imports) == 0 && len(w.Kinds) == 0 && w.s.Language(n.File).IsCode() {
		return slices.DeleteFunc(ask(graph.AllKinds, true), func(use graph.Use) bool { return use.From.File == n.File && use.Kind != graph.Dispatches })
	}
	return append(uses, imports...)
}

// siteOf places a use. If its file has changed meanwhile, the user's line stands in.
func (w walker) siteOf(use graph.Use) answer.Site {
	at := w.graph.Position(use.Site)
	if at.Line == 0 {
		at.Line = w.node(use.From).Line
	}
	return w.site(use.Site, at)
}

func (w walker) site(site graph.Site, at graph.Position) answer.Site {
	return answer.Site{Path: w.s.Path(site.File), Position: answer.Position{Line: at.Line, Column: at.Column}, Offset: site.Offset}
}

func compareNeighbours(a, b neighbour) int {
	return cmp.Or(sourceFirst(a.Node, b.Node), strings.Compare(idOf(a.through), idOf(b.through)), strings.Compare(a.ID, b.ID), cmp.Compare(a.edge, b.edge))
}

func idOf(n *answer.Node) string {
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

// CheckEdgeKinds refuses a word that is none of the [answer.EdgeKinds].
func CheckEdgeKinds(kinds []string) error {
	for _, kind := range kinds {
		if !slices.Contains(answer.EdgeKinds(), kind) {
			return fmt.Errorf("kind %q is not one of %s", kind, strings.Join(answer.EdgeKinds(), ", "))
		}
	}
	return nil
}

// sortSites puts sites in order, each once.
func sortSites(sites []answer.Site) []answer.Site {
	slices.SortFunc(sites, func(a, b answer.Site) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Offset, b.Offset))
	})
	return slices.Compact(sites)
}
