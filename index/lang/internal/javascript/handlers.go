package javascript

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// hideUnlessExported hides a top-level Def that its declaration does not export.
func hideUnlessExported(x *extract.Extractor, n syntax.Node) {
	if x.Blocks > 0 { // the open Def is not what n declares, or is hidden already
		return
	}
	for n = n.Parent(); n.IsWrapper(); n = n.Parent() {
		// Importers know a default export by no name of its own.
		if n.Kind() == "export_statement" && !isDefaultExport(n) || n.Kind() == "ambient_declaration" {
			return
		}
	}
	if x.Current >= 0 && x.Defs[x.Current].Parent < 0 {
		x.MarkPrivate()
	}
}

// withVisibility adds visibility to the handler of a type.
func withVisibility(define extract.Handler) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		value := define(x, n)
		if value != facts.Unknown {
			outer := x.Current
			x.Current = int(x.Body.Exprs[value].N)
			hideUnlessExported(x, n)
			x.Current = outer
		}
		return value
	}
}

func visitClass(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if !n.Field("name").Exists() {
		self := x.Self
		x.Self = facts.Unknown
		x.VisitChildren(n)
		x.Self = self
		return facts.Unknown
	}
	return withVisibility(extract.TypeDefinition(facts.Class))(x, n)
}

func visitNamespace(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.Define(n, n.Field("name"), facts.Type, func() { x.VisitChildren(n.Field("body")) })
}

// isOverload reports whether a signature is followed by another of its name.
func isOverload(n syntax.Node) bool {
	if !n.KindEndsIn("_signature") {
		return false
	}
	next := n.Next()
	for p := n.Parent(); p.IsWrapper(); p = p.Parent() {
		next = p.Next()
	}
	for next.IsWrapper() {
		next = next.Last()
	}
	return bytes.Equal(next.Field("name").Bytes(), n.Field("name").Bytes())
}

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name")
	if isOverload(n) {
		extract.Redeclaration(x, name)
		x.InBlock(func() { x.VisitExcept(n, name) })
		return facts.Unknown
	}
	return defineFunction(x, n, name, func() { visitBody(x, n, true) })
}

// defineFunction defines a function. Code earlier in its block may name it too.
func defineFunction(x *extract.Extractor, n, name syntax.Node, inside func()) facts.ExprID {
	value := x.Define(n, name, facts.Function, func() {
		hideUnlessExported(x, n)
		inside()
	})
	if block := n.Parent(); x.Blocks > 0 {
		for block.IsWrapper() {
			block = block.Parent()
		}
		x.Hoist(name, value, block.Start())
	}
	return value
}

// visitStaticBlock handles "static { }", where a "var" ends as it would with a function.
func visitStaticBlock(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InFunction(func() { x.VisitChildren(n) })
	return facts.Unknown
}

func visitClosure(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.Function(visitBody(x, n, false))
}

// declareInnerName handles the "b" of "const a = function b", or of a class that is written so. It
// means the open definition, and only inside that.
func declareInnerName(x *extract.Extractor, name syntax.Node) {
	if x.Current >= 0 && name.Exists() && !name.TextIs(x.Defs[x.Current].Name) {
		x.Declare(name, x.Expr(facts.OpDef, facts.Unknown, int32(x.Current)))
	}
}

