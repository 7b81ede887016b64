package lang

import (
	"bytes"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/javascript"
	"github.com/smacker/go-tree-sitter/typescript/tsx"
	"github.com/smacker/go-tree-sitter/typescript/typescript"
)

// TypeScript's grammars extend JavaScript's, so the three share their handlers.
var (
	_ = register(script("javascript", javascript.GetLanguage, ".js", ".jsx", ".mjs", ".cjs"))
	_ = register(script("typescript", typescript.GetLanguage, ".ts", ".mts", ".cts"))
	_ = register(script("tsx", tsx.GetLanguage, ".tsx"))
)

var scriptBuiltins = words(`Array Boolean Buffer Date Element Error Event Function JSON Map Math Node Number
	Object Omit Partial Pick Promise Proxy Readonly Record Reflect RegExp Request Required Response ReturnType
	Set String Symbol TypeError URL WeakMap WeakSet afterEach arguments beforeEach clearTimeout console
	describe document expect exports fetch globalThis it module parseFloat parseInt process require
	setInterval setTimeout test window`)

func script(name string, load func() *sitter.Language, extensions ...string) *Language {
	return &Language{
		Name:       name,
		extensions: extensions,
		testDirs:   []string{"__tests__", "test", "tests"},
		testFiles:  []string{"*.test.?", "*.spec.?", "*.test-d.?", "*.spec-d.?", "*.test.d.ts", "*.spec.d.ts"},
		Rule:       scriptRule{},
		Scoping:    Scoping{Family: "javascript", Builtins: scriptBuiltins},
		syntax: &syntax{
			load:       load,
			wrappers:   "export_statement ambient_declaration lexical_declaration variable_declaration expression_statement",
			prefixes:   words("decorator"),
			opaque:     "string regex",
			containers: words("Array ReadonlyArray Set Iterable Promise"),
			pointers:   words("Readonly Partial Required NonNullable"),
			keys:       scriptKeys,
			handlers: map[string]handler{
				"identifier type_identifier shorthand_property_identifier":   identifier,
				"member_expression nested_type_identifier nested_identifier": selection,

				"class_declaration abstract_class_declaration class":  scriptClass,
				"function_declaration generator_function_declaration": scriptFunction,
				"function_signature": scriptFunction,
				"function_expression generator_function arrow_function": scriptClosure,
				"method_definition method_signature":                    scriptMethod,
				"abstract_method_signature":                             scriptMethod,
				"public_field_definition field_definition":              scriptField,
				"property_signature":                                    scriptField,
				"interface_declaration":                                 scriptType(typeDefinition(Interface)),
				"enum_declaration":                                      scriptType(typeDefinition(Enum)),
				"type_alias_declaration":                                scriptType(typeAlias("value")),
				"internal_module":                                       scriptType(scriptNamespace),
				"class_heritage implements_clause extends_type_clause":  bases,
				"extends_clause":                                        firstChild,
				"variable_declarator":                                   scriptVariable,
				"assignment_expression":                                 scriptAssignment,
				"pair":                                                  scriptPair,
				"formal_parameters":                                     scriptParameters,
				"type_parameter mapped_type_clause infer_type":          typeParameter,
				"for_in_statement":                                      scriptForIn,
				"catch_clause":                                          scriptCatch,
				"import_statement":                                      scriptImport,
				"export_statement":                                      scriptExport,
				"call_expression":                                       scriptCall,
				"new_expression":                                        invocation("constructor"),
				"jsx_opening_element jsx_self_closing_element":          scriptElement,
				"jsx_closing_element":                                   scriptElement,
				"this this_type":                                        this,
				"super":                                                 super,
				"generic_type":                                          generic,
				"union_type":                                            scriptUnion,
				"array_type":                                            listOf(firstChild),
				"subscript_expression await_expression":                 elementOf(firstChild),
				"as_expression":                                         lastChild,
				"string template_string array regex":                    builtin,
				"predefined_type":                                       scriptPredefinedType,
				"statement_block for_statement switch_body":             scope,
				"function_type constructor_type call_signature":         scope,
				"construct_signature index_signature conditional_type":  scope,
				"parenthesized_expression non_null_expression":          firstChild,
				"type_annotation parenthesized_type satisfies_expression": firstChild,
				"readonly_type": firstChild,
			},
		},
	}
}

// scriptVisibility hides a top-level Def that its declaration does not export.
func scriptVisibility(x *extractor, n node) {
	for n = n.parent(); n.symbol().wrapper; n = n.parent() {
		if n.kind() == "export_statement" || n.kind() == "ambient_declaration" {
			return
		}
	}
	if x.def >= 0 && x.defs[x.def].Parent < 0 {
		x.markPrivate()
	}
}

