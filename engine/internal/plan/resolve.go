package plan

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/steer"
	"sextant/index"
)

// Resolve ranks the files for each subgoal, with the plan's goal as context.
// base gives what the subgoals share: further context, steering, the plan's own
// place as the origin, and a change type that overrides theirs.
func Resolve(ctx context.Context, s *index.Snapshot, cfg config.Config, p *Plan, base rank.Request) (*answer.Plan, error) {
	base, err := base.Prepared(ctx, steer.Indexed(s))
	if err != nil {
		return nil, err
	}
	result := p.unranked()
	for i, req := range p.Requests(base) {
		ranking, err := rank.Resolve(ctx, s, cfg, req)
		if err != nil {
			return nil, fmt.Errorf("subgoal %s: %w", p.Subgoals[i].ID, err)
		}
		result.Subgoals[i].Ranking = ranking
	}
	return result, nil
}

// Requests returns what ranks each subgoal. A step such as "Add tests for it" takes its
// subject from the step before.
func (p *Plan) Requests(base rank.Request) (requests []rank.Request) {
	var subject []string // of the step before
	for _, sub := range p.Subgoals {
		req := p.request(sub, base)
		if own, refersBack := goal.Subject(sub.Title); refersBack && len(subject) > 0 {
			// The type of change is read before the earlier step's words are added, so that
			// they cannot change it.
			req.Type = cmp.Or(req.Type, goal.Read(req.Goal).Type)
			req.Goal = sub.Title + " (" + strings.Join(subject, " ") + ")" + strings.TrimPrefix(req.Goal, sub.Title)
		} else {
			subject = own
		}
		requests = append(requests, req)
	}
	return requests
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

// unranked returns the plan as an answer whose steps have no ranking yet.
func (p *Plan) unranked() *answer.Plan {
	result := &answer.Plan{Goal: p.Goal, Warnings: slices.Clone(p.Warnings), Written: p.source.written()}
	for _, sub := range p.Subgoals {
		result.Subgoals = append(result.Subgoals, answer.Subgoal{ID: sub.ID, Title: sub.Title, Line: sub.Line, Done: sub.Done, Written: sub.source.written()})
	}
	return result
}

func (o object) written() (members answer.Object) {
	for _, m := range o {
		members = append(members, answer.Member{Name: m.name, Value: m.raw})
	}
	return members
}
