package csharp

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// visitIdentifier notes a use where a name can be a type. Elsewhere it is a
// member, although members too start with a capital.
func visitIdentifier(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch n.FieldName() {
	case "type", "returns":
		return x.VisitType(n)
	}
	switch parent := n.Parent(); parent.Kind() {
	case "base_list", "type_argument_list", "primary_constructor_base_type", "constant_pattern", "type_parameter_constraint":
		return x.VisitType(n)
	case "as_expression", "is_expression":
		if n != parent.First() {
			return x.VisitType(n)
		}
	}
	return extract.Identifier(x, n)
}

// visitSelection handles "a.b". The grammar has no node for "this" or "base".
func visitSelection(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.First() == n.Last() {
		switch lead := n.TextBefore(n.First()); {
		case bytes.HasPrefix(lead, []byte("this")):
			return x.Select(n, x.Self)
		case bytes.HasPrefix(lead, []byte("base")):
			return x.Select(n, extract.Super(x, n))
		}
	}
	return extract.Selection(x, n)
}

func visitUsing(x *extract.Extractor, n syntax.Node) facts.ExprID {
	// "global::" and an extern alias only say where the path starts, which is the root.
	skip := 0
	for first := n.Last(); first.Exists(); first = first.First() {
		if first.Kind() == "alias_qualified_name" {
			skip = len(first.First().Bytes()) + len(".")
		}
	}
	asPath := func(path string) facts.Import { return facts.Import{Path: path[min(skip, len(path)):]} }
	imp := asPath(x.DottedPath("", n.Last(), asPath))
	imp.Flags = facts.Wildcard
	if alias := n.Field("name"); alias.Exists() && alias != n.Last() {
		imp.Alias, imp.Flags = alias.Text(), 0
	}
	if bytes.HasPrefix(n.Bytes(), []byte("global")) {
		imp.Flags |= facts.Global
	}
	x.AddImport(imp)
	return facts.Unknown
}

func visitNamespace(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := x.DottedPath("", n.Field("name"), extract.AsPath)
	if body := n.Field("body"); body.Exists() {
		x.InSpace(name, body)
	} else { // what the namespace holds follows it
		x.OpenSpace(name, n.Field("name").End(), len(x.Text))
		x.VisitExcept(n, n.Field("name"))
	}
	return facts.Unknown
}

func visitType(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		name := n.Field("name")
		return x.Define(n, name, kind, func() {
			if syntax.HasWord(n.TextBefore(name), "partial") { // the other parts find this one as an extension
				x.Signature().Receiver = x.Expr(facts.OpName, facts.Unknown, x.NameID(name.Bytes()))
			}
			x.VisitExcept(n, name)
		})
	}
}

func visitLocalFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.DefineFunction(n, n.Field("name"), facts.Function, "type")
}

// visitVariables handles locals and fields. Those that are const, or static and readonly, are constants.
func visitVariables(x *extract.Extractor, n syntax.Node) facts.ExprID {
	modifiers := n.Parent().TextBefore(n)
	if x.InTypeBody() && (syntax.HasWord(modifiers, "const") || syntax.HasWord(modifiers, "static") && syntax.HasWord(modifiers, "readonly")) {
		return extract.Constants(x, n)
	}
	return extract.Declarators(x, n)
}

func visitProperty(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, t := n.Field("name"), n.Field("type")
	value := x.VisitType(t)
	x.AddField(n, name, facts.Property, facts.Declared, value)
	x.InBlock(func() {
		x.VisitAs(n.Field("value"), value)
		x.VisitExcept(n, name, t, n.Field("value"))
	})
	return facts.Unknown
}

func visitParameters(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for p := range n.Children {
		if p.Kind() != "parameter" { // the grammar puts the parts of "params T[] name" in the list itself
			if p.FieldName() == "name" {
				x.DeclareParameter(p, p, x.VisitType(n.Field("type")), false, true)
			}
			continue
		}
		name, t := p.Field("name"), p.Field("type")
		value := x.VisitType(t)
		x.VisitExcept(p, name, t)
		if syntax.HasWord(p.TextBefore(t), "this") {
			x.Signature().Receiver = value
			x.DeclareParameter(p, name, value, true, false)
			continue
		}
		x.DeclareParameter(p, name, value, p.Last() != name, false)
	}
	return facts.Unknown
}

func visitDeclaration(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Declare(n.Field("name"), x.DeclaredType(n.Field("type")))
	return facts.Unknown
}

func visitImplicitParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Declare(n, facts.Unknown)
	return facts.Unknown
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	function := n.Field("function")
	switch {
	case function.Field("name").TextIs("ConfigureAwait"):
		x.Visit(n.Field("arguments"))
		return x.Visit(function.First())
	case function.Kind() == "generic_name":
		x.Visit(function.Last())
		function = function.First()
	}
	result := x.Call(x.Callee(function), n.Field("arguments"))
	x.Visit(n.Field("arguments"))
	name := function.Field("name").Or(function)
	return x.OrService(result, n, name.First().Or(name))
}

func visitNew(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t := n.Field("type")
	value := x.VisitType(t)
	x.Call(value, n.Field("arguments"))
	visitCreation(x, n, value)
	return value
}

func visitConditionalAccess(x *extract.Extractor, n syntax.Node) facts.ExprID {
	of, binding := x.Visit(n.First()), n.Last()
	if binding.Kind() != "member_binding_expression" {
		x.Visit(binding)
		return x.Element(of)
	}
	name := binding.First()
	x.VisitExcept(name, name.First())
	return x.Member(of, name.First().Or(name))
}

// visitAttribute reads [Foo] as a use of FooAttribute.
func visitAttribute(x *extract.Extractor, n syntax.Node) facts.ExprID {
	var value facts.ExprID
	if name := n.Field("name"); name.Kind() != "identifier" || bytes.HasSuffix(name.Bytes(), []byte("Attribute")) {
		value = x.VisitType(name)
	} else {
		value = x.Expr(facts.OpName, facts.Unknown, x.NameID([]byte(name.Text()+"Attribute")))
		x.Found(name, value)
		x.NoteUse(value)
	}
	for argument := range n.Child("attribute_argument_list").Children {
		visitMemberInitializer(x, argument.Last(), value)
	}
	return facts.Unknown
}
