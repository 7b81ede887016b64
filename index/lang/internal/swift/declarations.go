package swift

import (
	"bytes"
	"cmp"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

func visitImport(x *extract.Extractor, n syntax.Node) facts.ExprID {
	path := n.Child("identifier")
	module := path.First()
	imp := facts.Import{Module: module.Text(), Flags: facts.Wildcard}
	x.FoundImport(module, imp)
	if name := module.Next(); name.Exists() && keyword(n, path) != "import" { // as in "import struct A.B"
		imp = facts.Import{Module: imp.Module, Path: name.Text(), Alias: name.Text()}
		x.FoundImport(name, imp)
	}
	if hasModifier(n, "@_exported") {
		imp.Flags |= facts.Global
	}
	x.AddImport(imp)
	return facts.Unknown
}

// keyword returns the word before the name of a declaration.
func keyword(n, name syntax.Node) string {
	before := bytes.TrimSpace(n.TextBefore(name))
	return string(before[bytes.LastIndexAny(before, " \t\n)")+1:])
}

func hasModifier(n syntax.Node, words ...string) bool {
	for c := range n.Child("modifiers").Children {
		for _, word := range words {
			if c.TextIs(word) {
				return true
			}
		}
	}
	return false
}

// extensionOf returns the extension of which n is a member, if it is one.
func extensionOf(n syntax.Node) syntax.Node {
	if owner := n.Parent().Parent(); owner.Kind() == "class_declaration" && keyword(owner, owner.Field("name")) == "extension" {
		return owner
	}
	return n.Absent()
}

// declared wraps what visits the inside of a definition. It first records who can see
// the open Def, and which type it joins if it is in an extension.
func declared(x *extract.Extractor, n syntax.Node, inside func()) func() {
	extension, self, outer := extensionOf(n), x.Self, x.Current
	return func() {
		if x.Current != outer { // broken code may lack the name
			if extension.Exists() {
				x.Signature().Receiver = self
			}
			has := func(words ...string) bool { return hasModifier(n, words...) || hasModifier(extension, words...) }
			if has("private", "fileprivate") {
				x.MarkPrivate()
			} else if outer < 0 && has("public", "open", "package") {
				x.Header.Imports = append(x.Header.Imports, export(x.Defs[x.Current].Name))
			}
		}
		inside()
	}
}

func visitType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind := n.Field("name"), facts.Class
	switch keyword(n, name) {
	case "extension":
		visitExtension(x, n, name)
		return facts.Unknown
	case "struct":
		kind = facts.Struct
	case "enum":
		kind = facts.Enum
	case "protocol":
		kind = facts.Interface
	}
	x.DefineQuoted(n, name, kind, declared(x, n, func() { x.VisitExcept(n, name) }))
	return facts.Unknown
}

// visitExtension defines the members of an extension as those of its type. The
// extension itself is no Def.
func visitExtension(x *extract.Extractor, n, t syntax.Node) {
	self, owner := x.Visit(t), x.Owner
	x.Owner, _, _ = strings.Cut(strings.Join(strings.Fields(t.Text()), ""), "<")
	switch x.Owner {
	case "Array", "Set", "Sequence", "Collection", "RandomAccessCollection":
		if x.Body.Exprs[self].Op != facts.OpList {
			constraint := n.Child("type_constraints").Child("type_constraint").Child("equality_constraint")
			self = x.List(x.Visit(constraint.Last()))
		}
	}
	if t.Kind() == "array_type" {
		x.Owner = "Array"
	}
	x.WithSelf(self, func() { x.VisitExcept(n, t) })
	x.Owner = owner
}

func visitTypeAlias(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name")
	x.DefineQuoted(n, name, facts.Type, declared(x, n, func() {
		for c := range n.Children {
			if c == name {
				continue
			}
			if value := x.Visit(c); isType(c) && name.Exists() {
				x.SetType(value)
			}
		}
	}))
	return facts.Unknown
}

func isType(n syntax.Node) bool { return n.KindEndsIn("_type") }

func isMember(n syntax.Node) bool {
	return n.Parent().KindEndsIn("class_body") || n.Parent().Kind() == "protocol_body"
}

// visitFunction handles all that has parameters and a body.
func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind := n.Child("simple_identifier"), facts.Function
	switch {
	case n.Kind() == "init_declaration":
		kind = facts.Constructor
	case n.Kind() == "macro_declaration":
		kind = facts.Macro
	case isMember(n):
		kind = facts.Method
	}
	outer := x.Current
	inside := declared(x, n, func() { x.InBlock(func() { visitSignature(x, n, name, x.Current != outer) }) })
	if start, end, ok := bareName(x.Text, n); ok {
		name = n.Absent()
		x.DefineAt(n, name, start, end, kind, inside)
	} else {
		x.DefineQuoted(n, name, kind, inside)
	}
	return facts.Unknown
}

// bareName finds a name that is no node: init, deinit, subscript or an operator.
func bareName(text []byte, n syntax.Node) (start, end int, ok bool) {
	start = max(n.Start(), n.Child("modifiers").End())
	rest := bytes.TrimLeft(text[start:n.End()], " \t\r\n")
	word, _, _ := strings.Cut(n.Kind(), "_")
	switch word {
	case "init", "deinit", "subscript":
		at := bytes.Index(text[start:n.End()], []byte(word))
		return start + at, start + at + len(word), at >= 0
	}
	rest, isFunc := bytes.CutPrefix(rest, []byte("func"))
	rest = bytes.TrimLeft(rest, " ")
	length := len(rest) - len(bytes.TrimLeft(rest, "/=-+!*%<>&|^~?."))
	start = n.End() - len(rest)
	return start, start + length, isFunc && length > 0
}

