package extract

import (
	"github.com/zeebo/xxh3"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file holds the handlers that Java, C# and C++ share, as their grammars
// name many nodes and fields alike.

// Method handles a member function whose result type is in the given field.
func Method(kind facts.Kind, result string) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		if x.InType() && x.Blocks > x.TypeBlocks || !x.InType() && x.Current >= 0 && n.Parent().Kind() == "class_body" {
			// The methods of an anonymous class are no Defs. The Def around the class gets
			// their code, and a use of each method that they override.
			overridden := x.Expr(facts.OpMember, x.Self, x.NameID(n.Field("name").Bytes()))
			x.Mention(n.Field("name").Start(), overridden)
			x.PassMethod(overridden)
			x.InBlock(func() { x.VisitExcept(n, n.Field("name")) })
			return facts.Unknown
		}
		return x.DefineFunction(n, n.Field("name"), kind, result)
	}
}

// DeclareParameter declares a parameter, and counts it if it is one of the open Def.
// The parameters of a type, as a record has, are its fields.
func (x *Extractor) DeclareParameter(n, name syntax.Node, value facts.ExprID, optional, variadic bool) {
	owner := n.Parent().Parent()
	ofDef := x.Current >= 0 && owner.Contains(x.Defs[x.Current].NameStart) && n.Parent().Start() > x.Defs[x.Current].NameStart
	switch {
	case ofDef && x.InType():
		x.AddField(n, name, facts.Field, facts.Promoted, value)
		return
	case ofDef:
		x.CountParameter(optional, variadic)
		x.ShapeParameter(value)
	}
	x.Declare(name, value)
}

// ShapeParameter adds the name of a parameter's type to the Shape of the open method.
// A type parameter may stand for any type, so it leaves the method with no Shape.
func (x *Extractor) ShapeParameter(t facts.ExprID) {
	if s := x.Signature(); x.Defs[x.Current].Kind == facts.Method && (s.MaxArgs == 1 || s.Shape != 0) {
		name := x.Body.LastName(t)
		if e := x.Body.Exprs[t]; e.Op == facts.OpDef {
			name = x.Defs[e.N].Name
		}
		// The hash is cut to 14 bits, which are stored in two bytes and tell overloads apart.
		if s.Shape = uint32(xxh3.HashStringSeed(name, uint64(s.Shape)))>>18 | 1; t == facts.Unknown {
			s.Shape = 0
		}
	}
}

// DeclaredType evaluates a type. The word "var" gives Unknown.
func (x *Extractor) DeclaredType(t syntax.Node) facts.ExprID {
	if t.TextIs("var") {
		return facts.Unknown
	}
	return x.VisitType(t)
}

// VisitType evaluates a type. Where types have no node kind of their own, a
// variable of the same name must not be taken for one.
func (x *Extractor) VisitType(t syntax.Node) facts.ExprID {
	if t.Kind() != "identifier" {
		return x.Visit(t)
	}
	return TypeName(x, t)
}

// TypeName evaluates a name where only a type can stand.
func TypeName(x *Extractor, t syntax.Node) facts.ExprID {
	if l := x.Local(t); l.Declared && (l.Value == facts.Unknown || x.NamesDef(l.Value, t)) {
		return Identifier(x, t)
	}
	value := x.Expr(facts.OpTypeName, facts.Unknown, x.NameID(t.Bytes()))
	x.Found(t, value)
	x.NoteUse(value)
	return value
}

// Declarators handles "T a = 1, b" as locals or as fields.
func Declarators(x *Extractor, n syntax.Node) facts.ExprID {
	t := n.Field("type")
	declared := x.DeclaredType(t)
	for c := range n.Children {
		if c.Kind() != "variable_declarator" {
			if c != t {
				x.Visit(c)
			}
			continue
		}
		name, value := c.Field("name").Or(c.First()), declared
		if c.Last() != name {
			if initial := x.VisitAs(c.Last(), declared); t.TextIs("var") {
				value = initial
			}
			if c.Last().Kind() == "implicit_object_creation_expression" {
				x.Call(declared, c.Last().Child("argument_list"))
			}
		}
		switch {
		case !name.IsLeaf():
			DeclareAll(x, name)
		case x.InTypeBody():
			x.AddField(n, name, facts.Field, facts.Declared, value)
		default:
			x.Declare(name, value)
		}
	}
	return facts.Unknown
}

// Constants handles "T a = 1, b" in a type, where those are constants and so are Defs.
func Constants(x *Extractor, n syntax.Node) facts.ExprID {
	t, declared, first := n.Field("type"), facts.Unknown, true
	for c := range n.Children {
		if c.Kind() != "variable_declarator" {
			continue
		}
		name := c.Field("name").Or(c.First())
		x.Define(n, name, facts.Constant, func() {
			if first {
				x.Visit(n.Child("modifiers"))
				declared, first = x.DeclaredType(t), false
			}
			x.SetType(declared)
			x.InBlock(func() {
				for part := name.Next(); part.Exists(); part = part.Next() {
					x.VisitAs(part, declared)
				}
			})
			if c.Last().Kind() == "implicit_object_creation_expression" {
				x.Call(declared, c.Last().Child("argument_list"))
			}
		})
	}
	return facts.Unknown
}

// DeclareAll declares every identifier in a pattern.
func DeclareAll(x *Extractor, pattern syntax.Node) facts.ExprID {
	for c := range pattern.Descendants {
		if c.Kind() == "identifier" {
			x.Declare(c, facts.Unknown)
		}
	}
	return facts.Unknown
}

// EnumMember handles a member of an enum, as a field whose type is the enum.
func EnumMember(x *Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name")
	x.AddField(n, name, facts.EnumMember, facts.Declared, x.Self)
	x.InBlock(func() { x.VisitExcept(n, name) })
	return facts.Unknown
}

// ForEach handles a loop whose variable and source are in the given roles.
func ForEach(variable, source string) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		x.InBlock(func() {
			t, name := n.Field("type"), n.Field(variable)
			value := x.DeclaredType(t)
			if element := x.Element(x.Visit(n.Field(source))); value == facts.Unknown {
				value = element
			}
			for name.KindEndsIn("declarator") {
				name = name.Last()
			}
			x.Declare(name, value)
			DeclareAll(x, name)
			x.Visit(n.Field("body"))
		})
		return facts.Unknown
	}
}

// MentionInherited makes the name of a field a use of the property that it implements,
// if an ancestor has one.
func (x *Extractor) MentionInherited(name syntax.Node) {
	if name.Exists() {
		x.Mention(name.Start(), x.Expr(facts.OpMember, Super(x, name), x.NameID(name.Bytes())))
	}
}
