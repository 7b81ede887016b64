package java

import (
	"unicode"
	"unicode/utf8"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

func visitPackage(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.OpenSpace(x.DottedPath("", n.Last(), extract.AsPath), n.End(), len(x.Text))
	return facts.Unknown
}

func visitImport(x *extract.Extractor, n syntax.Node) facts.ExprID {
	path := x.DottedPath("", n.First(), extract.AsPath)
	if n.Child("asterisk").Exists() {
		x.AddImport(facts.Import{Path: path, Flags: facts.Wildcard})
	} else {
		x.AddImport(facts.Import{Path: path, Alias: facts.LastName(path)})
	}
	return facts.Unknown
}

func visitInterfaces(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return extract.Bases(x, n.First())
}

// visitField handles the fields of a class, of which the static final ones are constants.
func visitField(x *extract.Extractor, n syntax.Node) facts.ExprID {
	modifiers := n.Child("modifiers").Bytes()
	if x.InTypeBody() && syntax.HasWord(modifiers, "static") && syntax.HasWord(modifiers, "final") {
		return extract.Constants(x, n)
	}
	extract.Declarators(x, n)
	if hasLombokGetters(n) || hasLombokGetters(n.Parent().Parent()) {
		for c := range n.Children {
			if name := c.Field("name").Bytes(); c.Kind() == "variable_declarator" && len(name) > 0 && x.InTypeBody() {
				first, size := utf8.DecodeRune(name)
				x.ImplyField("get"+string(unicode.ToUpper(first))+string(name[size:]), x.Returning(x.Expr(facts.OpMember, x.Self, x.NameID(name))))
			}
		}
	}
	return facts.Unknown
}

// hasLombokGetters reports whether a field or a class has an annotation from which
// Lombok generates getters.
func hasLombokGetters(n syntax.Node) bool {
	for c := range n.Child("modifiers").Children {
		name := c.Field("name")
		if name = name.Last().Or(name); name.TextIs("Getter") || n.Kind() == "class_declaration" && (name.TextIs("Data") || name.TextIs("Value")) {
			return true
		}
	}
	return false
}

func visitParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name").Or(n.Child("variable_declarator").Field("name"))
	if !name.Exists() {
		return x.VisitChildren(n)
	}
	x.Visit(n.Child("modifiers"))
	t := n.Field("type").Or(n.Child("catch_type")).Or(name.Parent().Previous())
	value := x.DeclaredType(t)
	if initial := x.Visit(n.Field("value")); t.TextIs("var") {
		value = initial
	}
	variadic := n.Kind() == "spread_parameter"
	if variadic {
		value = x.List(value)
	}
	x.DeclareParameter(n, name, value, false, variadic)
	return facts.Unknown
}

func visitInstanceOf(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Visit(n.Field("left"))
	x.Declare(n.Field("name"), x.Visit(n.Field("right")))
	x.Visit(n.Field("pattern"))
	return facts.Unknown
}

// visitTypePattern handles "T name" in a case or in the pattern of a record.
func visitTypePattern(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if value := x.DeclaredType(n.First()); n.Last() != n.First() {
		x.Declare(n.Last(), value)
	}
	return facts.Unknown
}

func visitSwitch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	subject := x.Visit(n.Field("condition"))
	x.InBlock(func() {
		for branch := range n.Field("body").Children {
			for c := range branch.Children {
				x.VisitAs(c, subject)
			}
		}
	})
	return facts.Unknown
}

// visitSwitchLabel handles "case A, B", where the members of the subject's enum need no qualifier.
func visitSwitchLabel(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if value := x.Visit(c); c.Kind() == "identifier" {
			x.Shadow(c, value, x.Expected(n))
		}
	}
	return facts.Unknown
}

// visitFieldAccess also knows "Outer.this".
func visitFieldAccess(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.Last().Kind() == "this" {
		return x.Visit(n.First())
	}
	return extract.Selection(x, n)
}

func visitLambda(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		switch parameters := n.Field("parameters"); parameters.Kind() {
		case "identifier":
			x.Declare(parameters, facts.Unknown)
		case "inferred_parameters":
			for name := range parameters.Children {
				x.Declare(name, facts.Unknown)
			}
		default:
			x.Visit(parameters)
		}
		x.Visit(n.Field("body"))
	})
	return facts.Unknown
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	object, name := n.Field("object"), n.Field("name")
	var callee facts.ExprID
	if object.Exists() {
		callee = x.Member(x.Visit(object), name)
	} else { // a variable does not hide a method
		callee = x.Expr(facts.OpName, facts.Unknown, x.NameID(name.Bytes()))
		x.Found(name, callee)
	}
	result := x.Call(callee, n.Field("arguments"))
	x.VisitExcept(n, object, name)
	return x.OrService(result, n, name)
}

func visitNew(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t, body := n.Field("type"), n.Child("class_body")
	value := x.Visit(t)
	x.Call(value, n.Field("arguments"))
	x.VisitExcept(n, t, body)
	if body.Exists() {
		self := x.Self
		x.Self = value
		extract.Block(x, body)
		x.Self = self
	}
	return value
}
