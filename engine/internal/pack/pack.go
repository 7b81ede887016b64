// Package pack gathers the code to read for a goal, cut to a token budget.
package pack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/gate"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/steer"
	"sextant/engine/internal/unread"
	"sextant/index"
)

// Build returns the pack for req, within the budget and shares of cfg.Context. Chosen are the
// paths that a language model has put first, if one was asked.
func Build(ctx context.Context, s *index.Snapshot, cfg config.Config, req rank.Request, chosen ...string) (*answer.Pack, error) {
	go encoding() // building it takes about as long as the ranking, so do both at once
	ranked, steering, err := rank.All(ctx, s, cfg, req)
	if err != nil {
		return nil, err
	}
	g := goal.Read(steering.Goal)
	return build(ctx, s, cfg, req, subject{
		goal: g, title: g.Title, steering: steering, chosen: chosen, ranked: ranked, warnings: rankingWarnings(ctx, s, cfg, req, g, ranked),
	})
}

// A subject is what a pack is about: one goal, or the open steps of a plan.
type subject struct {
	goal     *goal.Parsed
	title    string
	steering *steer.Steering
	chosen   []string
	ranked   []answer.RankedFile // best first
	warnings []string
	// reasons say, by path, why a file is among the best, where its confidence does not.
	reasons map[string]string
}

func build(ctx context.Context, s *index.Snapshot, cfg config.Config, req rank.Request, about subject) (*answer.Pack, error) {
	g, budget, shares := about.goal, cfg.Context.Budget, cfg.Context.Shares
	if budget < 1 {
		return nil, errors.New("the budget must be at least 1 token")
	}
	q, err := newQuery(ctx, s, g)
	if err != nil {
		return nil, err
	}
	b := &builder{
		snapshot: s,
		gate:     gate.Of(ctx),
		request:  req,
		steering: about.steering,
		chosen:   about.chosen,
		goal:     g,
		query:    q,
		budget:   budget,
		shares:   [numTiers]float64{shares.Mentioned, shares.Keyword, shares.Neighbors, shares.Semantic},
		seen:     make(map[index.FileID]bool),
		warnings: append([]string{}, about.warnings...),
		reasons:  about.reasons,
	}
	if err := b.chooseFiles(ctx, about.ranked); err != nil {
		return nil, err
	}
	title := titleMarkdown(b.gate.Message(about.title), req.Folder, budget/8)
	taken, err := b.fill(ctx, budget-CountTokens(title))
	if err != nil {
		return nil, err
	}

	// Filling goes by estimates, since joining pieces changes their tokens a
	// little. Only the count of the finished document decides.
	p, err := b.render(ctx, title)
	for err == nil && p.Used > budget {
		for excess := p.Used - budget; excess > 0 && len(taken) > 0; taken = taken[:len(taken)-1] {
			last := taken[len(taken)-1]
			last.taken, excess = false, excess-last.tokens
		}
		p, err = b.render(ctx, title)
	}
	if err != nil {
		return nil, err
	}
	if len(b.files) == 0 {
		p.Warnings = append(p.Warnings, "no file matches the goal")
	} else if p.Empty() {
		p.Warnings = append(p.Warnings, fmt.Sprintf("nothing fits in a budget of %d tokens", budget))
	}
	return p, nil
}

// rankingWarnings are those that the same goal gets from [rank.Resolve].
func rankingWarnings(ctx context.Context, s *index.Snapshot, cfg config.Config, req rank.Request, g *goal.Parsed, ranked []answer.RankedFile) []string {
	warnings := unread.InGoal(ctx, s, g)
	if len(ranked) > 0 { // Build has its own warning for an empty answer
		warnings = append(warnings, rank.CutoffWarnings(rank.NewResult(req, g.Type, ranked, cfg.Resolve))...)
	}
	return warnings
}

// A builder holds the state of one call to [Build].
type builder struct {
	snapshot *index.Snapshot
	gate     *gate.Gate
	request  rank.Request
	steering *steer.Steering
	chosen   []string
	goal     *goal.Parsed
	query    *query
	budget   int
	shares   [numTiers]float64
	reasons  map[string]string // as in subject

	files    []*packFile           // by tier, then best first
	seen     map[index.FileID]bool // the files that a tier has taken or refused
	warnings []string
}

// render makes a pack of the pieces that are taken.
func (b *builder) render(ctx context.Context, title string) (*answer.Pack, error) {
	p := &answer.Pack{Goal: b.request.Goal, Budget: b.budget, Tokenizer: answer.Tokenizer, Warnings: slices.Clone(b.warnings), Steering: b.steering.InForce}
	for t, share := range b.shares {
		p.Tiers = append(p.Tiers, answer.Tier{Name: tierNames[t], Share: share, Items: []answer.Excerpt{}})
	}
	var body strings.Builder
	for _, file := range b.files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tier := &p.Tiers[file.tier]
		items := file.items()
		for i, item := range items {
			item.Text = b.gate.MaskKnown(item.Text) // now, since that changes its tokens
			text := itemMarkdown(item, file.language)
			if i == 0 {
				text = fileMarkdown(file.path, file.reason) + text
			}
			if len(tier.Items) == 0 {
				text = tierMarkdown(file.tier) + text
			}
			item.Tokens = CountTokens(text)
			tier.Items = append(tier.Items, item)
			p.Used += item.Tokens
			body.WriteString(text)
		}
	}
	if body.Len() > 0 {
		p.Used, p.Markdown = p.Used+CountTokens(title), title+body.String()
	}
	return p, nil
}
