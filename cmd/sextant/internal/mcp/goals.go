package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/session"
)

const (
	// An agent can choose among ten files, where a person is shown only the likely ones.
	defaultFiles = 10
	maxFiles     = 50
	// tokensPerFile has room for a long path and two or three functions.
	tokensPerFile  = 70
	symbolsPerFile = 3
	// A shortlist is the one that a language model gets for a second opinion. An agent is such a model already.
	shortlistFiles, shortlistTokens = 20, 1000
	// maxBudget is a dozen parts.
	maxBudget = 100_000
)

func goalParam() param {
	return param{"goal", text, "The task in plain words, or a whole issue or stack trace.", true}
}

// steeringParams say what the agent knows of the answer.
func steeringParams() []param {
	return []param{
		{"scope", text, "A folder or gitignore glob to stay in.", false},
		{"exclude", texts, "Paths or globs to leave out.", false},
		{"like", texts, "Precedents to follow: paths, names or commits.", false},
	}
}

// steering says how the precedents and the goal's own words were understood.
func (p *page) steering(inForce []answer.Steer) {
	for _, s := range inForce {
		if s.Files > 0 && (s.Kind == answer.SteerLike || s.FromGoal) {
			p.line("Steering: %s", s.Explanation)
		}
	}
}

func resolveGoalTool() tool {
	return tool{
		name: "resolve_goal",
		description: "Rank the files to change for a task, with their best functions. Use it first, instead of grep. " +
			"The first is often wrong: set shortlist, and choose from it by what each file is for.",
		params: slices.Concat([]param{goalParam()}, steeringParams(), []param{
			{"limit", integer, "Files to list, up to 50. Default 10.", false},
			{"shortlist", boolean, "List 20 files in 1000 tokens.", false},
		}),
		newCall: func() call { return &resolveGoal{} },
	}
}

type resolveGoal struct {
	Goal      string       `json:"goal"`
	Scope     session.List `json:"scope"`
	Exclude   session.List `json:"exclude"`
	Like      session.List `json:"like"`
	Limit     *int         `json:"limit"`
	Shortlist bool         `json:"shortlist"`
}

// size returns how many files to list, and in how many tokens.
func (c *resolveGoal) size() (files, tokens int) {
	switch {
	case c.Limit != nil:
		return *c.Limit, max(*c.Limit, defaultFiles) * tokensPerFile
	case c.Shortlist:
		return shortlistFiles, shortlistTokens
	}
	return defaultFiles, defaultFiles * tokensPerFile
}

func (c *resolveGoal) run(ctx context.Context, s *session.Session) (reply, error) {
	limit, _ := c.size()
	if err := checkRange("limit", limit, maxFiles); err != nil {
		return nil, err
	}
	result, err := s.Resolve(ctx, session.ResolveRequest{
		Goal:   session.Goal{Text: c.Goal, Steering: session.Steering{Scopes: c.Scope, Exclude: c.Exclude, Like: c.Like}},
		Cutoff: session.Cutoff{Limit: &limit},
	})
	if err != nil {
		return nil, err
	}
	return func(warnings []string) string { return c.render(result, warnings) }, nil
}

// render fits the result into its limit of tokens. It drops the related files first,
// then the weaker functions of each file, and then the last files.
func (c *resolveGoal) render(result *answer.Ranking, warnings []string) string {
	ranked := slices.Concat(result.Files, result.RunnersUp)
	related := slices.DeleteFunc(slices.Clone(result.Related), func(r answer.RelatedFile) bool {
		return slices.ContainsFunc(ranked, func(f answer.RankedFile) bool { return f.Folder == r.Folder && f.Path == r.Path })
	})
	const fewRelated = 3
	places := len(ranked) * symbolsPerFile // a file's first function comes with it
	_, tokens := c.size()
	return fit(tokens, places+min(len(related), fewRelated), func(p *page, items int) {
		p.warnings(slices.Concat(warnings, result.Warnings))
		p.steering(result.Steering)
		if len(ranked) == 0 {
			p.line("No file found. Use words that the code may hold, or a wider scope.")
			return
		}
		p.line("Confidence, path:line and function, best first:")
		if c.Shortlist {
			p.line("Choose by what each file is for. The right one is usually here, but often not first.")
		}
		shown := min(items, len(ranked))
		for i, file := range ranked[:shown] {
			p.line("%s", describeFile(file, min((items-i-1)/len(ranked)+1, symbolsPerFile)))
		}
		for _, r := range related[:max(items-places, 0)] {
			p.line("Related: %s:1 (%s)", answer.InFolder(r.Folder, r.Path), r.Reason)
		}
		if rest := result.Candidates.Text + result.Candidates.Structural - shown; rest > 0 {
			p.line("Left out: %s. Raise limit, or set scope.", count(rest, "weaker file"))
		}
	})
}

// describeFile writes the path once, and then only the line of each function.
func describeFile(file answer.RankedFile, symbols int) string {
	var places []string
	for _, symbol := range file.Symbols[:min(len(file.Symbols), symbols)] {
		const longestName = 80 // a heading or a test's title may be a paragraph
		places = append(places, fmt.Sprintf(":%d %s", symbol.Line, clip(symbol.Name, longestName)))
	}
	if len(places) == 0 {
		places = []string{fmt.Sprintf(":%d", max(file.Line, 1))}
	}
	return fmt.Sprintf("%.2f %s%s", file.Confidence, answer.InFolder(file.Folder, file.Path), strings.Join(places, ", "))
}

func buildContextTool() tool {
	return tool{
		name:        "build_context",
		description: "Get the code to read for a task, within a token budget, instead of grepping and opening many files.",
		params: append([]param{
			goalParam(),
			{"budget", integer, "Most tokens of code, up to 100000. Default 8000.", false},
			{"part", integer, "Which part of a long answer. Default 1.", false},
		}, steeringParams()...),
		newCall: func() call { return &buildContext{Part: 1} },
	}
}

type buildContext struct {
	Goal    string       `json:"goal"`
	Budget  *int         `json:"budget"`
	Part    int          `json:"part"`
	Scope   session.List `json:"scope"`
	Exclude session.List `json:"exclude"`
	Like    session.List `json:"like"`
}

func (c *buildContext) run(ctx context.Context, s *session.Session) (reply, error) {
	if c.Budget != nil {
		if err := checkRange("budget", *c.Budget, maxBudget); err != nil {
			return nil, err
		}
	}
	built, err := s.Pack(ctx, session.PackRequest{Goal: session.Goal{Text: c.Goal, Steering: session.Steering{Scopes: c.Scope, Exclude: c.Exclude, Like: c.Like}}, Budget: c.Budget})
	if err != nil {
		return nil, err
	}
	parts := inParts(built.Markdown)
	if err := checkRange("part", c.Part, len(parts)); err != nil {
		return nil, err
	}
	return func(warnings []string) string {
		var p page
		p.WriteString(parts[c.Part-1])
		p.warnings(slices.Concat(warnings, built.Warnings))
		p.steering(built.Steering)
		if c.Part < len(parts) {
			p.line("This is part %d of %d. For the next, make the same call with part %d.", c.Part, len(parts), c.Part+1)
		} else if !built.Empty() {
			p.line("Used %d of %d tokens. For code not shown, raise budget, or call find_node with source.", built.Used, built.Budget)
		}
		return p.String()
	}, nil
}
