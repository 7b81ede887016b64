package session

import (
	"cmp"
	"context"

	"sextant/engine/answer"
	"sextant/engine/internal/plan"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/steer"
	"sextant/index"
)

// A ResolveRequest asks which files to change for a goal.
type ResolveRequest struct {
	Goal Goal
	Cutoff
	// Early accepts an answer from a keyword search, with a warning, while a first
	// index is being built in the background.
	Early bool
	// Rerank sends the goal, and the paths and the names of functions of the first twenty files,
	// to the language model of [sextant/engine/config.LoadLLM], and puts its choices first.
	Rerank bool
	// OwnModel gets that second opinion from the caller instead. Either overrules Early.
	OwnModel *OwnModel
}

// Resolve ranks the files to change for a goal, and explains each score.
func (s *Session) Resolve(ctx context.Context, req ResolveRequest) (*answer.Ranking, error) {
	return respond(ctx, s, s.resolve, req)
}

func (s *Session) resolve(ctx context.Context, req ResolveRequest) (*answer.Ranking, error) {
	areas, err := s.check(req.Goal)
	if err := cmp.Or(req.check(), err); err != nil {
		return nil, err
	}
	second, err := newConsultant(req.Rerank, req.OwnModel)
	if err != nil {
		return nil, err
	}
	y := yardstick{Cutoff: req.Cutoff}
	parts, err := gather(areas, func(a area) (contender, error) {
		n := wholeIndex
		if req.Early && second == nil && a.dir != "" {
			n = indexSoFar
		}
		return ask(ctx, a.member, n, func(q *question) (contender, error) {
			y.apply(q)
			own := s.request(req.Goal, a)
			own.Shortlist = second.shortlist()
			return q.resolve(own, len(areas) > 1)
		})
	})
	if err != nil {
		return nil, err
	}
	ranking := s.mergeRankings(parts, *y.settings, second.shortlist())
	if err := s.checkSteering(req.Goal, ranking.Steering, &ranking.Warnings); err != nil {
		return nil, err
	}
	return ranking, second.review(ctx, ranking, req.Goal.Context, y.settings.MaxFiles)
}

func (q *question) resolve(req rank.Request, willMerge bool) (contender, error) {
	if !q.indexed() {
		if ranking, err := q.earlyAnswer(req); ranking != nil || err != nil {
			return contender{Ranking: ranking, holdsGoal: req.Origin != nil}, err
		}
	}
	return read(q, func(snapshot *index.Snapshot) (contender, error) {
		ranking, err := rank.Resolve(q.ctx, snapshot, q.cfg, req)
		if err != nil {
			return contender{}, err
		}
		ranking.Index = indexingOf(q.stats)
		return newContender(snapshot, ranking, req, willMerge), nil
	})
}

// A PlanRequest asks which files to change for each step of a plan.
type PlanRequest struct {
	// Plan has the plan as its text, in Markdown, JSON or prose. Its other fields
	// hold for every step.
	Plan Goal
	Cutoff
	// Rerank asks for a second opinion on each step, as in a [ResolveRequest].
	Rerank bool
}

// IsPlan reports whether a file that nobody has called a plan looks like one.
// [Session.Plan] takes any text. The name is "" for a text that has none.
func IsPlan(name, text string) bool { return plan.IsWrittenIn(name, text) }

// Plan resolves each step of a plan, with the plan's goal as its context. The
// cause of the error for a plan that cannot be read is [ErrMalformedPlan].
func (s *Session) Plan(ctx context.Context, req PlanRequest) (*answer.Plan, error) {
	return respond(ctx, s, s.plan, req)
}

func (s *Session) plan(ctx context.Context, req PlanRequest) (*answer.Plan, error) {
	areas, err := s.check(req.Plan)
	if err := cmp.Or(req.check(), err); err != nil {
		return nil, err
	}
	parsed, err := plan.Parse(req.Plan.Text)
	if err != nil {
		return nil, badInput("plan", err)
	}
	second, err := newConsultant(req.Rerank, nil)
	if err != nil {
		return nil, err
	}
	y := yardstick{Cutoff: req.Cutoff}
	parts, err := gather(areas, func(a area) (rankedPlan, error) {
		return ask(ctx, a.member, wholeIndex, func(q *question) (rankedPlan, error) {
			y.apply(q)
			base := s.request(req.Plan, a)
			base.Shortlist = second.shortlist()
			return read(q, func(snapshot *index.Snapshot) (result rankedPlan, err error) {
				if result.Plan, err = plan.Resolve(q.ctx, snapshot, q.cfg, parsed, base); err != nil {
					return result, err
				}
				for _, sub := range result.Subgoals {
					result.steps = append(result.steps, newContender(snapshot, sub.Ranking, base, len(areas) > 1))
				}
				return result, nil
			})
		})
	})
	if err != nil {
		return nil, err
	}
	merged := s.mergePlans(parts, *y.settings, second.shortlist())
	if err := s.checkSteering(req.Plan, merged.Steering, &merged.Warnings); err != nil {
		return nil, err
	}
	for _, step := range merged.Subgoals {
		step.Ranking.Warnings = append(step.Ranking.Warnings, steer.Warnings(step.Ranking.Steering)...)
		if err := second.review(ctx, step.Ranking, merged.Goal, y.settings.MaxFiles); err != nil {
			return nil, err
		}
	}
	return merged, nil
}
