package main

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/node"
	"sextant/engine/session"
)

type depsFlags struct {
	nodeFlags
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
implements. A type stands for its members too.

With --reverse, show each place that depends on it, and then the possible uses:
places that spell its name where scope and imports do not tell what is meant.

` + referenceHelp,
		Example: `  sextant deps api/routes.py
  sextant deps PayoutService --reverse --depth 2
  sextant deps Store --reverse --kind inherits,implements
  sextant deps validate_token --format mermaid`,
	}
	flags.addFlags(cmd)
	cmd.Flags().BoolVarP(&flags.reverse, "reverse", "r", false, "show what depends on REF")
	cmd.Flags().IntVarP(&flags.depth, "depth", "d", 1, "follow up to `N` hops")
	cmd.Flags().StringSliceVar(&flags.kinds, "kind", nil, "follow only edges of these `KINDS`: "+strings.Join(node.EdgeKinds(), ", "))
	cmd.Flags().StringVar(&flags.format, "format", "tree", "draw in `FORMAT`: tree or mermaid")
	cmd.Flags().BoolVar(&flags.all, "all", false, "draw every edge of a hub, and list every possible use")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if flags.format != "tree" && flags.format != "mermaid" {
			return badInput("--format must be tree or mermaid, not %q", flags.format)
		}
		w, req, err := flags.request(a, args[0])
		if err != nil {
			return err
		}
		result, err := w.Dependencies(cmd.Context(), session.DependenciesRequest{
			NodeRequest: req, Reverse: flags.reverse, Depth: &flags.depth, Kinds: flags.kinds, AllPossible: flags.all,
		})
		if err != nil {
			return err
		}
		found := result.Found
		found.Reference = args[0]
		if err := cmp.Or(a.showDeps(w, found.Result, result.Graph, flags), unresolved(found.Result)); err != nil {
			return err
		}

		if a.json || flags.format == "tree" { // a diagram quotes no lines
			for _, warning := range found.Warnings {
				a.warn(warning)
			}
		}
		// Never quietly answer for something else than the user may have meant.
		if n := found.Node; found.Ambiguous && !found.Chosen {
			a.warn(fmt.Sprintf("%q is ambiguous: took %s; sextant node lists the other matches", args[0], n.ID))
		} else if !n.IsExact() {
			a.warn(fmt.Sprintf("nothing is named %q: took %s, a %s match", req.Reference, n.ID, n.Match))
		}
		return nil
	}
	return cmd
}

// showDeps prints the graph or, if the reference gave no node, why there is none.
func (a *app) showDeps(w *workspace, found *node.Result, graph *node.Graph, flags depsFlags) error {
	switch {
	case graph == nil && a.json:
		return a.out.json(struct {
			*node.Result
			Edges []node.Edge `json:"edges"`
		}{found, []node.Edge{}})
	case graph == nil:
		printNodeResult(a.out, w, found)
		return nil
	case a.json:
		return a.out.json(struct {
			*node.Graph
			Ambiguous    bool        `json:"ambiguous"`
			Alternatives []node.Node `json:"alternatives"`
		}{graph, found.Ambiguous, found.Alternatives})
	}

	tree, shown := growTree(graph, flags.all)
	if flags.format == "mermaid" {
		printMermaid(a.out, tree, graph)
	} else {
		printTree(a.out, w, tree, flags.reverse, describeNoEdges(graph, flags.kinds, w.scope != ""))
		printPossible(a.out, w, graph, flags.all)
	}
	if shown < len(graph.Edges) {
		a.note(faint, "note:", fmt.Sprintf("showing %d of %d edges; --all or --json lists every one", shown, len(graph.Edges)))
	}
	return nil
}

// A branch is a node as it is drawn, with the edge that led to it.
type branch struct {
	node.Node
	edge     node.Link
	parent   *branch
	children []*branch
	// repeat says that the node's edges are drawn at another branch.
	repeat bool
	// omitted holds the children that there was no room for.
	omitted []node.Node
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

// growTree arranges the edges for drawing, and counts those that it took. It
// goes breadth first, so that what is nearest is the last to be left out.
func growTree(deps *node.Graph, all bool) (root *branch, shown int) {
	// About a screen for the node itself, and a few for the whole tree.
	atRoot, atOthers, inAll := 40, 8, 150
	if all {
		atRoot, atOthers, inAll = math.MaxInt, math.MaxInt, math.MaxInt
	}
	nodes := map[string]node.Node{}
	for _, n := range deps.Nodes {
		nodes[n.ID] = n
	}
	edgesFrom := map[string][]node.Link{}
	for _, e := range deps.Edges {
		near, _ := deps.Ends(e.Edge)
		edgesFrom[near] = append(edgesFrom[near], e)
	}

	root = &branch{Node: deps.Node}
	placed := map[string]bool{root.ID: true}
	for queue, room := []*branch{root}, atRoot; len(queue) > 0; queue, room = queue[1:], atOthers {
		parent := queue[0]
		for _, e := range edgesFrom[parent.ID] {
			_, far := deps.Ends(e.Edge)
			if len(parent.children) == room || shown == inAll {
				parent.omitted = append(parent.omitted, nodes[far])
				continue
			}
			child := &branch{Node: nodes[far], edge: e, parent: parent, repeat: placed[far] && len(edgesFrom[far]) > 0}
			parent.children = append(parent.children, child)
			shown++
			if !placed[far] {
				placed[far] = true
				queue = append(queue, child)
			}
		}
	}
	return root, shown
}
