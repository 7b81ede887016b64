package main

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/session"
)

type depsFlags struct {
	nodeFlags
	to      string
	reverse bool
	depth   int
	kinds   []string
	format  string
	all     bool
}

func (a *app) depsCommand() *cobra.Command {
	var flags depsFlags
	cmd := &cobra.Command{
		Use:   "deps REF",
		Short: "Show what a file or a definition depends on, or what depends on it",
		Long: `Show what a file imports, or what a definition calls, uses, inherits from and
implements, and the routes and keys that it asks for. A type stands for its
members too.

With --reverse, show each place that depends on it, and then the possible uses:
places that spell its name where scope and imports do not tell what is meant. Last
come its spellings in other styles and languages, such as fuel_level for FuelLevel.

With --to, show the shortest ways from REF to another node, through requests and
routes too. If there is none, the exit code is 1.

` + referenceHelp,
		Example: `  sextant deps api/routes.py
  sextant deps PayoutService --reverse --depth 2
  sextant deps Store --reverse --kind inherits,implements
  sextant deps web/cart.ts --to Order
  sextant deps validate_token --format mermaid`,
	}
	flags.addFlags(cmd)
	cmd.Flags().StringVar(&flags.to, "to", "", "show the shortest ways to the node `REF`")
	cmd.Flags().BoolVarP(&flags.reverse, "reverse", "r", false, "show what depends on REF")
	cmd.Flags().IntVarP(&flags.depth, "depth", "d", 1, "follow up to `N` hops")
	cmd.Flags().StringSliceVar(&flags.kinds, "kind", nil, "follow only edges of these `KINDS`: "+strings.Join(answer.EdgeKinds(), ", "))
	cmd.Flags().StringVar(&flags.format, "format", "tree", "draw in `FORMAT`: tree or mermaid")
	cmd.Flags().BoolVar(&flags.all, "all", false, "draw every edge of a hub, and list every possible use and spelling, or up to 100 ways")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.format != "tree" && flags.format != "mermaid" {
			return badInput("--format must be tree or mermaid, not %q", flags.format)
		}
		if flags.to == "" && cmd.Flags().Changed("to") {
			return badInput("--to: the reference is empty")
		}
		w, req, err := flags.request(a, args[0])
		if err != nil {
			return err
		}
		breadth := drawnAtRoot
		if flags.all || a.json {
			breadth = 0
		}
		result, err := w.Dependencies(cmd.Context(), session.DependenciesRequest{
			NodeRequest: req, To: w.fromShell(flags.to), Reverse: flags.reverse, Depth: given(cmd, "depth", flags.depth),
			Breadth: breadth, Kinds: flags.kinds, AllPossible: flags.all,
		})
		if err != nil {
			return err
		}
		found := result.Found
		found.Reference = args[0]
		if flags.to != "" && result.Graph != nil {
			return a.showWays(w, result, flags)
		}
		err = cmp.Or(a.showDeps(w, found, result.Graph, flags), unresolved(found))
		if a.warn(found.Warnings...); err != nil {
			return err
		}
		a.warnOfGuess(found)
		return nil
	}
	return cmd
}

// warnOfGuess names the node that was taken, if the user may have meant another.
func (a *app) warnOfGuess(found *answer.Lookup) {
	if n := found.Node; found.Ambiguous && !found.Chosen {
		a.warn(fmt.Sprintf("%q is ambiguous: took %s; sextant node lists the other matches", found.Reference, fullID(*n)))
	} else if !n.IsExact() {
		a.warn(fmt.Sprintf("nothing is named %q: took %s, a %s match", found.Reference, fullID(*n), n.Match))
	}
}

// showDeps prints the graph or, if the reference gave no node, why there is none.
func (a *app) showDeps(w *workspace, found *answer.Lookup, graph *answer.Graph, flags depsFlags) error {
	switch {
	case graph == nil && a.json:
		return a.out.json(struct {
			*answer.Lookup
			Edges []answer.Edge `json:"edges"`
		}{found, []answer.Edge{}})
	case graph == nil:
		printNodeResult(a.out, w, found)
		return nil
	case a.json:
		return a.out.json(struct {
			*answer.Graph
			Ambiguous    bool          `json:"ambiguous"`
			Alternatives []answer.Node `json:"alternatives"`
			Warnings     []string      `json:"warnings,omitempty"`
		}{graph, found.Ambiguous, found.Alternatives, found.Warnings})
	}

	tree, shown := growTree(graph, flags.all)
	if flags.format == "mermaid" {
		a.out.raw(graphAsMermaid(tree, graph))
	} else {
		printTree(a.out, w, tree, flags.reverse, describeNoEdges(graph, flags.kinds, w.scope != ""))
		printPossible(a.out, w, graph, flags.all)
		printSpellings(a.out, w, graph, flags.all)
	}
	if shown < len(graph.Edges) {
		total := strconv.Itoa(len(graph.Edges))
		if graph.Narrowed {
			total = "at least " + total
		}
		a.note(faint, "note:", fmt.Sprintf("showing %d of %s edges; --all or --json lists every one", shown, total))
	}
	return nil
}

// A branch is a node as it is drawn, with the edge that led to it.
type branch struct {
	answer.Node
	edge     answer.Edge
	parent   *branch
	children []*branch
	level    int // 0 at the root
	// repeat says that the node's edges are drawn at another branch.
	repeat bool
	// omitted holds the children that there was no room for.
	omitted []answer.Node
}

// closesCycle reports whether the branch's node is also above it.
func (b *branch) closesCycle() bool {
	for above := b.parent; above != nil; above = above.parent {
		if above.ID == b.ID {
			return true
		}
	}
	return false
}

// A tree has about a screen of edges for the node itself, and a few screens in all.
const drawnAtRoot, drawnAtOthers, drawnInAll = 40, 8, 150

// growTree arranges the edges for drawing, and counts those that it took. It
// goes breadth first, so that what is nearest is the last to be left out.
func growTree(deps *answer.Graph, all bool) (root *branch, shown int) {
	atRoot, atOthers, inAll := drawnAtRoot, drawnAtOthers, drawnInAll
	if all {
		atRoot, atOthers, inAll = math.MaxInt, math.MaxInt, math.MaxInt
	}
	nodes, edgesFrom := deps.NodesByID(), map[string][]answer.Edge{}
	for _, e := range deps.Edges {
		near, _ := deps.Ends(e)
		edgesFrom[near] = append(edgesFrom[near], e)
	}

	root = &branch{Node: deps.Node}
	placed := map[string]bool{root.ID: true}
	for queue, room := []*branch{root}, atRoot; len(queue) > 0; queue, room = queue[1:], atOthers {
		parent := queue[0]
		for _, e := range edgesFrom[parent.ID] {
			_, far := deps.Ends(e)
			if len(parent.children) == room || shown == inAll {
				parent.omitted = append(parent.omitted, nodes[far])
				continue
			}
			child := &branch{Node: nodes[far], edge: e, parent: parent, level: parent.level + 1, repeat: placed[far] && len(edgesFrom[far]) > 0}
			parent.children = append(parent.children, child)
			shown++
			// A node that was left out higher up has edges that would lie too deep here.
			if !placed[far] && child.level < deps.Edges[len(deps.Edges)-1].Depth {
				placed[far] = true
				queue = append(queue, child)
			}
		}
	}
	return root, shown
}
