package lsp

import (
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/goal"
	"sextant/engine/pack"
	"sextant/engine/plan"
	"sextant/engine/rank"
	"sextant/engine/session"
	"sextant/engine/todo"
)

// goalArgs are the keys of the commands that take a goal, besides its text.
type goalArgs struct {
	Context string             `json:"context,omitzero"`
	Type    goal.ChangeType    `json:"type,omitzero"`
	Scope   string             `json:"scope,omitzero"`
	Origin  *protocol.Location `json:"origin,omitzero"`
	// Reread has the goal read again from around its origin, where it may have been edited.
	Reread bool `json:"reread,omitzero"`
	acrossArgs
}

// cutoffArgs is a [session.Cutoff] with keys.
type cutoffArgs struct {
	Limit         *int     `json:"limit,omitzero"`
	MinConfidence *float64 `json:"minConfidence,omitzero"`
}

// originOr returns u, or else the document in which the goal is written.
func (a goalArgs) originOr(u uri.URI) uri.URI {
	if u.IsZero() && a.Origin != nil {
		return a.Origin.URI
	}
	return u
}

func (c call) goal(text string, args goalArgs) session.Goal {
	return session.Goal{Text: text, Context: args.Context, Type: args.Type, Scope: scopeOf(args.Scope), Origin: c.origin(args.Origin)}
}

// origin converts the place where a goal is written. A place outside the
// folder cannot affect its ranking, and gives nil.
func (c call) origin(at *protocol.Location) *rank.Origin {
	if at == nil {
		return nil
	}
	path, ok := c.folder.pathOf(at.URI)
	if !ok {
		return nil
	}
	text, err := c.read(at.URI)
	if err != nil {
		return nil
	}
	start, end := text.Offsets(at.Range)
	return &rank.Origin{Path: path, Start: start, End: end}
}

type resolveGoalArgs struct {
	commonArgs
	Goal string `json:"goal,omitzero"`
	goalArgs
	cutoffArgs
	// Wait refuses an early answer.
	Wait bool `json:"wait,omitzero"`
}

func (a resolveGoalArgs) where() uri.URI { return a.originOr(a.URI) }

func (c call) resolveGoal(ctx context.Context, args resolveGoalArgs) (*goalResult, error) {
	if args.Reread {
		d, g, err := c.reread(args.Goal, args.Origin, false)
		if err != nil {
			return nil, err
		}
		args.Goal, args.Context, args.Origin = g.Text, g.Context, d.originOf(g)
	}
	cut, err := c.cutoff(ctx, args.cutoffArgs)
	if err != nil {
		return nil, err
	}
	answers, err := gather(c, args.everywhere(args.Scope), func(c call) (*goalResult, error) {
		result, err := c.folder.Resolve(ctx, session.ResolveRequest{Goal: c.goal(args.Goal, args.goalArgs), Cutoff: cut.request(), Early: !args.Wait})
		if err != nil {
			return nil, err
		}
		return c.goalResult(result.Result), nil
	})
	if err != nil {
		return nil, err
	}
	result := cut.merge(answers)
	result.Warnings = append(c.noFolderWarnings(), result.Warnings...)
	return result, nil
}

type resolvePlanArgs struct {
	commonArgs
	// Text is the plan. Without it, the plan is the document at URI.
	Text string `json:"text,omitzero"`
	// IfPlan is for a document that is merely open. Unless it is written as a plan, the result is null.
	IfPlan bool `json:"ifPlan,omitzero"`
	goalArgs
	cutoffArgs
}

func (a resolvePlanArgs) where() uri.URI { return a.originOr(a.URI) }

type planResult struct {
	*plan.Result
	steps []*goalResult // parallel to Answers
}

// MarshalJSON leaves the writing to the plan, which keeps a JSON plan's own keys.
func (r *planResult) MarshalJSON() ([]byte, error) {
	// The plan hands back each list of an answer, which its first element identifies.
	linked := map[*rank.File][]rankedFile{}
	for _, step := range r.steps {
		if len(step.Files) > 0 {
			linked[&step.Result.Files[0]] = step.Files
		}
		if len(step.RunnersUp) > 0 {
			linked[&step.Result.RunnersUp[0]] = step.RunnersUp
		}
	}
	return r.MarshalWith(func(files []rank.File) any {
		if len(files) == 0 {
			return []rankedFile{}
		}
		return linked[&files[0]]
	})
}

