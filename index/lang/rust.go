package lang

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/smacker/go-tree-sitter/rust"
)

var rustBuiltins = words(`AsRef Box Clone Copy Default Drop Eq Err Fn FnMut FnOnce From Into IntoIterator Iterator
	None Ok Option Ord PartialEq PartialOrd Result Send Sized Some String Sync ToString Unpin Vec alloc core drop
	std assert! assert_eq! assert_ne! debug_assert! eprintln! format! matches! panic! println! todo!
	unreachable! vec! write! writeln!`)

var _ = register(&Language{
	Name:       "rust",
	extensions: []string{".rs"},
	testDirs:   []string{"tests"},
	testFiles:  []string{"*_test.rs", "tests.rs"},
	Rule:       rustRule{},
	Scoping:    Scoping{Family: "rust", ReExports: true, ClosedSpaces: true, ChainedImports: true, Builtins: rustBuiltins},
	syntax: &syntax{
		load:       rust.GetLanguage,
		prefixes:   words("attribute_item"),
		opaque:     "string_literal raw_string_literal attribute_item inner_attribute_item lifetime label",
		paths:      words("scoped_identifier scoped_type_identifier"),
		containers: words("Vec VecDeque Option Result"),
		pointers:   words("Box Rc Arc Pin"),
		use: func(path []string) []string {
			if rustBuiltins[path[0]] {
				return nil
			}
			return path
		},
		keys: rustKeys,
		handlers: map[string]handler{
			"identifier type_identifier crate super": identifier,
			"self":                                   rustSelf,
			"scoped_identifier scoped_type_identifier field_expression": selection,

			"use_declaration":                       rustItem(rustUse),
			"extern_crate_declaration":              rustExternCrate,
			"mod_item":                              rustItem(rustModule),
			"struct_item union_item":                rustItem(rustType(Struct)),
			"enum_item":                             rustItem(rustType(Enum)),
			"trait_item":                            rustItem(rustType(Trait)),
			"type_item":                             rustItem(rustAlias),
			"impl_item":                             rustItem(rustImpl),
			"function_item function_signature_item": rustItem(rustFunction),
			"const_item":                            rustItem(rustVariable(Constant)),
			"static_item":                           rustItem(rustVariable(Variable)),
			"macro_definition":                      rustItem(rustMacro),
			"macro_invocation":                      rustItem(rustMacroCall),
			"inner_attribute_item":                  rustInnerAttribute,
			"field_declaration":                     rustField,
			"enum_variant":                          enumMember,
			"type_parameters":                       rustTypeParameters,
			"parameter let_declaration":             rustLet,
			"let_condition":                         rustLet,
			"for_expression":                        rustFor,
			"match_pattern closure_parameters":      rustPatterns,
			"call_expression":                       rustCall,
			"struct_expression":                     firstChild,
			"generic_type":                          generic,
			"array_type":                            listOf(firstChild),
			"try_expression index_expression":       elementOf(firstChild),
			"reference_type pointer_type":           lastChild,
			"reference_expression":                  lastChild,
			"type_cast_expression":                  lastChild,
			"dynamic_type abstract_type":            lastChild,
			"generic_function await_expression":     firstChild,
			"generic_type_with_turbofish":           firstChild,
			"parenthesized_expression bounded_type": firstChild,
			"unary_expression":                      firstChild,
			"primitive_type string_literal":         builtin,
			"block match_arm closure_expression":    scope,
			"if_expression while_expression":        scope,
			"visibility_modifier associated_type":   ignore,
		},
	},
})

// rustTestAttribute matches #[test], #[tokio::test], #[cfg(test)] and
// #[cfg(all(..., test))], but neither not(test) nor any(test, ...).
var rustTestAttribute = regexp.MustCompile(`^#!?\[\s*((\w+::)*test\b|cfg\(\s*(all\(([^()]|\([^()]*\))*?)?\btest\s*[,)])`)

func isRustTestAttribute(n node) bool {
	return bytes.Contains(n.bytes(), []byte("test")) && rustTestAttribute.Match(n.bytes())
}

// rustAttributes yields the attributes of an item.
func rustAttributes(n node) func(yield func(node) bool) {
	return func(yield func(node) bool) {
		for p := n.previous(); p.isComment() || p.kind() == "attribute_item"; p = p.previous() {
			if !p.isComment() && !yield(p) {
				return
			}
		}
	}
}

