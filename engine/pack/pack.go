// Package pack gathers the code to read for a goal, cut to a token budget.
package pack

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/config"
	"sextant/engine/goal"
	goalquery "sextant/engine/internal/query"
	"sextant/engine/rank"
	"sextant/index"
)

// A Pack is the code to read for a goal.
type Pack struct {
	Goal      string   `json:"goal"`
	Budget    int      `json:"budget"`
	Used      int      `json:"used"` // the tokens of [Pack.Markdown]
	Tokenizer string   `json:"tokenizer"`
	Warnings  []string `json:"warnings"`
	Tiers     []Tier   `json:"tiers"` // always all four

	markdown string
}

// A Tier holds the files that are in a pack for one kind of reason.
type Tier struct {
	Name  string  `json:"name"`
	Share float64 `json:"share"`
	Items []Item  `json:"items"`
}

// An Item is a run of a file's lines, or the file's outline.
type Item struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	// Outline says that Text is the numbered first lines of some definitions.
	// Line and EndLine then give only the first of them.
	Outline bool   `json:"outline"`
	Tokens  int    `json:"tokens"` // in the Markdown, with its headings and fences
	Reason  string `json:"reason"`
	Text    string `json:"text"`
}

// Empty reports whether the pack holds no code.
func (p *Pack) Empty() bool { return p.Used == 0 }

// Build returns the pack for req, within the budget and shares of cfg.Context.
func Build(ctx context.Context, s *index.Snapshot, cfg config.Config, req rank.Request) (*Pack, error) {
	if cfg.Context.Budget < 1 {
		return nil, errors.New("the budget must be at least 1 token")
	}
	go encoding() // building it takes about as long as the ranking, so do both at once
	ranked, err := rank.All(ctx, s, cfg, req)
	if err != nil {
		return nil, err
	}
	g, budget, shares := goal.Read(req.Goal), cfg.Context.Budget, cfg.Context.Shares
	q, err := newQuery(ctx, s, g)
	if err != nil {
		return nil, err
	}
	b := &builder{
		snapshot: s,
		request:  req,
		goal:     g,
		query:    q,
		budget:   budget,
		shares:   [numTiers]float64{shares.Mentioned, shares.Keyword, shares.Neighbors, shares.Semantic},
		seen:     make(map[index.FileID]bool),
		warnings: append([]string{}, rankingWarnings(s, cfg, req, g, ranked)...),
	}
	if err := b.chooseFiles(ctx, ranked); err != nil {
		return nil, err
	}
	title := titleMarkdown(g.Title, budget/8)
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
func rankingWarnings(s *index.Snapshot, cfg config.Config, req rank.Request, g *goal.Goal, ranked []rank.File) []string {
	warnings := goalquery.SkipWarnings(s, g)
	if len(ranked) > 0 { // a pack has its own words for an empty answer
		warnings = append(warnings, rank.NewResult(req, g.Type, ranked, cfg.Resolve).Warnings...)
	}
	return warnings
}

// A builder holds the state of one call to [Build].
type builder struct {
	snapshot *index.Snapshot
	request  rank.Request
	goal     *goal.Goal
	query    *query
	budget   int
	shares   [numTiers]float64

	files    []*packFile           // by tier, then best first
	seen     map[index.FileID]bool // the files that a tier has taken or refused
	warnings []string
}

// render makes a pack of the pieces that are taken.
func (b *builder) render(ctx context.Context, title string) (*Pack, error) {
	p := &Pack{Goal: b.request.Goal, Budget: b.budget, Tokenizer: Tokenizer, Warnings: slices.Clone(b.warnings)}
	for t, share := range b.shares {
		p.Tiers = append(p.Tiers, Tier{Name: tierNames[t], Share: share, Items: []Item{}})
	}
	var body strings.Builder
	for _, file := range b.files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		tier := &p.Tiers[file.tier]
		items := file.items()
		if file.showsMask(items) {
			p.Warnings = append(p.Warnings, fmt.Sprintf("masked what may be secrets in %s", file.path))
		}
		for i, item := range items {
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
		p.Used, p.markdown = p.Used+CountTokens(title), title+body.String()
	}
	return p, nil
}
