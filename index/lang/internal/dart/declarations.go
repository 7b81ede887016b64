package dart

import (
	"cmp"
	"slices"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

func visitType(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		return x.Define(n, n.Child("name"), kind, func() {
			visitHeading(x, n)
			visitBases(x, n)
			for parameter := range parametersIn(n.Child("parameters")) {
				x.AddField(parameter, parameter.Child("name"), facts.Field, facts.Promoted, x.Visit(typeOf(parameter)))
			}
			visitMembers(x, n)
			if kind == facts.Enum {
				x.ImplyField("values", x.List(x.Self))
				x.ImplyField("name", x.Named(facts.OpTypeName, "String"))
				x.ImplyField("index", x.Named(facts.OpTypeName, "int"))
			}
		})
	}
}

// visitHeading visits the annotations and the type parameters of a declaration.
func visitHeading(x *extract.Extractor, n syntax.Node) {
	for c := n.First(); c.Kind() == "annotation"; c = c.Next() {
		x.Visit(c)
	}
	x.Visit(n.Child("type_parameters"))
}

func visitMembers(x *extract.Extractor, n syntax.Node) {
	// These are the fields that an argument of a constructor sets, as "this.title" says.
	promoted := map[string]bool{}
	for c := range n.Children {
		if c.Kind() != "constructor" {
			continue
		}
		for parameter := range parametersIn(c.Child("parameters")) {
			if parameter.Child("this").Exists() {
				promoted[parameter.Child("name").Text()] = true
			}
		}
	}
	for c := range n.Children {
		switch c.Kind() {
		case "variables":
			visitFields(x, c, promoted)
		case "annotation", "type_parameters", "parameters", "superclass", "mixins", "interfaces":
		default:
			x.Visit(c)
		}
	}
}

// visitExtension defines its members, each with the type that it extends as its receiver. One
// with no name is no node, and its members go by the name of that type.
func visitExtension(x *extract.Extractor, n syntax.Node) facts.ExprID {
	extended := n.Child("superclass").First()
	members := func() {
		visitHeading(x, n)
		receiver := x.Visit(extended)
		if receiver == facts.Unknown || extended.First().TextIs("Object") {
			receiver = x.Expr(facts.OpBuiltin, facts.Unknown, 0) // which stands for any type
		}
		for c := range n.Children {
			switch kind := c.Kind(); {
			case kind == "variables":
				visitFields(x, c, nil)
			case kind != "function" && kind != "getter" && kind != "setter":
			case c.Child("static").Exists():
				defineFunction(x, c, facts.Method, facts.Unknown)
			default:
				x.WithSelf(receiver, func() { defineFunction(x, c, facts.Method, receiver) })
			}
		}
	}
	if name := n.Child("name"); name.Exists() {
		return x.Define(n, name, facts.Class, members)
	}
	outer := x.Owner
	x.Owner = extended.First().Text()
	x.InScope(members)
	x.Owner = outer
	return facts.Unknown
}

func visitTypedef(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.Define(n, n.Child("name"), facts.Type, func() {
		visitHeading(x, n)
		if parameters := n.Child("parameters"); parameters.Exists() {
			x.SetType(x.Returning(x.Visit(typeOf(n))))
			extract.Block(x, parameters)
		} else if n.Last().KindEndsIn("type") {
			x.SetType(x.Visit(n.Last()))
		}
	})
}

func visitEnumConstant(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Child("name")
	x.AddField(n, name, facts.EnumMember, facts.Declared, x.Self)
	visitHeading(x, n)
	x.InBlock(func() { visitSelectors(x, name.Next(), operand{value: x.Self}) })
	return facts.Unknown
}

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if x.InTypeBody() {
		return defineFunction(x, n, facts.Method, facts.Unknown)
	}
	return defineFunction(x, n, facts.Function, facts.Unknown)
}

// defineFunction defines a function or an accessor. The type of a setter is that of its
// parameter, so that it agrees with the getter of its name.
func defineFunction(x *extract.Extractor, n syntax.Node, kind facts.Kind, receiver facts.ExprID) facts.ExprID {
	return x.Define(n, n.Child("name"), kind, func() {
		x.Signature().Receiver = receiver
		x.InFunction(func() {
			visitHeading(x, n)
			result := x.Visit(typeOf(n))
			x.DeclareResult(result)
			if last := extract.LastChild(x, n.Child("parameters")); n.Kind() == "setter" {
				result = last
			}
			x.SetType(result)
			x.Visit(bodyOf(n))
		})
	})
}

func bodyOf(function syntax.Node) syntax.Node {
	return function.Child("block").Or(function.Child("arrow"))
}

