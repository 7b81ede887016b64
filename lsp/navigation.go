package lsp

import (
	"context"

	"go.lsp.dev/protocol"

	"sextant/engine/session"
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
	return v.locations(name.Places), nil
}

func (st state) references(ctx context.Context, params *protocol.ReferenceParams) (protocol.LocationSlice, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil || v.features.References == "off" {
		return nil, err
	}
	places, err := v.folder.References(ctx, session.ReferencesRequest{
		UsesRequest: v.usesRequest(params.Position), Declaration: params.Context.IncludeDeclaration,
	})
	return v.locations(places), err
}

func (st state) implementation(ctx context.Context, params *protocol.ImplementationParams) (protocol.LocationSlice, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil || v.features.References == "off" {
		return nil, err
	}
	places, err := v.folder.Implementations(ctx, v.usesRequest(params.Position))
	return v.locations(places), err
}

func (v *visit) usesRequest(at protocol.Position) session.UsesRequest {
	return session.UsesRequest{NameRequest: v.cursor(at), TextOnly: v.features.References == "text"}
}

func (c call) locations(places []session.Place) (locations protocol.LocationSlice) {
	for _, place := range places {
		locations = append(locations, c.location(place))
	}
	return locations
}

func (c call) location(place session.Place) protocol.Location {
	return protocol.Location{URI: c.folder.uriOf(place.Path), Range: c.client.rangeOf(place)}
}
