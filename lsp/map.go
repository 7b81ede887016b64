package lsp

import (
	"context"
	"fmt"

	"go.lsp.dev/uri"

	"sextant/engine/answer"
	"sextant/engine/session"
)

type mapArgs struct {
	commonArgs
	Path   string `json:"path,omitzero"`
	Budget *int   `json:"budget,omitzero"`
}

// where lets a path that is a URI pick the workspace folder.
func (a mapArgs) where() uri.URI {
	if name := string(scopeOf(a.Path)); name != a.Path {
		return uri.File(name)
	}
	return a.URI
}

// A mapResult is a map with a URI beside each path.
type mapResult struct {
	*answer.Map
	URI         uri.URI            `json:"uri"`
	Purpose     *linkedPurpose     `json:"purpose,omitempty"`
	Parts       []linkedPart       `json:"parts"`
	EntryPoints []linkedEntryPoint `json:"entry_points"`
	Routes      []linkedRoutes     `json:"routes"`
	Outline     []linkedItem       `json:"outline"`
	Text        string             `json:"text"`
}

type linkedPurpose struct {
	*answer.Purpose
	URI uri.URI `json:"uri"`
}

type linkedPart struct {
	answer.Part
	URI         uri.URI          `json:"uri"`
	Purpose     *linkedPurpose   `json:"purpose,omitempty"`
	Definitions []linkedUsedNode `json:"definitions"`
}

type linkedUsedNode struct {
	answer.UsedNode
	URI uri.URI `json:"uri"`
}

type linkedEntryPoint struct {
	answer.EntryPoint
	URI uri.URI `json:"uri"`
}

type linkedRoutes struct {
	answer.RouteGroup
	URI uri.URI `json:"uri"`
}

type linkedItem struct {
	answer.OutlineItem
	URI uri.URI `json:"uri"`
}

func (c call) mapOf(ctx context.Context, args mapArgs) (*mapResult, error) {
	m, err := c.own.Map(ctx, session.MapRequest{Path: string(scopeOf(args.Path)), Budget: args.Budget})
	if err != nil {
		return nil, err
	}
	m.Warnings = append(m.Warnings, c.noFolderWarnings()...)
	link := c.folder.uriOf
	purpose := func(p *answer.Purpose) *linkedPurpose {
		if p == nil {
			return nil
		}
		return &linkedPurpose{p, link(p.Path)}
	}
	definition := func(n answer.UsedNode) linkedUsedNode { return linkedUsedNode{n, link(n.Path)} }
	return &mapResult{
		Map: m, URI: link(m.Path), Purpose: purpose(m.Purpose), Text: m.Text,
		Parts: convert(m.Parts, func(p answer.Part) linkedPart {
			return linkedPart{p, link(p.Path), purpose(p.Purpose), convert(p.Definitions, definition)}
		}),
		EntryPoints: convert(m.EntryPoints, func(e answer.EntryPoint) linkedEntryPoint { return linkedEntryPoint{e, link(e.Path)} }),
		Routes:      convert(m.Routes, func(g answer.RouteGroup) linkedRoutes { return linkedRoutes{g, link(g.Path)} }),
		Outline:     convert(m.Outline, func(item answer.OutlineItem) linkedItem { return linkedItem{item, link(item.Path)} }),
	}, nil
}

// mapMenu offers the places that a map names: its entry points, and each part's most used definition.
func mapMenu(result *mapResult) menu {
	m := menu{title: noted("Map of "+result.Path, result.Warnings), empty: noted("the map of "+result.Path+" names no place to go to", result.Warnings)}
	for _, e := range result.EntryPoints {
		m.choices = append(m.choices, choice{e.Kind + " " + e.Name + " in " + fileLine(e.Folder, e.Path, e.Line), e.URI, lineRange(e.Line)})
	}
	for _, p := range result.Parts {
		if len(p.Definitions) > 0 {
			n := p.Definitions[0]
			m.choices = append(m.choices, choice{fmt.Sprintf("%s (files: %d): %s", p.Path, p.Files, n.Name), n.URI, lineRange(n.Line)})
		}
	}
	for _, item := range result.Outline {
		m.choices = append(m.choices, choice{fmt.Sprintf("%s (users: %d)", item.Qualified(), item.Users), item.URI, lineRange(item.Line)})
	}
	return m
}
