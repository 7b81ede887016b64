package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"go.lsp.dev/protocol"

	"sextant/engine/node"
	"sextant/engine/session"
)

type dependenciesArgs struct {
	gotoNodeArgs
	Reverse     bool     `json:"reverse,omitzero"`
	Depth       *int     `json:"depth,omitzero"`
	TestsOnly   bool     `json:"testsOnly,omitzero"`
	Kind        kindList `json:"kind,omitzero"`
	AllPossible bool     `json:"allPossible,omitzero"`
}

// A kindList is written as one kind of edge, or as a list of them.
type kindList []string

func (k *kindList) UnmarshalJSON(raw []byte) error {
	if json.Unmarshal(raw, (*[]string)(k)) == nil {
		return nil
	}
	if *k = make(kindList, 1); json.Unmarshal(raw, &(*k)[0]) != nil {
		return errors.New("kind must be a string or a list of strings")
	}
	return nil
}

type dependenciesResult struct {
	nodeResult
	Reverse      bool             `json:"reverse"`
	Edges        []placedEdge     `json:"edges"`
	Nodes        []linkedNode     `json:"nodes"`
	Possible     []placedPossible `json:"possible"`
	MorePossible int              `json:"more_possible"`

	testsOnly bool
}

// A placedEdge is an edge whose sites each have a URI and a range.
type placedEdge struct {
	node.Edge
	Through *linkedNode  `json:"through,omitempty"`
	Sites   []placedSite `json:"sites"`
}

type placedSite struct {
	node.Site
	link
	Range protocol.Range `json:"range"`
}

type placedPossible struct {
	placedSite
	Text string `json:"text"`
}

func (c call) dependencies(ctx context.Context, args dependenciesArgs) (*dependenciesResult, error) {
	if args.everywhere(args.Scope) && len(c.inEveryFolder()) > 1 {
		found, err := c.gotoNode(ctx, args.gotoNodeArgs)
		if err != nil {
			return nil, err
		} else if found.Node == nil {
			return &dependenciesResult{nodeResult: *found, Reverse: args.Reverse, Edges: []placedEdge{}, Nodes: []linkedNode{}, Possible: []placedPossible{}}, nil
		}
		calls := c.inEveryFolder()
		c = calls[slices.IndexFunc(calls, func(c call) bool { return c.folderName() == found.Node.Folder })]
	}
	deps, err := c.folder.Dependencies(ctx, session.DependenciesRequest{
		NodeRequest: args.request(), Reverse: args.Reverse, Depth: args.Depth,
		TestsOnly: args.TestsOnly, Kinds: args.Kind, AllPossible: args.AllPossible, WithPlaces: true,
	})
	if err != nil {
		return nil, err
	}
	place := func(site node.Site) placedSite {
		return placedSite{site, c.link(site.Path), c.client.rangeOf(deps.Places[site])}
	}
	graph := value(deps.Graph)
	return &dependenciesResult{
		nodeResult: *c.nodeResult(deps.Found),
		Reverse:    args.Reverse,
		Edges: convert(graph.Edges, func(link node.Link) placedEdge {
			edge := placedEdge{Edge: link.Edge, Sites: convert(link.Sites, place)}
			if link.Through != nil {
				edge.Through = new(c.linkedNode(*link.Through))
			}
			return edge
		}),
		Nodes:        convert(graph.Nodes, c.linkedNode),
		Possible:     convert(graph.Possible, func(use node.PossibleUse) placedPossible { return placedPossible{place(use.Site), use.Text} }),
		MorePossible: graph.MorePossible,
		testsOnly:    args.TestsOnly,
	}, nil
}
