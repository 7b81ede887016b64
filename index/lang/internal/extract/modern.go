package extract

import (
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file holds what Kotlin, Scala and Swift share.

// DefineQuoted is Define for a name that may stand between backticks.
func (x *Extractor) DefineQuoted(n, name syntax.Node, kind facts.Kind, inside func()) facts.ExprID {
	start, end := name.Start(), name.End()
	if end-start > 2 && x.Text[start] == '`' {
		start, end = start+1, end-1
	}
	return x.DefineAt(n, name, start, end, kind, inside)
}

// InTypeBody reports whether what is declared here is a member of the open type.
func (x *Extractor) InTypeBody() bool { return x.InType() && x.Blocks == x.TypeBlocks }

// WithSelf runs inside with another meaning for the object in hand.
func (x *Extractor) WithSelf(self facts.ExprID, inside func()) {
	outer := x.Self
	x.Self = self
	inside()
	x.Self = outer
}

// TypePath handles "a.B<C>.D" as one node, whose children are the names and their
// "type_arguments". The first name has a handler.
func TypePath(x *Extractor, n syntax.Node) facts.ExprID {
	value := x.Visit(n.First())
	for c := n.First().Next(); c.Exists(); c = c.Next() {
		if c.Kind() == "type_arguments" {
			value = x.Instantiate(value, FirstChild(x, c))
		} else if value = x.Member(value, c); value != facts.Unknown {
			x.NoteUse(value)
		}
	}
	return value
}

// Combinators are the methods of a standard library through which types flow, as
// from a list to the parameter of the lambda that is given to its "map".
type Combinators struct {
	// OverElements give their lambda each element, and OverSelf the receiver itself.
	OverElements, OverSelf map[string]bool
	// Filters return some of the elements, and Pickers one of them.
	Filters, Pickers map[string]bool
}

// Parameter returns what callee gives to a lambda, if callee is a combinator.
func (c *Combinators) Parameter(x *Extractor, callee facts.ExprID) facts.ExprID {
	switch e, name := x.Body.Exprs[callee], x.Body.LastName(callee); {
	case e.Op != facts.OpMember:
	case c.OverSelf[name]:
		return e.X
	case c.OverElements[name], c.Filters[name], c.Pickers[name]:
		return x.Element(e.X)
	}
	return facts.Unknown
}

// Result returns what callee gives if it is a combinator, and otherwise result.
func (c *Combinators) Result(x *Extractor, callee, result facts.ExprID) facts.ExprID {
	switch e, name := x.Body.Exprs[callee], x.Body.LastName(callee); {
	case e.Op != facts.OpMember:
	case c.Filters[name]:
		return x.List(x.Element(e.X))
	case c.Pickers[name]:
		return x.Element(e.X)
	}
	return result
}
