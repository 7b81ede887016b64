package syntax

// #include "flatten.h"
import "C"

import (
	"runtime"
	"slices"
	"sync"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

// maxDepth is the nesting below which syntax is not looked at. It bounds the
// recursion of handlers, and was chosen by eye to lie far beyond written code.
const maxDepth = 1000

// A cNode is this package's copy of tree-sitter's struct.
type cNode = C.TSNode

// A tree is the named nodes of a syntax tree in one array, which one call to C
// fills. That is several times faster than a cgo call for each step of a walk.
type tree struct {
	grammar *Grammar
	text    []byte
	nodes   []C.FlatNode
	tooDeep bool // whether nodes below maxDepth are left out
	faults  int  // how many the text had before it was mended
}

var trees = sync.Pool{New: func() any { return new(tree) }}

// parseRange parses text[start:end] and returns the root. Offsets are those of text.
func (g *Grammar) parseRange(text []byte, start, end int) (Node, error) {
	if g.Scan != nil { // a scanner makes no node that runs on, so it is never asked for a part
		return g.scan(text), nil
	}
	var root Node
	err := g.withTree(text[start:end], func(parsed *sitter.Tree) { root = g.flatten(parsed, text, start) })
	return root, err
}

// flatten copies the tree of the part of text that begins at start.
func (g *Grammar) flatten(parsed *sitter.Tree, text []byte, start int) Node {
	// A sitter.Node begins with its C node, which the binding keeps private.
	// TestBindingLayout fails if a new version of the binding changes that.
	rootNode := parsed.RootNode()
	root := *(*cNode)(unsafe.Pointer(rootNode))

	t := trees.Get().(*tree)
	t.grammar, t.text, t.nodes = g, text, t.nodes[:0]
	var tooDeep C.bool
	// The count of nodes is a first guess: sextant_flatten returns 0 if it needs more room.
	for size := int(C.sextant_node_count(&root)) + 2; len(t.nodes) == 0; size *= 2 {
		t.nodes = slices.Grow(t.nodes, size)[:size]
		t.nodes[0] = C.FlatNode{}
		count := C.sextant_flatten(&root, C.uint32_t(start), maxDepth,
			(*C.uint8_t)(&g.flags[0]), C.uint32_t(len(g.flags)-1), &t.nodes[0], C.uint32_t(size), &tooDeep)
		t.nodes = t.nodes[:count]
	}
	t.tooDeep = bool(tooDeep)
	runtime.KeepAlive(rootNode)
	return Node{t, 1}
}

// The flags that tell sextant_flatten what to do with a symbol.
const (
	symbolNamed  = C.SYMBOL_NAMED
	symbolOpaque = C.SYMBOL_OPAQUE
)
