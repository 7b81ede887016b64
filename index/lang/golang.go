package lang

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"github.com/smacker/go-tree-sitter/golang"
	"golang.org/x/mod/module"
)

var goBuiltins = words(`_ any append bool byte cap clear close comparable complex complex64 complex128 copy
	delete error float32 float64 imag int int8 int16 int32 int64 len make max min new panic print println
	real recover rune string uint uint8 uint16 uint32 uint64 uintptr`)

var _ = register(&Language{
	Name:       "go",
	extensions: []string{".go"},
	testDirs:   []string{"testdata"},
	testFiles:  []string{"*_test.go"},
	Rule:       goRule{},
	Scoping:    Scoping{Family: "go", FolderPackages: true, NoConstructors: true, Builtins: goBuiltins},
	syntax: &syntax{
		load:     golang.GetLanguage,
		wrappers: "type_declaration const_declaration var_declaration",
		opaque:   "interpreted_string_literal",
		paths:    words("selector_expression qualified_type"),
		use: func(path []string) []string {
			if len(path) == 1 && goBuiltins[path[0]] {
				return nil
			}
			return path[:min(len(path), 2)]
		},
		keys: goKeys,
		handlers: map[string]handler{
			"identifier type_identifier package_identifier": usedIdentifier,
			"selector_expression qualified_type":            selection,

			"package_clause": goPackage,
			"import_spec":    goImport,
			"function_declaration method_declaration": goFunction,
			"method_elem":                             goFunction,
			"func_literal function_type":              goFunctionLiteral,
			"type_spec type_alias":                    goType,
			"field_declaration":                       goField,
			"type_elem":                               goEmbeddedInterface,
			"parameter_list type_parameter_list":      goParameters,
			"var_spec":                                goVariables(Variable),
			"const_spec":                              goVariables(Constant),
			"short_var_declaration receive_statement": goShortVariables,
			"range_clause":                            goRange,
			"type_switch_statement":                   goTypeSwitch,
			"call_expression":                         goCall,
			"composite_literal":                       goLiteral,

			"type_assertion_expression type_conversion_expression": valueOf("type"),
			"slice_type array_type implicit_length_array_type":     listOf(valueOf("element")),
			"map_type channel_type":                                listOf(valueOf("value")),
			"index_expression":                                     elementOf(firstChild),
			"unary_expression":                                     goUnary,

			"pointer_type parenthesized_type parenthesized_expression generic_type slice_expression literal_element": firstChild,
			"block if_statement for_statement expression_switch_statement expression_case default_case":              scope,
			"communication_case": scope,
		},
	},
})

func goPackage(x *extractor, n node) ExprID {
	x.header.Package = n.first().text()
	return Unknown
}

func goImport(x *extractor, n node) ExprID {
	imp, name := Import{Module: n.field("path").unquoted()}, n.field("name")
	switch {
	case name.is("."):
		imp.Flags = Wildcard
	case !name.exists():
		unversioned, _, _ := module.SplitPathVersion(imp.Module)
		imp.Alias = strings.TrimSuffix(strings.TrimPrefix(path.Base(unversioned), "go-"), "-go")
		imp.Flags = NamedByTarget
	case !name.is("_"):
		imp.Alias = name.text()
	}
	x.addImport(imp, name)
	return Unknown
}

func goFunction(x *extractor, n node) ExprID {
	name, receiver, kind := n.field("name"), n.field("receiver").first(), Function
	if n.kind() != "function_declaration" {
		kind = Method
	}
	if n.kind() == "method_elem" && !x.inType() {
		return goFunctionLiteral(x, n)
	}
	owner := x.owner
	defer func() { x.owner = owner }()
	receiverType := receiver.field("type")
	for c := range receiver.descendants {
		if c.kind() == "type_identifier" {
			receiverType, x.owner = c, c.text()
			break
		}
	}
	return x.define(n, name, kind, func() {
		x.block(func() {
			if receiver.exists() {
				for c := range receiver.descendants {
					if c.kind() == "type_identifier" && c != receiverType {
						x.declare(c, Unknown)
					}
				}
				self := x.visit(receiverType)
				x.signature().Receiver = self
				x.declare(receiver.field("name"), self)
			}
			x.setType(goSignatureAndBody(x, n))
		})
	})
}

func goFunctionLiteral(x *extractor, n node) ExprID {
	x.block(func() { goSignatureAndBody(x, n) })
	return Unknown
}

// goSignatureAndBody returns the function's results.
func goSignatureAndBody(x *extractor, n node) ExprID {
	x.visit(n.field("type_parameters"))
	// A parameter may have the name of a type or package in the results.
	var results ExprID
	var named []goParameter
	if result := n.field("result"); result.kind() == "parameter_list" {
		named, results = goParameterTypes(x, result)
	} else {
		results = x.visit(result)
	}
	x.visit(n.field("parameters"))
	for _, p := range named {
		x.declare(p.name, p.value)
	}
	x.visitChildren(n.field("body"))
	return results
}

type goParameter struct {
	name  node
	value ExprID
}

// goParameterTypes evaluates a list of parameters, one by one and as a tuple.
func goParameterTypes(x *extractor, n node) (parameters []goParameter, tuple ExprID) {
	for p := range n.children {
		value := x.visit(p.field("type"))
		if p.kind() == "variadic_parameter_declaration" {
			value = x.list(value)
		}
		if !p.field("name").exists() {
			parameters = append(parameters, goParameter{p.at(0), value})
		}
		for c := range p.children {
			if c.role() == "name" {
				parameters = append(parameters, goParameter{c, value})
			}
		}
	}
	if len(parameters) == 1 {
		return parameters, parameters[0].value
	}
	for i := len(parameters) - 1; i >= 0 && n.role() == "result"; i-- {
		tuple = x.expr(OpPair, parameters[i].value, int32(tuple))
	}
	return parameters, tuple
}

