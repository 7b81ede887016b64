package extract

import "sextant/index/lang/internal/facts"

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