// visitSignature visits a function. Its parameters, their defaults and its result are
// all its children.
func visitSignature(x *extract.Extractor, n, name syntax.Node, isOpen bool) {
	for c := range n.Children {
		if c == name {
			continue
		}
		switch value := x.Visit(c); {
		case !isOpen:
		case c.Kind() == "parameter":
			x.CountParameter(c.Next().FieldName() == "default_value", isVariadic(c))
			// Overloads differ in their labels more often than in their types.
			x.ShapeParameter(x.Expr(facts.OpName, facts.Unknown, x.NameID(c.First().Bytes())))
		case isType(c):
			x.SetType(value)
		}
	}
}

func isVariadic(parameter syntax.Node) bool { return bytes.HasSuffix(parameter.Bytes(), []byte("...")) }

func visitParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	declareParameter(x, n, facts.Unknown)
	return facts.Unknown
}

// declareParameter declares a parameter, which holds value if it has no type.
func declareParameter(x *extract.Extractor, n syntax.Node, value facts.ExprID) {
	for c := range n.Children {
		if isType(c) {
			value = x.Visit(c)
		}
	}
	if isVariadic(n) {
		value = x.List(value)
	}
	x.Label(n.Field("external_name"))
	x.Declare(n.Field("name"), value)
}

func visitEnumEntry(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		switch c.Kind() {
		case "simple_identifier":
			x.AddField(n, c, facts.EnumMember, facts.Declared, x.Self)
		case "enum_type_parameters":
			for part := range c.Children {
				if part.Kind() == "simple_identifier" {
					x.Label(part)
				} else {
					x.Visit(part)
				}
			}
		default:
			x.Visit(c)
		}
	}
	return facts.Unknown
}

// visitProperty handles "let a: A = b, c = d", whose parts are all siblings. A member is
// a variable if it is static, is in an extension or has code, and is otherwise a property.
func visitProperty(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for pattern := range n.Children {
		if pattern.Kind() != "pattern" {
			continue
		}
		name := pattern.Field("bound_identifier")
		switch {
		case !name.Exists() || name.TextIs("_"):
			propertyValue(x, n, pattern)
			x.Visit(pattern)
		case x.AtTopLevel() || isMember(n) && (hasModifier(n, "static", "class") || hasCode(n)):
			kind := facts.Variable
			if n.Child("value_binding_pattern").TextIs("let") {
				kind = facts.Constant
			}
			x.DefineQuoted(n, name, kind, declared(x, n, func() { x.InBlock(func() { x.SetType(propertyValue(x, n, pattern)) }) }))
		case isMember(n):
			if !hasModifier(n, "private", "fileprivate") {
				x.MentionInherited(name)
			}
			x.AddField(n, name, facts.Property, facts.Memberwise, propertyValue(x, n, pattern))
		default:
			x.Declare(name, propertyValue(x, n, pattern))
		}
	}
	return facts.Unknown
}

func hasCode(property syntax.Node) bool {
	return property.Kind() == "protocol_property_declaration" ||
		property.Child("computed_property").Exists() || property.Child("willset_didset_block").Exists()
}

// propertyValue visits what belongs to one pattern of a declaration, and returns its type.
func propertyValue(x *extract.Extractor, n, pattern syntax.Node) (value facts.ExprID) {
	x.Visit(n.Child("modifiers"))
	for c := pattern.Next(); c.Exists() && c.Kind() != "pattern"; c = c.Next() {
		value = cmp.Or(value, visitAs(x, c, value))
	}
	return cmp.Or(value, injectedType(x, n))
}

// injectedType returns T for a property that is marked "@Environment(T.self)".
func injectedType(x *extract.Extractor, property syntax.Node) facts.ExprID {
	for attribute := range property.Child("modifiers").Children {
		if argument := attribute.First().Next(); attribute.First().TextIs("Environment") && argument.Last().TextIs(".self") {
			return x.Visit(argument)
		}
	}
	return facts.Unknown
}

// visitAttribute knows that the key path in "@Environment(\.a)" starts at EnvironmentValues.
func visitAttribute(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t := facts.Unknown
	if n.First().TextIs("Environment") {
		t = libraryType(x, "EnvironmentValues")
	}
	for c := range n.Children {
		visitAs(x, c, t)
	}
	return facts.Unknown
}

// visitTypeParameter lets a type parameter stand for its bound, which may be in a later
// "where" clause.
func visitTypeParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, bound := n.First(), n.First().Next()
	for constraint := range n.Parent().Parent().Child("type_constraints").Children {
		if c := constraint.Child("inheritance_constraint"); !bound.Exists() && bytes.Equal(c.First().Bytes(), name.Bytes()) {
			bound = c.Last()
		}
	}
	x.Declare(name, facts.Unknown) // the bound may name it
	x.Declare(name, x.Visit(bound))
	return facts.Unknown
}

// visitObserver handles "set(name) { ... }", and the like.
func visitObserver(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Child("simple_identifier")
	x.InBlock(func() {
		x.Bind([]byte("newValue"), facts.Unknown)
		x.Bind([]byte("oldValue"), facts.Unknown)
		x.Declare(name, facts.Unknown)
		x.VisitExcept(n, name)
	})
	return facts.Unknown
}