// rustItem marks what an item defines as test code if its attributes say so.
func rustItem(handle handler) handler {
	return func(x *extractor, n node) ExprID {
		outer := x.test
		for attribute := range rustAttributes(n) {
			x.test = x.test || isRustTestAttribute(attribute)
		}
		value := handle(x, n)
		x.test = outer
		return value
	}
}

func rustInnerAttribute(x *extractor, n node) ExprID {
	x.test = x.test || isRustTestAttribute(n)
	return Unknown
}

func rustSelf(x *extractor, n node) ExprID {
	if strings.HasPrefix(n.parent().kind(), "scoped_") {
		return identifier(x, n) // the module
	}
	return x.self
}

func rustUse(x *extractor, n node) ExprID {
	rustUseTree(x, "", n.field("argument"))
	return Unknown
}

func rustUseTree(x *extractor, prefix string, n node) {
	switch n.kind() {
	case "use_list":
		for c := range n.children {
			rustUseTree(x, prefix, c)
		}
	case "scoped_use_list":
		rustUseTree(x, x.dotted(prefix, n.field("path"), asPath), n.field("list"))
	case "use_wildcard":
		x.addImport(Import{Path: x.dotted(prefix, n.first(), asPath), Flags: Wildcard | Exported})
	default:
		alias, target := n.field("alias"), n
		if n.kind() == "use_as_clause" {
			target = n.field("path")
		}
		path := prefix
		if target.is("self") && prefix != "" {
			x.foundImport(target, asPath(prefix))
		} else {
			path = x.dotted(prefix, target, asPath)
		}
		x.addImport(Import{Path: path, Alias: cmp.Or(alias.text(), lastName(path)), Flags: Exported}, alias)
	}
}

func rustExternCrate(x *extractor, n node) ExprID {
	name := n.field("name")
	x.addImport(Import{Path: name.text(), Alias: n.field("alias").or(name).text(), Flags: Exported}, name)
	return Unknown
}

var rustPathAttribute = regexp.MustCompile(`^#\[\s*path\s*=\s*"([^"]+)"`)

func rustModule(x *extractor, n node) ExprID {
	name := n.field("name")
	if body := n.field("body"); body.exists() {
		x.inSpace(name.text(), body)
		return Unknown
	}
	imp := Import{Module: strings.TrimPrefix(name.text(), "r#"), Alias: name.text(), Flags: Declaration | Exported}
	for attribute := range rustAttributes(n) {
		if m := rustPathAttribute.FindSubmatch(attribute.bytes()); m != nil {
			imp.Module = "./" + string(m[1])
		}
	}
	x.addImport(imp, name)
	return Unknown
}

func rustType(kind Kind) handler {
	return func(x *extractor, n node) ExprID {
		name, bounds := n.field("name"), n.field("bounds")
		return x.define(n, name, kind, func() {
			x.bind([]byte("Self"), x.self)
			bases(x, bounds)
			x.visitExcept(n, name, bounds)
		})
	}
}

func rustAlias(x *extractor, n node) ExprID {
	if n.parent().parent().kind() == "impl_item" {
		return x.visit(n.field("type"))
	}
	return typeAlias("type")(x, n)
}

func rustImpl(x *extractor, n node) ExprID {
	t, trait := n.field("type"), n.field("trait")
	name := t
	for inner := t; inner.exists(); inner = inner.field("type").or(inner.field("name")).or(inner.field("trait")) {
		name = inner
	}
	owner, self := x.owner, x.self
	x.scoped(func() {
		x.visit(n.field("type_parameters"))
		if x.self = x.visit(t); x.body.LastName(x.self) != name.text() && !x.namesDef(x.self, name) {
			x.self = Unknown // a type parameter, or a pointer to the type
		}
		x.inherit(x.visit(trait))
		x.bind([]byte("Self"), x.self)
		x.owner = JoinNames(owner, strings.Join(strings.Fields(name.text()), ""))
		x.visitExcept(n, n.field("type_parameters"), t, trait)
	})
	x.owner, x.self = owner, self
	return Unknown
}

func rustFunction(x *extractor, n node) ExprID {
	name, kind := n.field("name"), Function
	inImpl := n.parent().parent().kind() == "impl_item" || x.def < 0 && x.owner != ""
	if inImpl || x.inType() {
		kind = Method
	}
	return x.define(n, name, kind, func() {
		if inImpl {
			x.signature().Receiver = x.self
		}
		x.functionBody(n, name, "return_type")
	})
}

