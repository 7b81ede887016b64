package extract

import (
	"cmp"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file holds the handlers that serve several languages.

// Ignore handles a node that holds no references.
func Ignore(*Extractor, syntax.Node) facts.ExprID { return facts.Unknown }

// Builtin handles a literal of one of the language's own types.
func Builtin(x *Extractor, n syntax.Node) facts.ExprID {
	x.VisitChildren(n)
	return x.Expr(facts.OpBuiltin, facts.Unknown, 0)
}

// This handles the word for the current object, such as "this".
func This(x *Extractor, _ syntax.Node) facts.ExprID { return x.Self }

// Super handles the word for the bases of the current type.
func Super(x *Extractor, _ syntax.Node) facts.ExprID { return x.Expr(facts.OpSuper, x.Self, 0) }

// Block handles a node whose locals end with it.
func Block(x *Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() { x.VisitChildren(n) })
	return facts.Unknown
}

// FirstChild handles a node that evaluates to its first child.
func FirstChild(x *Extractor, n syntax.Node) facts.ExprID {
	value := x.Visit(n.First())
	x.VisitExcept(n, n.First())
	return value
}

// LastChild handles a node that evaluates to its last child.
func LastChild(x *Extractor, n syntax.Node) (value facts.ExprID) {
	for c := range n.Children {
		value = x.Visit(c)
	}
	return value
}

// ValueOf handles a node that evaluates to its child in the given field.
func ValueOf(field string) Handler {
	return func(x *Extractor, n syntax.Node) (value facts.ExprID) {
		for c := range n.Children {
			if v := x.Visit(c); c.FieldName() == field {
				value = v
			}
		}
		return value
	}
}

// OnlyField handles a node whose other children are labels, not references.
func OnlyField(field string) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		kept := n.Field(field)
		for c := range n.Children {
			if c != kept {
				x.Label(c)
			}
		}
		return x.Visit(kept)
	}
}

// ButField handles a node whose child in the given field is a label, and no reference.
func ButField(field string) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		x.Label(n.Field(field))
		x.VisitExcept(n, n.Field(field))
		return facts.Unknown
	}
}

// ListOf makes a handler evaluate to a container of what h gives.
func ListOf(h Handler) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID { return x.List(h(x, n)) }
}

// ElementOf makes a handler evaluate to an element of what h gives.
func ElementOf(h Handler) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID { return x.Element(h(x, n)) }
}

// Generic handles "T<A, B>", whose last child holds the arguments.
func Generic(x *Extractor, n syntax.Node) facts.ExprID {
	base := x.Visit(n.First())
	if n.First().Kind() == "identifier" && x.table.Use != nil && x.isPath(n.First()) {
		x.NoteUse(base)
	}
	return x.Instantiate(base, FirstChild(x, n.Last()))
}

// Instantiate evaluates a generic type, given its first argument.
func (x *Extractor) Instantiate(base, argument facts.ExprID) facts.ExprID {
	switch name := x.Body.LastName(base); {
	case x.table.pointers[name]:
		return argument
	case x.table.containers[name]:
		return x.List(argument)
	}
	return base
}

// IsPointer reports whether a type is among [Table.Pointers].
func (x *Extractor) IsPointer(name string) bool { return x.table.pointers[name] }

// Bases handles a list of base types.
func Bases(x *Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		x.Inherit(x.Visit(c))
	}
	return facts.Unknown
}

// TypeParameter handles the declaration of a type parameter.
func TypeParameter(x *Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name").Or(n.Child("type_identifier")).Or(n.Child("identifier"))
	x.Declare(name, facts.Unknown)
	x.VisitExcept(n, name)
	return facts.Unknown
}

// TypeDefinition handles a type with a "name".
func TypeDefinition(kind facts.Kind) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		name := n.Field("name")
		return x.Define(n, name, kind, func() { x.VisitExcept(n, name) })
	}
}

// TypeAlias handles a type that means its child in the given field.
func TypeAlias(field string) Handler {
	return func(x *Extractor, n syntax.Node) facts.ExprID {
		name, meaning := n.Field("name"), n.Field(field)
		return x.Define(n, name, facts.Type, func() {
			x.VisitExcept(n, name, meaning)
			x.SetType(x.Visit(meaning))
		})
	}
}

// DefineFunction defines a function whose result type is its child in the given field.
func (x *Extractor) DefineFunction(n, name syntax.Node, kind facts.Kind, result string) facts.ExprID {
	return x.Define(n, name, kind, func() { x.VisitFunctionBody(n, name, result) })
}

// VisitFunctionBody visits the open function, except for its name. The child in the
// field called result gives its result type, and without one the type is inferred.
func (x *Extractor) VisitFunctionBody(n, name syntax.Node, result string) {
	inferred := x.InFunction(func() {
		parameters := n.Field("type_parameters")
		x.Visit(parameters)
		for c := range n.Children {
			if c == name || c == parameters {
				continue
			}
			if value := x.Visit(c); c.FieldName() == result && name.Exists() {
				x.SetType(value)
			}
		}
	})
	if inferred != facts.Unknown && name.Exists() && !n.Field(result).Exists() {
		x.SetType(inferred)
	}
}

// DeclareVariable declares a name: as a Def at the top level, as a field directly in
// a type, and else as a local. value evaluates its type and its initialiser.
func (x *Extractor) DeclareVariable(n, name syntax.Node, kind facts.Kind, value func() facts.ExprID) {
	switch {
	case x.AtTopLevel() && !name.TextIs("_"):
		x.Define(n, name, kind, func() { x.SetType(value()) })
	case x.InTypeBody():
		x.AddField(n, name, facts.Field, facts.Declared, value())
	default:
		x.Declare(name, value())
	}
}

// TypeOrValue evaluates a declaration's type and its initialiser, and prefers the type.
func (x *Extractor) TypeOrValue(declared, initial syntax.Node) facts.ExprID {
	t := x.Visit(declared)
	return cmp.Or(t, x.VisitAs(initial, t))
}

// variadicMaxArgs is the MaxArgs of a variadic function.
const variadicMaxArgs = 127

// CountParameter adds a parameter to the Signature of the open function.
func (x *Extractor) CountParameter(optional, variadic bool) {
	s := x.Signature()
	s.MaxArgs++
	if variadic {
		s.MaxArgs = variadicMaxArgs
	} else if !optional {
		s.MinArgs++
	}
}

// TypePath handles "a.B<C>.D" as one node, whose children are the names and their
// "type_arguments". The first name has a handler.
func TypePath(x *Extractor, n syntax.Node) facts.ExprID {
	value := x.Visit(n.First())
	for c := n.First().Next(); c.Exists(); c = c.Next() {
		if c.Kind() == "type_arguments" {
			value = x.Instantiate(value, FirstChild(x, c))
		} else if value = x.Member(value, c); value != facts.Unknown {
			x.NoteUse(value)
		}
	}
	return value
}
