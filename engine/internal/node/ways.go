package node

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/graph"
)

// This file finds the shortest ways from one node to another.

// WayOptions adjust [Ways].
type WayOptions struct {
	// Scope and Kinds are those of [WalkOptions].
	Scope string
	Kinds []string
	// MaxWays is the most ways to list.
	MaxWays int
}

// Ways returns the graph of the shortest ways from one node to the nearest of some others, and which
// that is. A file or a type stands for its members at either end. If there is no way, the graph says
// whether one leads back from the first of them. The only error is the context's.
//
// Between two files, the steps are imports, the uses of keys, and names in strings. Otherwise they follow the code
// as it would run, and a step that is only a dependency counts as a detour.
func Ways(ctx context.Context, s *index.Snapshot, from Node, to []Node, opts WayOptions) (_ *answer.Graph, reached Node, _ error) {
	w := newWalker(ctx, s, WalkOptions{Scope: opts.Scope, Kinds: opts.Kinds})
	g := &answer.Graph{Node: from.Node, Edges: []answer.Edge{}, Nodes: []answer.Node{from.Node}, Ways: [][]int{}}
	reached = to[0]
	if forth := w.newWaySearch(from, to); forth.run(ctx) {
		reached = forth.describe(g, opts.MaxWays)
	} else {
		g.ReverseExists = new(w.newWaySearch(to[0], []Node{from}).run(ctx))
	}
	if err := ctx.Err(); err != nil {
		return nil, reached, err
	}
	return g, reached, nil
}

// detour is the length of a step that nothing on the way need take when it runs: into a method of a type
// that is only named, along an import, to the method that one overrides, or by a link to another page.
// It was chosen by eye.
const detour = 3

// A stop is a visit that the search has made. All the members of a goal are one stop.
type stop struct {
	graph.Visit
	distance int
	// arrivals are the last steps of all the shortest ways to it.
	arrivals []*step
	// ways is how many of those there are, or 0 until that is counted.
	ways int
}

// A step is an edge, with the uses that make it.
type step struct {
	from *stop
	uses []graph.Use
}

type waySearch struct {
	walker
	start Node
	goals []Node
	// goalOf has the goal that each of their members stands for.
	goalOf map[index.DefRef]index.DefRef
	byFile bool
	query  graph.StepQuery

	stops map[graph.Visit]*stop
	// agenda holds, for each distance, the stops from which the steps of just that length lead there.
	agenda [][]task
	found  bool
}

type task struct {
	from     *stop
	isDetour bool
}

func visitOf(n index.DefRef) graph.Visit { return graph.Visit{Node: n, Self: n} }

func (w walker) newWaySearch(start Node, goals []Node) *waySearch {
	q := &waySearch{walker: w, start: start, goals: goals, goalOf: map[index.DefRef]index.DefRef{}, stops: map[graph.Visit]*stop{}}
	q.byFile, q.query.Tests = start.IsFile() && w.follows(graph.Imports), start.IsTest
	for _, goal := range goals {
		members := w.graph.Members(goal.Ref)
		if goal.IsFile() {
			for i := range w.s.Layers(goal.Ref.File).Providers {
				members = append(members, index.ProviderRef(goal.Ref.File, i))
			}
		}
		for _, member := range members {
			q.goalOf[member] = goal.Ref
		}
		q.byFile = q.byFile && goal.IsFile()
		q.query.Tests = q.query.Tests || goal.IsTest
		q.query.Reads = q.query.Reads || w.s.Provider(goal.Ref) != nil || !w.s.Language(goal.Ref.File).IsCode()
	}
	return q
}

