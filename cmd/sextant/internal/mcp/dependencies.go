package mcp

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// Both limits were chosen by eye.
const (
	dependenciesTokens = 2000
	maxDepth           = 5
)

func dependenciesTool() tool {
	return tool{
		name: "dependencies",
		description: "List what a node uses or, with reverse, what uses it. Unlike grep, it follows imports and scope. " +
			"With to, give the shortest ways between two, through HTTP requests too.",
		params: []param{
			referenceParam(),
			{"reverse", boolean, "List what depends on it.", false},
			{"depth", integer, "Hops to follow, up to 5. Default 1.", false},
			{"to", text, "A second reference, or a route such as GET /books.", false},
		},
		newCall: func() call { return &dependencies{Depth: 1} },
	}
}

type dependencies struct {
	Reference string `json:"reference"`
	Reverse   bool   `json:"reverse"`
	Depth     int    `json:"depth"`
	To        string `json:"to"`
}

func (c *dependencies) run(ctx context.Context, s *session.Session) (reply, error) {
	if err := checkRange("depth", c.Depth, maxDepth); err != nil {
		return nil, err
	}
	req, err := nodeRequest(s, c.Reference)
	if err != nil {
		return nil, err
	}
	asked := session.DependenciesRequest{NodeRequest: req, Reverse: c.Reverse}
	if c.Depth > 1 { // some models give every argument, so the default must go with "to"
		asked.Depth = &c.Depth
	}
	if asked.To, err = referenceIn(s, "to", c.To); err != nil {
		return nil, err
	}
	result, err := s.Dependencies(ctx, asked)
	if err != nil {
		return nil, err
	}
	return func(warnings []string) string {
		if isSettled(result.Found) || result.Found.Occurrences != nil { // a list of candidates quotes no lines
			warnings = slices.Concat(warnings, result.Found.Warnings)
		}
		if !isSettled(result.Found) {
			return renderMatches(result.Found, warnings)
		}
		if c.To != "" {
			return renderWays(result.Graph, warnings)
		}
		return renderGraph(result.Found, result.Graph, warnings)
	}, nil
}

// renderWays gives each step a line: where it is written, and what it reaches.
func renderWays(g *answer.Graph, warnings []string) string {
	nodes, target := g.NodesByID(), g.Target
	return fit(dependenciesTokens, len(g.Ways), func(p *page, shown int) {
		p.warnings(warnings)
		if target.Node == nil || !target.Node.IsExact() {
			p.line("Nothing has exactly the name that to gives. Look it up with find_node.")
			return
		}
		p.line("From %s to %s", describeNode(g.Node), describeNode(*target.Node))
		if others := len(target.Candidates()) - 1; others > 0 {
			p.line("Left out: %s of that name. Give to as path:line for one of those.", count(others, "other node"))
		}
		if len(g.Ways) == 0 {
			p.line("Found nothing: %s.", g.DescribeNoWay())
		}
		for i, way := range g.Ways[:shown] {
			p.line("Way %d:", i+1)
			for _, e := range way {
				edge, note := g.Edges[e], ""
				if edge.Through != nil {
					note = " (through " + edge.Through.Qualified() + ")"
				}
				sites := describeSites(answer.InFolder(edge.Sites[0].Folder, edge.Sites[0].Path), edge.Sites, func(site answer.Site) int { return site.Line })
				p.line("%s %s %s%s", sites, edge.Kind, nodes[edge.To].Qualified(), note)
			}
		}
		if rest := len(g.Ways) - shown + g.MoreWays; rest > 0 {
			p.line("Left out: %s as short. `sextant deps --to --all` lists more.", count(rest, "way"))
		}
	})
}

