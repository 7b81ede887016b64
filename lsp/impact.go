package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/impact"
	"sextant/engine/session"
)

type impactArgs struct {
	commonArgs
	Staged bool    `json:"staged,omitzero"`
	Base   string  `json:"base,omitzero"`
	Diff   *string `json:"diff,omitzero"`
	// Paths are paths, file names or URIs.
	Paths []string `json:"paths,omitzero"`
	Goal  string   `json:"goal,omitzero"`
	Scope string   `json:"scope,omitzero"`
	cutoffArgs
}

type impactResult struct {
	Changed    []changedFile     `json:"changed"`
	Companions []neededFile      `json:"companions"`
	Tests      []neededFile      `json:"tests"`
	Dependents []impactDependent `json:"dependents"`
	Warnings   []string          `json:"warnings"`
}

type changedFile struct {
	impact.Changed
	URI uri.URI `json:"uri"`
}

type neededFile struct {
	impact.File
	URI uri.URI `json:"uri"`
}

type impactDependent struct {
	impact.Dependent
	URI   uri.URI      `json:"uri"`
	Sites []impactSite `json:"sites"`
}

type impactSite struct {
	impact.Site
	// Range is empty, at the start of the name.
	Range protocol.Range `json:"range"`
}

func (c call) impact(ctx context.Context, args impactArgs) (*impactResult, error) {
	req := session.ImpactRequest{
		Staged: args.Staged, Base: args.Base, Goal: args.Goal, Scope: scopeOf(args.Scope), Cutoff: session.Cutoff(args.cutoffArgs),
		Paths: convert(args.Paths, func(path string) string { return string(scopeOf(path)) }),
	}
	if args.Diff != nil {
		req.Diff = append([]byte{}, *args.Diff...)
	}
	result, err := c.folder.Impact(ctx, req)
	if err != nil {
		return nil, err
	}
	needed := func(f impact.File) neededFile { return neededFile{f, c.folder.uriOf(f.Path)} }
	site := func(s impact.Site) impactSite {
		return impactSite{s, c.client.rangeOf(session.Place{Line: s.Line, Before: s.Before})}
	}
	return &impactResult{
		Changed:    convert(result.Changed, func(f impact.Changed) changedFile { return changedFile{f, c.folder.uriOf(f.Path)} }),
		Companions: convert(result.Companions, needed),
		Tests:      convert(result.Tests, needed),
		Dependents: convert(result.Dependents, func(d impact.Dependent) impactDependent {
			return impactDependent{d, c.folder.uriOf(d.Path), convert(d.Sites, site)}
		}),
		Warnings: result.Warnings,
	}, nil
}

// impactMenu offers the broken uses, the companions and the tests.
func impactMenu(result *impactResult) menu {
	m := menu{title: "What the change still needs", empty: "the change needs no other file that Sextant knows of"}
	if len(result.Changed) == 0 {
		m.empty = "there is no change"
	}
	if len(result.Warnings) > 0 {
		m.title += " (" + strings.Join(result.Warnings, "; ") + ")"
	}
	for _, d := range result.Dependents {
		if site := d.Sites[0]; d.Broken {
			m.choices = append(m.choices, choice{fmt.Sprintf("%s:%d (broken) %s", d.Path, site.Line, d.Evidence), d.URI, site.Range})
		}
	}
	add := func(kind string, list []neededFile) {
		for _, f := range list {
			m.choices = append(m.choices, choice{fmt.Sprintf("%s:%d (%s%.2f) %s", f.Path, f.Line, kind, f.Confidence, f.Evidence[0]), f.URI, lineRange(f.Line)})
		}
	}
	add("", result.Companions)
	add("test, ", result.Tests)
	return m
}
