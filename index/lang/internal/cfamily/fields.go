package cfamily

import (
	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// visitTypeName evaluates the name of a type, which a field may share. The grammar also
// takes a template's argument for one, although that may be a value.
func visitTypeName(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.Parent().Parent().Kind() == "template_argument_list" {
		return extract.Identifier(x, n)
	}
	return extract.TypeName(x, n)
}

// visitTag evaluates the name in "struct name", which no variable can hide.
func visitTag(x *extract.Extractor, name syntax.Node) facts.ExprID {
	if name.Kind() != "type_identifier" || x.NamesDef(x.Local(name).Value, name) {
		return x.Visit(name)
	}
	value := x.Named(facts.OpTypeName, name.Text())
	x.Found(name, value)
	return value
}

// visitPlainField handles "a.b" in C, which has no methods.
func visitPlainField(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.Access(x.Visit(n.Field("argument")), n.Field("field"))
}

// visitPlainCall handles a call in C, where one through a field names no function.
func visitPlainCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.Field("function").Kind() == "field_expression" {
		return x.VisitChildren(n)
	}
	return extract.Invocation("function")(x, n)
}

// withArrays returns the type that a declarator makes of t. A pointer stands for what it
// points to.
func withArrays(x *extract.Extractor, declarator syntax.Node, t facts.ExprID) facts.ExprID {
	for ; declarator.Exists(); declarator = declarator.Field("declarator") {
		if declarator.Kind() == "array_declarator" {
			t = x.List(t)
		}
	}
	return t
}

// visitNamelessMember handles a member whose type t is a struct or a union with no name,
// and reports whether n is one. The fields of t belong to the member or, if that has no
// name either, to the type in hand.
func visitNamelessMember(x *extract.Extractor, n, t syntax.Node) bool {
	body, declarator := t.Field("body"), n.Field("declarator")
	if body.Kind() != "field_declaration_list" || t.Field("name").Exists() || declarator.Next().FieldName() == "declarator" {
		return false
	}
	if name, _ := declaredName(declarator); name.Exists() {
		x.AddField(n, name, facts.Field, facts.Declared, facts.Unknown)
		x.InField(name, func() { x.Visit(body) })
	} else {
		x.Visit(body)
	}
	return true
}

// visitInitializers handles "{ .a.b = 1, [2] = { ... } }".
func visitInitializers(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		t := x.Expected(n)
		if c.Kind() != "initializer_pair" {
			x.VisitAs(c, x.Element(t))
			continue
		}
		for part := range c.Children {
			switch part.Kind() {
			case "field_designator":
				t = x.Key(t, part.First())
			case "subscript_designator":
				x.Visit(part)
				t = x.Element(t)
			default:
				x.VisitAs(part, t)
			}
		}
	}
	return facts.Unknown
}

func visitCompoundLiteral(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t := x.Visit(n.Field("type"))
	x.VisitAs(n.Field("value"), t)
	return t
}

func visitOffsetOf(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Key(x.Visit(n.Field("type")), n.Field("member"))
	return facts.Unknown
}

// visitMemberInitializer handles "name(value)" before the body of a constructor.
func visitMemberInitializer(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.First().Kind() == "field_identifier" {
		x.Key(x.Self, n.First())
	}
	return x.VisitChildren(n)
}
