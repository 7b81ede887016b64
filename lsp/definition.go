package lsp

import (
	"context"

	"go.lsp.dev/protocol"
)

func (st state) definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.LocationSlice, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil || v.features.Definition == "off" {
		return nil, err
	}
	name, err := v.nameAt(ctx, params.Position)
	if err != nil || v.features.Definition == "text" && !name.InText {
		return nil, err
	}
	var locations protocol.LocationSlice
	for _, place := range name.Places {
		locations = append(locations, protocol.Location{URI: v.folder.uriOf(place.Path), Range: st.client.rangeOf(place)})
	}
	return locations, nil
}
