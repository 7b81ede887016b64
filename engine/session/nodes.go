package session

import (
	"cmp"
	"context"
	"math"
	"slices"

	"sextant/engine/node"
	"sextant/index"
)

// A NodeRequest asks which file or definition a reference means.
type NodeRequest struct {
	// Reference is a name, a qualified name, a path or the end of one, or an id.
	Reference string
	// Strategy settles an ambiguity. If it is "", the settings decide.
	Strategy node.Strategy
	Scope    Scope
	// Limit is the most alternatives to list. If it is nil, that is 20. No list is
	// longer than 1,000.
	Limit *int
	// Choose asks the user, and returns the index of the candidate to take. It is
	// called once, if the strategy is interactive and the reference is ambiguous.
	// If it is nil, that strategy acts as prefer-source.
	Choose func(candidates []node.Node) (int, error)
	// Source asks for the text of the node too.
	Source bool
	// OrOccurrences asks for the lines that spell the reference, if no node has exactly
	// that name.
	OrOccurrences bool
}

// A NodeResult is what a reference means, and what else it could.
type NodeResult struct {
	*node.Result
	// Strategy is the one that applied.
	Strategy node.Strategy `json:"-"`
	// Chosen says that the user picked the node.
	Chosen bool `json:"-"`
	// Places says where the name of the node, and of each alternative, is written.
	// Its keys are their ids.
	Places map[string]Place `json:"-"`
	// Source is set if it was asked for and there is a node.
	Source *node.Source `json:"-"`
	// Occurrences is set if they were asked for and no match is exact.
	Occurrences *node.Occurrences `json:"-"`
	// Warnings name the files in which a value is masked: in Source, in Occurrences, or
	// in the possible uses that [Session.Dependencies] gives.
	Warnings []string `json:"-"`
}

// FindNode returns the file or definition that a reference means, source before
// tests. The result has no node if nothing matches, or if the strategy is strict
// and the reference is ambiguous.
func (s *Session) FindNode(ctx context.Context, req NodeRequest) (*NodeResult, error) {
	return withNode(ctx, s, req, func(_ *question, snapshot *index.Snapshot, found *NodeResult, _ string) (*NodeResult, error) {
		found.Warnings = maskWarnings(snapshot, found, nil)
		return found, nil
	})
}

// A DependenciesRequest asks for the part of the graph around a node.
type DependenciesRequest struct {
	NodeRequest
	// Reverse asks what depends on the node, rather than what it depends on.
	Reverse bool
	// Depth is the most edges to follow in a row. If it is nil, that is 1.
	Depth *int
	// TestsOnly keeps only the tests that are one edge away.
	TestsOnly bool
	// Kinds are the kinds of edge to follow, from [node.EdgeKinds]. None means all.
	Kinds []string
	// AllPossible lists every possible use, rather than the first hundred.
	AllPossible bool
	// WithPlaces asks for the result's Places, which takes a read of each file that has a site.
	WithPlaces bool
}

// maxPossible bounds the possible uses of a common name, each of which may cost a
// parse. It was chosen by eye.
const maxPossible = 100

// A DependenciesResult is the graph around a node, and how the node was found.
type DependenciesResult struct {
	Found *NodeResult
	// Graph is nil if Found has no node.
	Graph *node.Graph
	// Places, if asked for, has each site of the graph's edges and of its possible uses.
	Places map[node.Site]Place
}

// Dependencies finds a node as [Session.FindNode] does, and follows its edges.
func (s *Session) Dependencies(ctx context.Context, req DependenciesRequest) (*DependenciesResult, error) {
	if err := cmp.Or(checkCount("depth", req.Depth), badInput("kind", node.CheckEdgeKinds(req.Kinds))); err != nil {
		return nil, err
	}
	return withNode(ctx, s, req.NodeRequest, func(q *question, snapshot *index.Snapshot, found *NodeResult, scope string) (*DependenciesResult, error) {
		if found.Node == nil {
			return &DependenciesResult{Found: found}, nil
		}
		opts := node.WalkOptions{Reverse: req.Reverse, Scope: scope, TestsOnly: req.TestsOnly, Kinds: req.Kinds, MaxPossible: maxPossible}
		if req.AllPossible {
			opts.MaxPossible = math.MaxInt
		}
		override(&opts.Depth, req.Depth)
		graph, err := node.Walk(q.ctx, snapshot, *found.Node, opts)
		if err != nil {
			return nil, err
		}
		places := map[node.Site]Place{}
		if req.WithPlaces {
			placeOf := sitesIn(snapshot)
			for site := range graph.Sites() {
				places[site] = placeOf(site)
			}
		}
		found.Warnings = maskWarnings(snapshot, found, graph.Possible)
		return &DependenciesResult{found, graph, places}, nil
	})
}

// withNode resolves a reference, and calls then with the result, the snapshot that
// the result belongs to, and the path of the scope.
func withNode[T any](ctx context.Context, s *Session, req NodeRequest, then func(*question, *index.Snapshot, *NodeResult, string) (T, error)) (none T, _ error) {
	_, strategyErr := node.ParseStrategy(string(req.Strategy))
	scope, scopeErr := s.ScopePath(req.Scope)
	if err := cmp.Or(badInput("reference", node.Check(req.Reference)), badInput("strategy", strategyErr), checkCount("limit", req.Limit), scopeErr); err != nil {
		return none, err
	}
	return ask(ctx, s, wholeIndex, func(q *question) (T, error) {
		opts := node.Options{Strategy: cmp.Or(req.Strategy, node.Strategy(q.cfg.Nodes.Strategy)), Scope: scope}
		if req.Limit != nil {
			opts.Limit = min(*req.Limit, maxCompletions)
		}
		chosenID, err := q.askUser(req, opts)
		if err != nil {
			return none, err
		}
		return read(q, func(snapshot *index.Snapshot) (T, error) {
			result, err := node.Resolve(snapshot, req.Reference, opts)
			if err != nil {
				return none, err
			}
			found := &NodeResult{Result: result, Strategy: opts.Strategy, Places: map[string]Place{}}
			placeOf := placesIn(snapshot)
			for _, n := range result.Matches() {
				found.Places[n.ID] = placeOf(n.Ref)
				if n.ID == chosenID {
					result.Choose(n)
					found.Chosen = true
				}
			}
			if req.Source && result.Node != nil {
				if found.Source, err = node.SourceOf(snapshot, *result.Node); err != nil {
					return none, err
				}
			}
			if req.OrOccurrences && !slices.ContainsFunc(result.Matches(), node.Node.IsExact) {
				if found.Occurrences, err = node.FindOccurrences(q.ctx, snapshot, req.Reference, scope); err != nil {
					return none, err
				}
			}
			return then(q, snapshot, found, scope)
		})
	})
}

// askUser returns the id of the node that the user picks, or "" if there is no call
// to ask. No snapshot is held meanwhile, since the user may take long.
func (q *question) askUser(req NodeRequest, opts node.Options) (string, error) {
	if opts.Strategy != node.Interactive || req.Choose == nil {
		return "", nil
	}
	result, err := read(q, func(snapshot *index.Snapshot) (*node.Result, error) {
		return node.Resolve(snapshot, req.Reference, opts)
	})
	if err != nil || !result.Ambiguous {
		return "", err
	}
	candidates := result.Candidates()
	picked, err := req.Choose(slices.Clone(candidates))
	if err != nil {
		return "", err
	}
	return candidates[picked].ID, nil
}
