package node

import (
	"context"
	"slices"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A Call is a caller or a callee of some node, with the sites of the calls.
type Call struct {
	Node
	// Through is as that of an [answer.Edge].
	Through *answer.Node
	Sites   []answer.Site
}

// IsCallable reports whether a node can be an end of a call. A type is called when it is
// constructed, a component by its tag, and a route by a request.
func IsCallable(s *index.Snapshot, n index.DefRef) bool { return newCatalog(s).isCallable(n) }

func (c *catalog) isCallable(n index.DefRef) bool {
	if n.Def == wholeFile {
		return c.s.Language(n.File).IsComponent()
	}
	return !c.def(n).Kind.IsField() && (!c.def(n).Kind.IsKey() || c.def(n).Kind == lang.Route)
}

// Calls returns the callers of a node, or else what it calls, source before tests. A function that
// is handed on as a value counts as called there. The only error is the context's.
func Calls(ctx context.Context, s *index.Snapshot, n index.DefRef, incoming bool) ([]Call, error) {
	w := newWalker(ctx, s, WalkOptions{Reverse: incoming})
	const kinds = graph.Calls | graph.Uses | graph.Requests | graph.Dispatches
	var uses []graph.Use
	if incoming {
		uses = slices.Collect(w.graph.Uses(n, graph.Query{Kinds: kinds, Indirect: true}))
	} else {
		// The calls of a type are those of its constructors, and those of a file are its own.
		for _, step := range w.graph.Steps(graph.Visit{Node: n, Self: n}, graph.StepQuery{}) {
			uses = append(uses, step.Use)
		}
	}
	uses = slices.DeleteFunc(uses, func(use graph.Use) bool {
		switch {
		case !kinds.Has(use.Kind), !incoming && use.Through != nil:
			return true
		case !incoming && n.Def == wholeFile && use.From != n && !w.isCallable(n):
			return true
		case use.Kind == graph.Uses:
			return use.To.Def != wholeFile && !w.def(use.To).Kind.IsFunc()
		}
		return false
	})

	var calls []Call
	for i := range uses {
		uses[i].Kind = graph.Calls // a neighbour is listed once for each kind
	}
	for _, far := range w.neighboursBy(uses, n) {
		calls = append(calls, Call{far.Node, far.through, far.sites})
	}
	return calls, ctx.Err()
}