// visitBody visits a function, and returns its parameters and its result. If it is that
// of the open Def, those are recorded. What it does not declare may be expected of it.
func visitBody(x *extract.Extractor, n syntax.Node, ofDef bool) (parameters, result facts.ExprID) {
	self, expected, head := x.Self, x.Expected(n), n.TextBefore(n.First())
	if n.Kind() != "arrow_function" && (!ofDef || x.Current < 0 || x.Defs[x.Current].Kind == facts.Function) {
		x.Self = facts.Unknown // the caller decides what "this" is
	}
	inferred := x.InFunction(func() {
		for c := range n.Children {
			switch c.FieldName() {
			case "name":
				if !ofDef {
					x.Declare(c, facts.Unknown)
				} else if n.Kind() != "method_definition" {
					declareInnerName(x, c)
				}
			case "parameter":
				x.Declare(c, x.Expr(facts.OpParameter, expected, 0))
			case "parameters":
				parameters = x.VisitAs(c, expected)
			case "return_type":
				result = x.Visit(c)
			case "body":
				returned := cmp.Or(result, x.Result(expected))
				if syntax.HasWord(head, "async") {
					returned = x.Element(returned) // what the promise gives
				}
				x.DeclareResult(returned)
				if value := visitAs(x, c, returned); c.Kind() != "statement_block" {
					x.Return(value)
				}
			default:
				x.Visit(c)
			}
		}
	})
	x.Self = self
	if !n.Field("return_type").Exists() && inferred != facts.Unknown && !bytes.Contains(head, []byte("*")) {
		if result = inferred; syntax.HasWord(head, "async") {
			result = x.List(result) // a promise of it
		}
	}
	if ofDef {
		x.SetType(result)
		x.Signature().Parameters = parameters
	}
	return parameters, result
}

func isFunction(n syntax.Node) bool {
	kind := n.Kind()
	return kind == "arrow_function" || kind == "function_expression" || kind == "generator_function"
}

func visitMethod(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind, self := n.Field("name"), facts.Method, x.Self
	if n.Parent().Kind() == "object" {
		x.Self = facts.Unknown
	} else if name.TextIs("constructor") {
		kind = facts.Constructor
	}
	defer func() { x.Self = self }()
	if isOverload(n) || n.KindEndsIn("_signature") && !isMember(x, n) || name.Kind() == "string" {
		return x.Entry(name, visitClosure(x, n))
	}
	if value := x.Define(n, name, kind, func() { visitBody(x, n, true) }); n.Parent().Kind() == "object" {
		return value
	}
	return facts.Unknown
}

// isMember reports whether n is directly in the open type.
func isMember(x *extract.Extractor, n syntax.Node) bool {
	return x.InType() && n.Parent().Parent().Field("name").Start() == x.Defs[x.Current].NameStart
}

func visitField(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, value := n.Field("name").Or(n.Field("property")), n.Field("value")
	switch {
	case !isMember(x, n):
		x.VisitExcept(n, n.Field("type"))
		t := x.Visit(n.Field("type"))
		if query := n.Field("type").First(); query.Kind() == "type_query" && query.First().TextIs(name.Text()) {
			t = x.Returning(x.Result(t)) // "f: typeof f" is a function like f, and need not be f
		}
		addAliasProperty(x, n, name, t)
		return x.Entry(name, t)
	case functionIn(value).Exists():
		x.Define(n, name, facts.Method, func() {
			x.VisitExcept(n, value)
			visitWrapped(x, value, functionIn(value))
		})
	default:
		x.VisitExcept(n, n.Field("type"), value)
		addProperty(x, n, name, facts.Property, typeOrValue(x, n.Field("type"), value))
	}
	return facts.Unknown
}

// visitVariable handles one declarator, which may be an import, a function or a
// class as well as a variable.
func visitVariable(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, value := n.Field("name"), n.Field("value")
	kind := facts.Variable
	if bytes.HasPrefix(n.Parent().Bytes(), []byte("const")) {
		kind = facts.Constant
	}
	switch {
	case readRequire(x, name, value):
	case isSharedObject(x, name, value) && defineGlobal(x, n, name, value):
	case name.Kind() != "identifier":
		source := typeOrValue(x, n.Field("type"), value)
		destructure(x, name, source, func(name syntax.Node, value facts.ExprID) {
			x.DeclareVariable(n, name, kind, func() facts.ExprID {
				hideUnlessExported(x, n)
				return value
			})
		})
	case functionIn(value).Exists():
		defineFunction(x, n, name, func() {
			x.Expecting(value, x.Visit(n.Field("type")), func() { visitWrapped(x, value, functionIn(value)) })
		})
	case value.Kind() == "class":
		x.Define(n, name, facts.Class, func() {
			hideUnlessExported(x, n)
			declareInnerName(x, value.Field("name"))
			x.VisitExcept(value, value.Field("name"))
		})
	default:
		readExportsAlias(x, name, value)
		x.DeclareVariable(n, name, kind, func() facts.ExprID {
			hideUnlessExported(x, n)
			return typeOrValue(x, n.Field("type"), value)
		})
	}
	if name.IsLeaf() && n.Parent().Kind() == "variable_declaration" { // that is "var"
		x.OutliveBlock(name)
	}
	return facts.Unknown
}