// scriptType adds visibility to the handler of a type.
func scriptType(define handler) handler {
	return func(x *extractor, n node) ExprID {
		value := define(x, n)
		if value != Unknown {
			outer := x.def
			x.def = int(x.body.Exprs[value].N)
			scriptVisibility(x, n)
			x.def = outer
		}
		return value
	}
}

func scriptClass(x *extractor, n node) ExprID {
	if !n.field("name").exists() {
		self := x.self
		x.self = Unknown
		x.visitChildren(n)
		x.self = self
		return Unknown
	}
	return scriptType(typeDefinition(Class))(x, n)
}

func scriptNamespace(x *extractor, n node) ExprID {
	return x.define(n, n.field("name"), Type, func() { x.visitChildren(n.field("body")) })
}

// isOverload reports whether a signature is followed by another of its name.
func isOverload(n node) bool {
	if !n.hasSuffix("_signature") {
		return false
	}
	next := n.next()
	for p := n.parent(); p.symbol().wrapper; p = p.parent() {
		next = p.next()
	}
	for next.symbol().wrapper {
		next = next.last()
	}
	return bytes.Equal(next.field("name").bytes(), n.field("name").bytes())
}

func scriptFunction(x *extractor, n node) ExprID {
	name := n.field("name")
	if isOverload(n) {
		identifier(x, name)
		x.block(func() { x.visitExcept(n, name) })
		return Unknown
	}
	return x.define(n, name, Function, func() {
		scriptVisibility(x, n)
		scriptBody(x, n, true)
	})
}

func scriptClosure(x *extractor, n node) ExprID {
	scriptBody(x, n, false)
	return Unknown
}

// scriptBody visits a function. If it is that of the open Def, its result
// type is recorded.
func scriptBody(x *extractor, n node, ofDef bool) {
	self := x.self
	if n.kind() != "arrow_function" && (!ofDef || x.def < 0 || x.defs[x.def].Kind == Function) {
		x.self = Unknown // the caller decides what "this" is
	}
	x.block(func() {
		for c := range n.children {
			switch c.role() {
			case "name":
				if !ofDef {
					x.declare(c, Unknown)
				}
			case "parameter":
				x.declare(c, Unknown)
			case "return_type":
				if result := x.visit(c); ofDef {
					x.setType(result)
				}
			default:
				x.visit(c)
			}
		}
	})
	x.self = self
}

func isScriptFunction(n node) bool {
	kind := n.kind()
	return kind == "arrow_function" || kind == "function_expression" || kind == "generator_function"
}

func scriptMethod(x *extractor, n node) ExprID {
	name, kind, self := n.field("name"), Method, x.self
	if n.parent().kind() == "object" {
		x.self = Unknown
	} else if name.is("constructor") {
		kind = Constructor
	}
	if isOverload(n) || n.hasSuffix("_signature") && !isScriptMember(x, n) || name.kind() == "string" {
		scriptBody(x, n, false)
	} else {
		x.define(n, name, kind, func() { scriptBody(x, n, true) })
	}
	x.self = self
	return Unknown
}

// isScriptMember reports whether n is directly in the open type.
func isScriptMember(x *extractor, n node) bool {
	return x.inType() && n.parent().parent().field("name").start() == x.defs[x.def].NameStart
}

func scriptField(x *extractor, n node) ExprID {
	name, value := n.field("name").or(n.field("property")), n.field("value")
	switch {
	case !isScriptMember(x, n):
		x.visitChildren(n)
	case isScriptFunction(value):
		x.define(n, name, Method, func() { scriptBody(x, value, true) })
	default:
		x.visitExcept(n, n.field("type"), value)
		x.addField(name, x.typed(n.field("type"), value))
	}
	return Unknown
}

// scriptPair defines the functions in an object that is not itself local.
func scriptPair(x *extractor, n node) ExprID {
	key, value := n.field("key"), n.field("value")
	if x.blocks == 0 && key.kind() == "property_identifier" && isScriptFunction(value) {
		return x.define(n, key, Method, func() { scriptBody(x, value, true) })
	}
	return x.visitChildren(n)
}

