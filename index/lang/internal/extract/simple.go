package extract

import (
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file holds ready-made handlers, which are enough for a simple language.

// A Picker finds the part of a node that a handler needs.
type Picker func(n syntax.Node) syntax.Node

// Field picks the child that fills a field.
func Field(name string) Picker { return func(n syntax.Node) syntax.Node { return n.Field(name) } }

// Child picks the first child of a kind.
func Child(kind string) Picker { return func(n syntax.Node) syntax.Node { return n.Child(kind) } }

// Definition handles a node that defines a name. A Function directly in a type
// is a Method. A Variable or a Constant is a Def only at the top level.
func Definition(kind facts.Kind, pickName Picker) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		name := pickName(n)
		switch {
		case kind.IsType():
			return x.Define(n, name, kind, func() { x.VisitExcept(n, name) })
		case kind.IsFunc():
			kind := kind
			if kind == facts.Function && x.InType() {
				kind = facts.Method
			}
			return x.Define(n, name, kind, func() { x.InBlock(func() { x.VisitExcept(n, name) }) })
		}
		x.DeclareVariable(n, name, kind, func() facts.ExprID {
			x.VisitExcept(n, name)
			return facts.Unknown
		})
		return facts.Unknown
	}
}

// CallOf handles a call. A callee with no handler of its own is taken as a name.
func CallOf(pickCallee Picker) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		function, callee := pickCallee(n), facts.Unknown
		if x.table.handlers[function.KindID()] != nil {
			callee = x.Callee(function)
		} else if function.Exists() {
			callee = Identifier(x, function)
		}
		result := x.Call(callee, n.Field("arguments"))
		x.VisitExcept(n, function)
		return result
	}
}

// ImportOf handles an import of the module that a string or a word spells. With
// the flag Wildcard, the module's definitions come into scope.
func ImportOf(pickModule Picker, flags facts.ImportFlags) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		module := pickModule(n)
		x.AddImport(facts.Import{Module: module.Unquoted(), Flags: flags}, module)
		return facts.Unknown
	}
}
