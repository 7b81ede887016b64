package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/impact"
	"sextant/index"
)

// The defaults and the limit of an [ImpactRequest].
const (
	DefaultImpactLimit      = impact.DefaultLimit
	DefaultImpactConfidence = impact.DefaultMinConfidence
	// MaxDiffSize is the length in bytes of the longest diff.
	MaxDiffSize = impact.MaxDiffSize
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
	// AllTests adds every test that a changed or broken definition reaches, and lifts the
	// default limits on tests and on dependents. In a large project it may take seconds.
	AllTests bool
	// Cutoff applies to companions and to tests. By default there are ten of each at
	// most, and only companions have a threshold. The settings play no part.
	Cutoff
}

// Impact returns the files and tests that a change still needs, and the uses of what it
// has changed. If there is no change, the result has no changed files. Where there are
// several folders, the change in each is assessed within that folder, and the limit
// applies to each.
func (s *Session) Impact(ctx context.Context, req ImpactRequest) (*answer.Impact, error) {
	return respond(ctx, s, s.impact, req)
}

func (s *Session) impact(ctx context.Context, req ImpactRequest) (*answer.Impact, error) {
	checked, err := req.forEngine()
	if err != nil {
		return nil, err
	}
	parts, err := askOfChange(ctx, s, req, checked, func(q *question, snapshot *index.Snapshot, req impact.Request) (*answer.Impact, error) {
		return impact.Assess(q.ctx, snapshot, q.cfg, req)
	})
	if err != nil {
		return nil, err
	}
	return s.mergeImpacts(parts), nil
}

// A VerdictsRequest names a change. Its fields mean what those of an [ImpactRequest] do.
type VerdictsRequest struct {
	Staged bool
	Base   string
	Diff   []byte
	Paths  []string
	Scope  Scope
}

// Verdicts returns the uses that a change has broken, and those that it may have. They are
// the first dependents of [Session.Impact], found without ranking any file, and so cheap
// enough to ask for after each pause in typing. If there is no change, there are none.
func (s *Session) Verdicts(ctx context.Context, req VerdictsRequest) (*answer.Verdicts, error) {
	return respond(ctx, s, s.verdicts, req)
}

func (s *Session) verdicts(ctx context.Context, named VerdictsRequest) (*answer.Verdicts, error) {
	req := ImpactRequest{Staged: named.Staged, Base: named.Base, Diff: named.Diff, Paths: named.Paths, Scope: named.Scope}
	checked, err := req.forEngine()
	if err != nil {
		return nil, err
	}
	parts, err := askOfChange(ctx, s, req, checked, func(q *question, snapshot *index.Snapshot, req impact.Request) (*answer.Verdicts, error) {
		return impact.Judge(q.ctx, snapshot, req)
	})
	if err != nil {
		return nil, err
	}
	return &answer.Verdicts{
		Dependents: gravestFirst(concat(parts, func(r *answer.Verdicts) []answer.Dependent { return r.Dependents })),
		Warnings:   mergeWarnings(parts, func(r *answer.Verdicts) []string { return r.Warnings }),
	}, nil
}

// askOfChange puts a question about a change to each folder that the request bears on.
func askOfChange[T any](ctx context.Context, s *Session, req ImpactRequest, checked impact.Request,
	compute func(*question, *index.Snapshot, impact.Request) (T, error),
) ([]part[T], error) {
	areas, err := s.areas(req.Scope)
	if err != nil {
		return nil, err
	}
	paths, err := s.pathsByFolder(req.Paths, areas)
	if err != nil {
		return nil, err
	}
	if len(paths) > 0 {
		areas = slices.DeleteFunc(areas, func(a area) bool { return paths[a.name] == nil })
	}
	if req.Diff != nil && len(areas) > 1 {
		return nil, badInput("diff", errors.New("a diff does not say which folder it belongs to: ask one folder alone"))
	}
	parts, err := gather(areas, func(a area) (T, error) {
		checked.Scope, checked.Paths = a.scope, paths[a.name]
		return ask(ctx, a.member, wholeIndex, func(q *question) (T, error) {
			return read(q, func(snapshot *index.Snapshot) (T, error) { return compute(q, snapshot, checked) })
		})
	})
	if bad, ok := errors.AsType[*impact.InputError](err); ok {
		return nil, badInput(bad.Field, err)
	}
	return parts, err
}

// forEngine checks and converts the fields that are the same for every folder.
func (req ImpactRequest) forEngine() (impact.Request, error) {
	checked := impact.Request{
		Staged: req.Staged, Base: req.Base, Diff: req.Diff, Goal: req.Goal, AllTests: req.AllTests,
		Limit: impact.DefaultLimit, MinConfidence: impact.DefaultMinConfidence,
	}
	override(&checked.Limit, req.Limit)
	override(&checked.TestLimit, req.Limit)
	override(&checked.MinConfidence, req.MinConfidence)
	override(&checked.MinTestConfidence, req.MinConfidence)
	if req.Staged && req.Base != "" || req.Diff != nil && (req.Staged || req.Base != "") {
		return checked, badInput("", errors.New("give only one of staged, base and diff"))
	}
	if err := goal.Check(req.Goal); err != nil && req.Goal != "" {
		return checked, badInput("goal", err)
	}
	return checked, req.check()
}

// pathsByFolder gives each name to the first area that has such a file. A file that
// none has, because it was removed, goes to the first in which it could have been.
func (s *Session) pathsByFolder(names []string, areas []area) (map[string][]string, error) {
	paths := map[string][]string{}
	for _, given := range names {
		members, name := s.route(given)
		members = slices.DeleteFunc(slices.Clone(members), func(m member) bool {
			_, inside := m.root().PathOf(m.absolute(name))
			return !inside || !slices.ContainsFunc(areas, func(a area) bool { return a.member == m })
		})
		if len(members) == 0 {
			return nil, badInput("paths", fmt.Errorf("%s is outside the workspace %s", given, areas[0].base))
		}
		m := members[max(0, slices.IndexFunc(members, func(m member) bool { return m.has(name) }))]
		path, _ := m.root().PathOf(m.absolute(name))
		paths[m.name] = append(paths[m.name], path)
	}
	return paths, nil
}
