package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/goal"
	"sextant/engine/pack"
	"sextant/engine/plan"
	"sextant/engine/rank"
	"sextant/engine/session"
)

// goalArgs are the keys of the commands that take a goal, besides its text.
type goalArgs struct {
	Context string             `json:"context,omitzero"`
	Type    goal.ChangeType    `json:"type,omitzero"`
	Scope   string             `json:"scope,omitzero"`
	Origin  *protocol.Location `json:"origin,omitzero"`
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

type goalResult struct {
	*rank.Result
	Files     []rankedFile  `json:"files"`
	RunnersUp []rankedFile  `json:"runners_up"`
	Related   []relatedFile `json:"related"`
}

type rankedFile struct {
	rank.File
	URI uri.URI `json:"uri"`
}

type relatedFile struct {
	rank.Related
	URI uri.URI `json:"uri"`
}

func (f *folder) rankedFile(file rank.File) rankedFile { return rankedFile{file, f.uriOf(file.Path)} }

func (c call) resolveGoal(ctx context.Context, args resolveGoalArgs) (*goalResult, error) {
	result, err := c.folder.Resolve(ctx, session.ResolveRequest{
		Goal:   c.goal(args.Goal, args.goalArgs),
		Cutoff: session.Cutoff(args.cutoffArgs),
		Early:  !args.Wait,
	})
	if err != nil {
		return nil, err
	}
	return &goalResult{
		Result:    result.Result,
		Files:     convert(result.Files, c.folder.rankedFile),
		RunnersUp: convert(result.RunnersUp, c.folder.rankedFile),
		Related:   convert(result.Related, func(r rank.Related) relatedFile { return relatedFile{r, c.folder.uriOf(r.Path)} }),
	}, nil
}

type resolvePlanArgs struct {
	commonArgs
	// Text is the plan. Without it, the plan is the document at URI.
	Text string `json:"text,omitzero"`
	goalArgs
	cutoffArgs
}

func (a resolvePlanArgs) where() uri.URI { return a.originOr(a.URI) }

type planResult struct {
	*plan.Result
	folder *folder
}

// MarshalJSON leaves the writing to the plan, which keeps a JSON plan's own keys.
func (r *planResult) MarshalJSON() ([]byte, error) {
	return r.MarshalWith(func(files []rank.File) any { return convert(files, r.folder.rankedFile) })
}

func (c call) resolvePlan(ctx context.Context, args resolvePlanArgs) (*planResult, error) {
	if args.Text == "" && !args.URI.IsZero() {
		whole, err := c.read(args.URI)
		if err != nil {
			return nil, badParams(err)
		}
		args.Text = string(whole.Bytes())
		args.Origin = &protocol.Location{URI: args.URI, Range: whole.Range(0, len(args.Text))}
	}
	result, err := c.folder.Plan(ctx, session.PlanRequest{Plan: c.goal(args.Text, args.goalArgs), Cutoff: session.Cutoff(args.cutoffArgs)})
	if err != nil {
		return nil, err
	}
	return &planResult{result.Result, c.folder}, nil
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
	URI uri.URI `json:"uri"`
}

func (c call) buildContext(ctx context.Context, args buildContextArgs) (*packResult, error) {
	p, err := c.folder.Pack(ctx, session.PackRequest{Goal: c.goal(args.Goal, args.goalArgs), Budget: args.Budget})
	if err != nil {
		return nil, err
	}
	tiers := convert(p.Tiers, func(tier pack.Tier) packTier {
		return packTier{tier, convert(tier.Items, func(item pack.Item) packItem { return packItem{item, c.folder.uriOf(item.Path)} })}
	})
	return &packResult{p, tiers, p.Markdown()}, nil
}
