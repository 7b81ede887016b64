package lsp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"sextant/engine/node"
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
	path  string
	at    protocol.Range
}

// present asks the user to choose, and opens the choice.
func (c call) present(ctx context.Context, m menu) {
	if len(m.choices) == 0 {
		c.client.say(protocol.MessageTypeInfo, m.empty)
		return
	}
	if len(m.choices) > maxChoices {
		m.title += fmt.Sprintf(" (the first %d of %d)", maxChoices, len(m.choices))
		m.choices = m.choices[:maxChoices]
	}
	labels := make([]string, len(m.choices))
	for i, choice := range m.choices {
		labels[i] = markup.Message(choice.label)
	}
	if !c.client.canShowDocument {
		c.client.say(protocol.MessageTypeInfo, strings.TrimPrefix(m.title+": "+strings.Join(labels, " | "), ": "))
		return
	}

	picked := 0
	if !m.direct {
		if picked = c.client.ask(ctx, m.title, labels); picked < 0 {
			return
		}
	} else if m.title != "" {
		defer c.client.say(protocol.MessageTypeInfo, m.title)
	}
	chosen := m.choices[picked]
	_, err := c.client.rpc.ShowDocument(ctx, &protocol.ShowDocumentParams{URI: c.folder.uriOf(chosen.path), TakeFocus: new(true), Selection: &chosen.at})
	c.client.logError("opening "+chosen.path, err)
}

// ask returns the index of the label that the user picks, or -1.
func (c *client) ask(ctx context.Context, question string, labels []string) int {
	params := &protocol.ShowMessageRequestParams{Type: protocol.MessageTypeInfo, Message: markup.Message(question)}
	for _, label := range labels {
		params.Actions = append(params.Actions, protocol.MessageActionItem{Title: label})
	}
	picked, err := c.rpc.ShowMessageRequest(ctx, params)
	if err != nil || picked == nil {
		c.logError("asking the user", err)
		return -1
	}
	return slices.Index(labels, picked.Title)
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
	m := menu{title: "Files for: " + headline(result.Goal), empty: "no file matches: " + headline(result.Goal)}
	if len(result.Warnings) > 0 {
		m.title += " (" + strings.Join(result.Warnings, "; ") + ")"
	}
	for _, f := range result.Files {
		m.choices = append(m.choices, choice{fmt.Sprintf("%s:%d (%.2f) %s", f.Path, f.Line, f.Confidence, f.Explanation), f.Path, lineRange(f.Line)})
	}
	return m
}

func planMenu(result *planResult) menu {
	m := menu{title: "Files for the plan: " + headline(result.Plan.Goal), empty: "no file matches any step of this plan"}
	// A long plan shows fewer files for each step rather than fewer steps.
	each := max(1, maxChoices/len(result.Answers))
	for i, answer := range result.Answers {
		step := headline(result.Plan.Subgoals[i].Title)
		for _, f := range answer.Files[:min(each, len(answer.Files))] {
			m.choices = append(m.choices, choice{fmt.Sprintf("%s → %s:%d (%.2f)", step, f.Path, f.Line, f.Confidence), f.Path, lineRange(f.Line)})
		}
	}
	return m
}

func packMenu(p *packResult) menu {
	m := menu{title: fmt.Sprintf("Context, %d of %d tokens", p.Used, p.Budget), empty: "no file matches: " + headline(p.Goal)}
	for _, tier := range p.Tiers {
		for _, item := range tier.Items {
			m.choices = append(m.choices, choice{fmt.Sprintf("%s:%d %s", item.Path, item.Line, item.Reason), item.Path, lineRange(item.Line)})
		}
	}
	return m
}

func nodeMenu(result *nodeResult) menu {
	name := headline(result.Reference)
	m := menu{title: "Which " + name + "?", empty: "no node matches " + name}
	if result.Total == 0 {
		if len(result.Suggestions) > 0 {
			m.empty += "; did you mean " + strings.Join(result.Suggestions, ", ") + "?"
		}
		return m
	}

	candidates := result.Candidates()
	if result.Node != nil && (result.Strategy != node.Interactive || !result.Ambiguous) {
		m.title, m.direct = "", true
		if result.Ambiguous {
			m.title = fmt.Sprintf("%s has %d other matches", name, result.Total-1)
			if result.Total == 2 {
				m.title = name + " also matches " + nodeChoice(result.Alternatives[0].Node).label
			}
		}
		candidates = []node.Node{result.Node.Node}
	}
	placed := result.Alternatives
	if result.Node != nil {
		placed = append([]placedNode{*result.Node}, placed...)
	}
	for _, n := range placed {
		if slices.Contains(candidates, n.Node) {
			c := nodeChoice(n.Node)
			c.at = n.Range
			m.choices = append(m.choices, c)
		}
	}
	return m
}

func dependenciesMenu(result *dependenciesResult) menu {
	if result.Node == nil {
		return nodeMenu(&result.nodeResult)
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
		m.choices = nodeChoices(result.Nodes[1:])
		return m
	}
	m.choices = useChoices(result)
	if result.MorePossible > 0 {
		m.title += fmt.Sprintf(", less up to %d possible uses", result.MorePossible)
	}
	return m
}

// useChoices offers the first use in each dependent, and then the possible uses.
func useChoices(result *dependenciesResult) (choices []choice) {
	unlisted := map[string]node.Node{}
	for _, n := range result.Nodes {
		unlisted[n.ID] = n.Node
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
		choices = append(choices, choice{label, site.Path, site.Range})
	}
	for _, use := range result.Possible {
		choices = append(choices, choice{fmt.Sprintf("%s:%d (possible) %s", use.Path, use.Line, headline(use.Text)), use.Path, use.Range})
	}
	return choices
}

func completionMenu(result *completionResult) menu {
	return menu{title: "Nodes that match " + result.prefix, empty: "no node matches " + result.prefix, choices: nodeChoices(result.Nodes)}
}

func statusMenu(status *statusResult) menu {
	return menu{empty: fmt.Sprintf("%d files indexed, %d skipped; model: %s", status.Files, len(status.Skipped), cmp.Or(status.Model, "none"))}
}

func nodeChoices(nodes []linkedNode) []choice {
	return convert(nodes, func(n linkedNode) choice { return nodeChoice(n.Node) })
}

func nodeChoice(n node.Node) choice {
	return choice{nodeLabel(n, n.Path, n.Line), n.Path, lineRange(n.Line)}
}

func nodeLabel(n node.Node, path string, line int) string {
	label := fmt.Sprintf("%s:%d", path, line)
	if n.Ref.Def >= 0 {
		label = n.Qualified() + " in " + label
	}
	if n.IsTest {
		label += " (test)"
	}
	return label
}