// visitConstructor defines one under the name of its type, or under the name after the dot.
func visitConstructor(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, typeName := n.Child("name"), n.Child("identifier")
	if name.TextIs("new") {
		name = typeName
	}
	return x.Define(n, name, facts.Constructor, func() {
		x.Label(typeName)
		x.SetType(x.Self)
		x.InFunction(func() {
			x.DeclareResult(x.Self)
			visitHeading(x, n)
			x.Visit(n.Child("parameters"))
			for c := range n.Child("initializers").Children {
				visitInitializer(x, c)
			}
			x.Visit(n.Child("expression").Or(bodyOf(n)))
		})
	})
}

// visitInitializer handles what follows a constructor's colon. In "a = b", a is a field even if a
// parameter has its name. In "super.a()" and "this.a()", it is a constructor.
func visitInitializer(x *extract.Extractor, n syntax.Node) {
	switch first, next := n.First().First(), n.First().Next(); {
	case first.Kind() == "identifier" && !first.Next().Exists() && next.TextIs("="):
		visitOperands(x, next.Next(), x.Member(instanceOf(x, x.Self), first))
	case first.Kind() == "this" && !next.Exists():
		visitSelectors(x, first.Next(), operand{value: x.Self})
	case first.Kind() == "super":
		class := n.Parent().Parent().Parent()
		visitSelectors(x, first.Next(), operand{value: typeAgain(x, class.Child("superclass").First())})
	default:
		x.Visit(n)
	}
}

// visitParameter declares a parameter, and evaluates to its type.
func visitParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Child("name")
	visitHeading(x, n)
	value := instanceOf(x, x.Visit(typeOf(n)))
	switch own := n.Child("parameters"); {
	case own.Exists():
		extract.Block(x, own)
		value = x.Returning(value)
	case n.Child("this").Exists():
		// The name goes on meaning the field, so no local is declared.
		x.VisitAs(n.Child("expression"), x.Member(instanceOf(x, x.Self), name))
		return value
	case n.Child("super").Exists() && n.Parent().Kind() == "named":
		value = cmp.Or(value, x.Key(extract.Super(x, n), name))
	}
	x.VisitAs(n.Child("expression"), value)
	x.Declare(name, value)
	return value
}

// visitLocals handles variables at the top level or in a function. Those of a loop take the
// type that is expected of them.
func visitLocals(x *extract.Extractor, n syntax.Node) facts.ExprID {
	expected, kind := x.Expected(n), variableKind(n)
	eachVariable(x, n, func(whole, name syntax.Node, value func() facts.ExprID) {
		x.DeclareVariable(whole, name, kind, func() facts.ExprID { return cmp.Or(value(), expected) })
	})
	return facts.Unknown
}

func visitFields(x *extract.Extractor, n syntax.Node, promoted map[string]bool) {
	isConstant := n.Child("static").Exists() && hasModifier(n, "const", "final")
	overrides := hasModifier(n, "@override")
	eachVariable(x, n, func(whole, name syntax.Node, value func() facts.ExprID) {
		if isConstant {
			x.Define(whole, name, facts.Constant, func() { x.SetType(value()) })
			return
		}
		origin := facts.Declared
		if promoted[name.Text()] {
			origin = facts.Promoted
		}
		x.AddField(whole, name, facts.Field, origin, value())
		if overrides {
			x.MentionInherited(name)
		}
	})
}

// eachVariable calls declare for each name of a declaration. value evaluates its type, or
// else its first value. What all the names share counts for the first.
func eachVariable(x *extract.Extractor, n syntax.Node, declare func(whole, name syntax.Node, value func() facts.ExprID)) {
	declared, isFirst := facts.Unknown, true
	for c := range n.Children {
		if c.Kind() != "variable" || !c.Child("name").Exists() {
			continue
		}
		whole := c
		if isFirst {
			whole = n
		}
		declare(whole, c.First(), func() (value facts.ExprID) {
			if isFirst {
				visitHeading(x, n)
				declared, isFirst = instanceOf(x, x.Visit(typeOf(n))), false
			}
			x.InBlock(func() { value = x.VisitAs(c.Child("expression"), declared) })
			return cmp.Or(declared, value)
		})
	}
}

func variableKind(n syntax.Node) facts.Kind {
	if hasModifier(n, "const") {
		return facts.Constant
	}
	return facts.Variable
}

// hasModifier reports whether one of some words stands before the names of a declaration.
func hasModifier(n syntax.Node, words ...string) bool {
	before := n.TextBefore(n.Child("variable"))
	return slices.ContainsFunc(words, func(word string) bool { return syntax.HasWord(before, word) })
}
