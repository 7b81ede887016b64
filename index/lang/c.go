package lang

import (
	"bytes"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/c"
	"github.com/smacker/go-tree-sitter/cpp"
)

// The grammar of C++ extends that of C, so the two share their handlers.
var (
	cSyntax   = cFamilySyntax(c.GetLanguage, true)
	cppSyntax = cFamilySyntax(cpp.GetLanguage, false)

	_ = register(cFamily("c", cSyntax, cDialect, ".c", ".h"))
	_ = register(cFamily("cpp", cppSyntax, nil, ".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".inl"))
)

func cFamily(name string, s *syntax, dialect func([]byte) *syntax, extensions ...string) *Language {
	return &Language{
		Name:       name,
		extensions: extensions,
		testDirs:   []string{"test", "tests"},
		testFiles:  []string{"test_*.?", "*_test.?", "*_unittest.?"},
		Rule:       cRule{},
		Scoping: Scoping{
			Family: "c", ImplicitThis: true, Overloads: true, Includes: true,
			NoConstructors: name == "c", Builtins: cBuiltins,
		},
		syntax:  s,
		dialect: dialect,
	}
}

var cBuiltins = words(`FILE abort assert atoi calloc close errno exit fclose fflush fopen fprintf fputs fread free
	fwrite getenv malloc memcmp memcpy memmove memset open printf puts qsort read realloc snprintf sprintf std
	stderr stdout strcat strchr strcmp strcpy strdup strlen strncmp strncpy strstr strtol time write`)

func cFamilySyntax(load func() *sitter.Language, untyped bool) *syntax {
	return &syntax{
		prepare:    withoutAnnotations,
		keys:       cKeys,
		load:       load,
		wrappers:   "template_declaration",
		opaque:     "string_literal raw_string_literal preproc_params",
		containers: words("vector list deque set array span"),
		pointers:   words("unique_ptr shared_ptr"),
		untyped:    untyped,
		handlers: map[string]handler{
			"identifier type_identifier namespace_identifier": identifier,
			"field_expression": selection,

			"preproc_include":                  cInclude,
			"preproc_def":                      cDefine,
			"preproc_function_def":             cDefine,
			"function_definition":              cFunction,
			"declaration field_declaration":    cDeclaration,
			"type_definition":                  cTypedef,
			"struct_specifier union_specifier": cRecord(Struct),
			"class_specifier":                  cRecord(Class),
			"enum_specifier":                   cRecord(Enum),
			"enumerator":                       cEnumerator,
			"parameter_declaration":            cParameter,
			"optional_parameter_declaration":   cParameter,
			"variadic_parameter_declaration":   cParameter,
			"call_expression":                  invocation("function"),
			"compound_statement for_statement": scope,
			"subscript_expression":             elementOf(firstChild),
			"cast_expression type_descriptor":  valueOf("type"),
			"parenthesized_expression":         firstChild,
			"pointer_expression":               firstChild,

			"namespace_definition":            cppNamespace,
			"using_declaration":               cppUsing,
			"alias_declaration":               typeAlias("type"),
			"base_class_clause":               bases,
			"qualified_identifier":            cppQualified,
			"template_type template_function": generic,
			"type_parameter_declaration":      typeParameter,
			"new_expression":                  invocation("type"),
			"for_range_loop":                  forEach("declarator", "right"),
			"this":                            this,
			"template_declaration":            cppTemplate,
			"lambda_expression catch_clause":  scope,
			"friend_declaration":              ignore,
		},
	}
}

func cInclude(x *extractor, n node) ExprID {
	switch path := n.field("path"); path.kind() {
	case "system_lib_string":
		x.addImport(Import{Module: path.unquoted(), Flags: System})
	case "string_literal":
		x.addImport(Import{Module: path.unquoted()})
	}
	return Unknown
}

func cDefine(x *extractor, n node) ExprID {
	name, kind := n.field("name"), Constant
	if n.kind() == "preproc_function_def" {
		kind = Macro
	} else if guard := n.parent(); !n.field("value").exists() && guard.kind() == "preproc_ifdef" && guard.first().is(name.text()) {
		return Unknown // an include guard
	}
	// A macro belongs to the file, wherever it is written.
	owner, blocks := x.owner, x.blocks
	x.owner, x.blocks = "", 0
	x.define(n, name, kind, nil)
	x.owner, x.blocks = owner, blocks
	return Unknown
}

// cDeclarator returns the name that a declarator declares, and its function
// declarator if that is a function rather than a pointer to one.
func cDeclarator(n node) (name, function node) {
	function = n.at(0)
	for n.hasSuffix("declarator") {
		switch n.kind() {
		case "function_declarator":
			function = n
		case "pointer_declarator", "array_declarator":
			function = n.at(0)
		}
		inner := n.field("declarator")
		if kind := n.kind(); kind == "reference_declarator" || kind == "parenthesized_declarator" || kind == "variadic_declarator" {
			inner = n.last()
		} else if kind == "attributed_declarator" {
			inner = n.first()
		}
		n = inner
	}
	return n, function
}

// cKeywords are what a macro can make the grammar take for a function's name.
var cKeywords = words("if else for while switch do return sizeof")

func cFunction(x *extractor, n node) ExprID {
	name, function := cDeclarator(n.field("declarator"))
	if !function.exists() && name.kind() != "operator_cast" || x.blocks > x.typeBlocks || cKeywords[name.text()] {
		return scope(x, n) // a statement that starts with a macro
	}
	if !n.field("body").exists() && !n.child("try_statement").exists() {
		return Unknown // "= default" or "= 0"
	}
	owner, self, kind := x.owner, x.self, Function
	defer func() { x.owner, x.self = owner, self }()
	var receiver ExprID
	for ; name.kind() == "qualified_identifier"; name = name.field("name") {
		if qualifier := name.field("scope"); qualifier.exists() {
			qualifier = qualifier.field("name").or(qualifier)
			if receiver == Unknown {
				receiver = identifier(x, qualifier)
			} else {
				receiver = x.member(receiver, qualifier)
			}
			x.owner, x.self = JoinNames(x.owner, qualifier.text()), receiver
		}
	}
	if name.kind() == "template_function" {
		name = name.first()
	}
	if x.owner != "" {
		if kind = Method; name.is(lastName(x.owner)) {
			kind = Constructor
		}
	}
	return x.define(n, name, kind, func() {
		if kind == Function && isStatic(n) {
			x.markPrivate()
		}
		x.signature().Receiver = receiver
		x.setType(x.visit(n.field("type")))
		x.block(func() {
			x.visit(function.field("parameters"))
			x.visitExcept(n, n.field("type"), n.field("declarator"))
		})
	})
}

func isStatic(n node) bool { return hasSpecifier(n, "static") }

func hasSpecifier(n node, word string) bool {
	for c := range n.children {
		if c.role() == "declarator" {
			break
		}
		if c.is(word) {
			return true
		}
	}
	return false
}

func cDeclaration(x *extractor, n node) ExprID {
	t := n.field("type")
	declared := x.visit(t)
	for d := range n.children {
		if d.role() != "declarator" {
			continue
		}
		name, function := cDeclarator(d)
		// In "int name __annotation", the grammar takes the wrong word.
		if lost := d.previous(); lost.kind() == "ERROR" && lost.last().kind() == "identifier" && bytes.HasPrefix(name.bytes(), []byte("__")) {
			name = lost.last()
		}
		value := func() ExprID {
			if initial := x.visit(d.field("value")); t.is("auto") {
				return initial
			}
			if d.kind() == "array_declarator" {
				return x.list(declared)
			}
			return declared
		}
		switch {
		case function.exists() && x.blocks > x.typeBlocks: // "T name(arguments)"
			x.declare(name, declared)
		case function.exists() || hasSpecifier(n, "extern") && d.kind() != "init_declarator":
			if name.isLeaf() && name.holds(x.cursor) {
				identifier(x, name)
			}
			x.block(func() { x.visit(function.field("parameters")) })
		case !name.isLeaf():
			value()
			if x.blocks > 0 {
				declareAll(x, name)
			}
		case x.atTopLevel() && n.broken() && d.kind() != "init_declarator":
			// Too often this is a piece of something that a macro made unreadable.
		default:
			kind := Variable
			if hasSpecifier(n, "const") && !bytes.Contains(d.before(name), []byte("*")) || hasSpecifier(n, "constexpr") {
				kind = Constant
			}
			x.variable(d.parentIf(t.field("body")), name, kind, func() ExprID {
				if x.blocks == 0 && !x.inType() && isStatic(n) {
					x.markPrivate()
				}
				return value()
			})
		}
	}
	return Unknown
}

// parentIf returns a declarator's declaration, unless that also holds the body
// of a type, which is a definition of its own.
func (n node) parentIf(body node) node {
	if body.exists() {
		return n
	}
	return n.parent()
}

func cTypedef(x *extractor, n node) ExprID {
	t := n.field("type")
	first, _ := cDeclarator(n.field("declarator"))
	kind, isRecord := cRecordKinds[t.kind()]
	// In "typedef struct [name] {...} name;" there is one type, not two.
	merged := isRecord && t.field("body").exists() && (!t.field("name").exists() || t.field("name").is(first.text()))
	var value ExprID
	if merged {
		value = x.define(n, first, kind, func() { x.visitExcept(t, t.field("name")) })
	} else {
		value = x.visit(t)
	}
	for d := range n.children {
		name, _ := cDeclarator(d)
		if d.role() == "declarator" && (!merged || name != first) && (!isRecord || !t.field("name").is(name.text())) {
			x.define(d.parentIf(t.field("body")), name, Type, func() { x.setType(value) })
		}
	}
	return Unknown
}

var cRecordKinds = map[string]Kind{
	"struct_specifier": Struct, "union_specifier": Struct, "class_specifier": Class, "enum_specifier": Enum,
}

func cRecord(kind Kind) handler {
	return func(x *extractor, n node) ExprID {
		name := n.field("name")
		switch {
		case !n.field("body").exists():
			return x.visit(name)
		case !name.exists() && kind == Enum:
			return x.visitChildren(n)
		}
		inner := name
		for inner.field("name").exists() {
			inner = inner.field("name")
		}
		return x.define(n, inner, kind, func() { x.visitExcept(n, name) })
	}
}

// cEnumerator defines the members of a plain enum, which are top-level names.
func cEnumerator(x *extractor, n node) ExprID {
	enum := n.parent().parent()
	lead := enum.before(enum.first())
	outer := x.def
	if x.inType() && x.defs[outer].Kind == Enum {
		outer = x.defs[outer].Parent
	}
	if x.blocks > 0 || outer >= 0 || hasWord(lead, "class") || hasWord(lead, "struct") {
		return enumMember(x, n)
	}
	owner := x.owner
	x.owner = ""
	x.define(n, n.field("name"), Constant, nil)
	x.owner = owner
	return x.visit(n.field("value"))
}

func cParameter(x *extractor, n node) ExprID {
	name, _ := cDeclarator(n.field("declarator"))
	value := x.visit(n.field("type"))
	x.visit(n.field("default_value"))
	if !n.is("void") {
		x.parameter(n, name, value, strings.HasPrefix(n.kind(), "optional"), strings.HasPrefix(n.kind(), "variadic"))
	}
	return Unknown
}

func cppNamespace(x *extractor, n node) ExprID {
	name := x.dotted("", n.field("name"), asPath)
	if name == "" || bytes.HasPrefix(n.bytes(), []byte("inline")) {
		return x.visitChildren(n.field("body"))
	}
	x.inSpace(name, n.field("body"))
	return Unknown
}

func cppUsing(x *extractor, n node) ExprID {
	path := x.dotted("", n.last(), asPath)
	if hasWord(n.before(n.last()), "namespace") {
		x.addImport(Import{Path: path, Flags: Wildcard | Quiet})
	} else {
		x.addImport(Import{Path: path, Alias: lastName(path), Flags: Quiet})
	}
	return Unknown
}

// cppQualified evaluates a::b::c, which the grammar nests to the right.
func cppQualified(x *extractor, n node) ExprID {
	if !n.field("scope").exists() {
		return x.visit(n.field("name"))
	}
	value := x.visit(n.field("scope"))
	step := func(part node) {
		if part.field("arguments").exists() {
			value = x.instantiate(x.member(value, part.first()), firstChild(x, part.last()))
		} else {
			value = x.member(value, part)
		}
	}
	for n = n.field("name"); n.kind() == "qualified_identifier"; n = n.field("name") {
		step(n.field("scope"))
	}
	step(n)
	return value
}

func cppTemplate(x *extractor, n node) ExprID {
	x.scoped(func() { x.visitChildren(n) })
	return Unknown
}