// destructure calls declare for each name that a pattern takes out of source.
func destructure(x *extract.Extractor, n syntax.Node, source facts.ExprID, declare func(name syntax.Node, value facts.ExprID)) {
	property := func(name syntax.Node) facts.ExprID {
		value := x.Expr(facts.OpMember, source, x.NameID(name.Bytes()))
		x.Mention(name.Start(), value)
		return value
	}
	switch n.Kind() {
	case "identifier":
		declare(n, source)
	case "shorthand_property_identifier_pattern":
		declare(n, property(n))
	case "pair_pattern":
		destructure(x, n.Field("value"), property(n.Field("key")), declare)
	case "assignment_pattern", "object_assignment_pattern":
		x.Visit(n.Field("right"))
		destructure(x, n.Field("left"), source, declare)
	default:
		if n.Kind() != "object_pattern" {
			source = facts.Unknown
		}
		for c := range n.Children {
			destructure(x, c, source, declare)
		}
	}
}

// visitParameters declares the parameters of a function, and returns their chained types.
func visitParameters(x *extract.Extractor, n syntax.Node) (chain facts.ExprID) {
	var types []facts.ExprID
	for p := range n.Children {
		pattern, expected := p.Field("pattern"), x.Expr(facts.OpParameter, x.Expected(n), int32(len(types)))
		if !pattern.Exists() {
			destructure(x, p, expected, x.Declare)
			types = append(types, facts.Unknown)
			continue
		}
		x.VisitExcept(p, pattern, p.Field("type"), p.Field("value"))
		value := typeOrValue(x, p.Field("type"), p.Field("value"))
		if !p.Field("type").Exists() {
			value = cmp.Or(expected, value)
		}
		if p.Child("accessibility_modifier").Exists() || bytes.Contains(p.TextBefore(pattern), []byte("readonly")) {
			x.AddField(p, pattern, facts.Property, facts.Promoted, value)
		}
		if destructure(x, pattern, value, x.Declare); pattern.Kind() != "this" && pattern.Kind() != "rest_pattern" {
			types = append(types, value)
		}
	}
	for _, t := range slices.Backward(types) {
		if t != facts.Unknown || chain != facts.Unknown {
			chain = x.Expr(facts.OpPair, t, int32(chain))
		}
	}
	return chain
}

func visitForIn(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		left, right := n.Field("left"), n.Field("right")
		element := x.Element(x.Visit(right))
		if !bytes.Contains(left.TextBetween(right), []byte("of")) {
			element = facts.Unknown
		}
		destructure(x, left, element, x.Declare)
		x.Visit(n.Field("body"))
	})
	return facts.Unknown
}

func visitCatch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		destructure(x, n.Field("parameter"), facts.Unknown, x.Declare)
		x.Visit(n.Field("body"))
	})
	return facts.Unknown
}

