package extract

import (
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file infers types where none is written.

// Both returns the expression for an object with the members of a and of b. Those of b
// win.
func (x *Extractor) Both(a, b facts.ExprID) facts.ExprID {
	switch {
	case b == facts.Unknown:
		return a
	case a == facts.Unknown:
		return b
	}
	return x.Expr(facts.OpBoth, a, int32(b))
}

// Entry returns the expression for an object with one member, whose value or type is
// given.
func (x *Extractor) Entry(name syntax.Node, value facts.ExprID) facts.ExprID {
	if op := x.Body.Exprs[value].Op; op == facts.OpUnknown || op == facts.OpBuiltin {
		return facts.Unknown // it would lead to no node
	}
	return x.Expr(facts.OpEntry, value, x.NameID(name.Bytes()))
}

// HidingEntry is Entry for a member that matters whatever its value, because it may hide
// another of its name.
func (x *Extractor) HidingEntry(name syntax.Node, value facts.ExprID) facts.ExprID {
	return x.intern(facts.Expr{Op: facts.OpEntry, X: value, N: x.NameID(name.Bytes())})
}

// Returning returns the expression for a function with no Def, given its result.
func (x *Extractor) Returning(result facts.ExprID) facts.ExprID {
	return x.Expr(facts.OpFunc, result, 0)
}

// Function is Returning for a function of which the chained types of the parameters may
// be known too.
func (x *Extractor) Function(parameters, result facts.ExprID) facts.ExprID {
	if parameters == facts.Unknown {
		return x.Returning(result)
	}
	return x.intern(facts.Expr{Op: facts.OpFunc, X: result, N: int32(parameters)})
}

// A returned gathers what the open function returns, and what ends with it.
type returned struct {
	declared, value facts.ExprID
	differs         bool
	// isOpen is false outside any function. hoisted has the names that [Extractor.OutliveBlock] was given.
	isOpen  bool
	hoisted []int32
}

// OutliveBlock makes the local that has just been declared last as long as the open function, as
// JavaScript's "var" does. One that hides another local is left to end with its block.
func (x *Extractor) OutliveBlock(name syntax.Node) {
	last := len(x.shadowed) - 1
	if x.returned.isOpen && last >= 0 && x.shadowed[last] == (shadow{name: x.NameID(name.Bytes())}) {
		x.returned.hoisted, x.shadowed = append(x.returned.hoisted, x.shadowed[last].name), x.shadowed[:last]
	}
}

// InFunction runs inside as the body of a function, and returns the value that all
// of its return statements give, if they agree.
func (x *Extractor) InFunction(inside func()) facts.ExprID {
	outer := x.returned
	x.returned = returned{isOpen: true}
	defer func() {
		for _, name := range x.returned.hoisted {
			x.locals[name] = Local{}
		}
		x.returned = outer
	}()
	if x.InBlock(inside); x.returned.differs {
		return facts.Unknown
	}
	return x.returned.value
}

// DeclareResult notes the written result type of the function that InFunction has open.
func (x *Extractor) DeclareResult(t facts.ExprID) { x.returned.declared = t }

// DeclaredResult returns the type that DeclareResult noted.
func (x *Extractor) DeclaredResult() facts.ExprID { return x.returned.declared }

// Return notes that the open function returns value.
func (x *Extractor) Return(value facts.ExprID) {
	r := &x.returned
	r.differs = r.differs || value == facts.Unknown || r.value != facts.Unknown && r.value != value
	r.value = value
}

// A callback is the first argument of the newest call to a combinator.
type callback struct {
	start     int
	parameter facts.ExprID
}

// throughCombinator returns the result of a call. If the callee may be one of the
// table's Combinators, the result allows for that, and the type that the callee passes
// to its callback is noted.
func (x *Extractor) throughCombinator(callee facts.ExprID, args syntax.Node) facts.ExprID {
	result, c := x.Result(callee), x.table.Combinators
	if c == nil {
		return result
	}
	if parameter := c.Parameter(x, callee); parameter != facts.Unknown && args.First().Exists() {
		x.callback = callback{args.First().Start(), parameter}
	}
	if other := c.Result(x, callee, result); other != result && other != facts.Unknown {
		return x.Expr(facts.OpElse, result, int32(other))
	}
	return result
}

// IsCombinatorCallback reports whether n is such a callback, and its parameter is known.
func (x *Extractor) IsCombinatorCallback(n syntax.Node) bool {
	return x.callback.parameter != facts.Unknown && x.callback.start == n.Start()
}

// callbackParameter returns the type of a name if it is the first parameter of the
// newest callback. Such a name starts the callback, or follows its opening bracket or
// bar.
func (x *Extractor) callbackParameter(name syntax.Node) facts.ExprID {
	if gap := name.Start() - x.callback.start; gap == 0 || gap == 1 {
		return x.callback.parameter
	}
	return facts.Unknown
}

// Hoist serves a Def that can be used before it is written. It makes the mentions of
// its name that were recorded from an offset on refer to it.
func (x *Extractor) Hoist(name syntax.Node, def facts.ExprID, from int) {
	unbound, ok := x.exprIDs[facts.Expr{Op: facts.OpName, N: x.NameID(name.Bytes())}]
	if !ok || def == facts.Unknown || int(unbound) >= len(x.lastMention) {
		return
	}
	for i := x.lastMention[unbound] - 1; i >= 0 && int(x.mentions[i].Offset) >= from; i-- {
		if x.mentions[i].Expr == unbound {
			x.mentions[i].Expr = def
		}
	}
}
