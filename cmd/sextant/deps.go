package main

import (
	"cmp"
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"sextant/engine/node"
	"sextant/index"
)

type depsFlags struct {
	nodeFlags
	reverse bool
	depth   int
	format  string
	all     bool
}

// depsAnswer is the graph, and how its node was chosen.
type depsAnswer struct {
	*node.Deps
	Ambiguous    bool        `json:"ambiguous"`
	Alternatives []node.Node `json:"alternatives"`

	resolved *node.Result
}

func (a *app) depsCommand() *cobra.Command {
	var flags depsFlags
	cmd := &cobra.Command{
		Use:   "deps REF",
		Short: "Show what a file or a definition depends on, or what depends on it",
		Long: `Show what a file imports, or what a definition calls and inherits from. A type
stands for its members too. With --reverse, show what depends on it.

` + referenceHelp,
		Example: `  sextant deps api/routes.py
  sextant deps PayoutService --reverse --depth 2
  sextant deps validate_token --format mermaid`,
	}
	flags.addFlags(cmd)
	cmd.Flags().BoolVarP(&flags.reverse, "reverse", "r", false, "show what depends on REF")
	cmd.Flags().IntVarP(&flags.depth, "depth", "d", 1, "follow up to `N` hops")
	cmd.Flags().StringVar(&flags.format, "format", "tree", "draw in `FORMAT`: tree or mermaid")
	cmd.Flags().BoolVar(&flags.all, "all", false, "draw every edge of a hub, as --json always does")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := atLeast(cmd, "depth", flags.depth, 1); err != nil {
			return err
		}
		if flags.format != "tree" && flags.format != "mermaid" {
			return badInput("--format must be tree or mermaid, not %q", flags.format)
		}
		q, err := flags.query(a, args[0])
		if err != nil {
			return err
		}
		answer, _, err := ask(cmd.Context(), a, q.workspace, func(s *index.Snapshot) (depsAnswer, error) {
			result, err := a.resolveNode(s, q)
			if err != nil || result.Node == nil {
				return depsAnswer{resolved: result}, err
			}
			deps := node.DependenciesIn(s, *result.Node, flags.reverse, flags.depth, q.scope)
			return depsAnswer{deps, result.Ambiguous, result.Alternatives, result}, nil
		})
		if err != nil {
			return err
		}
		return a.showDeps(q, answer, flags)
	}
	return cmd
}

func (a *app) showDeps(q nodeQuery, answer depsAnswer, flags depsFlags) error {
	resolved := answer.resolved
	switch {
	case resolved.Node == nil && a.json:
		return cmp.Or(a.out.json(struct {
			*node.Result
			Edges []node.Edge `json:"edges"`
		}{resolved, []node.Edge{}}), unresolved(resolved))
	case resolved.Node == nil:
		printNodeResult(a.out, q.workspace, resolved)
		return unresolved(resolved)
	case a.json:
		if err := a.out.json(answer); err != nil {
			return err
		}
	default:
		tree, shown := growTree(answer.Deps, flags.all)
		if flags.format == "mermaid" {
			printMermaid(a.out, tree, flags.reverse)
		} else {
			printTree(a.out, q.workspace, tree, flags.reverse)
		}
		if shown < len(answer.Edges) {
			a.note(faint, "note:", fmt.Sprintf("showing %d of %d edges; --all or --json lists every one", shown, len(answer.Edges)))
		}
	}

	// Never quietly answer for something else than the user may have meant.
	if n := resolved.Node; resolved.Ambiguous && q.strategy != node.Interactive {
		a.warn(fmt.Sprintf("%q is ambiguous: took %s; sextant node lists the other matches", q.typed, n.ID))
	} else if !n.IsExact() {
		a.warn(fmt.Sprintf("nothing is named %q: took %s, a %s match", q.reference, n.ID, n.Match))
	}
	return nil
}

// A branch is a node as it is drawn, with the edge that led to it.
type branch struct {
	node.Node
	edge     string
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
func growTree(deps *node.Deps, all bool) (root *branch, shown int) {
	atRoot, atOthers, inAll := 40, 8, 150
	if all {
		atRoot, atOthers, inAll = math.MaxInt, math.MaxInt, math.MaxInt
	}
	nodes := map[string]node.Node{}
	for _, n := range deps.Nodes {
		nodes[n.ID] = n
	}
	edgesFrom := map[string][]node.Edge{}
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
			child := &branch{Node: nodes[far], edge: e.Kind, parent: parent, repeat: placed[far] && len(edgesFrom[far]) > 0}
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
