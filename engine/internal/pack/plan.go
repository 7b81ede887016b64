package pack

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/plan"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/steer"
	"sextant/engine/internal/unread"
	"sextant/index"
)

// BuildPlan is [Build] for the steps of a plan that are not done. Each is ranked by itself,
// so that the code of one cannot crowd out that of another. base is as for [plan.Resolve].
func BuildPlan(ctx context.Context, s *index.Snapshot, cfg config.Config, p *plan.Plan, base rank.Request, chosen ...string) (*answer.Pack, error) {
	go encoding()
	base, err := base.Prepared(ctx, steer.Indexed(s))
	if err != nil {
		return nil, err
	}
	about := subject{title: cmp.Or(p.Goal, p.Subgoals[0].Title), chosen: chosen, reasons: map[string]string{}}
	var all []stepFile
	best := map[int]string{} // the path of each step's first file, by the step's number
	for i, req := range p.Requests(base) {
		if p.Subgoals[i].Done {
			continue
		}
		ranked, _, err := rank.All(ctx, s, cfg, req)
		if err != nil {
			return nil, err
		}
		for _, warning := range rank.CutoffWarnings(rank.NewResult(req, req.Type, ranked, cfg.Resolve)) {
			about.warnings = append(about.warnings, fmt.Sprintf("step %d: %s", i+1, warning))
		}
		for _, f := range ranked {
			// A step that is only a best effort stays as far behind as it is below the threshold.
			all = append(all, stepFile{f, i + 1, max(ranked[0].Confidence, cfg.Resolve.MinConfidence) - f.Confidence})
			best[i+1] = ranked[0].Path
		}
	}
	about.takeBest(all)

	open := base
	open.Goal, open.Context = p.OpenText(), p.Goal
	if about.steering, err = open.Steering(ctx, steer.Indexed(s)); err != nil {
		return nil, err
	}
	// The words of every step count alike, so none of them is made the title.
	about.goal = goal.Read(strings.ReplaceAll(about.steering.Goal, "\n", ". "))
	about.warnings = append(about.warnings, unread.InGoal(ctx, s, about.goal)...)
	built, err := build(ctx, s, cfg, open, about)
	if err != nil {
		return nil, err
	}
	built.Goal = base.Goal
	if open.Goal == "" {
		built.Warnings = []string{"every step of the plan is done"}
	} else if !built.Empty() {
		built.Warnings = append(built.Warnings, leftOutWarnings(built, best)...)
	}
	return built, nil
}

// A stepFile is a file as one step ranks it.
type stepFile struct {
	answer.RankedFile
	step int // from 1
	// shortfall is how far its confidence is below that of the step's best file.
	shortfall float64
}

// takeBest ranks each file by the step that needs it most. All steps' best files come out equal.
func (about *subject) takeBest(all []stepFile) {
	slices.SortStableFunc(all, func(a, b stepFile) int { return cmp.Compare(a.shortfall, b.shortfall) })
	at := map[string]int{}
	for _, f := range all {
		if i, taken := at[f.Path]; taken {
			about.ranked[i].Mentioned = about.ranked[i].Mentioned || f.Mentioned
			continue
		}
		about.reasons[f.Path] = fmt.Sprintf("step %d, confidence %.2f", f.step, f.Confidence)
		f.Confidence = 1 - f.shortfall
		at[f.Path], about.ranked = len(about.ranked), append(about.ranked, f.RankedFile)
	}
}

// leftOutWarnings names the steps whose best file is not in the pack.
func leftOutWarnings(p *answer.Pack, best map[int]string) []string {
	packed := map[string]bool{}
	for _, tier := range p.Tiers {
		for _, item := range tier.Items {
			packed[item.Path] = true
		}
	}
	var steps []string
	for _, step := range slices.Sorted(maps.Keys(best)) {
		if !packed[best[step]] {
			steps = append(steps, strconv.Itoa(step))
		}
	}
	if len(steps) == 0 {
		return nil
	}
	return []string{"the pack lacks the best file of these steps: " + strings.Join(steps, ", ")}
}
