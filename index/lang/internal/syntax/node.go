package syntax

// #include "flatten.h"
import "C"

import (
	"fmt"
	"strings"
)

// A Node is a named node of a tree. Index 0 is the absent node, which has no
// kind, text or relatives, so that lookups can be chained without checks.
type Node struct {
	tree  *tree
	index uint32
}

// Release ends the use of the node's whole tree.
func (n Node) Release() {
	n.tree.text = nil
	trees.Put(n.tree)
}

func (n Node) flat() *C.FlatNode    { return &n.tree.nodes[n.index] }
func (n Node) at(i C.uint32_t) Node { return Node{n.tree, uint32(i)} }
func (n Node) symbol() *symbol      { return &n.tree.grammar.symbols[n.flat().symbol] }

// Absent returns the absent node of n's tree.
func (n Node) Absent() Node { return Node{n.tree, 0} }

// Exists reports whether n is not the absent node.
func (n Node) Exists() bool { return n.index != 0 }

// Kind returns the grammar's name for the node, such as "call_expression".
func (n Node) Kind() string { return n.symbol().kind }

// KindID returns the index of the node's kind in [Grammar.Kinds].
func (n Node) KindID() int { return int(n.flat().symbol) }

// KindEndsIn reports whether the node's kind has a suffix.
func (n Node) KindEndsIn(suffix string) bool { return strings.HasSuffix(n.Kind(), suffix) }

// FieldName returns the field of its parent that the node fills, or "".
func (n Node) FieldName() string { return n.tree.grammar.fields[n.flat().field] }

// IsComment reports whether the node is a comment.
func (n Node) IsComment() bool { return n.symbol().comment }

// IsText reports whether the node's kind is among [Grammar.Text].
func (n Node) IsText() bool { return n.symbol().text }

// IsWrapper reports whether the node's kind is among [Grammar.Wrappers].
func (n Node) IsWrapper() bool { return n.symbol().wrapper }

// IsError reports whether the node holds text that the parser could not fit in.
func (n Node) IsError() bool { return n.Kind() == errorKind }

// IsBroken reports whether there is a syntax error in the node, at any depth.
func (n Node) IsBroken() bool { return bool(n.flat().broken) }

// MayRunOn reports whether a missing brace can make the node take in the rest of the file.
func (n Node) MayRunOn() bool { return n.IsError() || n.symbol().runsOn }

// IsLeaf reports whether the node has no named children.
func (n Node) IsLeaf() bool { return uint32(n.flat().after) <= n.index+1 }

// Start returns the offset of the node's first byte.
func (n Node) Start() int { return int(n.flat().start) }

// End returns the offset after the node's last byte.
func (n Node) End() int { return int(n.flat().end) }

// Contains reports whether a byte offset lies in the node.
func (n Node) Contains(offset int) bool { return n.Start() <= offset && offset < n.End() }

// Bytes returns the node's text, without copying it.
func (n Node) Bytes() []byte { return n.tree.text[n.Start():n.End()] }

// Text returns the node's text.
func (n Node) Text() string { return string(n.Bytes()) }

// TextIs reports whether the node's text is just this. It does not allocate.
func (n Node) TextIs(text string) bool { return string(n.Bytes()) == text }

// Unquoted returns the node's text without quotes or angle brackets around it.
func (n Node) Unquoted() string { return strings.Trim(n.Text(), "\"'`<>") }

// TextBefore returns the part of n that comes before its descendant c. Keywords
// and operators have no nodes, and are found in such text.
func (n Node) TextBefore(c Node) []byte { return n.tree.text[n.Start():max(n.Start(), c.Start())] }

// TextBetween returns the text from the end of n to the start of a later node.
func (n Node) TextBetween(later Node) []byte { return n.tree.text[n.End():max(n.End(), later.Start())] }

// Parent returns the node that holds n.
func (n Node) Parent() Node { return n.at(n.flat().parent) }

// Previous returns the sibling before n, which may be a comment.
func (n Node) Previous() Node { return n.at(n.flat().previous) }

// Next returns the following sibling that is not a comment.
func (n Node) Next() Node {
	for limit := n.Parent().flat().after; n.flat().after < limit; {
		if n = n.at(n.flat().after); !n.IsComment() {
			return n
		}
	}
	return n.Absent()
}

// First returns the first child that is not a comment.
func (n Node) First() Node {
	if n.IsLeaf() {
		return n.Absent()
	}
	child := Node{n.tree, n.index + 1}
	if child.IsComment() {
		return child.Next()
	}
	return child
}

// Children yields the children that are not comments.
func (n Node) Children(yield func(Node) bool) {
	for c := n.First(); c.Exists() && yield(c); c = c.Next() {
	}
}

// Descendants yields every node below n, comments included, parents first.
func (n Node) Descendants(yield func(Node) bool) {
	for i := n.index + 1; i < uint32(n.flat().after) && yield(Node{n.tree, i}); i++ {
	}
}

// Last returns the last child that is not a comment.
func (n Node) Last() Node {
	last := n.Absent()
	for last = range n.Children {
	}
	return last
}

// ChildCount counts the children that are not comments.
func (n Node) ChildCount() int {
	count := 0
	for range n.Children {
		count++
	}
	return count
}

// Field returns the first child in the given field.
func (n Node) Field(field string) Node {
	for c := range n.Children {
		if c.FieldName() == field {
			return c
		}
	}
	return n.Absent()
}

// Child returns the first child of the given kind.
func (n Node) Child(kind string) Node {
	for c := range n.Children {
		if c.Kind() == kind {
			return c
		}
	}
	return n.Absent()
}

// Or returns n, or other if n is absent.
func (n Node) Or(other Node) Node {
	if n.Exists() {
		return n
	}
	return other
}

// ParseRange parses a range of the text of n's tree on its own. Offsets stay
// those of the whole text. The caller must Release the root.
func (n Node) ParseRange(start, end int) (Node, error) {
	return n.tree.grammar.parseRange(n.tree.text, start, end)
}

// Omission says what n's tree leaves out, or is "" if the tree is whole.
func (n Node) Omission() string {
	if n.tree.tooDeep {
		return fmt.Sprintf("a part is nested more than %d deep", maxDepth)
	}
	return ""
}
