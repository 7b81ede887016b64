package main

import (
	"cmp"
	"fmt"

	"sextant/engine/answer"
)

// showWays prints the result of "deps --to".
func (a *app) showWays(w *workspace, result *answer.Dependencies, flags depsFlags) error {
	graph, from, to := result.Graph, result.Found, result.Graph.Target
	to.Reference = flags.to
	var err error
	switch {
	case a.json:
		err = a.out.json(struct {
			Node          answer.Node   `json:"node"`
			To            *answer.Node  `json:"to"`
			Edges         []answer.Edge `json:"edges"`
			Nodes         []answer.Node `json:"nodes"`
			Ways          [][]int       `json:"ways"`
			MoreWays      int           `json:"more_ways"`
			ReverseExists *bool         `json:"reverse_exists,omitempty"`
		}{graph.Node, to.Node, graph.Edges, graph.Nodes, graph.Ways, graph.MoreWays, graph.ReverseExists})
	case to.Node == nil:
		printNodeResult(a.out, w, to)
	case len(graph.Ways) > 0 && flags.format == "mermaid":
		tree, _ := growTree(graph, true)
		a.out.raw(graphAsMermaid(tree, graph))
	default:
		printWays(a.out, w, graph)
	}
	if err := cmp.Or(err, unresolved(to)); err != nil {
		return err
	}

	a.warn(from.Warnings...)
	a.warnOfGuess(from)
	a.warnOfGuess(to)
	if graph.MoreWays > 0 && !a.json {
		a.note(faint, "note:", fmt.Sprintf("showing %d of %d ways as short; --all lists up to 100", len(graph.Ways), len(graph.Ways)+graph.MoreWays))
	}
	if len(graph.Ways) == 0 {
		return notFound("%s", graph.DescribeNoWay())
	}
	return nil
}

// printWays gives each step a line: what it reaches, and then where that is written.
func printWays(p *printer, w *workspace, graph *answer.Graph) {
	nodes := graph.NodesByID()
	for i, way := range graph.Ways {
		if i > 0 {
			p.line("")
		}
		p.line("%s  %s", cyan.of(shortName(graph.Node)), bold.of(w.location(graph.Node.Folder, graph.Node.Path, graph.Node.Line)))
		for _, e := range way {
			edge, remark := graph.Edges[e], ""
			if edge.Through != nil {
				remark = "  (through " + edge.Through.Qualified() + ")"
			}
			p.line("  %s %s  %s %s%s", faint.of(edge.Kind), cyan.of(shortName(nodes[edge.To])), faint.of("at"), describeSites(w, edge.Sites), yellow.of(remark))
		}
		end := nodes[graph.Edges[way[len(way)-1]].To]
		p.line("  %s %s", faint.of("ends in"), bold.of(w.location(end.Folder, end.Path, end.Line)))
	}
}