func goParameters(x *extractor, n node) ExprID {
	parameters, _ := goParameterTypes(x, n)
	for _, p := range parameters {
		x.declare(p.name, p.value)
	}
	return Unknown
}

func goType(x *extractor, n node) ExprID {
	switch n.field("type").kind() {
	case "struct_type":
		return typeDefinition(Struct)(x, n)
	case "interface_type":
		return typeDefinition(Interface)(x, n)
	}
	return typeAlias("type")(x, n)
}

func goField(x *extractor, n node) ExprID {
	t := n.field("type")
	value := x.visit(t)
	if n.parent().parent().parent().kind() != "type_spec" {
		return Unknown // the struct has no name
	}
	if !n.field("name").exists() {
		x.inherit(value)
		if t.kind() == "generic_type" {
			t = t.first()
		}
		x.addField(t.last().or(t), value)
	}
	for c := range n.children {
		if c.role() == "name" {
			x.addField(c, value)
		}
	}
	return Unknown
}

func goEmbeddedInterface(x *extractor, n node) ExprID {
	value := firstChild(x, n)
	if n.parent().kind() == "interface_type" && n.parent().parent().kind() == "type_spec" && n.count() == 1 {
		x.inherit(value)
	}
	return value
}

// goValues evaluates the right side of an assignment, and returns a function
// that gives the value for each name on the left.
func goValues(x *extractor, right node) func(i int) ExprID {
	var values []ExprID
	if right.kind() != "expression_list" {
		values = append(values, x.visit(right))
	} else {
		for c := range right.children {
			values = append(values, x.visit(c))
		}
	}
	return func(i int) ExprID {
		if i < len(values) {
			return values[i]
		}
		if len(values) == 1 && x.body.Exprs[values[0]].Op == OpResult {
			return x.expr(OpResult, x.body.Exprs[values[0]].X, int32(i))
		}
		return Unknown
	}
}

func goVariables(kind Kind) handler {
	return func(x *extractor, n node) ExprID {
		var declared ExprID
		var values func(int) ExprID
		i := 0
		for name := range n.children {
			if name.role() != "name" {
				continue
			}
			x.variable(n, name, kind, func() ExprID {
				if values == nil {
					declared, values = x.visit(n.field("type")), goValues(x, n.field("value"))
				}
				if n.field("type").exists() {
					return declared
				}
				return values(i)
			})
			i++
		}
		return Unknown
	}
}

// goDeclares reports whether an assignment is written with ":=".
func goDeclares(n node) bool {
	return bytes.Contains(n.field("left").between(n.field("right")), []byte(":="))
}

func goShortVariables(x *extractor, n node) ExprID {
	if !n.field("left").exists() || !goDeclares(n) {
		return x.visitChildren(n)
	}
	values, i := goValues(x, n.field("right")), 0
	for name := range n.field("left").children {
		// A name from the same block is assigned, and keeps its type.
		if l := x.local(name); !l.declared || l.depth != x.blocks || l.value == Unknown {
			x.declare(name, values(i))
		}
		i++
	}
	return Unknown
}

func goRange(x *extractor, n node) ExprID {
	if !n.field("left").exists() || !goDeclares(n) {
		return x.visitChildren(n)
	}
	element, key := x.element(x.visit(n.field("right"))), n.field("left").first()
	x.declare(key, Unknown)
	x.declare(key.next(), element)
	return Unknown
}

func goTypeSwitch(x *extractor, n node) ExprID {
	x.block(func() {
		var subject ExprID
		for c := range n.children {
			switch {
			case c.role() == "value":
				subject = x.visit(c)
			case c.hasSuffix("_case"):
				x.block(func() { goTypeCase(x, c, n.field("alias").first(), subject) })
			case c.role() != "alias":
				x.visit(c)
			}
		}
	})
	return Unknown
}

func goTypeCase(x *extractor, n, alias node, subject ExprID) {
	c, value := n.first(), subject
	for types := 0; c.role() == "type"; c, types = c.next(), types+1 {
		if value = x.visit(c); types > 0 {
			value = subject
		}
	}
	x.declare(alias, value)
	for ; c.exists(); c = c.next() {
		x.visit(c)
	}
}

func goCall(x *extractor, n node) ExprID {
	function := n.field("function")
	switch {
	case function.is("new") || function.is("make") || function.is("append"):
		x.visit(function)
		return firstChild(x, n.field("arguments"))
	case function.kind() == "index_expression": // f[T](x), or a function from a table
		x.visitExcept(function, function.first())
		x.visitExcept(n, function)
		return x.call(x.callee(function.first()), n.at(0))
	}
	return invocation("function")(x, n)
}

func goUnary(x *extractor, n node) ExprID {
	value := x.visit(n.first())
	if bytes.HasPrefix(n.bytes(), []byte("<-")) {
		return x.element(value)
	}
	return value
}

func goLiteral(x *extractor, n node) ExprID {
	value := x.visit(n.field("type"))
	goElements(x, n.field("body"), n.field("type"))
	return cmp.Or(value, x.expr(OpBuiltin, Unknown, 0))
}

// goElements visits the body of a literal of type t. A lone name before a
// colon is a field, unless t is plainly a map or an array.
func goElements(x *extractor, body, t node) {
	elementType := t.field("element").or(t.field("value"))
	for c := range body.children {
		if c.kind() == "keyed_element" {
			if key := c.first(); elementType.exists() || key.first().kind() != "identifier" {
				x.visit(key)
			}
			c = c.last()
		}
		if c.first().kind() == "literal_value" {
			goElements(x, c.first(), elementType)
		} else {
			x.visit(c)
		}
	}
}
