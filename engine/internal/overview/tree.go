package overview

import (
	"cmp"
	"slices"
	"strings"
)

// A branch is a path in a tree of weighted leaves: a folder of files, or a prefix of routes.
type branch struct {
	name, path string
	parent     *branch
	// children are ordered by weight, the heaviest first, once the tree is finished.
	children []*branch
	byName   map[string]*branch
	// leaves are the indexes of those that have just this path. A file has one.
	leaves []int
	// weight is that of all the leaves at or below the branch.
	weight float64
}

// growTree makes the tree of n paths that lie below top.
func growTree(top string, n int, leaf func(i int) (path string, weight float64)) *branch {
	root := &branch{path: top}
	for i := range n {
		path, weight := leaf(i)
		at, end := root, len(top)
		at.weight += weight
		for end < len(path) {
			start := end + min(end, 1) // past the slash, which the root does not have
			name, _, _ := strings.Cut(path[start:], "/")
			end = start + len(name)
			at = at.child(name, path[:end])
			at.weight += weight
		}
		at.leaves = append(at.leaves, i)
	}
	root.sortChildren()
	return root
}

func (b *branch) child(name, path string) *branch {
	child := b.byName[name]
	if child == nil {
		if b.byName == nil {
			b.byName = map[string]*branch{}
		}
		child = &branch{name: name, path: path, parent: b}
		b.byName[name], b.children = child, append(b.children, child)
	}
	return child
}

func (b *branch) sortChildren() {
	slices.SortFunc(b.children, func(x, y *branch) int {
		return cmp.Or(cmp.Compare(y.weight, x.weight), strings.Compare(x.name, y.name))
	})
	for _, child := range b.children {
		child.sortChildren()
	}
}

func (b *branch) isFolder() bool { return len(b.children) > 0 }

// These shares of a tree's weight steer its division. Both were chosen by eye.
const (
	// A piece over tooHeavy is split, however unevenly.
	tooHeavy = 0.2
	// A piece under crumb is not worth a line.
	crumb = 0.006
)

// divide cuts a tree into at most n pieces, and returns their leaves, the heaviest piece first.
//
// It starts with one piece, and each time cuts off the child whose loss does most to even out
// the pieces. A child that is all of its parent takes the parent's place, so a long chain of
// folders costs nothing. Only the branches that mayStandAlone accepts are cut off.
func divide(root *branch, n int, mayStandAlone func(*branch) bool) [][]int {
	d := division{root: root, left: map[*branch]float64{root: root.weight}, tops: []*branch{root}}
	for {
		child := d.bestCut(mayStandAlone)
		if child == nil {
			break
		}
		if d.cut(child); len(d.pieces()) > n {
			d.undo(child)
			break
		}
	}

	tops := d.pieces()
	leaves := make([][]int, len(tops))
	var share func(b *branch, piece int)
	share = func(b *branch, piece int) {
		if _, isTop := d.left[b]; isTop && slices.Contains(tops, b) {
			piece = slices.Index(tops, b)
		}
		if len(b.leaves) > 0 {
			leaves[piece] = append(leaves[piece], b.leaves...)
		}
		for _, child := range b.children {
			share(child, piece)
		}
	}
	share(root, -1)
	return leaves
}

// A division is a tree with some branches cut off from their parents.
type division struct {
	root *branch
	// tops are the root and those branches, parents first. left has the weight that each still holds.
	tops []*branch
	left map[*branch]float64
}

func (d *division) cut(child *branch) {
	d.left[child.parent] -= child.weight
	d.left[child], d.tops = child.weight, append(d.tops, child)
}

func (d *division) undo(child *branch) {
	d.left[child.parent] += child.weight
	delete(d.left, child)
	d.tops = d.tops[:len(d.tops)-1]
}

// bestCut returns the branch to cut off next, or nil.
func (d *division) bestCut(mayStandAlone func(*branch) bool) (best *branch) {
	bestGain := -1.0
	for _, top := range d.tops {
		i := slices.IndexFunc(top.children, func(child *branch) bool {
			_, isCut := d.left[child]
			return !isCut && mayStandAlone(child)
		})
		if i < 0 || top.children[i].weight < crumb*d.root.weight {
			continue
		}
		child, left := top.children[i], d.left[top]
		// This is what the cut takes off the sum of the pieces' squares. A child that is most of
		// its parent gains little by that measure, but opens the way to its own children. And
		// any name says more than "the rest" of the root does.
		gain := child.weight * (left - child.weight)
		if left > tooHeavy*d.root.weight || top == d.root {
			gain = child.weight * left
		} else if child.weight > 0.9*left {
			gain = max(gain, child.weight*left/8)
		}
		if gain *= top.prominence(); gain > bestGain {
			best, bestGain = child, gain
		}
	}
	return best
}

// prominence falls with each fork on the way to a branch, so that a reader is shown the large
// divisions before the fine ones. The numbers were chosen by eye.
func (b *branch) prominence() float64 {
	const perFork, noFork = 0.55, 0.8
	switch {
	case b.parent == nil:
		return 1
	case b.weight > noFork*b.parent.weight:
		return b.parent.prominence()
	}
	return perFork * b.parent.prominence()
}

// pieces returns the tops that hold enough to stand alone, the heaviest first. A top that is a crumb
// takes the place of its one piece below, if it has just one, and otherwise goes to the top above it.
// So the highest that has any leaves is always a piece.
func (d *division) pieces() (pieces []*branch) {
	const nothing = 1e-9 // what rounding leaves of a weight that is all cut off
	held, below := map[*branch]float64{}, map[*branch][]*branch{}
	for _, top := range slices.Backward(d.tops) {
		held[top] += d.left[top]
		switch weight := held[top] / d.root.weight; {
		case weight >= crumb, top == d.root && weight > nothing:
			pieces, below[top] = append(pieces, top), []*branch{top}
		case len(below[top]) == 1 && weight > nothing:
			only := below[top][0]
			held[top] += held[only]
			pieces[slices.Index(pieces, only)], below[top] = top, []*branch{top}
		default:
			held[top.parent] += held[top]
		}
		below[top.parent] = append(below[top.parent], below[top]...)
	}
	slices.SortStableFunc(pieces, func(a, b *branch) int { return cmp.Compare(held[b], held[a]) })
	return pieces
}
