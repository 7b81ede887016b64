package lsp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/answer"
	"sextant/engine/session"
	"sextant/lsp/internal/document"
)

type gotoNodeArgs struct {
	commonArgs
	Reference string          `json:"reference,omitzero"`
	Strategy  answer.Strategy `json:"strategy,omitzero"`
	Scope     string          `json:"scope,omitzero"`
	Limit     *int            `json:"limit,omitzero"`
	// Position is a cursor in the document at URI. The name there stands in for Reference.
	Position *protocol.Position `json:"position,omitzero"`
	acrossArgs
}

func (a gotoNodeArgs) request() session.NodeRequest {
	return session.NodeRequest{Reference: a.Reference, Strategy: a.Strategy, Scope: scopeOf(a.Scope), Limit: a.Limit}
}

type nodeResult struct {
	*answer.Lookup
	Node         *rangedNode     `json:"node"`
	Alternatives []rangedNode    `json:"alternatives"`
	Strategy     answer.Strategy `json:"strategy"`
	Warnings     []string        `json:"warnings"`
	// Equal counts the matches of the best kind. MoreEqual says that the limit cut them short.
	Equal     int  `json:"equal"`
	MoreEqual bool `json:"more_equal"`
}

// A linkedNode is a node with the URI of its file.
type linkedNode struct {
	answer.Node
	URI uri.URI `json:"uri"`
}

// A rangedNode is a linkedNode with the range of its name.
type rangedNode struct {
	linkedNode
	Range protocol.Range `json:"range"`
}

func (c call) linkedNode(n answer.Node) linkedNode { return linkedNode{n, c.uriOf(n.Folder, n.Path)} }

func (c call) nodeResult(found *answer.Lookup) *nodeResult {
	withRange := func(n answer.Node) rangedNode { return rangedNode{c.linkedNode(n), c.client.rangeOf(*n.Site)} }
	result := &nodeResult{
		Lookup: found, Alternatives: convert(found.Alternatives, withRange), Strategy: found.Strategy,
		Warnings: append(c.noFolderWarnings(), found.Warnings...),
	}
	result.Equal, result.MoreEqual = found.Equals()
	if found.Node != nil {
		result.Node = new(withRange(*found.Node))
	}
	return result
}

func (c call) gotoNode(ctx context.Context, args gotoNodeArgs) (*nodeResult, error) {
	found, err := c.findNode(ctx, args)
	if err != nil {
		return nil, err
	}
	return c.nodeResult(found), nil
}

func (c call) findNode(ctx context.Context, args gotoNodeArgs) (*answer.Lookup, error) {
	asked := c.asked(args.acrossArgs, args.Scope)
	if args.Position == nil {
		return asked.FindNode(ctx, args.request())
	}
	v, err := c.visit(ctx, args.URI)
	if v == nil {
		return nil, cmp.Or(err, badParams(errors.New("position needs the uri of a document that can be read")))
	}
	return asked.NodeAt(ctx, session.NodeAtRequest{NameRequest: v.cursor(*args.Position), NodeRequest: args.request()})
}

// matches returns the node, if there is one, and then its alternatives.
func (r *nodeResult) matches() []rangedNode {
	if r.Node == nil {
		return slices.Clone(r.Alternatives)
	}
	return append([]rangedNode{*r.Node}, r.Alternatives...)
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
	nodes, err := c.asked(args.acrossArgs, "").Complete(ctx, session.CompleteRequest{Prefix: args.Prefix, Limit: args.Limit})
	if err != nil {
		return nil, err
	}
	return &completionResult{convert(nodes, c.linkedNode), args.Prefix}, nil
}

// rangeOf returns the range of a name, in the client's columns.
func (c *client) rangeOf(site answer.Site) protocol.Range {
	line := []byte(site.Before + site.Name)
	at := document.New(line, c.encoding).Range(len(site.Before), len(line))
	at.Start.Line += uint32(site.Line - 1)
	at.End.Line += uint32(site.Line - 1)
	return at
}

// lineRange returns the empty range at the start of a line that counts from 1.
func lineRange(line int) protocol.Range {
	at := protocol.Position{Line: uint32(max(line, 1) - 1)}
	return protocol.Range{Start: at, End: at}
}
