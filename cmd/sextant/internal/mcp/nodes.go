package mcp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// The limits of the answers, in tokens. They were chosen by eye.
const (
	matchesTokens = 1000
	sourceTokens  = 4000 // about 300 lines
)

func referenceParam() param {
	return param{"reference", text, "A name, Class.method, path, path:name or path:line.", true}
}

func findNodeTool() tool {
	return tool{
		name: "find_node",
		description: "Find where a name, file, route or key is defined, source before tests. Unlike grep, it skips mere mentions. " +
			"With no definition, it gives the lines that spell the text.",
		params:  []param{referenceParam(), {"source", boolean, "Also return the definition's text.", false}},
		newCall: func() call { return &findNode{} },
	}
}

type findNode struct {
	Reference string `json:"reference"`
	Source    bool   `json:"source"`
}

func (c *findNode) run(ctx context.Context, s *session.Session) (reply, error) {
	req, err := nodeRequest(s, c.Reference)
	if err != nil {
		return nil, err
	}
	req.Source = c.Source
	found, err := s.FindNode(ctx, req)
	if err != nil {
		return nil, err
	}
	return func(warnings []string) string {
		if isSettled(found) || found.Occurrences != nil { // a list of candidates quotes no lines
			warnings = slices.Concat(warnings, found.Warnings)
		}
		if !isSettled(found) || found.Source == nil {
			return renderMatches(found, warnings)
		}
		return renderSource(found, lineOf(c.Reference), warnings)
	}, nil
}

func nodeRequest(s *session.Session, reference string) (session.NodeRequest, error) {
	reference, err := referenceIn(s, "reference", reference)
	return session.NodeRequest{Reference: reference, Strategy: answer.PreferSource, OrOccurrences: true}, err
}

// referenceIn turns a name of the operating system's into a path from the root, and
// refuses one that leads out of the workspace.
func referenceIn(s *session.Session, argument, reference string) (string, error) {
	slashed := filepath.ToSlash(strings.TrimSpace(reference))
	if !filepath.IsAbs(reference) && !strings.HasPrefix(slashed, "./") && !slices.Contains(strings.Split(slashed, "/"), "..") {
		return reference, nil
	}
	path, err := pathIn(s, argument, slashed)
	if top, _, _ := strings.Cut(strings.TrimPrefix(slashed, "/"), "/"); err != nil && strings.HasPrefix(slashed, "/") {
		if _, missing := os.Lstat("/" + top); missing != nil {
			return reference, nil // it is no file, and may be a route
		}
	}
	if !strings.Contains(path, ":") {
		path = "mod:" + path // that file, and no other whose path ends alike
	}
	return path, err
}

// lineOf returns the line in "path:line", or 0.
func lineOf(reference string) int {
	line, _ := strconv.Atoi(strings.TrimSpace(reference[strings.LastIndexByte(reference, ':')+1:]))
	return line
}

// isSettled reports whether the reference clearly means one node: the node has exactly
// that name, and any others that have it are tests while the node is not.
func isSettled(result *answer.Lookup) bool {
	return result.Node != nil && result.Node.IsExact() && !slices.ContainsFunc(result.Candidates(), func(n answer.Node) bool {
		return !n.Is(*result.Node) && (!n.IsTest || result.Node.IsTest)
	})
}

// renderMatches gives the node and the other matches, or the candidates.
func renderMatches(found *answer.Lookup, warnings []string) string {
	if found.Occurrences != nil {
		return renderOccurrences(found, warnings)
	}
	matches, settled := found.Matches(), isSettled(found)
	if settled {
		const fewOthers = 5
		matches = matches[:min(len(matches), 1+fewOthers)]
	} else {
		matches = found.Candidates()
	}
	return fit(matchesTokens, len(matches), func(p *page, shown int) {
		p.warnings(warnings)
		if !settled {
			p.line("Ambiguous. Call again with one of these as path:line:")
		}
		for i, n := range matches[:shown] {
			if settled && i == 1 {
				p.line("Other matches:")
			}
			p.line("%s", describeMatch(n))
		}
		if rest := found.Total - shown; rest > 0 {
			p.line("Left out: %d more. Qualify the name, as in Class.method or path:name.", rest)
		}
	})
}

