package graph

import (
	"context"
	"sync"

	"sextant/index"
)

// A graph binds one name at a time, under its lock. To use a second core, a snapshot has a
// second graph. The two give the same answers, and share what has been decoded and the
// results of finished searches.

func newGraph(s *index.Snapshot) *Graph {
	var lanes [index.Lanes]lane
	searched := new(sync.Map)
	for i := range lanes {
		lanes[i] = lane{new(sync.Mutex), newWorkspace(s, searched)}
	}
	return &Graph{lanes[0], &lanes, context.Background()}
}

// A lane is what one goroutine binds names with.
type lane struct {
	mu *sync.Mutex // guards w
	w  *workspace
}

// Lane returns the graph for one lane of [index.Snapshot.Share], or for lane 1 beside
// [index.Snapshot.Meanwhile]. It waits for no other lane, and starts no goroutine.
func (g *Graph) Lane(i int) *Graph {
	if g.lanes == nil {
		return g
	}
	return &Graph{g.lanes[i], nil, g.ctx}
}

// share is [index.Snapshot.Share] with the graph of each lane. It takes one goroutine if g is a lane.
func (g *Graph) share(n int, do func(lane *Graph, i int)) {
	if g.lanes != nil && n > 1 {
		g.w.s.Share(n, func(lane, i int) { do(g.Lane(lane), i) })
		return
	}
	for i := range n {
		do(g, i)
	}
}

// batchAfter returns how many files to bind at once, after some have been. The caller of a
// search may stop at any file, so this grows only with what it has already asked for. The
// numbers were chosen by eye.
func (g *Graph) batchAfter(done int) int {
	if g.lanes == nil {
		return 1
	}
	return min(max(done/2, 1), 128)
}
