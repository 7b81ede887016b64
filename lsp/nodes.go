package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/node"
	"sextant/engine/session"
	"sextant/lsp/internal/document"
)

type gotoNodeArgs struct {
	commonArgs
	Reference string        `json:"reference,omitzero"`
	Strategy  node.Strategy `json:"strategy,omitzero"`
	Scope     string        `json:"scope,omitzero"`
}

func (a gotoNodeArgs) request() session.NodeRequest {
	return session.NodeRequest{Reference: a.Reference, Strategy: a.Strategy, Scope: scopeOf(a.Scope)}
}

type nodeResult struct {
	*node.Result
	Node         *placedNode   `json:"node"`
	Alternatives []placedNode  `json:"alternatives"`
	Strategy     node.Strategy `json:"strategy"`
}

// A linkedNode is a node with the URI of its file.
type linkedNode struct {
	node.Node
	URI uri.URI `json:"uri"`
}

// A placedNode is a linkedNode with the range of its name.
type placedNode struct {
	linkedNode
	Range protocol.Range `json:"range"`
}

func (f *folder) linkedNode(n node.Node) linkedNode { return linkedNode{n, f.uriOf(n.Path)} }

func (c call) nodeResult(found *session.NodeResult) *nodeResult {
	place := func(n node.Node) placedNode {
		return placedNode{c.folder.linkedNode(n), c.client.rangeOf(found.Places[n.ID])}
	}
	result := &nodeResult{Result: found.Result, Alternatives: convert(found.Alternatives, place), Strategy: found.Strategy}
	if found.Node != nil {
		result.Node = new(place(*found.Node))
	}
	return result
}

func (c call) gotoNode(ctx context.Context, args gotoNodeArgs) (*nodeResult, error) {
	found, err := c.folder.FindNode(ctx, args.request())
	if err != nil {
		return nil, err
	}
	return c.nodeResult(found), nil
}

type completeNodeArgs struct {
	commonArgs
	Prefix string `json:"prefix,omitzero"`
	Limit  *int   `json:"limit,omitzero"`
}

type completionResult struct {
	Nodes []linkedNode `json:"nodes"`

	prefix string
}

func (c call) completeNode(ctx context.Context, args completeNodeArgs) (*completionResult, error) {
	nodes, err := c.folder.Complete(ctx, session.CompleteRequest{Prefix: args.Prefix, Limit: args.Limit})
	if err != nil {
		return nil, err
	}
	return &completionResult{convert(nodes, c.folder.linkedNode), args.Prefix}, nil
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
