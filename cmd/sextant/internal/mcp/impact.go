package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// impactTokens was chosen by eye.
const impactTokens = 2000

func impactTool() tool {
	return tool{
		name: "impact",
		description: "After editing, list the uses that the uncommitted change has broken, the files that it still needs, " +
			"and the tests to run. Use it instead of grepping for each changed name.",
		params: []param{
			{"paths", texts, "Files or folders to narrow it to. An unchanged file stands for itself.", false},
			{"base", text, "A git revision, to take all changes since the branch left it.", false},
		},
		newCall: func() call { return &assessImpact{} },
	}
}

type assessImpact struct {
	Paths []string `json:"paths"`
	Base  string   `json:"base"`
}

func (c *assessImpact) run(ctx context.Context, s *session.Session) (reply, error) {
	result, err := s.Impact(ctx, session.ImpactRequest{Paths: c.Paths, Base: c.Base})
	if err != nil {
		return nil, err
	}
	return func(warnings []string) string { return renderImpact(result, warnings) }, nil
}

// A section is a list under a heading.
type section struct {
	heading string
	lines   []string
	// none, if set, is said of an empty list.
	none string
}

// renderImpact cuts all its lists to one length, so that none crowds out another.
func renderImpact(result *answer.Impact, warnings []string) string {
	sections := []section{
		{"Changed:", describeEach(result.Changed, describeChanged), "There is no change. Give paths, or a base."},
		{"Broken uses:", describeDependents(result.Dependents, answer.Broken), ""},
		{"Possibly broken uses, to be checked:", describeDependents(result.Dependents, answer.PossiblyBroken), ""},
		{"Likely to need a change too, by confidence:", describeEach(result.Companions, describeNeeded), "No other file is likely to need a change."},
		{"Tests to run, by confidence:", describeEach(result.Tests, describeNeeded), "No test is known to bear on it."},
		{"Other uses:", describeDependents(result.Dependents, answer.NoVerdict), ""},
	}
	if len(result.Changed) == 0 {
		sections = sections[:1]
	}
	longest := 0
	for _, s := range sections {
		longest = max(longest, len(s.lines))
	}
	return fit(impactTokens, longest, func(p *page, shown int) {
		p.warnings(slices.Concat(warnings, result.Warnings))
		for _, s := range sections {
			if len(s.lines) > 0 {
				p.line("%s", s.heading)
			} else if s.none != "" {
				p.line("%s", s.none)
			}
			for _, line := range s.lines[:min(len(s.lines), shown)] {
				p.line("%s", line)
			}
			if rest := len(s.lines) - shown; rest > 0 {
				p.line("Left out: %d more. Give fewer paths; `sextant impact --json` lists every one.", rest)
			}
		}
	})
}

func describeEach[T any](items []T, describe func(T) string) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = describe(item)
	}
	return lines
}

func describeChanged(file answer.ChangedFile) string {
	const fewSymbols = 3
	var names []string
	for _, symbol := range file.Symbols[:min(len(file.Symbols), fewSymbols)] {
		if symbol.OnlyTypes {
			symbol.Name += " [types changed; calls not checked]"
		}
		names = append(names, " "+symbol.Name)
	}
	if rest := len(file.Symbols) - fewSymbols; rest > 0 {
		names = append(names, fmt.Sprintf(" +%d", rest))
	}
	return fmt.Sprintf("%s:%d%s (%s)", answer.InFolder(file.Folder, file.Path), max(file.Line, 1), strings.Join(names, ","), file.Status)
}

// describeNeeded gives the best of a file's evidence.
func describeNeeded(file answer.NeededFile) string {
	line := fmt.Sprintf("%.2f %s:%d", file.Confidence, answer.InFolder(file.Folder, file.Path), file.Line)
	if len(file.Symbols) > 0 {
		line += " " + file.Symbols[0].Name
	}
	if len(file.Evidence) > 0 {
		line += " (" + file.Evidence[0] + ")"
	}
	return line
}

func describeDependents(dependents []answer.Dependent, verdict answer.Verdict) (lines []string) {
	for _, d := range dependents {
		if d.Verdict() == verdict {
			sites := describeSites(answer.InFolder(d.Folder, d.Path), d.Sites, func(site answer.Span) int { return site.Line })
			lines = append(lines, fmt.Sprintf("%s (%s)", strings.TrimSpace(sites+" "+d.Name), d.Evidence))
		}
	}
	return lines
}