func scriptVariable(x *extractor, n node) ExprID {
	name, value := n.field("name"), n.field("value")
	kind := Variable
	if bytes.HasPrefix(n.parent().bytes(), []byte("const")) {
		kind = Constant
	}
	switch {
	case scriptRequire(x, name, value):
	case name.kind() != "identifier":
		source := x.typed(n.field("type"), value)
		scriptPattern(x, name, source, func(name node, value ExprID) {
			x.variable(n, name, kind, func() ExprID {
				scriptVisibility(x, n)
				return value
			})
		})
	case isScriptFunction(value):
		x.define(n, name, Function, func() {
			scriptVisibility(x, n)
			x.visit(n.field("type"))
			scriptBody(x, value, true)
		})
	case value.kind() == "class":
		x.define(n, name, Class, func() {
			scriptVisibility(x, n)
			x.visitExcept(value, value.field("name"))
		})
	default:
		x.variable(n, name, kind, func() ExprID {
			if x.blocks == 0 {
				scriptVisibility(x, n)
			}
			return x.typed(n.field("type"), value)
		})
	}
	return Unknown
}

// scriptPattern calls declare for each name that a pattern takes out of source.
func scriptPattern(x *extractor, n node, source ExprID, declare func(name node, value ExprID)) {
	property := func(name node) ExprID { return x.expr(OpMember, source, x.nameID(name.bytes())) }
	switch n.kind() {
	case "identifier":
		declare(n, source)
	case "shorthand_property_identifier_pattern":
		declare(n, property(n))
	case "pair_pattern":
		scriptPattern(x, n.field("value"), property(n.field("key")), declare)
	case "assignment_pattern", "object_assignment_pattern":
		x.visit(n.field("right"))
		scriptPattern(x, n.field("left"), source, declare)
	default:
		if n.kind() != "object_pattern" {
			source = Unknown
		}
		for c := range n.children {
			scriptPattern(x, c, source, declare)
		}
	}
}

func scriptParameters(x *extractor, n node) ExprID {
	for p := range n.children {
		pattern := p.field("pattern")
		if !pattern.exists() {
			scriptPattern(x, p, Unknown, x.declare)
			continue
		}
		x.visitExcept(p, pattern, p.field("type"), p.field("value"))
		value := x.typed(p.field("type"), p.field("value"))
		if p.child("accessibility_modifier").exists() || bytes.Contains(p.before(pattern), []byte("readonly")) {
			x.addField(pattern, value)
		}
		scriptPattern(x, pattern, value, x.declare)
	}
	return Unknown
}

func scriptForIn(x *extractor, n node) ExprID {
	x.block(func() {
		left, right := n.field("left"), n.field("right")
		element := x.element(x.visit(right))
		if !bytes.Contains(left.between(right), []byte("of")) {
			element = Unknown
		}
		scriptPattern(x, left, element, x.declare)
		x.visit(n.field("body"))
	})
	return Unknown
}

func scriptCatch(x *extractor, n node) ExprID {
	x.block(func() {
		scriptPattern(x, n.field("parameter"), Unknown, x.declare)
		x.visit(n.field("body"))
	})
	return Unknown
}

func scriptAssignment(x *extractor, n node) ExprID {
	left, right := n.field("left"), n.field("right")
	object, name := left.field("object"), left.field("property")
	switch {
	case scriptCommonExport(x, n):
	case object.kind() == "this":
		x.addField(name, x.visit(right))
		x.visit(left)
	case x.atTopLevel() && isScriptFunction(right) && name.exists():
		// Before classes, this is how methods were written.
		if object.field("property").is("prototype") {
			object = object.field("object")
		}
		if object.kind() != "identifier" {
			return x.visitChildren(n)
		}
		x.owner, x.self = object.text(), x.visit(object)
		x.define(n, name, Method, func() {
			x.signature().Receiver = x.self
			scriptBody(x, right, true)
		})
		x.owner, x.self = "", Unknown
	default:
		return lastChild(x, n)
	}
	return Unknown
}

func scriptCall(x *extractor, n node) ExprID {
	if module, ok := requiredModule(n); ok {
		x.addImport(Import{Module: module})
		value := x.expr(OpImport, Unknown, int32(len(x.header.Imports)-1))
		if n.first().kind() == "import" {
			return x.list(value) // a promise of the module
		}
		return value
	}
	return invocation("function")(x, n)
}

// scriptElement treats the use of a component as a call.
func scriptElement(x *extractor, n node) ExprID {
	name := n.field("name")
	if text := name.text(); text != strings.ToLower(text) && (!name.isLeaf() || startsUpper(text)) {
		x.call(x.callee(name), n.at(0))
	}
	x.visitExcept(n, name)
	return Unknown
}

// scriptUnion sees through "T | null" and "T | undefined".
func scriptUnion(x *extractor, n node) ExprID {
	if value := firstChild(x, n); n.last().is("null") || n.last().is("undefined") {
		return value
	}
	return Unknown
}

func scriptPredefinedType(x *extractor, n node) ExprID {
	if n.is("any") || n.is("unknown") || n.is("object") {
		return Unknown
	}
	return builtin(x, n)
}