func rustVariable(kind Kind) handler {
	return func(x *extractor, n node) ExprID {
		value := func() ExprID { return x.typed(n.field("type"), n.field("value")) }
		if x.def < 0 && x.owner != "" { // an associated constant
			value()
		} else {
			x.variable(n, n.field("name"), kind, value)
		}
		return Unknown
	}
}

func rustField(x *extractor, n node) ExprID {
	x.addField(n.field("name"), x.visit(n.field("type")))
	return Unknown
}

// rustTypeParameters declares each parameter as its first bound.
func rustTypeParameters(x *extractor, n node) ExprID {
	for p := range n.children {
		name := p
		for !name.isLeaf() {
			name = name.first()
		}
		x.declare(name, firstChild(x, p.field("bounds")))
	}
	return Unknown
}

func rustLet(x *extractor, n node) ExprID {
	value := x.typed(n.field("type"), n.field("value"))
	x.visit(n.field("alternative"))
	rustPattern(x, n.field("pattern"), value)
	return Unknown
}

func rustFor(x *extractor, n node) ExprID {
	x.block(func() {
		rustPattern(x, n.field("pattern"), x.element(x.visit(n.field("value"))))
		x.visit(n.field("body"))
	})
	return Unknown
}

func rustPatterns(x *extractor, n node) ExprID {
	for c := range n.children {
		if c.role() == "condition" || c.kind() == "parameter" {
			x.visit(c)
		} else {
			rustPattern(x, c, Unknown)
		}
	}
	return Unknown
}

// rustPattern declares the names that a pattern binds. By convention, one with
// a capital is a constant or a variant.
func rustPattern(x *extractor, n node, value ExprID) {
	switch kind := n.kind(); {
	case n.role() == "type", kind == "scoped_identifier", kind == "identifier" && startsUpper(n.text()):
		x.visit(n)
	case kind == "identifier", kind == "shorthand_field_identifier":
		x.declare(n, value)
	default:
		if n.first().is("Some") || n.first().is("Ok") {
			value = x.element(value)
		} else if kind != "mut_pattern" && kind != "ref_pattern" && kind != "reference_pattern" {
			value = Unknown
		}
		for c := range n.children {
			rustPattern(x, c, value)
		}
	}
}

func rustCall(x *extractor, n node) ExprID {
	function, arguments := n.field("function"), n.field("arguments")
	switch name := function.last(); {
	case function.kind() == "field_expression" && (name.is("unwrap") || name.is("expect")):
		x.visit(arguments)
		return x.element(x.visit(function.first()))
	case function.kind() == "field_expression" && name.is("clone"):
		receiver := x.visit(function.first())
		x.call(x.member(receiver, name), arguments)
		return receiver
	case name.is("new") && x.grammar.pointers[function.first().text()]:
		return firstChild(x, arguments)
	}
	return invocation("function")(x, n)
}

func rustMacro(x *extractor, n node) ExprID {
	return x.define(n, n.field("name"), Macro, nil)
}

func rustMacroCall(x *extractor, n node) ExprID {
	name, tokens := n.field("macro"), n.last()
	if name.isLeaf() {
		callee := x.expr(OpName, Unknown, x.nameID([]byte(name.text()+MacroMark)))
		x.found(name, callee)
		x.call(callee, tokens)
	} else {
		x.call(x.visit(name), tokens)
	}
	// Macros such as cfg_if! often wrap ordinary items.
	wrapsItems := x.blocks == 0 && bytes.HasPrefix(tokens.bytes(), []byte("{"))
	if !wrapsItems || !x.reparse(tokens, tokens.start()+1, tokens.end()-1) {
		rustTokens(x, tokens)
	}
	return Unknown
}

// rustTokens finds the paths and calls among the unparsed tokens of a macro.
func rustTokens(x *extractor, tokens node) {
	var value ExprID
	callable := false
	for c := range tokens.children {
		gap := string(bytes.TrimSpace(c.previous().between(c)))
		selected := c.previous().exists() && (gap == "." || gap == "::")
		switch {
		case c.kind() == "token_tree":
			if callable && gap == "" && bytes.HasPrefix(c.bytes(), []byte("(")) {
				value = x.call(value, c)
			} else {
				value = Unknown
			}
			rustTokens(x, c)
		case selected:
			value = x.member(value, c)
		case strings.HasSuffix(gap, ".") && c.previous().exists(), bytes.HasPrefix(x.text[c.end():], []byte(": ")):
			value = Unknown // a member of something unknown, or a label
		default:
			value = x.visit(c)
		}
		callable = c.kind() == "identifier" && (selected || !x.local(c).declared)
	}
}
