package php

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// fieldMark starts the name of a property in an expression, since a method may have the
// same name. A declaration spells it too.
const fieldMark = "$"

// addProperty records that n declares the property that a variable spells.
func addProperty(x *extract.Extractor, n, variable syntax.Node, origin facts.Origin, value facts.ExprID) {
	x.Label(variable)
	x.AddFieldAt(n, min(variable.Start()+len(fieldMark), variable.End()), variable.End(), facts.Property, origin, value)
}

// assignProperty handles "$this->name = value". Only a constructor defines a property so:
// any other method is more likely to assign one that a library provides.
func assignProperty(x *extract.Extractor, n, name syntax.Node, value facts.ExprID) {
	if x.InConstructor() {
		x.AddField(n, name, facts.Property, facts.Assigned, value)
	} else {
		x.ImplyField(name.Text(), value)
	}
}

func visitType(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		name := n.Field("name")
		return x.Define(n, name, kind, func() {
			// A trait's method wins over the parent's, so the body comes before the bases.
			parent, interfaces := n.Child("base_clause"), n.Child("class_interface_clause")
			x.VisitExcept(n, name, parent, interfaces)
			x.Visit(parent)
			x.Visit(interfaces)
			for tag := range docTags(n) {
				if strings.HasPrefix(tag.name, "property") && tag.variable != "" {
					start := tag.end - len(tag.variable) + len(fieldMark)
					x.AddFieldAt(n.Absent(), start, tag.end, facts.Property, facts.Declared, docType(x, tag.typeName))
				}
			}
		})
	}
}

// visitBases handles what a type extends or implements, and the traits that it uses.
func visitBases(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if base := x.Visit(c); x.InType() && x.Blocks == x.TypeBlocks {
			x.Inherit(base)
		}
	}
	return facts.Unknown
}

// visitTraitRule handles "archive as putAway" and "A::archive insteadof B". Each gives the class a
// method that leads to the trait's.
func visitTraitRule(x *extract.Extractor, n syntax.Node) facts.ExprID {
	trait, method, name := n.Absent(), n.First(), n.Last()
	if !method.IsLeaf() {
		trait, method = method.First(), method.Last()
	}
	forward := func() {
		of := extract.Super(x, n)
		if trait.Exists() {
			of = x.Visit(trait)
		}
		x.SetType(x.Call(x.Member(of, method), n.Absent()))
	}
	if n.Kind() == "use_instead_of_clause" {
		x.Visit(name)
		name = method
	}
	if name.Kind() != "name" || !x.InTypeBody() { // only its visibility changes
		x.Member(extract.Super(x, n), method)
		return facts.Unknown
	}
	x.Define(n, name, facts.Method, forward)
	return facts.Unknown
}

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind := n.Field("name"), facts.Function
	if n.Kind() == "method_declaration" {
		if kind = facts.Method; name.TextIs("__construct") {
			kind = facts.Constructor
		}
	}
	x.Define(n, name, kind, func() {
		x.InBlock(func() {
			result := n.Field("return_type")
			x.VisitExcept(n, name, result)
			if t := cmp.Or(documented(x, n, "return", ""), x.Visit(result)); name.Start() < name.End() {
				x.SetType(t)
			}
		})
	})
	return facts.Unknown
}

func visitParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, t := n.Field("name"), n.Field("type")
	x.VisitExcept(n, name, t)
	if name.Kind() == "by_ref" {
		name = name.First()
	}
	value := x.Visit(t)
	if n.Kind() == "variadic_parameter" {
		value = x.List(value)
	} else {
		value = cmp.Or(documented(x, n.Parent().Parent(), "param", name.Text()), value)
	}
	if n.Kind() == "property_promotion_parameter" {
		addProperty(x, n, name, facts.Promoted, value)
	}
	x.Declare(name, value)
	return facts.Unknown
}

func visitProperties(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t := n.Field("type")
	value := cmp.Or(documented(x, n, "var", ""), x.Visit(t))
	for c := range n.Children {
		if c.Kind() == "property_element" && x.InTypeBody() {
			addProperty(x, n, c.First(), facts.Declared, value)
		}
	}
	x.VisitExcept(n, t)
	return facts.Unknown
}

func visitConstants(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if c.Kind() == "const_element" {
			x.Define(n, c.First(), facts.Constant, func() { x.VisitExcept(c, c.First()) })
		}
	}
	return facts.Unknown
}

func visitEnumCase(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name")
	if name.Start() == name.End() {
		return facts.Unknown
	}
	return x.Define(n, name, facts.Constant, func() {
		if !syntax.HasWord(x.Text[n.Start():name.Start()], "const") { // see withoutEnumConstants
			x.SetType(x.Self)
		}
		x.VisitExcept(n, name)
	})
}

// visitUnion evaluates a choice of types, if it names only one class.
func visitUnion(x *extract.Extractor, n syntax.Node) facts.ExprID {
	var classes []facts.ExprID
	for c := range n.Children {
		if class := x.Visit(c); class != facts.Unknown && !slices.Contains(classes, class) {
			classes = append(classes, class)
		}
	}
	if len(classes) != 1 {
		return facts.Unknown
	}
	return classes[0]
}

// visitAnonymousClass handles "new class {}", which is known by its parent. Its
// members belong to what holds it.
func visitAnonymousClass(x *extract.Extractor, n, body syntax.Node) facts.ExprID {
	parent := n.Child("base_clause")
	instance, self := x.Result(x.Visit(parent.First())), x.Self
	x.InBlock(func() {
		x.VisitExcept(n, parent, body)
		x.Self = instance
		x.Visit(body)
	})
	x.Self = self
	return instance
}