// renderOccurrences answers for a name that nothing has. It gives a few near names, and
// the lines that spell it.
func renderOccurrences(found *answer.Lookup, warnings []string) string {
	const fewNear = 5
	near, spelled := found.Matches(), found.Occurrences
	near = near[:min(len(near), fewNear)]
	return fit(matchesTokens, min(len(near)+len(spelled.Lines), matchesTokens), func(p *page, shown int) {
		p.warnings(warnings)
		p.line("No definition or file has exactly this name.")
		if len(found.Suggestions) > 0 {
			p.line("Near names: %s.", strings.Join(found.Suggestions, ", "))
		}
		nearShown := min(shown, len(near))
		for _, n := range near[:nearShown] {
			p.line("%s", describeMatch(n))
		}
		if rest := found.Total - nearShown; rest > 0 {
			p.line("Left out: %d more with it in their names. Give more of the name.", rest)
		}

		lines := spelled.Sample(shown - nearShown)
		if len(spelled.Lines) == 0 {
			p.line("No line was found that spells it. For a looser search, call resolve_goal.")
		} else {
			p.line("Lines that spell %s:", spelled.Text)
		}
		for _, line := range lines {
			p.line("%s:%d %s", answer.InFolder(line.Folder, line.Path), line.Line, line.Text)
		}
		if rest := len(spelled.Lines) - len(lines); spelled.MoreFiles > 0 {
			p.line("Left out: %s, and %s not read. Narrow it as path:text or folder/:text.", count(rest, "line"), count(spelled.MoreFiles, "file"))
		} else if rest > 0 {
			p.line("Left out: %s. Narrow it as path:text or folder/:text.", count(rest, "line"))
		}
	})
}

func describeNode(n answer.Node) string {
	kind := n.Kind
	if n.IsFile() {
		kind = "file"
	}
	if n.IsTest {
		kind = "test " + kind
	}
	if n.IsFile() {
		return fmt.Sprintf("%s:%d %s", answer.InFolder(n.Folder, n.Path), n.Line, kind)
	}
	return fmt.Sprintf("%s:%d %s %s", answer.InFolder(n.Folder, n.Path), n.Line, kind, n.Qualified())
}

// describeMatch describes a node, and says so if its name is only similar to the one
// that was asked for.
func describeMatch(n answer.Node) string {
	if n.IsExact() {
		return describeNode(n)
	}
	return fmt.Sprintf("%s (%s match)", describeNode(n), n.Match)
}

// writeSettled names the node that the rest of an answer is about.
func writeSettled(p *page, result *answer.Lookup) {
	p.line("%s", describeNode(*result.Node))
	if tests := len(result.Candidates()) - 1; tests > 0 {
		p.line("Tests have the name too; find_node without source lists them.")
	}
}

// renderSource gives the numbered lines of a node. Of one that is too long it gives
// those from just above the wanted line, and the members that come after them.
func renderSource(found *answer.Lookup, wanted int, warnings []string) string {
	source, whole := found.Source, true
	write := func(skipped int) func(*page, int) {
		return func(p *page, shown int) {
			whole = shown == len(source.Lines)
			p.warnings(warnings)
			writeSettled(p, found)
			writeLines(p, source, skipped, shown)
		}
	}
	text := fit(sourceTokens, len(source.Lines), write(0))
	const linesAbove = 5
	if skipped := min(wanted-source.Line, len(source.Lines)) - linesAbove; !whole && skipped > 0 && wanted > found.Node.Line {
		return fit(sourceTokens, len(source.Lines)-skipped, write(skipped))
	}
	return text
}

func writeLines(p *page, source *answer.Source, skipped, shown int) {
	if source.Withheld {
		p.line("Its text is withheld, since the file may hold secrets.")
	}
	first, end := source.Line+skipped, source.Line+len(source.Lines)
	if skipped > 0 {
		p.line("Left out: lines %d-%d.", source.Line, first-1)
	}
	for i, line := range source.Lines[skipped : skipped+shown] {
		p.line("%d\t%s", first+i, strings.TrimRight(line, " \t"))
	}
	next := first + shown
	if next == end {
		return
	}
	p.line("Left out: lines %d-%d. Call again with path:line for any of them.", next, end-1)
	later := slices.DeleteFunc(slices.Clone(source.Members), func(n answer.Node) bool { return n.Line < next })
	const mostMembers, longestName = 60, 40 // which leaves most of the room for lines
	for _, n := range later[:min(len(later), mostMembers)] {
		p.line(":%d %s", n.Line, clip(n.Name, longestName))
	}
	if rest := len(later) - mostMembers; rest > 0 {
		p.line("and %s", count(rest, "more member"))
	}
}
