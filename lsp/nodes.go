package lsp

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"sextant/engine/node"
	"sextant/index"
	"sextant/lsp/internal/document"
)

const defaultCompletions = 50

// A placedNode is a node with the range of its name.
type placedNode struct {
	node.Node
	Range protocol.Range `json:"range"`
}

// nodeResult is a [node.Result] for an editor.
type nodeResult struct {
	*node.Result
	Node         *placedNode   `json:"node"`
	Alternatives []placedNode  `json:"alternatives"`
	Strategy     node.Strategy `json:"strategy"`
}

func (c call) gotoNode(ctx context.Context, args *arguments) (answer, error) {
	return c.withNode(ctx, args, func(s *index.Snapshot, found *node.Result, opts node.Options) answer {
		result := c.placeResult(s, found, opts.Strategy)
		return answer{result, nodeMenu(result)}
	})
}

func (c call) dependencies(ctx context.Context, args *arguments) (answer, error) {
	return c.withNode(ctx, args, func(s *index.Snapshot, found *node.Result, opts node.Options) answer {
		resolved := c.placeResult(s, found, opts.Strategy)
		result := struct {
			nodeResult
			Reverse bool        `json:"reverse"`
			Edges   []node.Edge `json:"edges"`
			Nodes   []node.Node `json:"nodes"`
		}{resolved, args.Reverse, []node.Edge{}, []node.Node{}}
		if found.Node == nil {
			return answer{result, nodeMenu(resolved)}
		}
		deps := node.DependenciesIn(s, *found.Node, args.Reverse, value(args.Depth), opts.Scope)
		if args.TestsOnly {
			keepTests(deps)
		}
		result.Edges, result.Nodes = deps.Edges, deps.Nodes
		return answer{result, depsMenu(deps, args.TestsOnly)}
	})
}

// keepTests drops all but the tests that are one edge away.
func keepTests(deps *node.Deps) {
	kept := map[string]bool{}
	for _, n := range deps.Nodes[1:] {
		kept[n.ID] = n.IsTest
	}
	reached := map[string]bool{deps.Node.ID: true}
	deps.Edges = slices.DeleteFunc(deps.Edges, func(e node.Edge) bool {
		_, far := deps.Ends(e)
		keep := e.Depth == 1 && kept[far]
		reached[far] = reached[far] || keep
		return !keep
	})
	deps.Nodes = slices.DeleteFunc(deps.Nodes, func(n node.Node) bool { return !reached[n.ID] })
}

// withNode resolves the reference in args, and answers from the result.
func (c call) withNode(ctx context.Context, args *arguments, then func(*index.Snapshot, *node.Result, node.Options) answer) (answer, error) {
	_, err := node.ParseStrategy(args.Strategy)
	if err = cmp.Or(node.Check(args.Reference), err); err != nil {
		return answer{}, badParams(err)
	}
	scope, err := c.scope(args.Scope)
	if err != nil {
		return answer{}, err
	}
	return c.whenReady(ctx, func(v *view, s *index.Snapshot) (answer, error) {
		opts := node.Options{Strategy: node.Strategy(cmp.Or(args.Strategy, v.cfg.Nodes.Strategy)), Scope: scope}
		found, err := node.Resolve(s, args.Reference, opts)
		if err != nil {
			return answer{}, err
		}
		return then(s, found, opts), nil
	})
}

func (c call) placeResult(s *index.Snapshot, found *node.Result, strategy node.Strategy) nodeResult {
	result := nodeResult{Result: found, Alternatives: []placedNode{}, Strategy: strategy}
	rangeOf := c.client.nameRanges(s)
	if found.Node != nil {
		result.Node = &placedNode{*found.Node, rangeOf(found.Node.Ref)}
	}
	for _, n := range found.Alternatives {
		result.Alternatives = append(result.Alternatives, placedNode{n, rangeOf(n.Ref)})
	}
	return result
}

func (c call) completeNode(ctx context.Context, args *arguments) (answer, error) {
	return c.whenReady(ctx, func(_ *view, s *index.Snapshot) (answer, error) {
		nodes := matchingNodes(s, args.Prefix, cmp.Or(value(args.Limit), defaultCompletions))
		m := menu{title: "Nodes that match " + args.Prefix, empty: "no node matches " + args.Prefix}
		for _, n := range nodes {
			m.choices = append(m.choices, nodeChoice(n))
		}
		return answer{map[string]any{"nodes": nodes}, m}, nil
	})
}

// matchingNodes returns the best matches of what a user has typed so far.
func matchingNodes(s *index.Snapshot, query string, limit int) []node.Node {
	const most = 1000
	limit = min(limit, most)
	found, err := node.Resolve(s, query, node.Options{Limit: limit})
	if err != nil || found.Total == 0 { // an empty query matches nothing
		return []node.Node{}
	}
	nodes := found.Matches()
	return nodes[:min(limit, len(nodes))]
}

// nameRanges returns a function that finds the name of a definition, or the
// start of a file. It reads each file once.
func (c *client) nameRanges(s *index.Snapshot) func(index.DefRef) protocol.Range {
	texts := map[index.FileID]*document.Text{}
	return func(ref index.DefRef) protocol.Range {
		if ref.Def < 0 {
			return protocol.Range{}
		}
		text, ok := texts[ref.File]
		if !ok {
			if raw, err := s.Text(ref.File); err == nil {
				text = document.New(raw, c.encoding)
			}
			texts[ref.File] = text
		}
		def := s.Defs(ref.File)[ref.Def]
		if text == nil {
			return lineRange(def.Line) // the disk has moved on, and the index is about to
		}
		end := min(def.NameStart+len(def.Name), len(text.Bytes()))
		if def.NameStart > end || !strings.EqualFold(string(text.Bytes()[def.NameStart:end]), def.Name) {
			end = def.NameStart // the name is not written there, as for a default export
		}
		return text.Range(def.NameStart, end)
	}
}

// lineRange returns the empty range at the start of a line that counts from 1.
func lineRange(line int) protocol.Range {
	at := protocol.Position{Line: uint32(max(line, 1) - 1)}
	return protocol.Range{Start: at, End: at}
}
