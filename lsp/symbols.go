package lsp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"go.lsp.dev/protocol"

	"sextant/index"
	"sextant/index/lang"
)

const maxSymbols = 100

var symbolKinds = map[lang.Kind]protocol.SymbolKind{
	lang.Class:       protocol.SymbolKindClass,
	lang.Struct:      protocol.SymbolKindStruct,
	lang.Interface:   protocol.SymbolKindInterface,
	lang.Trait:       protocol.SymbolKindInterface,
	lang.Enum:        protocol.SymbolKindEnum,
	lang.Type:        protocol.SymbolKindClass,
	lang.Function:    protocol.SymbolKindFunction,
	lang.Method:      protocol.SymbolKindMethod,
	lang.Constructor: protocol.SymbolKindConstructor,
	lang.Macro:       protocol.SymbolKindFunction,
	lang.Variable:    protocol.SymbolKindVariable,
	lang.Constant:    protocol.SymbolKindConstant,
}

type scoredSymbol struct {
	protocol.SymbolInformation
	score int
}

func (st state) workspaceSymbols(ctx context.Context, params *protocol.WorkspaceSymbolParams) (protocol.SymbolInformationSlice, error) {
	var found []scoredSymbol
	for _, f := range st.folders {
		more, err := f.symbols(ctx, params.Query)
		if err != nil && !errors.Is(err, errFolderClosed) {
			return nil, err
		}
		found = append(found, more...)
	}
	slices.SortStableFunc(found, func(a, b scoredSymbol) int { return cmp.Compare(b.score, a.score) })

	symbols := protocol.SymbolInformationSlice{}
	seen := map[protocol.Location]bool{} // folders can overlap
	for _, symbol := range found {
		if !seen[symbol.Location] && len(symbols) < maxSymbols {
			seen[symbol.Location] = true
			symbols = append(symbols, symbol.SymbolInformation)
		}
	}
	return symbols, nil
}

func (f *folder) symbols(ctx context.Context, query string) ([]scoredSymbol, error) {
	v, err := f.enter(ctx, false)
	if err != nil {
		return nil, err
	}
	editor := v.cfg.Editor
	v.leave()
	// Turned off, it must not hold up the other servers' symbols.
	wanted := editor.WorkspaceSymbols
	for language := range editor.Languages {
		wanted = wanted || editor.For(language).WorkspaceSymbols
	}
	if !wanted || query == "" {
		return nil, nil
	}

	if v, err = f.enter(ctx, true); err != nil {
		return nil, err
	}
	defer v.leave()
	limit := maxSymbols
	if len(editor.Languages) > 0 {
		limit *= 10 // some are dropped below
	}
	return withSnapshot(ctx, v, func(s *index.Snapshot) (symbols []scoredSymbol, _ error) {
		rangeOf := f.client.nameRanges(s)
		for _, n := range matchingNodes(s, query, limit) {
			if len(symbols) == maxSymbols || !editor.For(s.Language(n.Ref.File).Name).WorkspaceSymbols {
				continue
			}
			symbol := scoredSymbol{score: n.Score}
			symbol.Name, symbol.Kind = n.Name, protocol.SymbolKindFile
			symbol.Location = protocol.Location{URI: f.uriOf(n.Path), Range: rangeOf(n.Ref)}
			if n.Ref.Def >= 0 {
				def := s.Defs(n.Ref.File)[n.Ref.Def]
				symbol.Kind = symbolKinds[def.Kind]
				if def.Owner != "" {
					symbol.ContainerName = &def.Owner
				}
			}
			if symbol.Kind == protocol.SymbolKindStruct && !f.client.takesAllSymbolKinds {
				symbol.Kind = protocol.SymbolKindClass
			}
			symbols = append(symbols, symbol)
		}
		return symbols, nil
	})
}
