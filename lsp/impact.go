package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/answer"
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
	acrossArgs
}

type impactResult struct {
	Changed    []changedFile     `json:"changed"`
	Companions []neededFile      `json:"companions"`
	Tests      []neededFile      `json:"tests"`
	Dependents []impactDependent `json:"dependents"`
	Warnings   []string          `json:"warnings"`
}

type changedFile struct {
	answer.ChangedFile
	URI uri.URI `json:"uri"`
}

type neededFile struct {
	answer.NeededFile
	URI uri.URI `json:"uri"`
}

type impactDependent struct {
	answer.Dependent
	URI   uri.URI      `json:"uri"`
	Sites []impactSite `json:"sites"`
}

type impactSite struct {
	answer.Position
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
	// A diff, a branch and the next commit each belong to one repository.
	args.AllFolders = args.AllFolders && args.Diff == nil && args.Base == "" && !args.Staged
	asked := c.asked(args.acrossArgs, args.Scope)
	result, err := asked.Impact(ctx, req)
	if err != nil {
		return nil, err
	}
	for _, f := range asked.Folders() {
		if root := f.Root(); !root.Git && args.Diff == nil && !c.folder.isStandIn() {
			result.Warnings = append(result.Warnings, fmt.Sprintf("the folder %s is not a git repository, so only its unsaved edits count", filepath.Base(root.Dir)))
		}
	}
	needed := func(f answer.NeededFile) neededFile { return neededFile{f, c.uriOf(f.Folder, f.Path)} }
	site := func(s answer.Span) impactSite {
		return impactSite{s.Position, c.client.rangeOf(answer.Site{Position: s.Position})}
	}
	return &impactResult{
		Changed:    convert(result.Changed, func(f answer.ChangedFile) changedFile { return changedFile{f, c.uriOf(f.Folder, f.Path)} }),
		Companions: convert(result.Companions, needed),
		Tests:      convert(result.Tests, needed),
		Dependents: convert(result.Dependents, func(d answer.Dependent) impactDependent {
			return impactDependent{d, c.uriOf(d.Folder, d.Path), convert(d.Sites, site)}
		}),
		Warnings: append(c.noFolderWarnings(), result.Warnings...),
	}, nil
}

// impactMenu offers the broken uses, the companions and the tests.
func impactMenu(result *impactResult) menu {
	m := menu{title: "What the change still needs", empty: "the change needs no other file that Sextant knows of"}
	if len(result.Changed) == 0 {
		m.empty = "there is no change"
	}
	if len(result.Warnings) > 0 {
		warnings := " (" + strings.Join(result.Warnings, "; ") + ")"
		m.title, m.empty = m.title+warnings, m.empty+warnings
	}
	for _, d := range result.Dependents {
		if site := d.Sites[0]; d.Verdict() != answer.NoVerdict {
			m.choices = append(m.choices, choice{fmt.Sprintf("%s:%d (%s) %s", d.Path, site.Line, d.Verdict(), d.Evidence), d.URI, site.Range})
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
