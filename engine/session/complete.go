package session

import (
	"context"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/node"
	"sextant/index"
)

// These bound lists that a user reads while typing. They were chosen by eye.
const (
	defaultCompletions = 50
	maxCompletions     = 1000
)

// A CompleteRequest asks for the nodes that match part of a reference.
type CompleteRequest struct {
	// Prefix is what the user has typed so far.
	Prefix string
	// Limit is the most nodes to list. If it is nil, that is 50. No list is longer
	// than 1,000.
	Limit *int
}

// Complete lists the best matches of what a user has typed so far, best first.
func (s *Session) Complete(ctx context.Context, req CompleteRequest) ([]answer.Node, error) {
	return respond(ctx, s, s.complete, req)
}

func (s *Session) complete(ctx context.Context, req CompleteRequest) ([]answer.Node, error) {
	if err := checkCount("limit", req.Limit); err != nil {
		return nil, err
	}
	limit := limitOr(defaultCompletions, req.Limit)
	parts, err := gather(s.everywhere(), func(a area) ([]answer.Node, error) {
		return ask(ctx, a.member, wholeIndex, func(q *question) ([]answer.Node, error) {
			return read(q, func(snapshot *index.Snapshot) ([]answer.Node, error) {
				return withoutRefs(bestMatches(snapshot, req.Prefix, limit)), nil
			})
		})
	})
	if err != nil {
		return nil, err
	}
	return s.mergeNodes(parts, limit), nil
}

// limitOr returns the length of a list of nodes: what was asked for, or else the usual.
func limitOr(usual int, asked *int) int {
	override(&usual, asked)
	return min(usual, maxCompletions)
}

func bestMatches(snapshot *index.Snapshot, query string, limit int) []node.Node {
	found, err := node.Resolve(snapshot, query, node.Options{Limit: limit})
	if err != nil { // a query that is empty or too long matches nothing
		return nil
	}
	nodes := found.Nodes()
	return nodes[:min(limit, len(nodes))]
}

// looseMatches follows the best matches with the names that a query abbreviates.
func looseMatches(snapshot *index.Snapshot, query string, limit int) []node.Node {
	if strings.TrimSpace(query) == "" {
		return node.Recent(snapshot, limit)
	}
	nodes := bestMatches(snapshot, query, limit)
	if len(nodes) < limit {
		nodes = append(nodes, node.Abbreviated(snapshot, query, limit-len(nodes))...)
	}
	return distinct(nodes, func(n node.Node) string { return n.ID })
}

func withoutRefs(nodes []node.Node) []answer.Node {
	plain := make([]answer.Node, len(nodes))
	for i, n := range nodes {
		plain[i] = n.Node
	}
	return plain
}

// A SymbolsRequest asks for an editor's list of workspace symbols.
type SymbolsRequest struct {
	Query string
	// Limit is the most symbols to list. If it is nil, that is 50.
	Limit *int
}

// Symbols is [Session.Complete] for the languages whose editor.workspace_symbols
// setting is on, and each node has its Site. If the setting is off for all of them,
// it does not wait for the index. The names that have the query's letters in order come
// last, and the empty query lists the definitions of the files that changed last.
func (s *Session) Symbols(ctx context.Context, req SymbolsRequest) ([]answer.Node, error) {
	return respond(ctx, s, s.symbols, req)
}

func (s *Session) symbols(ctx context.Context, req SymbolsRequest) ([]answer.Node, error) {
	if err := checkCount("limit", req.Limit); err != nil {
		return nil, err
	}
	limit := limitOr(defaultCompletions, req.Limit)
	parts, err := gather(s.everywhere(), func(a area) ([]answer.Node, error) { return a.symbols(ctx, req.Query, limit) })
	if err != nil {
		return nil, err
	}
	return s.mergeNodes(parts, limit), nil
}

func (m member) symbols(ctx context.Context, query string, limit int) ([]answer.Node, error) {
	cfg, err := m.settings(ctx)
	if err != nil || !anySymbols(cfg.Editor) {
		return nil, err
	}
	considered := limit
	if len(cfg.Editor.Languages) > 0 {
		considered = maxCompletions // some may be in a language that is turned off
	}
	return ask(ctx, m, wholeIndex, func(q *question) ([]answer.Node, error) {
		return read(q, func(snapshot *index.Snapshot) (symbols []answer.Node, _ error) {
			sites := newSiteReader(snapshot)
			for _, n := range looseMatches(snapshot, query, considered) {
				if len(symbols) < limit && cfg.Editor.For(snapshot.Language(n.Ref.File).Name).WorkspaceSymbols {
					n.Site = new(sites.of(n.Ref))
					symbols = append(symbols, n.Node)
				}
			}
			return symbols, nil
		})
	})
}

func anySymbols(editor config.Editor) bool {
	for language := range editor.Languages {
		if editor.For(language).WorkspaceSymbols {
			return true
		}
	}
	return editor.WorkspaceSymbols
}
