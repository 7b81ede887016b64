package kotlin

import (
	"bytes"
	"cmp"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/jvm"
	"sextant/index/lang/internal/syntax"
)

func visitPackage(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.OpenSpace(x.DottedPath("", n.First(), extract.AsPath), n.First().End(), len(x.Text))
	return facts.Unknown
}

func visitImport(x *extract.Extractor, n syntax.Node) facts.ExprID {
	fromRoot := func(path string) facts.Import { return facts.Import{Module: jvm.RootPackage, Path: path} }
	imp, alias := fromRoot(x.DottedPath("", n.First(), fromRoot)), n.Child("import_alias").First()
	if n.Child("wildcard_import").Exists() {
		imp.Flags = facts.Wildcard
	} else {
		imp.Alias = cmp.Or(alias.Text(), facts.LastName(imp.Path))
	}
	x.AddImport(imp, alias)
	return facts.Unknown
}

// visitFileAnnotation notes the name under which Java sees the file's functions.
func visitFileAnnotation(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if call := n.Child("constructor_invocation"); call.First().TextIs("JvmName") {
		x.Header.Package = call.Last().First().Unquoted()
	}
	return x.VisitChildren(n)
}

func hasModifier(n syntax.Node, word string) bool {
	for c := range n.Child("modifiers").Children {
		if c.TextIs(word) {
			return true
		}
	}
	return false
}

func define(x *extract.Extractor, n, name syntax.Node, kind facts.Kind, inside func()) facts.ExprID {
	return x.DefineQuoted(n, name, kind, func() {
		if name.Exists() && hasModifier(n, "private") {
			x.MarkPrivate()
		}
		inside()
	})
}

func visitClass(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind := n.Child("type_identifier"), facts.Class
	switch keywords := n.TextBefore(name); {
	case syntax.HasWord(keywords, "interface"), hasModifier(n, "annotation"):
		kind = facts.Interface
	case syntax.HasWord(keywords, "enum"):
		kind = facts.Enum
	}
	return define(x, n, name, kind, func() {
		if n.Kind() == "object_declaration" {
			addJavaField(x, "INSTANCE")
		}
		for c := range n.Children {
			if c.Kind() == "delegation_specifier" {
				x.Inherit(supertype(x, c))
			} else if c != name {
				x.Visit(c)
			}
		}
	})
}

// supertype evaluates an entry in a list of supertypes. Its arguments are no call.
func supertype(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.First().Kind() == "constructor_invocation" {
		return visitConstructorCall(x, n.First())
	}
	return x.Visit(n.First())
}

// addJavaField gives the open type an unwritten member that stands for the type itself.
func addJavaField(x *extract.Extractor, name string) {
	if x.InType() {
		x.ImplyField(name, x.Self)
	}
}

// visitCompanion takes the members of a companion for those of its class, which is
// how they are named.
func visitCompanion(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Child("type_identifier")
	addJavaField(x, cmp.Or(name.Text(), "Companion"))
	x.VisitExcept(n, name)
	return facts.Unknown
}

func visitObjectLiteral(x *extract.Extractor, n syntax.Node) facts.ExprID {
	first, body := n.Child("delegation_specifier"), n.Child("class_body")
	value := x.Visit(first.First())
	x.VisitExcept(n, first, body)
	x.WithSelf(value, func() { visitNamelessBody(x, body) })
	return value
}

// visitNamelessBody visits the members of a class with no name. They hide those around it.
func visitNamelessBody(x *extract.Extractor, body syntax.Node) {
	x.InBlock(func() {
		for c := range body.Children {
			if c.Kind() == "function_declaration" {
				x.Declare(c.Child("simple_identifier"), facts.Unknown)
			}
		}
		x.VisitChildren(body)
	})
}

func visitClassParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Child("simple_identifier")
	value := x.Visit(name.Next())
	if hasModifier(n, "vararg") {
		value = x.List(value)
	}
	if hasModifier(n, "override") {
		x.MentionInherited(name)
	}
	if isPlainParameter(n) {
		x.Declare(name, value)
	} else {
		x.AddField(n, name, facts.Property, facts.Promoted, value)
	}
	x.VisitExcept(n, name, name.Next())
	return facts.Unknown
}

// isPlainParameter reports whether a parameter of a class declares no property.
func isPlainParameter(n syntax.Node) bool { return !n.Child("binding_pattern_kind").Exists() }

// hidePlainParameters ends the scope of those parameters for a member with code of its
// own, since only the initializers of a class see them.
func hidePlainParameters(x *extract.Extractor, member syntax.Node) {
	for p := range holder(member).Parent().Child("primary_constructor").Children {
		if p.Kind() == "class_parameter" && isPlainParameter(p) {
			x.DeclareOuter(p.Child("simple_identifier"))
		}
	}
}

