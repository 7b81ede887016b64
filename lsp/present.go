package lsp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"sextant/engine/answer"
	"sextant/lsp/internal/markup"
)

// A client shows a menu as a row of buttons or a short list, so it must be small.
const (
	maxChoices     = 25
	maxTitleLength = 80
)

// A menu is a result as the server presents it, for an editor with no plugin.
type menu struct {
	title   string
	choices []choice
	// empty is said when there is nothing to choose.
	empty string
	// direct opens the first choice without asking, and then says the title.
	direct bool
}

type choice struct {
	label string
	uri   uri.URI
	at    protocol.Range
}

func (c choice) symbol() (info protocol.SymbolInformation) {
	info.Name, info.Kind, info.Location = markup.Line(c.label), protocol.SymbolKindFile, protocol.Location{URI: c.uri, Range: c.at}
	return info
}

// present asks the user to choose, and opens the choice.
func (c *client) present(m menu) {
	if !c.canShowDocument {
		c.listed.Store(new(m))
	}
	if len(m.choices) == 0 {
		c.say(protocol.MessageTypeInfo, m.empty)
		return
	}
	total := len(m.choices)
	labels := convert(m.choices[:min(total, maxChoices)], func(c choice) string { return markup.Message(c.label) })
	if !c.canShowDocument {
		// The hint comes first, since a status line shows only the start.
		list := strings.TrimPrefix(m.title+": "+strings.Join(labels, " | "), ": ")
		c.say(protocol.MessageTypeInfo, fmt.Sprintf("found %d; to jump, search the workspace symbols for %q. %s", total, lastResultQuery, list))
		return
	}
	if total > maxChoices {
		m.title += fmt.Sprintf(" (the first %d of %d)", maxChoices, total)
	}

	picked := 0
	if !m.direct {
		if picked = c.ask(m.title, labels); picked < 0 {
			return
		}
	} else if m.title != "" {
		defer c.say(protocol.MessageTypeInfo, m.title)
	}
	chosen := m.choices[picked]
	_, err := c.rpc.ShowDocument(c.ctx, &protocol.ShowDocumentParams{URI: chosen.uri, TakeFocus: new(true), Selection: &chosen.at})
	c.logError("opening "+string(chosen.uri), err)
}

// ask returns the index of the label that the user picks, or -1.
func (c *client) ask(question string, labels []string) int {
	params := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeInfo, Message: markup.Message(question)}
	for _, label := range labels {
		params.Actions = append(params.Actions, protocol.MessageActionItem{Title: label})
	}
	picked, err := c.rpc.ShowMessageRequest(c.ctx, params)
	if err != nil || picked == nil {
		c.logError("asking the user", err)
		return -1
	}
	return slices.Index(labels, picked.Title)
}

// fileLine returns a line of a file as the user is shown it.
func fileLine(folder, path string, line int) string {
	return fmt.Sprintf("%s:%d", answer.InFolder(folder, path), line)
}

// noted returns a message with the warnings that go with it.
func noted(message string, warnings []string) string {
	if len(warnings) == 0 {
		return message
	}
	return message + " (" + strings.Join(warnings, "; ") + ")"
}

// headline returns the start of a goal.
func headline(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if runes := []rune(line); len(runes) > maxTitleLength {
		return string(runes[:maxTitleLength]) + "…"
	}
	return strings.TrimSpace(line)
}

func goalMenu(result *goalResult) menu {
	name := headline(result.Goal)
	m := menu{title: noted("Files for: "+name, result.Warnings), empty: noted("no file matches: "+name, result.Warnings)}
	for i, f := range result.ranked() {
		score := fmt.Sprintf("%.2f", f.Confidence)
		if i >= len(result.Files) {
			score += ", runner-up"
		}
		if f.ModelChoice != nil {
			score += ", the model's choice"
		}
		m.choices = append(m.choices, choice{fmt.Sprintf("%s (%s) %s", fileLine(f.Folder, f.Path, f.Line), score, f.Explanation), f.URI, lineRange(f.Line)})
	}
	return m
}

func planMenu(result *planResult) menu {
	if result == nil {
		return menu{empty: "this document is not written as a plan"}
	}
	m := menu{empty: noted("no file matches any step of this plan", result.Warnings)}
	// A long plan shows fewer files for each step rather than fewer steps.
	each, notes := max(1, maxChoices/len(result.Subgoals)), slices.Clone(result.Warnings)
	if slices.ContainsFunc(result.Subgoals, func(step answer.Subgoal) bool { return len(step.Ranking.Files) > each }) {
		notes = append(notes, fmt.Sprintf("the best %d for each step", each))
	}
	m.title = noted("Files for the plan: "+headline(result.Goal), notes)
	for _, sub := range result.Subgoals {
		step, files := headline(sub.Title), sub.Ranking.Files
		for _, f := range result.withURIs(files[:min(each, len(files))]) {
			m.choices = append(m.choices, choice{fmt.Sprintf("%s → %s (%.2f)", step, fileLine(f.Folder, f.Path, f.Line), f.Confidence), f.URI, lineRange(f.Line)})
		}
	}
	return m
}

