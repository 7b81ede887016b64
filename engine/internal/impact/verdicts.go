package impact

import (
	"context"

	"sextant/engine/answer"
	"sextant/engine/internal/change"
	"sextant/engine/internal/verdict"
	"sextant/index"
	"sextant/index/graph"
)

// Judge returns only the verdicts that Assess would give. It ranks nothing, and so reads
// only those fields of the request that name the change, and its Scope.
func Judge(ctx context.Context, s *index.Snapshot, req Request) (*answer.Verdicts, error) {
	a, err := assess(ctx, s, req, change.MaxFiles)
	if err != nil {
		return nil, err
	}
	findings, err := verdict.Find(ctx, a.comparison)
	if err != nil {
		return nil, err
	}
	a.take(findings)
	a.warnings = append(a.warnings, a.skippedUsers(false)...)
	return &answer.Verdicts{Dependents: a.judged, Warnings: append([]string{}, a.warnings...)}, nil
}

// take turns verdicts into dependents and warnings.
func (a *assessment) take(findings *verdict.Findings) {
	found := dependentList{}
	for _, v := range findings.Verdicts {
		f, _ := a.after.Lookup(v.Use.Path)
		at := graph.Site{File: f, Offset: v.Use.Offset}
		a.hasVerdict[at] = true
		a.addUse(found, at, v.Use.Length, answer.Dependent{
			Uses: v.Uses, Kind: v.Kind.String(), Broken: v.Broken, PossiblyBroken: !v.Broken,
			Evidence: v.Message, Definition: a.siteOf(v.Definition),
		})
	}
	a.judged, a.suspects = found.sorted(), findings.Suspects
	a.warnOf("syntax errors or conflict markers hide which definitions are left in %s, so their uses are not checked", findings.Damaged)
	a.warnOf("the change leaves %s minified or in another language, so the uses of what was defined there are not checked", findings.Unparsed)
	a.warnOf("so many files spell %s that some possibly broken uses may be missing", findings.Common)
}

// siteOf gives a span its line and column. Those of a removed file are the first.
func (a *assessment) siteOf(span verdict.Span) *answer.Site {
	site := &answer.Site{Path: span.Path, Position: answer.Position{Line: 1, Column: 1}}
	if f, ok := a.after.Lookup(span.Path); ok {
		at := spanAt(a.versionOf(f).Lines, span.Offset, span.Length)
		site.Position, site.Offset, site.Name = at.Position, span.Offset, at.Name
	}
	return site
}