// renderGraph lists the edges, nearest and source first, then the possible uses and the spellings.
func renderGraph(found *answer.Lookup, g *answer.Graph, warnings []string) string {
	nodes := g.NodesByID()
	searched := cmp.Or(g.Node.Folder, "the workspace") // no edge leads into another folder
	// However many edges a hub has, a quarter of the lines go to possible uses, and an eighth to spellings.
	const possibleParts, spellingParts = 4, 8
	spellings := g.SpellingsByFile()
	// No line is shorter than a token, so more items than that need not be tried.
	return fit(dependenciesTokens, min(len(g.Edges)+len(g.Possible)+len(spellings), dependenciesTokens), func(p *page, items int) {
		spelt := min(len(spellings), max(items/spellingParts, items-len(g.Edges)-len(g.Possible)))
		items -= spelt
		possible := min(len(g.Possible), max(items/possibleParts, items-len(g.Edges)))
		edges := items - possible

		p.warnings(warnings)
		writeSettled(p, found)
		switch {
		case len(g.Edges) == 0 && len(g.Possible)+len(spellings)+len(g.Skipped) > 0:
			p.line("No use is certain.")
		case len(g.Edges) == 0 && g.Reverse && g.Node.IsFile():
			p.line("Nothing in %s imports it.", searched)
		case len(g.Edges) == 0 && g.Reverse:
			p.line("Nothing in %s is known to depend on it.", searched)
		case len(g.Edges) == 0:
			p.line("It is not known to depend on anything in %s.", searched)
		case g.Reverse:
			p.line("Used at:")
		default:
			p.line("Depends on:")
		}
		for _, edge := range g.Edges[:edges] {
			p.line("%s", describeEdge(g, edge, nodes))
		}
		if possible > 0 {
			p.line("Possible uses, which spell the name but may mean something else:")
		}
		for _, use := range g.Possible[:possible] {
			const longestText = 100
			p.line("%s:%d %s", answer.InFolder(use.Folder, use.Path), use.Line, clip(strings.TrimSpace(use.Text), longestText))
		}
		writeSpellings(p, g, spellings, spelt)
		if rest := len(g.Edges) - edges; rest > 0 {
			p.line("Left out: %s. Ask about one member, or at less depth; `sextant deps --all` lists every one.", count(rest, "edge"))
		}
		if rest := len(g.Possible) - possible + g.MorePossible; rest > 0 {
			p.line("Left out: up to %s. `sextant deps --reverse --all` lists them.", count(rest, "possible use"))
		}
	})
}

// writeSpellings gives a line to each of the first files that have spellings, and counts the others.
func writeSpellings(p *page, g *answer.Graph, byFile [][]answer.Spelling, shown int) {
	if shown > 0 {
		p.line("The same words in another style or language:")
	}
	rest := len(g.Spellings) + g.MoreSpellings
	for _, inFile := range byFile[:shown] {
		first := inFile[0]
		p.line("%s %s", describeSites(answer.InFolder(first.Folder, first.Path), inFile, func(s answer.Spelling) int { return s.Line }), first.Written)
		rest -= len(inFile)
	}
	if rest > 0 {
		p.line("Left out: %s.", count(rest, "spelling"))
	}
	if g.Unsearched > 0 {
		p.line("Not searched for spellings: %s.", count(g.Unsearched, "file"))
	}
}

// describeEdge starts with the place to go to: in reverse the use, and otherwise the
// definition that is used.
func describeEdge(g *answer.Graph, edge answer.Edge, nodes map[string]answer.Node) string {
	nearID, farID := g.Ends(edge)
	far := nodes[farID]
	line := fmt.Sprintf("%s:%d", answer.InFolder(far.Folder, far.Path), far.Line)
	if g.Reverse {
		line = describeSites(answer.InFolder(far.Folder, edge.Sites[0].Path), edge.Sites, func(site answer.Site) int { return site.Line })
	}
	if !far.IsFile() {
		line += " " + far.Qualified()
	}
	note := edge.Kind
	if edge.Through != nil {
		note += " through " + edge.Through.Qualified()
	}
	if edge.Depth > 1 {
		note += fmt.Sprintf(", hop %d from %s", edge.Depth, nodes[nearID].Qualified())
	}
	return fmt.Sprintf("%s (%s)", line, note)
}

// describeSites writes the sites in a file as "path:3, :8 (+2)".
func describeSites[Site any](path string, sites []Site, lineOf func(Site) int) string {
	const fewSites = 4
	var lines []string
	for i, site := range sites {
		if i == 0 || lineOf(site) != lineOf(sites[i-1]) {
			lines = append(lines, fmt.Sprintf(":%d", lineOf(site)))
		}
	}
	text := path + strings.Join(lines[:min(len(lines), fewSites)], ", ")
	if rest := len(lines) - fewSites; rest > 0 {
		text += fmt.Sprintf(" (+%d)", rest)
	}
	return text
}