// run reports whether there is a way. It takes the steps in the order of the distance that they
// lead to, so a detour is bound only if no shorter way exists.
func (q *waySearch) run(ctx context.Context) bool {
	q.arrive(visitOf(q.start.Ref), 0)
	for distance := 1; distance < len(q.agenda) && !q.found; distance++ {
		tasks := q.agenda[distance]
		steps := make([][]graph.Step, len(tasks))
		// A file always goes to the same lane, which then has what it has bound there before.
		q.s.Share(index.Lanes, func(_, lane int) {
			for i, t := range tasks {
				if int(t.from.Node.File)%index.Lanes == lane && ctx.Err() == nil {
					steps[i] = q.stepsFrom(q.graph.Lane(lane), t)
				}
			}
		})
		if ctx.Err() != nil {
			return false
		}
		for i, t := range tasks {
			for _, next := range steps[i] {
				q.take(t.from, next, distance)
			}
		}
	}
	return q.found
}

func (q *waySearch) arrive(v graph.Visit, distance int) *stop {
	at := &stop{Visit: v, distance: distance}
	q.stops[v] = at
	for len(q.agenda) <= distance+detour {
		q.agenda = append(q.agenda, nil)
	}
	q.agenda[distance+1] = append(q.agenda[distance+1], task{at, false})
	if !q.byFile {
		q.agenda[distance+detour] = append(q.agenda[distance+detour], task{at, true})
	}
	return at
}

// stepsFrom returns the steps that a task has to take.
func (q *waySearch) stepsFrom(g *graph.Graph, t task) []graph.Step {
	if q.byFile {
		return q.stepsBetweenFiles(g, t.from.Node)
	}
	query := q.query
	query.Methods = t.isDetour || t.from.distance == 0
	return slices.DeleteFunc(g.Steps(t.from.Visit, query), func(s graph.Step) bool {
		_, isGoal := q.goalOf[s.To]
		switch {
		case isGoal:
			return false
		case q.stops[s.Next] != nil:
			return true // it has been reached by a shorter way
		case s.Kind == graph.Imports && s.To.Def != wholeFile:
			return true // to import a name is not yet to depend on what that does
		}
		return !t.isDetour && (s.Kind.Has(graph.Imports|graph.Implements) || s.Kind == graph.Requests && s.To.Def == wholeFile)
	})
}

// stepsBetweenFiles returns those of a file or a provider, each to a file or a provider.
func (q *waySearch) stepsBetweenFiles(g *graph.Graph, n index.DefRef) (steps []graph.Step) {
	kinds := graph.AllKinds
	if n.Def == wholeFile {
		for _, f := range g.Imports(n.File) {
			to := index.DefRef{File: f, Def: wholeFile}
			steps = append(steps, graph.Step{Use: graph.Use{Edge: graph.Edge{From: n, To: to, Kind: graph.Imports}}, Next: visitOf(to)})
		}
		if kinds = graph.Keyed | graph.Names; !q.query.Reads {
			kinds &^= graph.Reads
		}
	}
	for _, use := range g.Dependencies(n, kinds) {
		if q.s.Provider(use.To) == nil {
			use.To.Def = wholeFile
		}
		steps = append(steps, graph.Step{Use: use, Next: visitOf(use.To)})
	}
	return steps
}

// take follows a step, if it is the last of a shortest way to its target.
func (q *waySearch) take(from *stop, next graph.Step, distance int) {
	if !q.follows(next.Kind) || !strings.HasPrefix(q.s.Path(next.To.File), q.Scope) {
		return
	}
	goal, isGoal := q.goalOf[next.To]
	if isGoal {
		next.Next, q.found = visitOf(goal), true
	}
	to := q.stops[next.Next]
	if to == nil {
		to = q.arrive(next.Next, distance)
	}
	if to.distance != distance {
		return
	}
	// One step is enough between two stops, and a call says more than a mention does.
	i := slices.IndexFunc(to.arrivals, func(s *step) bool { return s.from == from })
	if i < 0 {
		to.arrivals = append(to.arrivals, &step{from, []graph.Use{next.Use}})
		return
	}
	known := to.arrivals[i]
	best := known.uses[0]
	switch order := weakness(next.Use) - weakness(best); {
	case order < 0, order == 0 && next.To == to.Node && best.To != to.Node:
		known.uses = []graph.Use{next.Use}
	case order == 0 && next.Kind == best.Kind && next.To == best.To:
		known.uses = append(known.uses, next.Use)
	}
}