func visitAssignment(x *extract.Extractor, n syntax.Node) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	object, name := left.Field("object"), left.Field("property")
	switch {
	case readCommonJSExport(x, n):
	case isGlobalObject(x, object):
		if !defineGlobal(x, n, name, right) {
			return visitAs(x, right, x.Visit(left))
		}
	case object.Kind() == "this":
		x.AddField(n, name, facts.Property, facts.Assigned, visitAs(x, right, x.Visit(left)))
	case x.AtTopLevel() && isFunction(right) && name.Exists():
		// Before classes, this is how methods were written.
		if object.Field("property").TextIs("prototype") {
			object = object.Field("object")
		}
		if object.Kind() != "identifier" && !isGlobalObject(x, object.Field("object")) {
			return x.VisitChildren(n)
		}
		x.Owner, x.Self = object.Last().Or(object).Text(), x.Visit(object)
		x.Define(n, name, facts.Method, func() {
			x.Signature().Receiver = x.Self
			visitBody(x, right, true)
		})
		x.Owner, x.Self = "", facts.Unknown
	case left.Kind() == "object_pattern":
		value := x.Visit(right)
		destructure(x, left, value, func(name syntax.Node, _ facts.ExprID) { x.Visit(name) })
		return value
	default:
		return visitAs(x, right, x.Visit(left))
	}
	return facts.Unknown
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if module, ok := requiredModule(n); ok {
		x.AddImport(facts.Import{Module: module})
		value := x.Expr(facts.OpImport, facts.Unknown, int32(len(x.Header.Imports)-1))
		if n.First().Kind() == "import" {
			return x.List(value) // a promise of the module
		}
		return value
	}
	if defineAssignedGlobals(x, n) {
		return facts.Unknown
	}
	importIndirectly(x, n)
	// The grammar reads "await f<T>(x)" as a call of "await f".
	if awaited := n.Field("function"); awaited.Kind() == "await_expression" {
		return x.Element(visitInvocation(x, n, awaited.First()))
	}
	return visitInvocation(x, n, n.Field("function"))
}

func visitNew(x *extract.Extractor, n syntax.Node) facts.ExprID {
	importIndirectly(x, n)
	if t := n.Field("type_arguments").First(); t.Exists() && isInjectionKey(n.First()) {
		visitInvocation(x, n, n.First())
		return x.Returning(x.Visit(t))
	}
	return visitInvocation(x, n, n.Field("constructor"))
}

// visitInvocation visits a call of function. A literal among the arguments has the type
// of its parameter.
func visitInvocation(x *extract.Extractor, n, function syntax.Node) facts.ExprID {
	callee, arguments := x.Callee(function), n.Field("arguments")
	result := x.Call(callee, arguments)
	x.Visit(n.Field("type_arguments"))
	if arguments.Kind() != "arguments" { // a tagged template
		x.Visit(arguments)
		return result
	}
	position := int32(0)
	for c := range arguments.Children {
		switch {
		case c.Kind() == "spread_element":
			callee = facts.Unknown
			x.Visit(c)
		case c.Kind() != "object" && c.Kind() != "array" && (!isFunction(c) || x.IsCombinatorCallback(c)):
			x.Visit(c)
		case x.Body.LastName(callee) == "push":
			visitAs(x, c, x.Element(x.Body.Exprs[callee].X))
		default:
			visitAs(x, c, x.Expr(facts.OpParameter, callee, position))
		}
		position++
	}
	return x.OrService(result, n, function.Last().Or(function))
}

// isInjectionKey reports whether a generic type is that of a key for which a container gives the type
// argument. Such a key is taken for a function with that result, as a class is.
func isInjectionKey(name syntax.Node) bool {
	return name.TextIs("InjectionToken") || name.TextIs("InjectionKey")
}

// visitJSXElement treats the use of a component as a call, and its attributes as the keys
// of the argument.
func visitJSXElement(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, props := n.Field("name"), facts.Unknown
	if text := name.Text(); text != strings.ToLower(text) && (!name.IsLeaf() || facts.StartsUpper(text)) {
		component := x.Callee(name)
		x.Call(component, n.Absent())
		props = x.Expr(facts.OpParameter, component, 0)
	}
	for c := range n.Children {
		if value := c.First().Next(); c.Kind() == "jsx_attribute" {
			if value.Kind() == "jsx_expression" {
				value = value.First()
			}
			visitAs(x, value, x.Key(props, c.First()))
		} else if c != name {
			x.Visit(c)
		}
	}
	return facts.Unknown
}

// visitUnion sees through "T | null" and "T | undefined".
func visitUnion(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if value := extract.FirstChild(x, n); n.Last().TextIs("null") || n.Last().TextIs("undefined") {
		return value
	}
	return facts.Unknown
}

func visitPredefinedType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.TextIs("any") || n.TextIs("unknown") || n.TextIs("object") {
		return facts.Unknown
	}
	return extract.Builtin(x, n)
}