func (c call) resolvePlan(ctx context.Context, args resolvePlanArgs) (*planResult, error) {
	if args.Reread {
		d, g, err := c.reread(args.Text, args.Origin, true)
		if err != nil {
			return nil, err
		}
		args.Text, args.Origin = d.sectionOf(g), d.originOf(g)
	} else if args.Text == "" && !args.URI.IsZero() {
		whole, err := c.read(args.URI)
		if err != nil {
			return nil, badParams(err)
		}
		args.Text = string(whole.Bytes())
		args.Origin = &protocol.Location{URI: args.URI, Range: whole.Range(0, len(args.Text))}
	}
	if args.IfPlan && !plan.IsWrittenIn(fileName(value(args.Origin).URI), args.Text) {
		return nil, nil
	}
	cut, err := c.cutoff(ctx, args.cutoffArgs)
	if err != nil {
		return nil, err
	}
	plans, err := gather(c, args.everywhere(args.Scope), func(c call) (*planResult, error) {
		result, err := c.folder.Plan(ctx, session.PlanRequest{Plan: c.goal(args.Text, args.goalArgs), Cutoff: cut.request()})
		if err != nil {
			return nil, err
		}
		return &planResult{result.Result, convert(result.Answers, c.goalResult)}, nil
	})
	if err != nil {
		return nil, err
	}
	result := plans[0]
	for i := range result.steps {
		step := cut.merge(convert(plans, func(p *planResult) *goalResult { return p.steps[i] }))
		result.steps[i], result.Answers[i] = step, step.Result
	}
	result.Plan.Warnings = append(c.noFolderWarnings(), result.Plan.Warnings...)
	return result, nil
}

// fileName returns the name of the file at u, or "" if it is no file.
func fileName(u uri.URI) string {
	if !u.IsFile() {
		return ""
	}
	return uri.Basename(u)
}

type buildContextArgs struct {
	commonArgs
	Goal string `json:"goal,omitzero"`
	goalArgs
	Budget *int `json:"budget,omitzero"`
}

func (a buildContextArgs) where() uri.URI { return a.originOr(a.URI) }

type packResult struct {
	*pack.Pack
	Tiers    []packTier `json:"tiers"`
	Markdown string     `json:"markdown"`
}

type packTier struct {
	pack.Tier
	Items []packItem `json:"items"`
}

type packItem struct {
	pack.Item
	link
}

func (c call) buildContext(ctx context.Context, args buildContextArgs) (*packResult, error) {
	if args.Reread {
		d, g, err := c.reread(args.Goal, args.Origin, false)
		if err != nil {
			return nil, err
		}
		args.Goal, args.Context, args.Origin, args.Reread = g.Text, g.Context, d.originOf(g), false
		if g.Kind == todo.Heading {
			args.Goal, args.Context = d.sectionOf(g), ""
		}
	}
	c, warnings, err := c.bestFolder(ctx, args)
	if err != nil {
		return nil, err
	}
	p, err := c.folder.Pack(ctx, session.PackRequest{Goal: c.goal(args.Goal, args.goalArgs), Budget: args.Budget})
	if err != nil {
		return nil, err
	}
	p.Warnings = append(append(c.noFolderWarnings(), warnings...), p.Warnings...)
	tiers := convert(p.Tiers, func(tier pack.Tier) packTier {
		return packTier{tier, convert(tier.Items, func(item pack.Item) packItem { return packItem{item, c.link(item.Path)} })}
	})
	return &packResult{p, tiers, p.Markdown()}, nil
}

// bestFolder returns the folder with the best file for a pack, which holds only one
// folder's code. It warns of each other folder that has a confident file.
func (c call) bestFolder(ctx context.Context, args buildContextArgs) (_ call, warnings []string, _ error) {
	calls := c.inEveryFolder()
	if !args.everywhere(args.Scope) || len(calls) == 1 {
		return c, nil, nil
	}
	result, err := c.resolveGoal(ctx, resolveGoalArgs{Goal: args.Goal, goalArgs: args.goalArgs, Wait: true})
	if err != nil || len(result.Files) == 0 {
		return c, nil, err
	}
	files := distinctBy(result.Files, func(f rankedFile) string { return f.Folder })
	for _, f := range files[1:] {
		if !result.BestEffort {
			warnings = append(warnings, fmt.Sprintf("the context is from %s alone, though %s matches too", files[0].Folder, inFolder(f.Folder, f.Path)))
		}
	}
	return calls[slices.IndexFunc(calls, func(c call) bool { return c.folderName() == files[0].Folder })], warnings, nil
}
