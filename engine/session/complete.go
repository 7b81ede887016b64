package session

import (
	"context"

	"sextant/engine/config"
	"sextant/engine/node"
	"sextant/index"
	"sextant/index/lang"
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
func (s *Session) Complete(ctx context.Context, req CompleteRequest) ([]node.Node, error) {
	if err := checkCount("limit", req.Limit); err != nil {
		return nil, err
	}
	limit := defaultCompletions
	override(&limit, req.Limit)
	return ask(ctx, s, wholeIndex, func(q *question) ([]node.Node, error) {
		return read(q, func(snapshot *index.Snapshot) ([]node.Node, error) {
			return bestMatches(snapshot, req.Prefix, min(limit, maxCompletions)), nil
		})
	})
}

func bestMatches(snapshot *index.Snapshot, query string, limit int) []node.Node {
	found, err := node.Resolve(snapshot, query, node.Options{Limit: limit})
	if err != nil || found.Total == 0 { // an empty or endless query matches nothing
		return []node.Node{}
	}
	nodes := found.Matches()
	return nodes[:min(limit, len(nodes))]
}

// A SymbolsRequest asks for an editor's list of workspace symbols.
type SymbolsRequest struct {
	Query string
	// Limit is the most symbols to list. If it is nil, that is 50.
	Limit *int
}

// A Symbol is a node, with what an editor needs to list it.
type Symbol struct {
	Node  node.Node
	Place Place
	// Def is nil for a file.
	Def *lang.Def
}

// Symbols is [Session.Complete] for the languages whose editor.workspace_symbols
// setting is on. If there are none, it does not wait for the index.
func (s *Session) Symbols(ctx context.Context, req SymbolsRequest) ([]Symbol, error) {
	if err := checkCount("limit", req.Limit); err != nil {
		return nil, err
	}
	cfg, err := s.Settings(ctx)
	if err != nil || req.Query == "" || !anySymbols(cfg.Editor) {
		return nil, err
	}
	limit := defaultCompletions
	override(&limit, req.Limit)
	considered := min(limit, maxCompletions)
	if len(cfg.Editor.Languages) > 0 {
		considered = maxCompletions // some may be in a language that is turned off
	}
	return ask(ctx, s, wholeIndex, func(q *question) ([]Symbol, error) {
		return read(q, func(snapshot *index.Snapshot) (symbols []Symbol, _ error) {
			placeOf := placesIn(snapshot)
			for _, n := range bestMatches(snapshot, req.Query, considered) {
				if len(symbols) == limit || !cfg.Editor.For(snapshot.Language(n.Ref.File).Name).WorkspaceSymbols {
					continue
				}
				symbol := Symbol{Node: n, Place: placeOf(n.Ref)}
				if !n.IsFile() {
					symbol.Def = new(snapshot.Defs(n.Ref.File)[n.Ref.Def])
				}
				symbols = append(symbols, symbol)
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
