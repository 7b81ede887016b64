package javascript

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// This file reads object literals, inline types, and the functions that calls make.

// maxEntries is how many members of one literal are followed. Longer ones are tables
// of data. The number was chosen by eye.
const maxEntries = 100

func visitObject(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return visitTypedObject(x, n, facts.Unknown)
}

// visitAs evaluates n where a value of the type t is expected.
func visitAs(x *extract.Extractor, n syntax.Node, t facts.ExprID) facts.ExprID {
	for n.Kind() == "parenthesized_expression" && n.ChildCount() == 1 {
		n = n.First()
	}
	switch kind := n.Kind(); {
	case kind == "object":
		return visitTypedObject(x, n, t)
	case t == facts.Unknown:
	case kind == "array":
		for c := range n.Children {
			visitAs(x, c, x.Element(t))
		}
		return extract.Builtin(x, n.Absent())
	case kind == "ternary_expression":
		x.Visit(n.Field("condition"))
		visitAs(x, n.Field("consequence"), t)
		visitAs(x, n.Field("alternative"), t)
		return facts.Unknown
	}
	return x.VisitAs(n, t)
}

// visitTypedObject evaluates an object literal. Each of its keys is a use of that
// member of the type t.
func visitTypedObject(x *extract.Extractor, n syntax.Node, t facts.ExprID) (object facts.ExprID) {
	entries, hasSpread := 0, false
	for c := range n.Children {
		key, expected := c.Field("key").Or(c.Field("name")).Or(c), facts.Unknown
		named := key.KindEndsIn("property_identifier")
		if named {
			expected = x.Expr(facts.OpMember, t, x.NameID(key.Bytes()))
			x.Mention(key.Start(), expected)
		}
		var value facts.ExprID
		switch {
		case c.Kind() == "spread_element":
			value = x.Visit(c.First())
		case c.Kind() == "pair":
			value = visitPair(x, c, expected)
		case c.Kind() == "shorthand_property_identifier":
			value = x.Visit(c)
			x.Shadow(c, value, facts.Unknown)
		default:
			value = x.VisitAs(c, expected)
		}
		if entries++; entries > maxEntries {
			continue
		}
		switch {
		case named && hasSpread:
			object = x.Both(object, x.HidingEntry(key, value))
		case named:
			object = x.Both(object, x.Entry(key, value))
		case c.Kind() == "spread_element" && value != facts.Unknown:
			object, hasSpread = x.Both(object, value), true
		}
	}
	return object
}

// visitPair defines the functions in an object that is not itself local, or is a store.
func visitPair(x *extract.Extractor, n syntax.Node, expected facts.ExprID) facts.ExprID {
	key, value := n.Field("key"), n.Field("value")
	if function := functionIn(value); key.Kind() == "property_identifier" && function.Exists() && (x.Blocks == 0 || isStore(x, n.Parent())) {
		return x.Define(n, key, facts.Method, func() { x.Expecting(value, expected, func() { visitWrapped(x, value, function) }) })
	}
	x.Visit(key)
	return visitAs(x, value, expected)
}

// isStore reports whether an object is all that a callback gives to the call that
// makes a top-level variable, as in "const store = create(set => ({...}))".
func isStore(x *extract.Extractor, object syntax.Node) bool {
	if x.Blocks != 1 || x.Current < 0 || x.Defs[x.Current].Kind.IsFunc() || x.InType() {
		return false
	}
	callback := object.Parent().Parent()
	return callback.Kind() == "arrow_function" && callback.Parent().Kind() == "arguments"
}

// wrappers are the usual names of functions that return a function like the one that
// they are given. Nothing in the syntax tells them from one such as useMemo.
var wrappers = lazy.Words(`
	action cache createAsyncThunk createSelector debounce flow forwardRef memo memoize memoizeOne
	observer once throttle useEffectEvent useEvent useDebounceFn useLockFn useMemoizedFn useThrottleFn`)

