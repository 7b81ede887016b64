package lsp

import (
	"context"
	"regexp"

	"go.lsp.dev/protocol"

	"sextant/engine/answer"
	"sextant/engine/session"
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
	name, err := v.all.NameAt(ctx, v.cursor(params.Position))
	if err != nil || v.features.Definition == "text" && !name.InText {
		return nil, err
	}
	return v.locations(name.Sites), nil
}

// goalMarkedAt returns the goal whose marker, such as TODO or a checkbox, is at an
// offset. Every client can go to a definition, so that is one way to a goal's files.
func (d *doc) goalMarkedAt(offset int) (answer.Todo, bool) {
	for _, g := range d.goals() {
		if g.Start <= offset && offset < g.End {
			return g, offset < g.Start+len(goalMarker.Find(d.text.Bytes()[g.Start:g.End]))
		}
	}
	return answer.Todo{}, false
}

var goalMarker = regexp.MustCompile(`^(?:TODO|FIXME|GOAL|[^\n[]{0,8}\[ \])`)

func (st state) references(ctx context.Context, params *protocol.ReferenceParams) (protocol.LocationSlice, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil || v.features.References == "off" {
		return nil, err
	}
	sites, err := v.own.References(ctx, session.ReferencesRequest{
		UsesRequest: v.usesRequest(params.Position), Declaration: params.Context.IncludeDeclaration,
	})
	return v.locations(sites), err
}

func (st state) implementation(ctx context.Context, params *protocol.ImplementationParams) (protocol.LocationSlice, error) {
	v, err := st.visit(ctx, params.TextDocument.URI)
	if v == nil || v.features.References == "off" {
		return nil, err
	}
	sites, err := v.own.Implementations(ctx, v.usesRequest(params.Position))
	return v.locations(sites), err
}

func (v *visit) usesRequest(at protocol.Position) session.UsesRequest {
	return session.UsesRequest{NameRequest: v.cursor(at), TextOnly: v.features.References == "text"}
}

func (c call) locations(sites []answer.Site) (locations protocol.LocationSlice) {
	for _, site := range sites {
		locations = append(locations, c.location(site))
	}
	return locations
}

func (c call) location(site answer.Site) protocol.Location {
	return protocol.Location{URI: c.uriOf(site.Folder, site.Path), Range: c.client.rangeOf(site)}
}
