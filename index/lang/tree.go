package lang

// #include "flatten.h"
import "C"

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"
)

const (
	// parseLimit is far above what any ordinary file needs, so that a busy
	// machine does not change the facts.
	parseLimit = 10 * time.Second
	// maxDepth is the nesting below which syntax is not looked at.
	maxDepth = 1000
)

// A grammar is a syntax compiled into tables by symbol id.
type grammar struct {
	*syntax
	language *sitter.Language
	symbols  []symbol
	flags    []C.uint8_t
	fields   [256]string
	parsers  sync.Pool
}

type symbol struct {
	kind                      string
	handle                    handler
	comment, literal, wrapper bool
}

// compiled builds the tables on first use: most runs meet few languages.
func (s *syntax) compiled() *grammar {
	s.once.Do(func() {
		g := &grammar{syntax: s, language: s.load()}
		handlers := map[string]handler{}
		for kinds, h := range s.handlers {
			for kind := range strings.FieldsSeq(kinds) {
				handlers[kind] = h
			}
		}
		opaque, wrappers := words(s.opaque), words(s.wrappers)
		for id := range sitter.Symbol(g.language.SymbolCount()) {
			var sym symbol
			var flags C.uint8_t
			if g.language.SymbolType(id) == sitter.SymbolTypeRegular {
				kind := g.language.SymbolName(id)
				sym = symbol{kind, handlers[kind], strings.HasSuffix(kind, "comment"), isLiteral(kind), wrappers[kind]}
				flags = C.SYMBOL_NAMED
				if sym.comment || opaque[kind] {
					flags |= C.SYMBOL_OPAQUE
				}
			}
			g.symbols, g.flags = append(g.symbols, sym), append(g.flags, flags)
		}
		g.symbols, g.flags = append(g.symbols, symbol{kind: "ERROR"}), append(g.flags, C.SYMBOL_NAMED)
		for id := 1; id < len(g.fields); id++ {
			if g.fields[id] = g.language.FieldName(id); g.fields[id] == "" {
				break
			}
		}
		s.grammar = g
	})
	return s.grammar
}

func (g *grammar) parse(text []byte) (*sitter.Tree, error) {
	parser, ok := g.parsers.Get().(*sitter.Parser)
	if !ok {
		parser = sitter.NewParser()
		parser.SetLanguage(g.language)
		parser.SetOperationLimit(int(parseLimit.Microseconds()))
	}
	defer g.parsers.Put(parser)
	// A context that can be cancelled may leave the parser unusable.
	parsed, err := parser.ParseCtx(context.Background(), nil, text)
	if err != nil {
		parser.Reset() // or the next parse would resume this one
		return nil, fmt.Errorf("parsing took more than %v", parseLimit)
	}
	return parsed, nil
}

// A tree is the named nodes of a syntax tree in one array.
type tree struct {
	grammar *grammar
	text    []byte
	nodes   []C.FlatNode
	tooDeep bool // whether nodes below maxDepth are left out
}

var trees = sync.Pool{New: func() any { return new(tree) }}

// tree parses text[start:end] and returns the root. Offsets are those of text.
func (g *grammar) tree(text []byte, start, end int) (node, error) {
	parsed, err := g.parse(text[start:end])
	if err != nil {
		return node{}, err
	}
	defer parsed.Close()
	// A sitter.Node begins with its C node, which the package keeps private.
	rootNode := parsed.RootNode()
	root := *(*C.TSNode)(unsafe.Pointer(rootNode))

	t := trees.Get().(*tree)
	t.grammar, t.text, t.nodes = g, text, t.nodes[:0]
	var tooDeep C.bool
	for size := int(C.sextant_node_count(&root)) + 2; len(t.nodes) == 0; size *= 2 {
		t.nodes = slices.Grow(t.nodes, size)[:size]
		t.nodes[0] = C.FlatNode{}
		count := C.sextant_flatten(&root, C.uint32_t(start), maxDepth,
			&g.flags[0], C.uint32_t(len(g.flags)-1), &t.nodes[0], C.uint32_t(size), &tooDeep)
		t.nodes = t.nodes[:count]
	}
	t.tooDeep = bool(tooDeep)
	runtime.KeepAlive(rootNode)
	return node{t, 1}, nil
}

// A node is a named node of a tree. Index 0 is the absent node, which has no
// kind, text or relatives, so that lookups can be chained without checks.
type node struct {
	tree  *tree
	index uint32
}

// release ends the use of the node's whole tree.
func (n node) release() {
	n.tree.text = nil
	trees.Put(n.tree)
}

func (n node) flat() *C.FlatNode       { return &n.tree.nodes[n.index] }
func (n node) at(i C.uint32_t) node    { return node{n.tree, uint32(i)} }
func (n node) symbol() *symbol         { return &n.tree.grammar.symbols[n.flat().symbol] }
func (n node) exists() bool            { return n.index != 0 }
func (n node) kind() string            { return n.symbol().kind }
func (n node) isComment() bool         { return n.symbol().comment }
func (n node) broken() bool            { return bool(n.flat().broken) }
func (n node) start() int              { return int(n.flat().start) }
func (n node) end() int                { return int(n.flat().end) }
func (n node) bytes() []byte           { return n.tree.text[n.start():n.end()] }
func (n node) text() string            { return string(n.bytes()) }
func (n node) is(text string) bool     { return string(n.bytes()) == text }
func (n node) role() string            { return n.tree.grammar.fields[n.flat().field] }
func (n node) parent() node            { return n.at(n.flat().parent) }
func (n node) previous() node          { return n.at(n.flat().previous) }
func (n node) isLeaf() bool            { return uint32(n.flat().after) <= n.index+1 }
func (n node) holds(offset int) bool   { return n.start() <= offset && offset < n.end() }
func (n node) before(c node) []byte    { return n.tree.text[n.start():max(n.start(), c.start())] }
func (n node) between(m node) []byte   { return n.tree.text[n.end():max(n.end(), m.start())] }
func (n node) unquoted() string        { return strings.Trim(n.text(), "\"'`<>") }
func (n node) hasSuffix(s string) bool { return strings.HasSuffix(n.kind(), s) }

// next returns the following sibling that is not a comment.
func (n node) next() node {
	for limit := n.parent().flat().after; n.flat().after < limit; {
		if n = n.at(n.flat().after); !n.isComment() {
			return n
		}
	}
	return n.at(0)
}

// first returns the first child that is not a comment.
func (n node) first() node {
	if n.isLeaf() {
		return n.at(0)
	}
	child := node{n.tree, n.index + 1}
	if child.isComment() {
		return child.next()
	}
	return child
}

// children yields the children that are not comments.
func (n node) children(yield func(node) bool) {
	for c := n.first(); c.exists() && yield(c); c = c.next() {
	}
}

func (n node) descendants(yield func(node) bool) {
	for i := n.index + 1; i < uint32(n.flat().after) && yield(node{n.tree, i}); i++ {
	}
}

func (n node) last() node {
	last := n.at(0)
	for last = range n.children {
	}
	return last
}

func (n node) count() int {
	count := 0
	for range n.children {
		count++
	}
	return count
}

// field returns the first child in the given role.
func (n node) field(role string) node {
	for c := range n.children {
		if c.role() == role {
			return c
		}
	}
	return n.at(0)
}

// child returns the first child of the given kind.
func (n node) child(kind string) node {
	for c := range n.children {
		if c.kind() == kind {
			return c
		}
	}
	return n.at(0)
}

// or returns n, or other if n is absent.
func (n node) or(other node) node {
	if n.exists() {
		return n
	}
	return other
}
