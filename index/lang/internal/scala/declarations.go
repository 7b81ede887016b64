package scala

import (
	"cmp"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

func typeDefinition(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		name := n.Field("name")
		x.DefineQuoted(n, name, kind, func() {
			if n.Kind() == "object_definition" && name.Exists() {
				x.SetType(x.Self) // which tells it from the class whose companion it is
			}
			x.VisitExcept(n, name)
		})
		return facts.Unknown
	}
}

func visitTypeDefinition(x *extract.Extractor, n syntax.Node) facts.ExprID {
	extract.TypeAlias("type")(x, n)
	return facts.Unknown
}

func visitExtends(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if value := x.Visit(c); c.FieldName() == "type" && n.Parent().Kind() != "simple_enum_case" {
			x.Inherit(value)
		}
	}
	return facts.Unknown
}

func visitTypeParameters(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		switch {
		case c.FieldName() == "name":
			x.Declare(c, facts.Unknown)
		case c.KindEndsIn("variant_type_parameter"):
			visitTypeParameters(x, c)
		default:
			x.Visit(c)
		}
	}
	return facts.Unknown
}

// parameterType visits a parameter but for its name, and returns its type.
func parameterType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.VisitExcept(n, n.Field("name"), n.Field("type"))
	return x.Visit(n.Field("type"))
}

// receiverOf makes a type the Receiver of an extension. A type parameter fits any value.
func receiverOf(x *extract.Extractor, t facts.ExprID) facts.ExprID {
	return cmp.Or(t, x.Expr(facts.OpBuiltin, facts.Unknown, 0))
}

// visitClassParameter adds a field. An implicit class extends the type of its first.
func visitClassParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value, class := parameterType(x, n), n.Parent().Parent()
	x.AddField(n, n.Field("name"), facts.Field, facts.Promoted, value)
	if n == class.Field("class_parameters").First() && x.InType() && syntax.HasWord(class.Child("modifiers").Bytes(), "implicit") {
		x.Signature().Receiver = receiverOf(x, value)
	}
	return facts.Unknown
}

// visitParameter declares a parameter. A call is matched against a function's first list.
func visitParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := parameterType(x, n)
	if list := n.Parent(); x.Current >= 0 && list == list.Parent().Child("parameters") && list.Parent().Field("name").Contains(x.Defs[x.Current].NameStart) {
		// An override inherits default values without repeating them, so any of its
		// parameters may be optional.
		overrides := syntax.HasWord(list.Parent().Child("modifiers").Bytes(), "override")
		x.CountParameter(overrides || n.Field("default_value").Exists(), n.Field("type").Kind() == "repeated_parameter_type")
		x.ShapeParameter(value)
	}
	x.Declare(n.Field("name"), value)
	return facts.Unknown
}

// visitExtension handles "extension (a: A) def f", and a block of such methods.
func visitExtension(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InScope(func() {
		for c := range n.Children {
			if c.Kind() == "function_definition" || c.Kind() == "function_declaration" {
				defineFunction(x, c, receiverOf(x, x.Local(n.Field("parameters").First().Field("name")).Value))
			} else {
				x.Visit(c)
			}
		}
	})
	return facts.Unknown
}

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	receiver := facts.Unknown
	if x.InTypeBody() && !n.Child("modifiers").Child("access_modifier").Exists() {
		receiver = x.Signature().Receiver
	}
	defineFunction(x, n, receiver)
	return facts.Unknown
}

func defineFunction(x *extract.Extractor, n syntax.Node, receiver facts.ExprID) {
	name, body, kind := n.Field("name"), n.Field("body"), facts.Function
	switch {
	case name.Start() == name.End():
		extract.Block(x, n)
		return
	case name.TextIs("this"):
		kind = facts.Constructor
	case x.InTypeBody() || !x.AtTopLevel() && n.Parent().KindEndsIn("template_body"):
		kind = facts.Method
	}
	x.DefineQuoted(n, name, kind, func() {
		x.Signature().Receiver = receiver
		x.InBlock(func() {
			result := n.Field("return_type")
			x.VisitExcept(n, name, result, body)
			x.SetType(x.TypeOrValue(result, body))
		})
	})
}

// visitValue handles a val or a var. It is a variable at the top level, in an object, or
// if it holds functions of its own, and elsewhere in a type it is a field.
func visitValue(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, t, initial := n.Field("pattern").Or(n.Field("name")), n.Field("type"), n.Field("value")
	value := func() facts.ExprID {
		x.VisitExcept(n, name, t, initial)
		return x.TypeOrValue(t, initial)
	}
	switch {
	case !name.KindEndsIn("identifier") || !name.IsLeaf():
		value()
		bindPattern(x, name, facts.Unknown)
	case x.AtTopLevel() || x.InTypeBody() && (n.Parent().Parent().Kind() == "object_definition" || holdsFunction(initial)):
		x.DefineQuoted(n, name, facts.Variable, func() { x.InBlock(func() { x.SetType(value()) }) })
	case x.InTypeBody():
		x.AddField(n, name, facts.Field, facts.Declared, value())
	default:
		x.Declare(name, value())
	}
	return facts.Unknown
}

func holdsFunction(n syntax.Node) bool {
	for c := range n.Descendants {
		if c.Kind() == "function_definition" {
			return true
		}
	}
	return false
}

// visitGiven defines an instance that has a name. One without is a part of what holds it.
func visitGiven(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, t := n.Field("name"), n.Field("return_type")
	x.DefineQuoted(n, name, facts.Variable, func() {
		x.InBlock(func() {
			x.VisitExcept(n, name, t)
			if value := x.Visit(t); name.Exists() {
				x.SetType(value)
			}
		})
	})
	return facts.Unknown
}
