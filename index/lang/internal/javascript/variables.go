package javascript

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file reads what gives a name its value: declarators, patterns, loops and assignments.

// visitVariable handles one declarator, which may be an import, a function or a
// class as well as a variable.
func visitVariable(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, value := n.Field("name"), n.Field("value")
	kind := facts.Variable
	if bytes.HasPrefix(n.Parent().Bytes(), []byte("const")) {
		kind = facts.Constant
	}
	switch {
	case readRequire(x, name, value):
	case isSharedObject(x, name, value) && defineGlobal(x, n, name, value):
	case name.Kind() != "identifier":
		source := typeOrValue(x, n.Field("type"), value)
		destructure(x, name, source, func(name syntax.Node, value facts.ExprID) {
			x.DeclareVariable(n, name, kind, func() facts.ExprID {
				hideUnlessExported(x, n)
				return value
			})
		})
	case functionIn(value).Exists():
		defineFunction(x, n, name, func() {
			x.Expecting(value, x.Visit(n.Field("type")), func() { visitWrapped(x, value, functionIn(value)) })
		})
	case value.Kind() == "class":
		x.Define(n, name, facts.Class, func() {
			hideUnlessExported(x, n)
			declareInnerName(x, value.Field("name"))
			x.VisitExcept(value, value.Field("name"))
		})
	default:
		readExportsAlias(x, name, value)
		x.DeclareVariable(n, name, kind, func() facts.ExprID {
			hideUnlessExported(x, n)
			return typeOrValue(x, n.Field("type"), value)
		})
	}
	if name.IsLeaf() && n.Parent().Kind() == "variable_declaration" { // that is "var"
		x.OutliveBlock(name)
	}
	return facts.Unknown
}

// destructure calls declare for each name that a pattern takes out of source.
func destructure(x *extract.Extractor, n syntax.Node, source facts.ExprID, declare func(name syntax.Node, value facts.ExprID)) {
	property := func(name syntax.Node) facts.ExprID {
		value := x.Expr(facts.OpMember, source, x.NameID(name.Bytes()))
		x.Mention(name.Start(), value)
		return value
	}
	switch n.Kind() {
	case "identifier":
		declare(n, source)
	case "shorthand_property_identifier_pattern":
		declare(n, property(n))
	case "pair_pattern":
		destructure(x, n.Field("value"), property(n.Field("key")), declare)
	case "assignment_pattern", "object_assignment_pattern":
		x.Visit(n.Field("right"))
		destructure(x, n.Field("left"), source, declare)
	default:
		if n.Kind() != "object_pattern" {
			source = facts.Unknown
		}
		for c := range n.Children {
			destructure(x, c, source, declare)
		}
	}
}

func visitForIn(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		left, right := n.Field("left"), n.Field("right")
		element := x.Element(x.Visit(right))
		if !bytes.Contains(left.TextBetween(right), []byte("of")) {
			element = facts.Unknown
		}
		destructure(x, left, element, x.Declare)
		x.Visit(n.Field("body"))
	})
	return facts.Unknown
}

func visitCatch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		destructure(x, n.Field("parameter"), facts.Unknown, x.Declare)
		x.Visit(n.Field("body"))
	})
	return facts.Unknown
}

func visitAssignment(x *extract.Extractor, n syntax.Node) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	object, name := left.Field("object"), left.Field("property")
	switch {
	case readCommonJSExport(x, n):
	case isGlobalObject(x, object):
		if !defineGlobal(x, n, name, right) {
			return visitAs(x, right, x.Visit(left))
		}
	case object.Kind() == "this":
		x.AddField(n, name, facts.Property, facts.Assigned, visitAs(x, right, x.Visit(left)))
	case x.AtTopLevel() && isFunction(right) && name.Exists():
		// Before classes, this is how methods were written.
		if object.Field("property").TextIs("prototype") {
			object = object.Field("object")
		}
		if object.Kind() != "identifier" && !isGlobalObject(x, object.Field("object")) {
			return x.VisitChildren(n)
		}
		x.Owner, x.Self = object.Last().Or(object).Text(), x.Visit(object)
		x.Define(n, name, facts.Method, func() {
			x.Signature().Receiver = x.Self
			visitBody(x, right, true)
		})
		x.Owner, x.Self = "", facts.Unknown
	case left.Kind() == "object_pattern":
		value := x.Visit(right)
		destructure(x, left, value, func(name syntax.Node, _ facts.ExprID) { x.Visit(name) })
		return value
	default:
		return visitAs(x, right, x.Visit(left))
	}
	return facts.Unknown
}
