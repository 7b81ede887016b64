package lsp

import (
	"context"
	"errors"
	"regexp"

	"go.lsp.dev/protocol"

	"sextant/engine/session"
	"sextant/engine/todo"
)

func (st state) definition(ctx context.Context, params *protocol.DefinitionParams) (protocol.LocationSlice, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil || v.features.Definition == "off" {
		return nil, err
	}
	if g, ok := v.doc.goalMarkedAt(v.doc.text.Offset(params.Position)); ok {
		result, err := v.resolveGoal(ctx, v.doc.resolveArgs(g))
		if err != nil {
			return nil, err
		}
		return convert(result.Files, func(f rankedFile) protocol.Location { return protocol.Location{URI: f.URI, Range: lineRange(f.Line)} }), nil
	}
	name, err := v.nameAt(ctx, params.Position)
	if err != nil || v.features.Definition == "text" && !name.InText {
		return nil, err
	}
	if len(name.Places) == 0 && name.InText {
		return v.definitionElsewhere(ctx, params.Position)
	}
	return v.locations(name.Places), nil
}

// goalMarkedAt returns the goal whose marker, such as TODO or a checkbox, is at an
// offset. Every client can go to a definition, so that is one way to a goal's files.
func (d *doc) goalMarkedAt(offset int) (todo.Goal, bool) {
	for _, g := range d.goals() {
		if g.Start <= offset && offset < g.End {
			return g, offset < g.Start+len(goalMarker.Find(d.text.Bytes()[g.Start:g.End]))
		}
	}
	return todo.Goal{}, false
}

var goalMarker = regexp.MustCompile(`^(?:TODO|FIXME|GOAL|[^\n[]{0,8}\[ \])`)

// definitionElsewhere looks for a name in text in the other workspace folders.
func (v *visit) definitionElsewhere(ctx context.Context, at protocol.Position) (locations protocol.LocationSlice, _ error) {
	req := v.cursor(at)
	req.Document.Path = ""
	for _, other := range v.inEveryFolder()[1:] {
		name, err := other.folder.NameAt(ctx, req)
		if err == nil {
			locations = append(locations, other.locations(name.Places)...)
		} else if !errors.Is(err, session.ErrClosed) {
			return nil, err
		}
	}
	return distinctBy(locations, func(l protocol.Location) protocol.Location { return l }), nil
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