func visitEnumEntry(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, body := n.Child("simple_identifier"), n.Child("class_body")
	if !body.Exists() {
		x.AddField(n, name, facts.EnumMember, facts.Declared, x.Self)
		x.VisitExcept(n, name)
		return facts.Unknown
	}
	return define(x, n, name, facts.Constant, func() {
		x.SetType(x.Self)
		x.VisitExcept(n, name, body)
		visitNamelessBody(x, body)
	})
}

func visitTypeAlias(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Child("type_identifier")
	return define(x, n, name, facts.Type, func() {
		x.VisitExcept(n, name, n.Last())
		x.SetType(x.Visit(n.Last()))
	})
}

func isType(n syntax.Node) bool { return n.KindEndsIn("_type") }

// withReceiver visits what stands before the name of a function or a property, and then
// runs inside. If a type comes just before the name, the open Def is an extension of
// that type.
func withReceiver(x *extract.Extractor, n, name syntax.Node, inside func()) {
	self := x.Self
	for c := n.First(); c.Exists() && c.Start() < name.Start(); c = c.Next() {
		if value := x.Visit(c); isType(c) {
			// An extension of a type parameter fits any value.
			self, x.Signature().Receiver = value, cmp.Or(value, x.Expr(facts.OpBuiltin, facts.Unknown, 0))
		}
	}
	x.WithSelf(self, inside)
}

// holder returns the node that contains a declaration. The grammar wants a line end or a
// semicolon after a member, so it may wrap one that "}" follows in an error node, which
// is skipped.
func holder(n syntax.Node) syntax.Node {
	if n.Parent().IsError() {
		return n.Parent().Parent()
	}
	return n.Parent()
}

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind := n.Child("simple_identifier"), facts.Function
	if holder(n).KindEndsIn("class_body") {
		kind = facts.Method
	}
	if name.Start() == name.End() {
		return extract.Block(x, n)
	}
	define(x, n, name, kind, func() {
		hidePlainParameters(x, n)
		x.InBlock(func() { withReceiver(x, n, name, func() { x.SetType(visitRest(x, name)) }) })
	})
	return facts.Unknown
}

// visitRest visits what follows the name of the open function, and returns its result.
func visitRest(x *extract.Extractor, name syntax.Node) (result facts.ExprID) {
	for c := name.Next(); c.Exists(); c = c.Next() {
		switch {
		case c.Kind() == "function_value_parameters":
			visitParameters(x, c)
		case c.Kind() == "function_body":
			result = cmp.Or(result, extract.FirstChild(x, c))
		case isType(c):
			result = x.Visit(c)
		default:
			x.Visit(c)
		}
	}
	return result
}

// visitParameters declares and counts the parameters of the open function. Their
// modifiers and defaults are their siblings.
func visitParameters(x *extract.Extractor, n syntax.Node) {
	for c := range n.Children {
		if c.Kind() != "parameter" {
			x.Visit(c)
			continue
		}
		variadic := c.Previous().Kind() == "parameter_modifiers" && syntax.HasWord(c.Previous().Bytes(), "vararg")
		// An override inherits default values without repeating them, so any of its
		// parameters may be optional.
		optional := bytes.HasPrefix(bytes.TrimSpace(x.Text[c.End():n.End()]), []byte("=")) || hasModifier(n.Parent(), "override")
		x.CountParameter(optional, variadic)
		value := x.Visit(c.First().Next())
		if variadic {
			value = x.List(value)
		}
		x.ShapeParameter(value)
		x.Declare(c.First(), value)
	}
}

func visitConstructor(x *extract.Extractor, n syntax.Node) facts.ExprID {
	const keyword = "constructor"
	parameters := n.Child("function_value_parameters")
	at := bytes.LastIndex(n.TextBefore(parameters), []byte(keyword))
	if at < 0 {
		return extract.Block(x, n)
	}
	return x.DefineAt(n, n.Absent(), n.Start()+at, n.Start()+at+len(keyword), facts.Constructor, func() { extract.Block(x, n) })
}

func visitInitializer(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.DefineAt(n, n.Absent(), n.Start(), n.Start()+len("init"), facts.Constructor, func() { extract.Block(x, n) })
}

// visitVariable declares a local with an optional type.
func visitVariable(x *extract.Extractor, n syntax.Node) facts.ExprID {
	declare(x, n, facts.Unknown)
	return facts.Unknown
}

// declare declares a variable, or several. value is what it holds if it has no type.
func declare(x *extract.Extractor, n syntax.Node, value facts.ExprID) {
	if n.Kind() == "multi_variable_declaration" {
		x.VisitChildren(n)
		return
	}
	name := n.Child("simple_identifier")
	x.Declare(name, cmp.Or(x.Visit(name.Next()), value))
}

