package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/protocol"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// maxSymbols is more than an editor shows at once. A longer query narrows the list.
const maxSymbols = 100

// lastResultQuery lists the last result of a command, for a client that cannot be told
// to open a file. It is not the empty query, which Helix never sends.
const lastResultQuery = "?"

// symbolKinds has the protocol's kind for each kind of definition.
var symbolKinds = map[string]protocol.SymbolKind{
	"class":       protocol.SymbolKindClass,
	"struct":      protocol.SymbolKindStruct,
	"interface":   protocol.SymbolKindInterface,
	"module":      protocol.SymbolKindModule,
	"trait":       protocol.SymbolKindInterface,
	"enum":        protocol.SymbolKindEnum,
	"type":        protocol.SymbolKindClass,
	"function":    protocol.SymbolKindFunction,
	"method":      protocol.SymbolKindMethod,
	"constructor": protocol.SymbolKindConstructor,
	"macro":       protocol.SymbolKindFunction,
	"variable":    protocol.SymbolKindVariable,
	"constant":    protocol.SymbolKindConstant,
	"route":       protocol.SymbolKindString,
	"message":     protocol.SymbolKindString,
	"setting":     protocol.SymbolKindString,
	"template":    protocol.SymbolKindString,
	"token":       protocol.SymbolKindString,
	"field":       protocol.SymbolKindField,
	"property":    protocol.SymbolKindProperty,
	"enum member": protocol.SymbolKindEnumMember,
}

// olderSymbolKinds stand in for the kinds that the first version of the protocol lacked.
var olderSymbolKinds = map[protocol.SymbolKind]protocol.SymbolKind{
	protocol.SymbolKindStruct:     protocol.SymbolKindClass,
	protocol.SymbolKindEnumMember: protocol.SymbolKindConstant,
}

func (st state) workspaceSymbols(ctx context.Context, params *protocol.WorkspaceSymbolParams) (protocol.SymbolInformationSlice, error) {
	if m := st.client.listed.Load(); m != nil && params.Query == lastResultQuery {
		return convert(m.choices, choice.symbol), nil
	}
	c := st.callIn("")
	nodes, err := c.all.Symbols(ctx, session.SymbolsRequest{Query: params.Query, Limit: new(maxSymbols)})
	if err != nil && !errors.Is(err, session.ErrClosed) {
		return nil, err
	}
	return convert(nodes, c.symbolInformation), nil
}

func (c call) symbolInformation(n answer.Node) (info protocol.SymbolInformation) {
	info.Name, info.Kind, info.Location = n.Name, symbolKinds[n.Kind], c.location(*n.Site)
	if n.IsFile() {
		info.Kind = protocol.SymbolKindFile
	} else if older, ok := olderSymbolKinds[info.Kind]; ok && !c.client.takesAllSymbolKinds {
		info.Kind = older
	}
	if n.Owner != "" {
		info.ContainerName = &n.Owner
	}
	return info
}