// functionIn returns the function that a value is, or that it wraps.
func functionIn(value syntax.Node) syntax.Node {
	if isFunction(value) {
		return value
	}
	if value.Kind() == "call_expression" {
		callee := value.Field("function")
		name := callee.Field("property").Or(callee)
		if !name.IsLeaf() {
			return value.Absent()
		}
		if text := name.Text(); wrappers()[text] || strings.HasPrefix(text, "use") && strings.HasSuffix(text, "Callback") {
			for argument := range value.Field("arguments").Children {
				if function := functionIn(argument); function.Exists() {
					return function
				}
			}
		}
	}
	return value.Absent()
}

// visitWrapped visits the value of the open Def, given the function in it.
func visitWrapped(x *extract.Extractor, value, function syntax.Node) {
	if value == function {
		visitBody(x, function, true)
	} else {
		x.Visit(value)
	}
}

// visitObjectType evaluates "{ a: A }". If that is the body of a named type, the members
// become that type's.
func visitObjectType(x *extract.Extractor, n syntax.Node) (object facts.ExprID) {
	for c := range n.Children {
		object = x.Both(object, x.Visit(c))
	}
	return object
}

func visitIndexSignature(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() { extract.ButField("name")(x, n) })
	return facts.Unknown
}

// visitTupleType passes over the labels in "[name: string]".
func visitTupleType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if c.KindEndsIn("_parameter") {
			extract.ButField("name")(x, c)
		} else {
			x.Visit(c)
		}
	}
	return facts.Unknown
}

// visitUnion sees through "T | null" and "T | undefined".
func visitUnion(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if value := extract.FirstChild(x, n); n.Last().TextIs("null") || n.Last().TextIs("undefined") {
		return value
	}
	return facts.Unknown
}

func visitPredefinedType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.TextIs("any") || n.TextIs("unknown") || n.TextIs("object") {
		return facts.Unknown
	}
	return extract.Builtin(x, n)
}

func visitIntersection(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.Both(x.Visit(n.First()), x.Visit(n.Last()))
}

// visitLookupType evaluates "T['name']" and "T[number]".
func visitLookupType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	of, key := x.Visit(n.First()), n.Last()
	if key.First().Kind() != "string" {
		x.Visit(key)
		return x.Element(of)
	}
	value := x.Expr(facts.OpMember, of, x.NameID([]byte(key.Unquoted())))
	x.Mention(key.Start()+1, value)
	return value
}

func visitFunctionType(x *extract.Extractor, n syntax.Node) (value facts.ExprID) {
	x.InBlock(func() {
		var parameters facts.ExprID
		for c := range n.Children {
			if value = x.Visit(c); c.Kind() == "formal_parameters" {
				parameters = value
			}
		}
		value = x.Function(parameters, value)
	})
	return value
}

// visitGeneric also sees through "ReturnType<typeof f>", and knows that the component
// "FC<P>" is a function of P.
func visitGeneric(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.First().TextIs("ReturnType") {
		return x.Result(extract.FirstChild(x, n.Last()))
	}
	if isInjectionKey(n.First()) {
		x.Visit(n.First())
		return x.Returning(extract.FirstChild(x, n.Last()))
	}
	if name := n.First().Last().Or(n.First()); name.TextIs("FC") || name.TextIs("FunctionComponent") {
		x.Visit(n.First())
		return x.Function(x.Expr(facts.OpPair, extract.FirstChild(x, n.Last()), 0), facts.Unknown)
	}
	return extract.Generic(x, n)
}

// visitCast handles "value as T" and "value satisfies T". Only the first changes the type.
func visitCast(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.First() == n.Last() { // "as const"
		return x.Visit(n.First())
	}
	t := x.Visit(n.Last())
	if value := visitAs(x, n.First(), t); n.Kind() != "as_expression" {
		return value
	}
	return t
}

func visitReturn(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if value := n.First(); value.Exists() && !value.TextIs("null") && !value.TextIs("undefined") {
		x.Return(visitAs(x, value, x.DeclaredResult()))
	}
	return facts.Unknown
}

// typeOrValue is [extract.Extractor.TypeOrValue], where the type also applies to the value.
func typeOrValue(x *extract.Extractor, declared, initial syntax.Node) facts.ExprID {
	t := x.Visit(declared)
	if value := visitAs(x, initial, t); t == facts.Unknown {
		return value
	}
	return t
}
