package syntax

// #include "flatten.h"
import "C"

import (
	"bytes"
	"strings"
)

// A Builder takes the nodes that [Grammar.Scan] finds, parents first and in the
// order of the text. The root is made for it, and has the first of ScanKinds.
type Builder struct {
	// Text is a copy of the file. A scanner may overwrite it, to make a range
	// fit for the grammar that will parse it.
	Text []byte

	tree *tree
	// parent is the innermost open node, and previous its last child so far.
	parent, previous C.uint32_t
	depth            int
	// comments are those that Comment has noted, and that are not yet nodes.
	comments [][2]int
}

func (g *Grammar) compileScanKinds(describe func(kind string) symbol) {
	g.symbols, g.scanKinds = []symbol{{}}, map[string]int{} // the absent node has no kind
	for kind := range strings.FieldsSeq(g.ScanKinds) {
		g.scanKinds[kind] = len(g.symbols)
		g.symbols = append(g.symbols, describe(kind))
	}
}

// scan runs Scan on the whole of a text, and returns the root.
func (g *Grammar) scan(text []byte) Node {
	g.once.Do(g.compile)
	t := trees.Get().(*tree)
	t.grammar, t.text, t.tooDeep = g, bytes.Clone(text), false
	t.nodes = append(t.nodes[:0], C.FlatNode{})
	b := Builder{Text: t.text, tree: t}
	b.Open(g.symbols[1].kind, 0)
	g.Scan(&b)
	for b.depth > 0 {
		b.Close(len(text))
	}
	return Node{t, 1}
}

// Open starts a node, which holds those that follow until Close.
func (b *Builder) Open(kind string, start int) {
	if b.depth++; b.depth > maxDepth {
		return // its children become those of its parent
	}
	b.Leaf(kind, start, start)
	b.parent, b.previous = b.previous, 0
}

// Close ends the innermost open node. Those left open end with the text.
func (b *Builder) Close(end int) {
	b.placeComments(end)
	if b.depth--; b.depth >= maxDepth {
		return
	}
	n := &b.tree.nodes[b.parent]
	n.end, n.after = C.uint32_t(end), C.uint32_t(len(b.tree.nodes))
	b.parent, b.previous = n.parent, b.parent
}

// Leaf adds a node that has no children.
func (b *Builder) Leaf(kind string, start, end int) {
	b.placeComments(start)
	b.add(kind, start, end)
}

// Fault adds a syntax error, which is empty where something is missing. A scanner that calls
// it has "ERROR" among its kinds, and its broken texts are mended as a grammar's are.
func (b *Builder) Fault(start, end int) {
	b.Leaf(errorKind, start, end)
	for i := b.previous; i != 0 && !b.tree.nodes[i].broken; i = b.tree.nodes[i].parent {
		b.tree.nodes[i].broken = true
	}
}

// TooDeep notes that the scanner has left out a part that is nested too deeply.
func (b *Builder) TooDeep() { b.tree.tooDeep = true }

// Comment notes a comment that lies ahead. It becomes a node of the kind
// "comment" once the nodes before it are made.
func (b *Builder) Comment(start, end int) { b.comments = append(b.comments, [2]int{start, end}) }

func (b *Builder) placeComments(before int) {
	for ; len(b.comments) > 0 && b.comments[0][0] < before; b.comments = b.comments[1:] {
		b.add("comment", b.comments[0][0], b.comments[0][1])
	}
}

func (b *Builder) add(kind string, start, end int) {
	index := C.uint32_t(len(b.tree.nodes))
	b.tree.nodes = append(b.tree.nodes, C.FlatNode{
		start: C.uint32_t(start), end: C.uint32_t(end),
		parent: b.parent, previous: b.previous, after: index + 1,
		symbol: C.uint16_t(b.tree.grammar.scanKinds[kind]),
	})
	b.previous = index
}

// ParseAs parses and mends the text of a scanned node with another grammar.
// Offsets stay those of the whole file. The caller must Release the root.
func (n Node) ParseAs(g *Grammar) (Node, error) {
	root, err := g.Parse(n.Bytes())
	if err != nil {
		return root, err
	}
	copy(n.Bytes(), root.tree.text) // what the mending wrote
	root.tree.text = n.tree.text
	for i := 1; i < len(root.tree.nodes); i++ {
		root.tree.nodes[i].start += n.flat().start
		root.tree.nodes[i].end += n.flat().start
	}
	return root, nil
}
