package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/rank"
	"sextant/engine/session"
)

const (
	// An agent can choose among ten files, where a person is shown only the likely ones.
	defaultFiles = 10
	maxFiles     = 50
	// tokensPerFile has room for a long path and two or three functions.
	tokensPerFile  = 70
	symbolsPerFile = 3
	// maxBudget is about the most that clients take from one call.
	maxBudget = 100_000
)

func goalParam() param {
	return param{"goal", text, "The task in plain words, or a whole issue or stack trace.", true}
}

func resolveGoalTool() tool {
	return tool{
		name: "resolve_goal",
		description: "Rank the files to change for a task, each with its best functions. Use it first, instead of " +
			"guessing words to grep for: it weighs text, names, imports and git history. At most 700 tokens for 10 files.",
		params: []param{
			goalParam(),
			{"scope", text, "A folder of the workspace to stay in.", false},
			{"limit", integer, "Files to list, up to 50. Default 10.", false},
		},
		newCall: func() call { return &resolveGoal{Limit: defaultFiles} },
	}
}

type resolveGoal struct {
	Goal  string        `json:"goal"`
	Scope session.Scope `json:"scope"`
	Limit int           `json:"limit"`
}

func (c *resolveGoal) run(ctx context.Context, s *session.Session) (answer, error) {
	if err := checkRange("limit", c.Limit, maxFiles); err != nil {
		return nil, err
	}
	result, err := s.Resolve(ctx, session.ResolveRequest{
		Goal:   session.Goal{Text: c.Goal, Scope: c.Scope},
		Cutoff: session.Cutoff{Limit: &c.Limit},
	})
	if err != nil {
		return nil, err
	}
	return func(warnings []string) string { return c.render(result.Result, warnings) }, nil
}

// render gives up, in turn, the related files, the lesser functions of each file,
// and the last files.
func (c *resolveGoal) render(result *rank.Result, warnings []string) string {
	ranked := slices.Concat(result.Files, result.RunnersUp)
	related := slices.DeleteFunc(slices.Clone(result.Related), func(r rank.Related) bool {
		return slices.ContainsFunc(ranked, func(f rank.File) bool { return f.Path == r.Path })
	})
	const fewRelated = 3
	places := len(ranked) * symbolsPerFile // a file's first function comes with it
	return fit(max(c.Limit, defaultFiles)*tokensPerFile, places+min(len(related), fewRelated), func(p *page, items int) {
		p.warnings(slices.Concat(warnings, result.Warnings))
		if len(ranked) == 0 {
			p.line("No file found. Use words that the code may hold, or a wider scope.")
			return
		}
		p.line("Confidence, path:line and function, best first:")
		shown := min(items, len(ranked))
		for i, file := range ranked[:shown] {
			p.line("%s", describeFile(file, min((items-i-1)/len(ranked)+1, symbolsPerFile)))
		}
		for _, r := range related[:max(items-places, 0)] {
			p.line("Related: %s:1 (%s)", r.Path, r.Reason)
		}
		if rest := result.Candidates.Text + result.Candidates.Structural - shown; rest > 0 {
			p.line("Left out: %s. Raise limit, or set scope.", count(rest, "weaker file"))
		}
	})
}

// describeFile writes the path once, and then only the line of each function.
func describeFile(file rank.File, symbols int) string {
	var places []string
	for _, symbol := range file.Symbols[:min(len(file.Symbols), symbols)] {
		const longestName = 80 // a heading or a test's title may be a paragraph
		places = append(places, fmt.Sprintf(":%d %s", symbol.Line, clip(symbol.Name, longestName)))
	}
	if len(places) == 0 {
		places = []string{fmt.Sprintf(":%d", max(file.Line, 1))}
	}
	return fmt.Sprintf("%.2f %s%s", file.Confidence, file.Path, strings.Join(places, ", "))
}

func buildContextTool() tool {
	return tool{
		name: "build_context",
		description: "Get the code to read for a task in one call: the best functions of the best files, with outlines " +
			"and line numbers, within a token budget. Use it instead of grepping and opening many files.",
		params:  []param{goalParam(), {"budget", integer, "Most tokens of code, up to 100000. Default 8000.", false}},
		newCall: func() call { return &buildContext{} },
	}
}

type buildContext struct {
	Goal   string `json:"goal"`
	Budget *int   `json:"budget"`
}

func (c *buildContext) run(ctx context.Context, s *session.Session) (answer, error) {
	if c.Budget != nil {
		if err := checkRange("budget", *c.Budget, maxBudget); err != nil {
			return nil, err
		}
	}
	built, err := s.Pack(ctx, session.PackRequest{Goal: session.Goal{Text: c.Goal}, Budget: c.Budget})
	if err != nil {
		return nil, err
	}
	return func(warnings []string) string {
		var p page
		p.WriteString(built.Markdown())
		p.warnings(slices.Concat(warnings, built.Warnings))
		if !built.Empty() {
			p.line("Used %d of %d tokens. For code not shown, raise budget, or call find_node with source.", built.Used, built.Budget)
		}
		return p.String()
	}, nil
}
