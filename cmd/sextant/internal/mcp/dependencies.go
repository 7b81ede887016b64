package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/engine/node"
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
		description: "List what a definition or file uses or, with reverse, the places that call, import, extend or mention it. " +
			"Use it instead of grep to find callers: it follows imports and scope, and sets doubtful uses apart. At most 2000 tokens.",
		params: []param{
			referenceParam(),
			{"reverse", boolean, "List what depends on it.", false},
			{"depth", integer, "Hops to follow, up to 5. Default 1.", false},
		},
		newCall: func() call { return &dependencies{Depth: 1} },
	}
}

type dependencies struct {
	Reference string `json:"reference"`
	Reverse   bool   `json:"reverse"`
	Depth     int    `json:"depth"`
}

func (c *dependencies) run(ctx context.Context, s *session.Session) (answer, error) {
	if err := checkRange("depth", c.Depth, maxDepth); err != nil {
		return nil, err
	}
	req, err := nodeRequest(s, c.Reference)
	if err != nil {
		return nil, err
	}
	result, err := s.Dependencies(ctx, session.DependenciesRequest{NodeRequest: req, Reverse: c.Reverse, Depth: &c.Depth})
	if err != nil {
		return nil, err
	}
	return func(warnings []string) string {
		if !isSettled(result.Found.Result) {
			return renderMatches(result.Found, warnings)
		}
		return renderGraph(result.Found.Result, result.Graph, slices.Concat(warnings, result.Found.Warnings))
	}, nil
}

// renderGraph lists the edges, nearest and source first, and then the possible uses.
func renderGraph(found *node.Result, g *node.Graph, warnings []string) string {
	nodes := map[string]node.Node{}
	for _, n := range g.Nodes {
		nodes[n.ID] = n
	}
	// However many edges a hub has, a quarter of the lines go to possible uses.
	const possibleParts = 4
	// No line is shorter than a token, so more items than that need not be tried.
	return fit(dependenciesTokens, min(len(g.Edges)+len(g.Possible), dependenciesTokens), func(p *page, items int) {
		possible := min(len(g.Possible), max(items/possibleParts, items-len(g.Edges)))
		edges := items - possible

		p.warnings(warnings)
		writeSettled(p, found)
		switch {
		case len(g.Edges) == 0 && len(g.Possible) > 0:
			p.line("No use is certain.")
		case len(g.Edges) == 0 && g.Reverse && g.Node.IsFile():
			p.line("Nothing in the workspace imports it.")
		case len(g.Edges) == 0 && g.Reverse:
			p.line("Nothing in the workspace is known to depend on it.")
		case len(g.Edges) == 0:
			p.line("It is not known to depend on anything in the workspace.")
		case g.Reverse:
			p.line("Used at:")
		default:
			p.line("Depends on:")
		}
		for _, link := range g.Edges[:edges] {
			p.line("%s", describeLink(g, link, nodes))
		}
		if possible > 0 {
			p.line("Possible uses, which spell the name but may mean something else:")
		}
		for _, use := range g.Possible[:possible] {
			const longestText = 100
			p.line("%s:%d %s", use.Path, use.Line, clip(strings.TrimSpace(use.Text), longestText))
		}
		if rest := len(g.Edges) - edges; rest > 0 {
			p.line("Left out: %s. Ask about one member, or at less depth; `sextant deps --all` lists every one.", count(rest, "edge"))
		}
		if rest := len(g.Possible) - possible + g.MorePossible; rest > 0 {
			p.line("Left out: up to %s. `sextant deps --reverse --all` lists them.", count(rest, "possible use"))
		}
	})
}

// describeLink starts with the place to go to: in reverse the use, and otherwise the
// definition that is used.
func describeLink(g *node.Graph, link node.Link, nodes map[string]node.Node) string {
	nearID, farID := g.Ends(link.Edge)
	far := nodes[farID]
	line := fmt.Sprintf("%s:%d", far.Path, far.Line)
	if g.Reverse {
		line = describeSites(link.Sites[0].Path, link.Sites, func(site node.Site) int { return site.Line })
	}
	if !far.IsFile() {
		line += " " + far.Qualified()
	}
	note := link.Kind
	if link.Through != nil {
		note += " through " + link.Through.Qualified()
	}
	if link.Depth > 1 {
		note += fmt.Sprintf(", hop %d from %s", link.Depth, nodes[nearID].Qualified())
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
