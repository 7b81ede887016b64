package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"sextant/engine/goal"
	"sextant/engine/impact"
	"sextant/index"
)

// An ImpactRequest asks what a change still needs. At most one of Staged, Base and Diff
// may be set. With none, the change is all that is uncommitted, with new files and
// unsaved edits.
type ImpactRequest struct {
	// Staged takes what the next commit would hold.
	Staged bool
	// Base takes all that has changed since this revision and HEAD parted.
	Base string
	// Diff, if it is not nil, is a unified diff. The workspace may or may not have it applied.
	Diff []byte
	// Paths narrow the change to some files and folders, or stand for themselves if they
	// have not changed. Each is a path from the root, or an absolute name.
	Paths []string
	// Goal, if set, says what the change is for.
	Goal  string
	Scope Scope
	// Cutoff applies to companions and to tests. By default there are ten of each at
	// most, and only companions have a threshold. The settings play no part.
	Cutoff
}

// Impact returns the files and tests that a change still needs, and the uses of what it
// has changed. If there is no change, the result has no changed files.
func (s *Session) Impact(ctx context.Context, req ImpactRequest) (*impact.Result, error) {
	checked, err := s.checkImpact(req)
	if err != nil {
		return nil, err
	}
	result, err := ask(ctx, s, wholeIndex, func(q *question) (*impact.Result, error) {
		return read(q, func(snapshot *index.Snapshot) (*impact.Result, error) {
			return impact.Assess(q.ctx, snapshot, q.cfg, checked)
		})
	})
	if bad, ok := errors.AsType[*impact.InputError](err); ok {
		return nil, badInput(bad.Field, bad)
	}
	return result, err
}

func (s *Session) checkImpact(req ImpactRequest) (impact.Request, error) {
	checked := impact.Request{
		Staged: req.Staged, Base: req.Base, Diff: req.Diff, Goal: req.Goal,
		Limit: impact.DefaultLimit, MinConfidence: impact.DefaultMinConfidence,
	}
	override(&checked.Limit, req.Limit)
	override(&checked.MinConfidence, req.MinConfidence)
	override(&checked.MinTestConfidence, req.MinConfidence)
	if req.Staged && req.Base != "" || req.Diff != nil && (req.Staged || req.Base != "") {
		return checked, badInput("", errors.New("give only one of staged, base and diff"))
	}
	if err := goal.Check(req.Goal); err != nil && req.Goal != "" {
		return checked, badInput("goal", err)
	}
	for _, given := range req.Paths {
		name := filepath.FromSlash(given)
		if !filepath.IsAbs(name) {
			name = s.Root().Abs(name)
		}
		path, inside := s.Root().PathOf(name)
		if !inside {
			return checked, badInput("paths", fmt.Errorf("%s is outside the workspace %s", given, s.base))
		}
		checked.Paths = append(checked.Paths, path)
	}
	var err error
	checked.Scope, err = s.ScopePath(req.Scope)
	return checked, cmp.Or(req.check(), err)
}
