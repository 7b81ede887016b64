package javascript

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file reads calls, and what counts as one: "new" and the elements of JSX.

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if module, ok := requiredModule(n); ok {
		x.AddImport(facts.Import{Module: module})
		value := x.Expr(facts.OpImport, facts.Unknown, int32(len(x.Header.Imports)-1))
		if n.First().Kind() == "import" {
			return x.List(value) // a promise of the module
		}
		return value
	}
	if defineAssignedGlobals(x, n) {
		return facts.Unknown
	}
	importIndirectly(x, n)
	// The grammar reads "await f<T>(x)" as a call of "await f".
	if awaited := n.Field("function"); awaited.Kind() == "await_expression" {
		return x.Element(visitInvocation(x, n, awaited.First()))
	}
	return visitInvocation(x, n, n.Field("function"))
}

func visitNew(x *extract.Extractor, n syntax.Node) facts.ExprID {
	importIndirectly(x, n)
	if t := n.Field("type_arguments").First(); t.Exists() && isInjectionKey(n.First()) {
		visitInvocation(x, n, n.First())
		return x.Returning(x.Visit(t))
	}
	return visitInvocation(x, n, n.Field("constructor"))
}

// visitInvocation visits a call of function. A literal among the arguments has the type
// of its parameter.
func visitInvocation(x *extract.Extractor, n, function syntax.Node) facts.ExprID {
	callee, arguments := x.Callee(function), n.Field("arguments")
	result := x.Call(callee, arguments)
	x.Visit(n.Field("type_arguments"))
	if arguments.Kind() != "arguments" { // a tagged template
		x.Visit(arguments)
		return result
	}
	position := int32(0)
	for c := range arguments.Children {
		switch {
		case c.Kind() == "spread_element":
			callee = facts.Unknown
			x.Visit(c)
		case c.Kind() != "object" && c.Kind() != "array" && (!isFunction(c) || x.IsCombinatorCallback(c)):
			x.Visit(c)
		case x.Body.LastName(callee) == "push":
			visitAs(x, c, x.Element(x.Body.Exprs[callee].X))
		default:
			visitAs(x, c, x.Expr(facts.OpParameter, callee, position))
		}
		position++
	}
	return x.OrService(result, n, function.Last().Or(function))
}

// isInjectionKey reports whether a generic type is that of a key for which a container gives the type
// argument. Such a key is taken for a function with that result, as a class is.
func isInjectionKey(name syntax.Node) bool {
	return name.TextIs("InjectionToken") || name.TextIs("InjectionKey")
}

// visitJSXElement treats the use of a component as a call, and its attributes as the keys
// of the argument.
func visitJSXElement(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, props := n.Field("name"), facts.Unknown
	if text := name.Text(); text != strings.ToLower(text) && (!name.IsLeaf() || facts.StartsUpper(text)) {
		component := x.Callee(name)
		x.Call(component, n.Absent())
		props = x.Expr(facts.OpParameter, component, 0)
	}
	for c := range n.Children {
		if value := c.First().Next(); c.Kind() == "jsx_attribute" {
			if value.Kind() == "jsx_expression" {
				value = value.First()
			}
			visitAs(x, value, x.Key(props, c.First()))
		} else if c != name {
			x.Visit(c)
		}
	}
	return facts.Unknown
}