// weakness is 0 for a use that surely passes control, and more for one that is less likely to.
func weakness(use graph.Use) (w int) {
	if use.Through != nil {
		w++
	}
	if !use.Kind.Has(graph.Calls | graph.Layered) {
		w += 2
	}
	return w
}

// A way is some steps in a row, with the sum of their weaknesses.
type way struct {
	steps    []*step
	weakness int
}

// describe puts the best ways into a graph. It returns the first of the goals that they have reached.
func (q *waySearch) describe(g *answer.Graph, most int) Node {
	goal := q.goals[slices.IndexFunc(q.goals, func(goal Node) bool { return q.stops[visitOf(goal.Ref)] != nil })]
	end := q.stops[visitOf(goal.Ref)]
	ways := q.bestWays(end, most, map[*stop][]way{})
	g.MoreWays = end.countWays() - len(ways)

	// The edges are ordered by depth, as those of a walk are.
	indexOf := map[*step]int{}
	for depth := 1; slices.ContainsFunc(ways, func(w way) bool { return len(w.steps) >= depth }); depth++ {
		for _, w := range ways {
			if len(w.steps) < depth {
				continue
			}
			if _, listed := indexOf[w.steps[depth-1]]; !listed {
				indexOf[w.steps[depth-1]] = len(g.Edges)
				q.addEdge(g, w.steps[depth-1], depth)
			}
		}
	}
	for _, w := range ways {
		edges := make([]int, len(w.steps))
		for i, s := range w.steps {
			edges[i] = indexOf[s]
		}
		g.Ways = append(g.Ways, edges)
	}
	return goal
}

func (s *stop) countWays() int {
	if s.distance == 0 {
		return 1
	}
	if s.ways == 0 {
		for _, arrival := range s.arrivals {
			s.ways = min(s.ways+arrival.from.countWays(), math.MaxInt32)
		}
	}
	return s.ways
}

// bestWays returns the best few of the shortest ways to a stop. Between two hubs there may be millions.
func (q *waySearch) bestWays(to *stop, most int, memo map[*stop][]way) []way {
	if to.distance == 0 {
		return []way{{}}
	}
	if memo[to] == nil {
		var ways []way
		for _, last := range to.arrivals {
			for _, before := range q.bestWays(last.from, most, memo) {
				ways = append(ways, way{append(slices.Clip(before.steps), last), before.weakness + weakness(last.uses[0])})
			}
		}
		memo[to] = q.bestOf(ways, most)
	}
	return memo[to]
}

func (q *waySearch) bestOf(ways []way, most int) []way {
	byTarget := func(a, b *step) int {
		x, y := a.uses[0].To, b.uses[0].To
		return cmp.Or(strings.Compare(q.s.Path(x.File), q.s.Path(y.File)), x.Def-y.Def)
	}
	slices.SortStableFunc(ways, func(a, b way) int {
		return cmp.Or(a.weakness-b.weakness, slices.CompareFunc(a.steps, b.steps, byTarget))
	})
	return ways[:min(len(ways), most)]
}

func (q *waySearch) addEdge(g *answer.Graph, s *step, depth int) {
	to, uses := s.uses[0].To, s.uses
	far := q.node(to).Node
	edge := answer.Edge{From: q.node(s.from.Node).ID, To: far.ID, Kind: uses[0].Kind.String(), Depth: depth}
	if through := uses[0].Through; through != nil {
		edge.Through = new(q.node(*through).Node)
	}
	if q.byFile && uses[0].Kind == graph.Imports { // the search has spared itself their sites
		uses = slices.DeleteFunc(q.graph.Dependencies(s.from.Node, graph.Imports), func(use graph.Use) bool { return use.To != to })
	}
	for _, use := range uses {
		edge.Sites = append(edge.Sites, q.siteOf(use))
	}
	edge.Sites = sortSites(edge.Sites)
	if g.Edges = append(g.Edges, edge); !slices.ContainsFunc(g.Nodes, far.Is) {
		g.Nodes = append(g.Nodes, far)
	}
}
