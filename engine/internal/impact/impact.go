// Package impact goes from a half-made change to the files and tests that it still
// needs, and to the uses of what it has changed. See docs/impact.md.
package impact

import (
	"context"
	"fmt"
	"slices"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/change"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/graph"
)

// The defaults of a Request.
const (
	DefaultLimit = 10
	// DefaultMinConfidence was chosen on held-out cases; docs/dev/accuracy.md has what it is worth.
	DefaultMinConfidence = 0.3
)

// MaxDiffSize is the length in bytes of the longest Request.Diff.
const MaxDiffSize = change.MaxDiffSize

// An InputError says that a Request is at fault. Its Field is "base", "staged", "diff",
// "paths" or "".
type InputError = change.InputError

// A Request names a change. At most one of Staged, Base and Diff is set; with none, the
// change is all that is uncommitted.
type Request struct {
	Staged bool
	Base   string
	Diff   []byte
	// Paths narrow the change to files and folders, or stand for themselves if unchanged.
	Paths []string
	// Goal, if set, says what the change is for.
	Goal string
	// Scope is a folder that companions, tests and dependents must be in, or "".
	Scope string
	// Limit is the most companions to list, and the most tests.
	Limit int
	// AllTests adds every test that the change reaches, however long it takes to find them.
	AllTests bool
	// TestLimit takes the place of Limit for the tests under AllTests. Zero is no limit.
	TestLimit int
	// MinConfidence is what a companion must reach, and MinTestConfidence a test.
	MinConfidence, MinTestConfidence float64
}

// Assess answers a request. Of the settings, only those that rank a goal are read.
func Assess(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request) (*answer.Impact, error) {
	a, err := assess(ctx, s, req, maxRanked)
	if err != nil {
		return nil, err
	}
	result := &answer.Impact{Changed: []answer.ChangedFile{}, Companions: []answer.NeededFile{}, Tests: []answer.NeededFile{}, Dependents: []answer.Dependent{}}
	if len(a.edits) > 0 {
		companions, tests, err := a.candidates(cfg)
		if err != nil {
			return nil, err
		}
		var skipped []string
		wait := s.Meanwhile(func() { skipped = a.skippedUsers(true) })
		defer wait()
		for _, e := range a.edits {
			result.Changed = append(result.Changed, describe(e))
		}
		weights := Fitted()
		result.Companions = a.best(ranked(companions, &weights.Companions))
		result.Tests = a.tests(ranked(tests, &weights.Tests))
		result.Dependents = a.dependents()
		wait()
		a.warnings = append(a.warnings, skipped...)
	}
	if req.Staged { // the next commit may hold other texts than the session's snapshot does
		gate.Of(ctx).NoteFiles(a.after, result)
	}
	result.Warnings = append([]string{}, a.warnings...)
	return result, ctx.Err()
}

// An assessment is the state of one request.
type assessment struct {
	ctx        context.Context
	req        Request
	comparison *change.Comparison
	// after has every file as the change leaves it. kept is the same, but still has the
	// removed files, so that they can lead to others; candidates sets it.
	after, kept *index.Snapshot
	edits       []*change.Edit
	versions    map[index.FileID]*change.Version // of after
	// judged are the dependents that have a verdict, and hasVerdict holds their sites.
	judged     []answer.Dependent
	hasVerdict map[graph.Site]bool
	// suspects are the names whose uses were judged.
	suspects []string
	warnings []string
}

// maxRanked is how many files a change may have for its companions and tests to be ranked.
// For a larger change, a guess at what it still needs would be of no use.
const maxRanked = 1000

func assess(ctx context.Context, s *index.Snapshot, req Request, maxFiles int) (*assessment, error) {
	c, err := read(ctx, s, req)
	if err != nil {
		return nil, err
	}
	if len(c.Files) > maxFiles {
		return nil, change.TooLarge(maxFiles)
	}
	for _, f := range c.Files { // evidence quotes both sides, which no snapshot of the session holds
		gate.Of(ctx).NoteChange(f.OldPath, f.Before)
		gate.Of(ctx).NoteChange(f.Path, f.After)
	}
	a := &assessment{ctx: ctx, req: req, hasVerdict: map[graph.Site]bool{}, versions: map[index.FileID]*change.Version{}}
	a.warnings = c.Warnings
	if err := a.compare(c.Surroundings(s), c); err != nil {
		return nil, err
	}
	return a, ctx.Err()
}

func read(ctx context.Context, s *index.Snapshot, req Request) (*change.Change, error) {
	switch {
	case req.Diff != nil:
		return change.FromDiff(ctx, s, req.Diff, req.Paths)
	case req.Staged:
		return change.Staged(ctx, s, req.Paths)
	}
	return change.Uncommitted(ctx, s, req.Base, req.Paths)
}

func (a *assessment) inScope(path string) bool { return query.InScope(a.req.Scope, path) }

// warnOf adds a warning that names the first few of some things, if there are any.
func (a *assessment) warnOf(format string, things []string) {
	const named = 3
	if len(things) == 0 {
		return
	}
	list := things[0]
	for _, thing := range things[1:min(len(things), named)] {
		list += ", " + thing
	}
	if len(things) > named {
		list += fmt.Sprintf(" and %d more", len(things)-named)
	}
	if warning := fmt.Sprintf(format, list); !slices.Contains(a.warnings, warning) {
		a.warnings = append(a.warnings, warning)
	}
}
