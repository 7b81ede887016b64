package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sextant/engine/answer"
	"sextant/engine/internal/pack"
	"sextant/engine/internal/plan"
	"sextant/index"
)

// A PackRequest asks for the code to read for a goal.
type PackRequest struct {
	Goal Goal
	// Budget is the most tokens to use. If it is nil, the settings decide.
	Budget *int
	// IsPlan says that the goal is a plan, and asks for the code of its open steps. A plan
	// in JSON, and a text that is only a list of tasks, is taken so unasked.
	IsPlan bool
	// Rerank asks for a second opinion on which files matter, as in a [ResolveRequest].
	Rerank bool
}

// CountTokens returns the length of text in the encoding in which budgets are counted.
func CountTokens(text string) int { return pack.CountTokens(text) }

// Pack gathers the code to read for a goal, cut to a token budget. Of several folders
// it takes the one with the best file, and warns of each other that has a likely one.
func (s *Session) Pack(ctx context.Context, req PackRequest) (*answer.Pack, error) {
	return respond(ctx, s, s.pack, req)
}

func (s *Session) pack(ctx context.Context, req PackRequest) (*answer.Pack, error) {
	areas, err := s.check(req.Goal)
	if err := cmp.Or(checkCount("budget", req.Budget), err); err != nil {
		return nil, err
	}
	var steps *plan.Plan
	toFind := req.Goal
	if req.IsPlan || plan.IsNothingElse(req.Goal.Text) {
		if steps, err = plan.Parse(req.Goal.Text); err != nil {
			return nil, badInput("plan", err)
		}
		toFind.Text = cmp.Or(steps.OpenText(), toFind.Text)
	}
	// A pack ranks the files itself, so a ranking is needed first only to choose among folders or to ask a model.
	ranking, isRanked := &answer.Ranking{}, len(areas) > 1 || req.Rerank
	if isRanked {
		if ranking, err = s.resolve(ctx, ResolveRequest{Goal: toFind, Rerank: req.Rerank}); err != nil {
			return nil, err
		}
	}
	a, warnings := bestArea(ranking, areas)
	var chosen []string
	for _, f := range ranking.Files {
		if f.ModelChoice != nil && f.Folder == a.name {
			chosen = append(chosen, f.Path)
		}
	}
	built, err := ask(ctx, a.member, wholeIndex, func(q *question) (*answer.Pack, error) {
		override(&q.cfg.Context.Budget, req.Budget)
		return read(q, func(snapshot *index.Snapshot) (*answer.Pack, error) {
			if steps != nil {
				return pack.BuildPlan(q.ctx, snapshot, q.cfg, steps, s.request(req.Goal, a), chosen...)
			}
			return pack.Build(q.ctx, snapshot, q.cfg, s.request(req.Goal, a), chosen...)
		})
	})
	if err != nil {
		return nil, err
	}
	if isRanked {
		built.Steering, built.Rerank = ranking.Steering, ranking.Rerank // those of all the folders
	}
	if built.Rerank != nil && !built.Rerank.Applied {
		warnings = append(warnings, built.Rerank.Warning)
	}
	built.Warnings = slices.Insert(built.Warnings, 0, warnings...)
	return built, s.checkSteering(req.Goal, built.Steering, &built.Warnings)
}

// bestArea returns the area that has the best file of a ranking, and a warning for each
// other that has a file above the threshold.
func bestArea(ranking *answer.Ranking, areas []area) (_ area, warnings []string) {
	if len(ranking.Files) == 0 {
		return areas[0], nil
	}
	bestOfEach := distinct(slices.Clone(ranking.Files), func(f answer.RankedFile) string { return f.Folder })
	best := bestOfEach[0].Folder
	for _, f := range bestOfEach[1:] {
		if !ranking.BestEffort {
			warnings = append(warnings, fmt.Sprintf("the context is from %s alone, though %s matches too", best, answer.InFolder(f.Folder, f.Path)))
		}
	}
	return areas[slices.IndexFunc(areas, func(a area) bool { return a.name == best })], warnings
}
