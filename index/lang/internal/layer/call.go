package layer

import (
	"iter"
	"slices"
	"strings"

	"sextant/index/lang/internal/syntax"
)

// A Call is a call or an annotation, in the same terms for every language. Any of its nodes
// may be absent.
type Call struct {
	Node syntax.Node
	// Name is the last name of what is called, and Receiver what stands before that.
	Receiver, Name syntax.Node
	// Arguments is the node whose children are the arguments.
	Arguments syntax.Node
	// Block is the code that follows the arguments, as in Ruby.
	Block syntax.Node

	reader *Reader
}

// CallAt takes a node apart. If it is no call, only Node exists in the result.
func (r *Reader) CallAt(n syntax.Node) Call {
	var c Call
	if r.is(n, isCall) {
		c = r.table.Call(n)
	}
	for _, part := range [...]*syntax.Node{&c.Receiver, &c.Name, &c.Arguments, &c.Block} {
		if !part.Exists() {
			*part = n.Absent()
		}
	}
	c.Node, c.reader = n, r
	return c
}

// Is reports whether the callee has one of some names, which are separated by spaces.
func (c Call) Is(names string) bool { return IsOneOf(c.Name, names) }

// IsOneOf reports whether the text of a node is one of some words, which are separated by spaces.
func IsOneOf(n syntax.Node, words string) bool {
	for word := range strings.FieldsSeq(words) {
		if n.TextIs(word) {
			return true
		}
	}
	return false
}

func (c Call) isOn(receivers []string) bool {
	if !c.Receiver.Exists() {
		return slices.Contains(receivers, "-")
	}
	return slices.ContainsFunc(receivers, c.reader.LastName(c.Receiver).TextIs)
}

// Previous returns the call on whose result c is made.
func (c Call) Previous() Call { return c.reader.CallAt(c.reader.Unwrapped(c.Receiver)) }

// Following yields the calls that are chained after c.
func (c Call) Following(yield func(Call) bool) {
	for {
		next := c.reader.CallAt(c.Node.Parent())
		if next.Receiver != c.Node {
			next = c.reader.CallAt(c.Node.Parent().Parent())
		}
		if next.Receiver != c.Node || !yield(next) {
			return
		}
		c = next
	}
}

// Around yields the calls whose arguments or block hold c, innermost first.
func (c Call) Around(yield func(Call) bool) {
	for n := c.Node.Parent(); n.Exists(); n = n.Parent() {
		outer := c.reader.CallAt(n)
		if (outer.Arguments.Contains(c.Node.Start()) || outer.Block.Contains(c.Node.Start())) && !yield(outer) {
			return
		}
	}
}

// Args returns the arguments that have no label.
func (c Call) Args() (args []syntax.Node) {
	for label, value := range c.reader.entries(c.Arguments) {
		if !label.Exists() {
			args = append(args, value)
		}
	}
	return args
}

// Arg returns the argument at a position, among those that have no label.
func (c Call) Arg(position int) syntax.Node {
	for label, value := range c.reader.entries(c.Arguments) {
		if !label.Exists() {
			if position--; position < 0 {
				return value
			}
		}
	}
	return c.Node.Absent()
}

// Option returns the argument with one of some labels, which are separated by spaces.
func (c Call) Option(labels string) syntax.Node { return c.reader.entry(c.Arguments, labels) }

// Entry returns the value with one of some labels in a map, or in a name that stands for one.
func (r *Reader) Entry(n syntax.Node, labels string) syntax.Node {
	if n = r.Resolved(n); !r.is(n, isList) {
		return n.Absent()
	}
	return r.entry(n, labels)
}

func (r *Reader) entry(n syntax.Node, labels string) syntax.Node {
	for label, value := range r.entries(n) {
		if label.Exists() && slices.Contains(strings.Fields(labels), Label(label)) {
			return value
		}
	}
	return n.Absent()
}

// Label returns the name that a label spells, without its quotes or its colon.
func Label(n syntax.Node) string { return strings.Trim(n.Text(), "\"'`: \t\r\n") }

// Entries yields the labels and the values of a list or a map, or of a name that stands for
// one. Any other node is a list of itself.
func (r *Reader) Entries(n syntax.Node) iter.Seq2[syntax.Node, syntax.Node] {
	if list := r.Resolved(n); r.is(list, isList) {
		return r.entries(list)
	}
	return func(yield func(label, value syntax.Node) bool) {
		if n.Exists() {
			yield(n.Absent(), n)
		}
	}
}

func (r *Reader) entries(n syntax.Node) iter.Seq2[syntax.Node, syntax.Node] {
	return func(yield func(label, value syntax.Node) bool) {
		for c := range n.Children {
			if !r.is(c, isSpread) {
				if !yield(r.table.Entry(c)) {
					return
				}
				continue
			}
			for label, value := range r.entries(c) {
				if !yield(label, value) {
					return
				}
			}
		}
	}
}

// Words returns the strings in a list, or the last names of what is no string there. It
// suits options such as a route's methods.
func (r *Reader) Words(n syntax.Node) (words []string) {
	for _, value := range r.Entries(n) {
		if text, ok := r.Literal(value); ok {
			words = append(words, text)
		} else {
			words = append(words, r.LastName(value).Text())
		}
	}
	return words
}

// Labelled is a [Table.Entry] for languages in which the nodes of some kinds start with a
// label if they have two children, and else only wrap a value.
func Labelled(kinds string) func(syntax.Node) (label, value syntax.Node) {
	list := strings.Fields(kinds)
	return func(n syntax.Node) (label, value syntax.Node) {
		label, value = n.Absent(), n
		for !label.Exists() && slices.Contains(list, value.Kind()) {
			first, last := value.First(), value.Last()
			if value = last; first != last {
				label = first
			}
		}
		return label, value
	}
}

// Fields is a [Table.Binding] for nodes that have a name and a value in two fields. Each
// argument lists the fields to try.
func Fields(names, values string) func(syntax.Node) (name, value syntax.Node) {
	first := func(n syntax.Node, fields string) syntax.Node {
		for field := range strings.FieldsSeq(fields) {
			if found := n.Field(field); found.Exists() {
				return found
			}
		}
		return n.Absent()
	}
	return func(n syntax.Node) (name, value syntax.Node) { return first(n, names), first(n, values) }
}

// Invocation takes apart a call of callee. If that is of one of the kinds in members, it
// selects its last child from its first.
func Invocation(callee, arguments syntax.Node, members ...string) Call {
	c := Call{Name: callee, Arguments: arguments}
	if slices.Contains(members, callee.Kind()) {
		c.Receiver, c.Name = callee.First(), callee.Last()
	}
	if !c.Name.IsLeaf() && c.Name.First().IsLeaf() { // it has type arguments, or a dot before it
		c.Name = c.Name.First()
	}
	return c
}
