package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/answer"
	"sextant/engine/session"
)

type dependenciesArgs struct {
	gotoNodeArgs
	To          string   `json:"to,omitzero"`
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
	Edges        []rangedEdge     `json:"edges"`
	Nodes        []linkedNode     `json:"nodes"`
	Possible     []rangedPossible `json:"possible"`
	MorePossible int              `json:"more_possible"`

	Spellings     []rangedSpelling `json:"spellings"`
	MoreSpellings int              `json:"more_spellings"`
	Unsearched    int              `json:"unsearched_files"`

	// The keys of a waysResult are there only for a request with "to".
	*waysResult

	testsOnly bool
}

type waysResult struct {
	To            *linkedNode `json:"to"`
	Ways          [][]int     `json:"ways"`
	MoreWays      int         `json:"more_ways"`
	ReverseExists *bool       `json:"reverse_exists,omitempty"`

	// none says why there is no way, if there is none.
	none string
}

// A rangedEdge is an edge whose sites each have a URI and a range.
type rangedEdge struct {
	answer.Edge
	Through *linkedNode  `json:"through,omitempty"`
	Sites   []rangedSite `json:"sites"`
}

type rangedSite struct {
	answer.Site
	URI   uri.URI        `json:"uri"`
	Range protocol.Range `json:"range"`
}

type rangedPossible struct {
	rangedSite
	Text string `json:"text"`
}

type rangedSpelling struct {
	rangedPossible
	Written string `json:"spelling"`
}

func (c call) dependencies(ctx context.Context, args dependenciesArgs) (*dependenciesResult, error) {
	deps, err := c.asked(args.acrossArgs, args.Scope).Dependencies(ctx, session.DependenciesRequest{
		NodeRequest: args.request(), To: args.To, Reverse: args.Reverse, Depth: args.Depth,
		TestsOnly: args.TestsOnly, Kinds: args.Kind, AllPossible: args.AllPossible, SiteText: true,
	})
	if err != nil {
		return nil, err
	}
	withRange := func(site answer.Site) rangedSite {
		return rangedSite{site, c.uriOf(site.Folder, site.Path), c.client.rangeOf(site)}
	}
	graph := value(deps.Graph)
	found := c.nodeResult(deps.Found)
	ways := c.waysResult(deps.Graph, &found.Warnings)
	return &dependenciesResult{
		waysResult: ways,
		nodeResult: *found,
		Reverse:    args.Reverse,
		Edges: convert(graph.Edges, func(e answer.Edge) rangedEdge {
			edge := rangedEdge{Edge: e, Sites: convert(e.Sites, withRange)}
			if e.Through != nil {
				edge.Through = new(c.linkedNode(*e.Through))
			}
			return edge
		}),
		Nodes:        convert(graph.Nodes, c.linkedNode),
		Possible:     convert(graph.Possible, func(use answer.PossibleUse) rangedPossible { return rangedPossible{withRange(use.Site), use.Text} }),
		MorePossible: graph.MorePossible,
		Spellings: convert(graph.Spellings, func(s answer.Spelling) rangedSpelling {
			return rangedSpelling{rangedPossible{withRange(s.Site), s.Text}, s.Written}
		}),
		MoreSpellings: graph.MoreSpellings,
		Unsearched:    graph.Unsearched,
		testsOnly:     args.TestsOnly,
	}, nil
}

// waysResult returns nil for a graph that has no target. It warns if the target was a guess.
func (c call) waysResult(graph *answer.Graph, warnings *[]string) *waysResult {
	if graph == nil || graph.Target == nil {
		return nil
	}
	target := graph.Target
	result := &waysResult{Ways: graph.Ways, MoreWays: graph.MoreWays, ReverseExists: graph.ReverseExists}
	if target.Node == nil {
		result.none = "no single node matches " + target.Reference
		return result
	}
	if result.To = new(c.linkedNode(*target.Node)); target.Ambiguous || !target.Node.IsExact() {
		*warnings = append(*warnings, fmt.Sprintf("took %s for %q", target.Node.ID, target.Reference))
	}
	if len(graph.Ways) == 0 {
		result.none = graph.DescribeNoWay()
	}
	return result
}

// waysMenu offers the steps of the best way.
func waysMenu(result *dependenciesResult) menu {
	if len(result.Ways) == 0 {
		return menu{empty: noted(result.none, result.Warnings)}
	}
	m := menu{title: noted("From "+result.Node.Qualified()+" to "+result.To.Qualified(), result.Warnings)}
	for _, i := range result.Ways[0] {
		edge := result.Edges[i]
		to, site := result.Nodes[slices.IndexFunc(result.Nodes, func(n linkedNode) bool { return n.ID == edge.To })], edge.Sites[0]
		m.choices = append(m.choices, choice{fileLine(site.Folder, site.Path, site.Line) + " " + edge.Kind + " " + to.Qualified(), site.URI, site.Range})
	}
	return m
}