func packMenu(p *packResult) menu {
	m := menu{title: noted(fmt.Sprintf("Context, %d of %d tokens", p.Used, p.Budget), p.Warnings), empty: noted("no context for: "+headline(p.Goal), p.Warnings)}
	for _, tier := range p.Tiers {
		for _, item := range tier.Items {
			m.choices = append(m.choices, choice{fileLine(item.Folder, item.Path, item.Line) + " " + item.Reason, item.URI, lineRange(item.Line)})
		}
	}
	return m
}

func nodeMenu(result *nodeResult) menu {
	name := headline(result.Reference)
	m := menu{title: "Which " + name + "?", empty: noted("no node matches "+name, result.Warnings)}
	if result.Total == 0 {
		if len(result.Suggestions) > 0 {
			m.empty += "; did you mean " + strings.Join(result.Suggestions, ", ") + "?"
		}
		return m
	}

	candidates := result.matches()
	if result.Node != nil && (result.Strategy != answer.Interactive || !result.Ambiguous) {
		m.title, m.direct = "", true
		if result.Ambiguous {
			m.title = fmt.Sprintf("took the best of %s equal matches for %s", result.equalCount(), name)
			if result.Equal == 2 && !result.MoreEqual {
				m.title = name + " also matches " + nodeChoice(result.Alternatives[0].linkedNode).label
			}
		}
		candidates = candidates[:1]
	} else if best := candidates[0].Match; candidates[len(candidates)-1].Match != best {
		candidates = slices.DeleteFunc(candidates, func(n rangedNode) bool { return n.Match != best })
	} else if len(candidates) < result.Total {
		m.title += fmt.Sprintf(" (the best %d of %d matches)", len(candidates), result.Total)
	}
	m.choices = convert(candidates, func(n rangedNode) choice { return choice{nodeChoice(n.linkedNode).label, n.URI, n.Range} })
	return m
}

func (r *nodeResult) equalCount() string {
	if r.MoreEqual {
		return fmt.Sprint(r.Equal, " or more")
	}
	return fmt.Sprint(r.Equal)
}

func dependenciesMenu(result *dependenciesResult) menu {
	if result.Node == nil {
		return nodeMenu(&result.nodeResult)
	}
	if result.waysResult != nil {
		return waysMenu(result)
	}
	what := "Dependencies"
	if result.testsOnly {
		what = "Tests"
	} else if result.Reverse {
		what = "Dependents"
	}
	name := result.Node.Qualified()
	m := menu{title: what + " of " + name, empty: "found no " + strings.ToLower(what) + " of " + name}
	if !result.Reverse {
		m.choices = convert(result.Nodes[1:], nodeChoice)
		return m
	}
	m.choices = useChoices(result)
	if result.MorePossible > 0 {
		m.title += fmt.Sprintf(", less up to %d possible uses", result.MorePossible)
	}
	if result.MoreSpellings+result.Unsearched > 0 {
		m.title += ", with only the likeliest spellings"
	}
	return m
}

// useChoices offers the first use in each dependent, then the possible uses and the spellings.
func useChoices(result *dependenciesResult) (choices []choice) {
	unlisted := map[string]linkedNode{}
	for _, n := range result.Nodes {
		unlisted[n.ID] = n
	}
	for _, edge := range result.Edges {
		from, ok := unlisted[edge.From]
		if !ok {
			continue
		}
		delete(unlisted, edge.From)
		site := edge.Sites[0]
		label := nodeLabel(from, site.Path, site.Line)
		if edge.Through != nil {
			label += " (through " + edge.Through.Qualified() + ")"
		}
		choices = append(choices, choice{label, site.URI, site.Range})
	}
	for _, use := range result.Possible {
		choices = append(choices, choice{fileLine(use.Folder, use.Path, use.Line) + " (possible) " + headline(use.Text), use.URI, use.Range})
	}
	for _, s := range result.Spellings {
		choices = append(choices, choice{fileLine(s.Folder, s.Path, s.Line) + " (spelling) " + headline(s.Written), s.URI, s.Range})
	}
	return choices
}

func completionMenu(result *completionResult) menu {
	return menu{title: "Nodes that match " + result.prefix, empty: "no node matches " + result.prefix, choices: convert(result.Nodes, nodeChoice)}
}

func statusMenu(status *statusResult) menu {
	summary := fmt.Sprintf("%d files indexed, %d skipped; model: %s", status.Files, len(status.Skipped), cmp.Or(status.Model, "none"))
	return menu{empty: noted(summary, convert(status.Problems, func(p problem) string { return p.Message }))}
}

func nodeChoice(n linkedNode) choice {
	return choice{nodeLabel(n, n.Path, n.Line), n.URI, lineRange(n.Line)}
}

func nodeLabel(n linkedNode, path string, line int) string {
	label := fileLine(n.Folder, path, line)
	if !n.IsFile() {
		label = n.Qualified() + " in " + label
	}
	if n.IsTest {
		label += " (test)"
	}
	return label
}
