package javascript

import (
	"bytes"
	"cmp"
	"slices"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file reads functions and methods: their parameters, bodies and results.

// isOverload reports whether a signature is followed by another of its name.
func isOverload(n syntax.Node) bool {
	if !n.KindEndsIn("_signature") {
		return false
	}
	next := n.Next()
	for p := n.Parent(); p.IsWrapper(); p = p.Parent() {
		next = p.Next()
	}
	for next.IsWrapper() {
		next = next.Last()
	}
	return bytes.Equal(next.Field("name").Bytes(), n.Field("name").Bytes())
}

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name")
	if isOverload(n) {
		extract.Redeclaration(x, name)
		x.InBlock(func() { x.VisitExcept(n, name) })
		return facts.Unknown
	}
	return defineFunction(x, n, name, func() { visitBody(x, n, true) })
}

// defineFunction defines a function. Code earlier in its block may name it too.
func defineFunction(x *extract.Extractor, n, name syntax.Node, inside func()) facts.ExprID {
	value := x.Define(n, name, facts.Function, func() {
		hideUnlessExported(x, n)
		inside()
	})
	if block := n.Parent(); x.Blocks > 0 {
		for block.IsWrapper() {
			block = block.Parent()
		}
		x.Hoist(name, value, block.Start())
	}
	return value
}

func visitClosure(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.Function(visitBody(x, n, false))
}

// visitBody visits a function, and returns its parameters and its result. If it is that
// of the open Def, those are recorded. What it does not declare may be expected of it.
func visitBody(x *extract.Extractor, n syntax.Node, ofDef bool) (parameters, result facts.ExprID) {
	self, expected, head := x.Self, x.Expected(n), n.TextBefore(n.First())
	if n.Kind() != "arrow_function" && (!ofDef || x.Current < 0 || x.Defs[x.Current].Kind == facts.Function) {
		x.Self = facts.Unknown // the caller decides what "this" is
	}
	inferred := x.InFunction(func() {
		for c := range n.Children {
			switch c.FieldName() {
			case "name":
				if !ofDef {
					x.Declare(c, facts.Unknown)
				} else if n.Kind() != "method_definition" {
					declareInnerName(x, c)
				}
			case "parameter":
				x.Declare(c, x.Expr(facts.OpParameter, expected, 0))
			case "parameters":
				parameters = x.VisitAs(c, expected)
			case "return_type":
				result = x.Visit(c)
			case "body":
				returned := cmp.Or(result, x.Result(expected))
				if syntax.HasWord(head, "async") {
					returned = x.Element(returned) // what the promise gives
				}
				x.DeclareResult(returned)
				if value := visitAs(x, c, returned); c.Kind() != "statement_block" {
					x.Return(value)
				}
			default:
				x.Visit(c)
			}
		}
	})
	x.Self = self
	if !n.Field("return_type").Exists() && inferred != facts.Unknown && !bytes.Contains(head, []byte("*")) {
		if result = inferred; syntax.HasWord(head, "async") {
			result = x.List(result) // a promise of it
		}
	}
	if ofDef {
		x.SetType(result)
		x.Signature().Parameters = parameters
	}
	return parameters, result
}

func isFunction(n syntax.Node) bool {
	kind := n.Kind()
	return kind == "arrow_function" || kind == "function_expression" || kind == "generator_function"
}

func visitMethod(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind, self := n.Field("name"), facts.Method, x.Self
	if n.Parent().Kind() == "object" {
		x.Self = facts.Unknown
	} else if name.TextIs("constructor") {
		kind = facts.Constructor
	}
	defer func() { x.Self = self }()
	if isOverload(n) || n.KindEndsIn("_signature") && !isMember(x, n) || name.Kind() == "string" {
		return x.Entry(name, visitClosure(x, n))
	}
	if value := x.Define(n, name, kind, func() { visitBody(x, n, true) }); n.Parent().Kind() == "object" {
		return value
	}
	return facts.Unknown
}

// visitParameters declares the parameters of a function, and returns their chained types.
func visitParameters(x *extract.Extractor, n syntax.Node) (chain facts.ExprID) {
	var types []facts.ExprID
	for p := range n.Children {
		pattern, expected := p.Field("pattern"), x.Expr(facts.OpParameter, x.Expected(n), int32(len(types)))
		if !pattern.Exists() {
			destructure(x, p, expected, x.Declare)
			types = append(types, facts.Unknown)
			continue
		}
		x.VisitExcept(p, pattern, p.Field("type"), p.Field("value"))
		value := typeOrValue(x, p.Field("type"), p.Field("value"))
		if !p.Field("type").Exists() {
			value = cmp.Or(expected, value)
		}
		if p.Child("accessibility_modifier").Exists() || bytes.Contains(p.TextBefore(pattern), []byte("readonly")) {
			x.AddField(p, pattern, facts.Property, facts.Promoted, value)
		}
		if destructure(x, pattern, value, x.Declare); pattern.Kind() != "this" && pattern.Kind() != "rest_pattern" {
			types = append(types, value)
		}
	}
	for _, t := range slices.Backward(types) {
		if t != facts.Unknown || chain != facts.Unknown {
			chain = x.Expr(facts.OpPair, t, int32(chain))
		}
	}
	return chain
}
