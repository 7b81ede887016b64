package lsp

import (
	"context"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// goalArgs are the keys of the commands that take a goal, besides its text.
type goalArgs struct {
	Context string             `json:"context,omitzero"`
	Type    answer.ChangeType  `json:"type,omitzero"`
	Origin  *protocol.Location `json:"origin,omitzero"`
	// Reread has the goal read again from around its origin, where it may have been edited.
	Reread bool `json:"reread,omitzero"`
	// Neighbors tells the goals that stood around it from a new wording of it. Clients pass it on unread.
	Neighbors string `json:"neighbors,omitzero"`
	steeringArgs
	// Rerank asks the user's language model for a second opinion. No setting does, since a
	// workspace can carry an editor's settings.
	Rerank bool `json:"rerank,omitzero"`
	acrossArgs
}

// steeringArgs is a [session.Steering] with keys. An entry may also be a URI.
type steeringArgs struct {
	Scope   session.List `json:"scope,omitzero"`
	Exclude session.List `json:"exclude,omitzero"`
	Like    session.List `json:"like,omitzero"`
}

func (a steeringArgs) steering() session.Steering {
	name := func(entry string) string { return string(scopeOf(entry)) }
	return session.Steering{Scopes: convert(a.Scope, name), Exclude: convert(a.Exclude, name), Like: convert(a.Like, name)}
}

// steered returns the session for a goal. One scope that the call's own folder has is meant there.
func (c call) steered(args goalArgs) *session.Session {
	if len(args.Scope) == 1 && len(c.own.InScope(scopeOf(args.Scope[0]))) > 0 {
		return c.own
	}
	return c.asked(args.acrossArgs, "")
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
	return session.Goal{Text: text, Context: args.Context, Type: args.Type, Steering: args.steering(), Origin: c.origin(args.Origin)}
}

// origin converts the range in which a goal is written. It returns nil for a document
// that is no file, or cannot be read.
func (c call) origin(at *protocol.Location) *session.Origin {
	if at == nil || !at.URI.IsFile() {
		return nil
	}
	text, err := c.read(at.URI)
	if err != nil {
		return nil
	}
	start, end := text.Offsets(at.Range)
	return &session.Origin{Path: at.URI.FsPath(), Start: start, End: end}
}

type resolveGoalArgs struct {
	commonArgs
	Goal string `json:"goal,omitzero"`
	goalArgs
	cutoffArgs
	// Wait refuses an early answer.
	Wait bool `json:"wait,omitzero"`
	// These get the second opinion from the client's own model. RerankRequest asks for the
	// messages to give it, and RerankReply hands its reply back.
	RerankRequest bool    `json:"rerankRequest,omitzero"`
	RerankReply   *string `json:"rerankReply,omitzero"`
	RerankModel   string  `json:"rerankModel,omitzero"`
}

func (a resolveGoalArgs) ownModel() *session.OwnModel {
	if !a.RerankRequest && a.RerankReply == nil {
		return nil
	}
	return &session.OwnModel{Name: a.RerankModel, Reply: a.RerankReply}
}

func (a resolveGoalArgs) where() uri.URI { return a.originOr(a.URI) }

func (c call) resolveGoal(ctx context.Context, args resolveGoalArgs) (*goalResult, error) {
	if args.Reread {
		d, g, err := c.reread(args.Goal, args.goalArgs, false)
		if err != nil {
			return nil, err
		}
		args.Goal, args.Context, args.Origin = g.Text, g.Context, d.originOf(g)
	}
	ranking, err := c.steered(args.goalArgs).Resolve(ctx, session.ResolveRequest{
		Goal: c.goal(args.Goal, args.goalArgs), Cutoff: session.Cutoff(args.cutoffArgs), Early: !args.Wait,
		Rerank: args.Rerank, OwnModel: args.ownModel(),
	})
	if err != nil {
		return nil, err
	}
	ranking.Warnings = append(c.noFolderWarnings(), ranking.Warnings...)
	return c.goalResult(ranking), nil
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

func (c call) resolvePlan(ctx context.Context, args resolvePlanArgs) (*planResult, error) {
	if args.Reread {
		d, g, err := c.reread(args.Text, args.goalArgs, true)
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
	if args.IfPlan && !session.IsPlan(fileName(value(args.Origin).URI), args.Text) {
		return nil, nil
	}
	plan, err := c.steered(args.goalArgs).Plan(ctx, session.PlanRequest{
		Plan: c.goal(args.Text, args.goalArgs), Cutoff: session.Cutoff(args.cutoffArgs), Rerank: args.Rerank,
	})
	if err != nil {
		return nil, err
	}
	plan.Warnings = append(c.noFolderWarnings(), plan.Warnings...)
	return &planResult{plan, c.rankedFiles}, nil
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
	// Plan says that the goal is a plan, whose open steps the code is for.
	Plan bool `json:"plan,omitzero"`
}

func (a buildContextArgs) where() uri.URI { return a.originOr(a.URI) }

type packResult struct {
	*answer.Pack
	Tiers    []packTier `json:"tiers"`
	Markdown string     `json:"markdown"`
}

type packTier struct {
	answer.Tier
	Items []packItem `json:"items"`
}

type packItem struct {
	answer.Excerpt
	URI uri.URI `json:"uri"`
}

func (c call) buildContext(ctx context.Context, args buildContextArgs) (*packResult, error) {
	if args.Reread {
		d, g, err := c.reread(args.Goal, args.goalArgs, false)
		if err != nil {
			return nil, err
		}
		args.Goal, args.Context, args.Origin = g.Text, g.Context, d.originOf(g)
		if g.Kind == answer.TodoHeading {
			args.Goal, args.Context, args.Plan = d.sectionOf(g), "", true
		}
	}
	p, err := c.steered(args.goalArgs).Pack(ctx, session.PackRequest{
		Goal: c.goal(args.Goal, args.goalArgs), Budget: args.Budget, IsPlan: args.Plan, Rerank: args.Rerank,
	})
	if err != nil {
		return nil, err
	}
	p.Warnings = append(c.noFolderWarnings(), p.Warnings...)
	tiers := convert(p.Tiers, func(tier answer.Tier) packTier {
		return packTier{tier, convert(tier.Items, func(item answer.Excerpt) packItem { return packItem{item, c.uriOf(item.Folder, item.Path)} })}
	})
	return &packResult{p, tiers, p.Markdown}, nil
}
