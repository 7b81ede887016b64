package lsp

import (
	"cmp"
	"context"
	"slices"

	"go.lsp.dev/protocol"

	"sextant/engine/node"
	"sextant/engine/session"
	"sextant/lsp/internal/document"
)

type gotoNodeArgs struct {
	commonArgs
	Reference string        `json:"reference,omitzero"`
	Strategy  node.Strategy `json:"strategy,omitzero"`
	Scope     string        `json:"scope,omitzero"`
	Limit     *int          `json:"limit,omitzero"`
	acrossArgs
}

func (a gotoNodeArgs) request() session.NodeRequest {
	return session.NodeRequest{Reference: a.Reference, Strategy: a.Strategy, Scope: scopeOf(a.Scope), Limit: a.Limit}
}

type nodeResult struct {
	*node.Result
	Node         *placedNode   `json:"node"`
	Alternatives []placedNode  `json:"alternatives"`
	Strategy     node.Strategy `json:"strategy"`
	Warnings     []string      `json:"warnings"`
}

// A linkedNode is a node with the URI of its file.
type linkedNode struct {
	node.Node
	link
}

// A placedNode is a linkedNode with the range of its name.
type placedNode struct {
	linkedNode
	Range protocol.Range `json:"range"`
}

func (c call) linkedNode(n node.Node) linkedNode { return linkedNode{n, c.link(n.Path)} }

func (c call) nodeResult(found *session.NodeResult) *nodeResult {
	place := func(n node.Node) placedNode {
		return placedNode{c.linkedNode(n), c.client.rangeOf(found.Places[n.ID])}
	}
	result := &nodeResult{Result: found.Result, Alternatives: convert(found.Alternatives, place), Strategy: found.Strategy, Warnings: append(c.noFolderWarnings(), found.Warnings...)}
	if found.Node != nil {
		result.Node = new(place(*found.Node))
	}
	return result
}

func (c call) gotoNode(ctx context.Context, args gotoNodeArgs) (*nodeResult, error) {
	req := args.request()
	answers, err := gather(c, args.everywhere(args.Scope), func(c call) (*nodeResult, error) {
		found, err := c.folder.FindNode(ctx, req)
		if err != nil {
			return nil, err
		}
		req.Strategy = found.Strategy // that of the first folder holds for all
		return c.nodeResult(found), nil
	})
	if err != nil {
		return nil, err
	}
	return mergeNodes(answers), nil
}

// matches returns the node, if there is one, and then its alternatives.
func (r *nodeResult) matches() []placedNode {
	if r.Node == nil {
		return slices.Clone(r.Alternatives)
	}
	return append([]placedNode{*r.Node}, r.Alternatives...)
}

// mergeNodes makes one answer of those of several folders. The first wins a tie.
func mergeNodes(answers []*nodeResult) *nodeResult {
	first := answers[0]
	if len(answers) == 1 {
		return first
	}
	merged := &nodeResult{Result: &node.Result{Reference: first.Reference}, Alternatives: []placedNode{}, Strategy: first.Strategy, Warnings: first.Warnings}
	var all []placedNode
	for _, answer := range answers {
		all = append(all, answer.matches()...)
		merged.Total += answer.Total - len(answer.matches())
		merged.Suggestions = append(merged.Suggestions, answer.Suggestions...)
	}
	if len(all) == 0 {
		merged.Suggestions = distinctBy(merged.Suggestions, func(name string) string { return name })
		return merged
	}
	// A folder lists its own choice first, so that stays ahead of its equals.
	slices.SortStableFunc(all, func(a, b placedNode) int { return cmp.Compare(b.Score, a.Score) })
	all = distinctBy(all, placedNode.key)
	merged.Total, merged.Suggestions = merged.Total+len(all), nil
	merged.Ambiguous = len(all) > 1 && all[1].Match == all[0].Match

	chosen := all[0]
	if first.Strategy == node.FirstMatch {
		if i := slices.IndexFunc(answers, func(a *nodeResult) bool { return a.Node != nil && a.Node.Match == chosen.Match }); i >= 0 {
			chosen = *answers[i].Node
		}
	}
	if first.Strategy != node.Strict || !merged.Ambiguous {
		merged.Node = &chosen
		all = slices.DeleteFunc(all, func(n placedNode) bool { return n.key() == chosen.key() })
	}
	merged.Alternatives = all
	return merged
}

// A nodeKey is the same for one node in folders that overlap, which its id is not.
type nodeKey struct {
	at   protocol.Location
	kind string
}

func (n placedNode) key() nodeKey {
	return nodeKey{protocol.Location{URI: n.URI, Range: n.Range}, n.Kind}
}

type completeNodeArgs struct {
	commonArgs
	Prefix string `json:"prefix,omitzero"`
	Limit  *int   `json:"limit,omitzero"`
	acrossArgs
}

type completionResult struct {
	Nodes []linkedNode `json:"nodes"`

	prefix string
}

func (c call) completeNode(ctx context.Context, args completeNodeArgs) (*completionResult, error) {
	lists, err := gather(c, args.AllFolders, func(c call) ([]linkedNode, error) {
		nodes, err := c.folder.Complete(ctx, session.CompleteRequest{Prefix: args.Prefix, Limit: args.Limit})
		return convert(nodes, c.linkedNode), err
	})
	if err != nil {
		return nil, err
	}
	nodes := append([]linkedNode{}, slices.Concat(lists...)...)
	if len(lists) > 1 {
		slices.SortStableFunc(nodes, func(a, b linkedNode) int { return cmp.Compare(b.Score, a.Score) })
	}
	return &completionResult{nodes, args.Prefix}, nil
}

// rangeOf returns the range of a name, in the client's columns.
func (c *client) rangeOf(place session.Place) protocol.Range {
	line := []byte(place.Before + place.Name)
	at := document.New(line, c.encoding).Range(len(place.Before), len(line))
	at.Start.Line += uint32(place.Line - 1)
	at.End.Line += uint32(place.Line - 1)
	return at
}

// lineRange returns the empty range at the start of a line that counts from 1.
func lineRange(line int) protocol.Range {
	at := protocol.Position{Line: uint32(max(line, 1) - 1)}
	return protocol.Range{Start: at, End: at}
}
