package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/rank"
	"sextant/index"
)

// A Result is a plan with an answer for each subgoal.
type Result struct {
	Plan    *Plan
	Answers []*rank.Result // parallel to Plan.Subgoals
}

// Resolve ranks the files for each subgoal, with the plan's goal as context. A
// step such as "Add tests for it" takes its subject from the step before.
// base gives what the subgoals share: further context, a scope, the plan's own
// place as the origin, and a change type that overrides theirs.
func Resolve(ctx context.Context, s *index.Snapshot, cfg config.Config, p *Plan, base rank.Request) (*Result, error) {
	result := &Result{Plan: p}
	var subject []string // of the step before
	for _, sub := range p.Subgoals {
		req := p.request(sub, base)
		if own, refersBack := goal.Subject(sub.Title); refersBack && len(subject) > 0 {
			// The borrowed words have no say in the type of change.
			req.Type = cmp.Or(req.Type, goal.Read(req.Goal).Type)
			req.Goal = sub.Title + " (" + strings.Join(subject, " ") + ")" + strings.TrimPrefix(req.Goal, sub.Title)
		} else {
			subject = own
		}
		answer, err := rank.Resolve(ctx, s, cfg, req)
		if err != nil {
			return nil, fmt.Errorf("subgoal %s: %w", sub.ID, err)
		}
		result.Answers = append(result.Answers, answer)
	}
	return result, nil
}

// request returns req with a subgoal as its goal, and the plan around it as context.
func (p *Plan) request(sub Subgoal, req rank.Request) rank.Request {
	req.Goal = strings.TrimSpace(sub.Title + "\n" + sub.details)
	if req.Type == "" {
		req.Type = sub.kind
	}
	context := []string{sub.context, req.Context}
	if strings.TrimRight(p.Goal, ".。") != sub.Title {
		context = slices.Insert(context, 0, p.Goal)
	}
	req.Context = strings.Join(slices.DeleteFunc(context, func(text string) bool { return text == "" }), "\n")
	return req
}

// Found reports whether any subgoal has a file.
func (r *Result) Found() bool {
	return slices.ContainsFunc(r.Answers, func(a *rank.Result) bool { return len(a.Files) > 0 })
}

// Warnings returns the plan's warnings, and each subgoal's after its id.
func (r *Result) Warnings() []string {
	warnings := append([]string{}, r.Plan.Warnings...)
	for i, answer := range r.Answers {
		for _, warning := range answer.Warnings {
			warnings = append(warnings, r.Plan.Subgoals[i].ID+": "+warning)
		}
	}
	return warnings
}
