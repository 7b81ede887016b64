package session

import (
	"cmp"
	"context"
	"math"

	"sextant/engine/answer"
	"sextant/engine/internal/node"
	"sextant/index"
)

// A NodeRequest asks which file or definition a reference means.
type NodeRequest struct {
	// Reference is a name, a qualified name, a path or the end of one, or an id.
	// Where there are several folders, a path may start with the name of one.
	Reference string
	// Strategy settles an ambiguity. If it is "", the settings decide.
	Strategy answer.Strategy
	Scope    Scope
	// Limit is the most alternatives to list. If it is nil, that is 20. No list is
	// longer than 1,000.
	Limit *int
	// Choose asks the user, and returns the index of the candidate to take. It is
	// called once, if the strategy is interactive and the reference is ambiguous.
	// If it is nil, that strategy acts as prefer-source.
	Choose func(candidates []answer.Node) (int, error)
	// Source asks for the text of the node too.
	Source bool
	// OrOccurrences asks for the lines that spell the reference, if no node has exactly
	// that name.
	OrOccurrences bool
}

// FindNode returns the file or definition that a reference means, source before
// tests. The result has no node if nothing matches, or if the strategy is strict
// and the reference is ambiguous.
func (s *Session) FindNode(ctx context.Context, req NodeRequest) (*answer.Lookup, error) {
	return respond(ctx, s, s.findNode, req)
}

func (s *Session) findNode(ctx context.Context, req NodeRequest) (*answer.Lookup, error) {
	result, err := s.lookUp(ctx, req, nil)
	if err != nil {
		return nil, err
	}
	return result.Found, nil
}

// A DependenciesRequest asks for the part of the graph around a node.
type DependenciesRequest struct {
	NodeRequest
	// To, if set, is a second reference, and asks for the shortest ways to that node. It goes
	// with none of Reverse, Depth and TestsOnly.
	To string
	// Reverse asks what depends on the node, rather than what it depends on.
	Reverse bool
	// Depth is the most edges to follow in a row. If it is nil, that is 1.
	Depth *int
	// Breadth, if positive, is how many of each node's edges are followed further. The others are
	// still listed. It spares a caller that shows only the first few most of the work on a hub.
	Breadth int
	// TestsOnly keeps only the tests that are one edge away.
	TestsOnly bool
	// Kinds are the kinds of edge to follow, from [answer.EdgeKinds]. None means all.
	Kinds []string
	// AllPossible lists every possible use and every spelling, rather than a hundred of each. With
	// To, it lists up to a hundred ways rather than three.
	AllPossible bool
	// SiteText asks for the Name and Before of each site, which takes a read of its file.
	SiteText bool
}

// maxPossible bounds the possible uses of a common name, each of which may cost a
// parse. It was chosen by eye.
const maxPossible = 100

// Dependencies finds a node as [Session.FindNode] does, and follows its edges. No edge
// leads from one folder into another.
func (s *Session) Dependencies(ctx context.Context, req DependenciesRequest) (*answer.Dependencies, error) {
	return respond(ctx, s, s.dependencies, req)
}

func (s *Session) dependencies(ctx context.Context, req DependenciesRequest) (*answer.Dependencies, error) {
	if err := cmp.Or(checkCount("depth", req.Depth), badInput("kind", node.CheckEdgeKinds(req.Kinds))); err != nil {
		return nil, err
	}
	if req.To != "" {
		return s.ways(ctx, req)
	}
	return s.lookUp(ctx, req.NodeRequest, req.walk)
}

func (req DependenciesRequest) walk(ctx context.Context, snapshot *index.Snapshot, from node.Node, found node.Options) (*answer.Graph, error) {
	opts := node.WalkOptions{Reverse: req.Reverse, Breadth: req.Breadth, Scope: found.Scope, TestsOnly: req.TestsOnly, Kinds: req.Kinds, MaxPossible: maxPossible}
	if req.AllPossible {
		opts.MaxPossible = math.MaxInt
	}
	opts.MaxSpellings = opts.MaxPossible
	override(&opts.Depth, req.Depth)
	graph, err := node.Walk(ctx, snapshot, from, opts)
	if err == nil {
		req.addSiteTexts(snapshot, graph)
	}
	return graph, err
}

func (req DependenciesRequest) addSiteTexts(snapshot *index.Snapshot, graph *answer.Graph) {
	if !req.SiteText {
		return
	}
	sites := newSiteReader(snapshot)
	for _, edge := range graph.Edges {
		for i := range edge.Sites {
			sites.addText(&edge.Sites[i])
		}
	}
	for i := range graph.Possible {
		sites.addText(&graph.Possible[i].Site)
	}
	for i := range graph.Spellings {
		s := &graph.Spellings[i]
		if sites.addText(&s.Site); s.Name != "" {
			s.Name = s.Written // which may have hyphens
		}
	}
}