func visitProperty(x *extract.Extractor, n syntax.Node) facts.ExprID {
	variable := n.Child("variable_declaration")
	name := variable.Child("simple_identifier")
	if name.Start() == name.End() {
		names := n.Child("multi_variable_declaration")
		x.VisitExcept(n, names)
		x.Visit(names)
		return facts.Unknown
	}
	switch kind := facts.Variable; {
	case x.AtTopLevel() || x.InTypeBody() && isPassage(x, n, variable):
		if hasModifier(n, "const") {
			kind = facts.Constant
		}
		define(x, n, name, kind, func() {
			x.InBlock(func() { withReceiver(x, n, variable, func() { x.SetType(propertyValue(x, n, variable)) }) })
			for accessor := n.Next(); isAccessor(accessor); accessor = accessor.Next() {
				x.Defs[x.Current].End = syntax.TrimEnd(x.Text, accessor.Start(), accessor.End())
			}
		})
	case x.InTypeBody():
		x.Visit(n.Child("modifiers"))
		x.AddField(n, name, facts.Property, facts.Declared, propertyValue(x, n, variable))
	default:
		x.Visit(n.Child("modifiers"))
		x.Declare(name, propertyValue(x, n, variable))
	}
	return facts.Unknown
}

// isPassage reports whether a member property is ranked like a function: it is if it
// belongs to an object, extends a type, takes part in overriding, or has code of its own.
func isPassage(x *extract.Extractor, n, variable syntax.Node) bool {
	if x.Defs[x.Current].Kind == facts.Interface || hasModifier(n, "override") || hasModifier(n, "abstract") || hasModifier(n, "open") {
		return true
	}
	if owner := holder(n).Parent().Kind(); owner == "object_declaration" || owner == "companion_object" || isType(variable.Previous()) {
		return true
	}
	for c := range n.Descendants {
		if c.Kind() == "function_body" {
			return true
		}
	}
	return isAccessor(n.Next()) && n.Next().Child("function_body").Exists()
}

func isAccessor(n syntax.Node) bool { return n.Kind() == "getter" || n.Kind() == "setter" }

// propertyValue visits what follows the name of a property, and returns its type.
// An accessor on a line of its own is the property's sibling.
func propertyValue(x *extract.Extractor, n, variable syntax.Node) facts.ExprID {
	value := x.Visit(variable.Child("simple_identifier").Next())
	for c := variable.Next(); c.Exists(); c = c.Next() {
		switch {
		case isAccessor(c):
			value = cmp.Or(value, visitAccessor(x, c))
		case c.Kind() == "property_delegate":
			value = cmp.Or(value, visitDelegate(x, c.First()))
		default:
			value = cmp.Or(value, x.Visit(c))
		}
	}
	for c := n.Next(); isAccessor(c); c = c.Next() {
		value = cmp.Or(value, visitAccessor(x, c))
	}
	return value
}

// visitAccessor returns what a getter of one expression gives.
func visitAccessor(x *extract.Extractor, n syntax.Node) (value facts.ExprID) {
	body := n.Child("function_body")
	x.InBlock(func() {
		if n.Parent().Kind() == "property_declaration" {
			hidePlainParameters(x, n.Parent())
		} else {
			hidePlainParameters(x, n)
		}
		x.Bind([]byte("field"), facts.Unknown)
		x.VisitExcept(n, body)
		if result := extract.FirstChild(x, body); n.Kind() == "getter" {
			value = result
		}
	})
	return value
}

// visitStrayAccessor visits an accessor, unless it was already visited with the property
// before it.
func visitStrayAccessor(x *extract.Extractor, n syntax.Node) facts.ExprID {
	before := n.Previous()
	for isAccessor(before) || before.IsComment() {
		before = before.Previous()
	}
	if before.Kind() != "property_declaration" {
		visitAccessor(x, n)
	}
	return facts.Unknown
}

// visitDelegate evaluates what follows "by". Only lazy and containers say what the property holds.
func visitDelegate(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if lambda := n.Last().Child("annotated_lambda").Last(); n.First().TextIs("lazy") && lambda.Exists() {
		return lambdaResult(x, lambda, facts.Unknown)
	}
	x.Visit(n)
	return x.OrService(facts.Unknown, n, n.First())
}

// visitPrefixed mends a misreading. After annotations the grammar may take
// "private fun f() {}" for an infix call of "fun", so that part is parsed again alone.
func visitPrefixed(x *extract.Extractor, n syntax.Node) facts.ExprID {
	rest := n
	for rest.Kind() == "prefix_expression" && rest.First().Kind() == "annotation" {
		rest = rest.Last()
	}
	if rest == n || !x.AtTopLevel() || rest.Kind() != "infix_expression" {
		return x.VisitChildren(n)
	}
	for c := n; c != rest; c = c.Last() {
		x.Visit(c.First())
	}
	first := len(x.Defs)
	if x.Reparse(rest, rest.Start(), rest.End()) && first < len(x.Defs) {
		x.Defs[first].Start, _ = n.Extent(x.Text)
	}
	return facts.Unknown
}
