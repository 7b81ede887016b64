package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"sextant/engine/answer"
	"sextant/engine/internal/node"
	"sextant/index"
)

// These are the most ways that are listed: as a rule, and when all are asked for.
const fewWays, manyWays = 3, 100

// ways answers a request that has a To.
func (s *Session) ways(ctx context.Context, req DependenciesRequest) (*answer.Dependencies, error) {
	var conflict error
	switch {
	case req.Reverse:
		conflict = errors.New("to cannot be combined with reverse: swap the two ends")
	case req.Depth != nil, req.TestsOnly:
		conflict = errors.New("to cannot be combined with a depth or with tests alone: it finds the shortest ways, however long")
	}
	if err := badInput("to", cmp.Or(conflict, node.Check(req.To))); err != nil {
		return nil, err
	}
	typed := req.To
	_, req.To = s.routeReference(s.everywhere(), typed)
	result, err := s.lookUp(ctx, req.NodeRequest, req.walkTo)
	if err != nil || result.Graph == nil {
		return result, err
	}
	target := result.Graph.Target
	target.Reference = typed
	chosen, err := req.askUser(ctx, target)
	if err != nil || chosen == nil {
		return result, err
	}

	target.Choose(*chosen)
	target.Chosen, req.To = true, chosen.ID
	home := s.Folder(chosen.Folder)
	again, err := home.lookUp(ctx, NodeRequest{Reference: result.Found.Node.ID, Scope: req.Scope}, req.walkTo)
	if err != nil {
		return nil, err
	}
	if again.Graph == nil || again.Graph.Target.Node == nil {
		return nil, fmt.Errorf("%s or %s changed while it was looked up: ask again", req.Reference, typed)
	}
	again.Graph.Target = target
	return &answer.Dependencies{Found: result.Found, Graph: again.Graph}, nil
}

// walkTo finds the other end in the same folder, since no edge leaves one.
func (req DependenciesRequest) walkTo(ctx context.Context, snapshot *index.Snapshot, from node.Node, opts node.Options) (*answer.Graph, error) {
	target, err := node.Resolve(snapshot, req.To, opts)
	if err != nil {
		return nil, err
	}
	graph := &answer.Graph{Node: from.Node, Edges: []answer.Edge{}, Nodes: []answer.Node{from.Node}, Ways: [][]int{}}
	if target.Node != nil {
		// Of several equally good matches, the user is likeliest to mean one that can be reached.
		goals := slices.DeleteFunc(target.Nodes(), func(n node.Node) bool {
			return n.ID == from.ID || n.ID != target.Node.ID && (opts.Strategy == answer.FirstMatch || n.Compare(*target.Node) != 0)
		})
		if len(goals) == 0 {
			return nil, badInput("to", fmt.Errorf("to means the node that the way starts from, %s", from.ID))
		}
		wayOpts := node.WayOptions{Scope: opts.Scope, Kinds: req.Kinds, MaxWays: fewWays}
		if req.AllPossible {
			wayOpts.MaxWays = manyWays
		}
		var reached node.Node
		if graph, reached, err = node.Ways(ctx, snapshot, from, goals, wayOpts); err != nil {
			return nil, err
		}
		target.Choose(reached.Node)
	}
	graph.Target = new(target.Lookup)
	req.addSiteTexts(snapshot, graph)
	return graph, nil
}
