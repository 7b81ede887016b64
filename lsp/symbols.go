package lsp

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"go.lsp.dev/protocol"

	"sextant/engine/session"
	"sextant/index/lang"
)

// maxSymbols is more than an editor shows at once. A longer query narrows the list.
const maxSymbols = 100

// lastResultQuery lists the last result of a command, for a client that cannot be told
// to open a file. It is not the empty query, which Helix never sends.
const lastResultQuery = "?"

var symbolKinds = map[lang.Kind]protocol.SymbolKind{
	lang.Class:       protocol.SymbolKindClass,
	lang.Struct:      protocol.SymbolKindStruct,
	lang.Interface:   protocol.SymbolKindInterface,
	lang.ModuleKind:  protocol.SymbolKindModule,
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
	if m := st.client.listed.Load(); m != nil && params.Query == lastResultQuery {
		return convert(m.choices, choice.symbol), nil
	}
	var found []scoredSymbol
	for _, f := range st.folders {
		symbols, err := f.Symbols(ctx, session.SymbolsRequest{Query: params.Query, Limit: new(maxSymbols)})
		if err != nil && !errors.Is(err, session.ErrClosed) {
			return nil, err
		}
		for _, symbol := range symbols {
			found = append(found, scoredSymbol{st.client.symbolInformation(f, symbol), symbol.Node.Score})
		}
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

func (c *client) symbolInformation(f *folder, symbol session.Symbol) (info protocol.SymbolInformation) {
	info.Name, info.Kind = symbol.Node.Name, protocol.SymbolKindFile
	info.Location = protocol.Location{URI: f.uriOf(symbol.Node.Path), Range: c.rangeOf(symbol.Place)}
	if def := symbol.Def; def != nil {
		info.Kind = symbolKinds[def.Kind]
		if def.Owner != "" {
			info.ContainerName = &def.Owner
		}
	}
	if info.Kind == protocol.SymbolKindStruct && !c.takesAllSymbolKinds {
		info.Kind = protocol.SymbolKindClass
	}
	return info
}
