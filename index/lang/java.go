package lang

import (
	"slices"

	"github.com/smacker/go-tree-sitter/java"
)

var _ = register(&Language{
	Name:       "java",
	extensions: []string{".java"},
	testDirs:   []string{"src/test"},
	testFiles:  []string{"*Test.java", "*Tests.java"},
	Rule:       javaRule{},
	Scoping: Scoping{Family: "java", ImplicitThis: true, Overloads: true, Builtins: words(`Boolean Byte
		Character Class Comparable Deprecated Double Enum Error Exception Float IllegalArgumentException
		IllegalStateException Integer Iterable Long Math Number Object Override Runnable Runtime
		RuntimeException Short String StringBuilder System Thread Throwable Void java javax`)},
	syntax: &syntax{
		load:       java.GetLanguage,
		opaque:     "string_literal",
		paths:      words("field_access scoped_type_identifier scoped_identifier"),
		containers: words("List ArrayList LinkedList Set HashSet Collection Iterable Queue Deque"),
		// By convention, the first name with a capital is the type.
		use:  func(path []string) []string { return path[:slices.IndexFunc(path, startsUpper)+1] },
		keys: namespaceKeys,
		handlers: map[string]handler{
			"identifier type_identifier":                            usedIdentifier,
			"field_access scoped_type_identifier scoped_identifier": selection,

			"package_declaration":                                     javaPackage,
			"import_declaration":                                      javaImport,
			"class_declaration record_declaration":                    typeDefinition(Class),
			"interface_declaration annotation_type_declaration":       typeDefinition(Interface),
			"enum_declaration":                                        typeDefinition(Enum),
			"method_declaration annotation_type_element_declaration":  method(Method, "type"),
			"constructor_declaration compact_constructor_declaration": method(Constructor, "type"),
			"superclass":                                            bases,
			"super_interfaces extends_interfaces":                   javaInterfaces,
			"field_declaration constant_declaration":                declarators,
			"local_variable_declaration":                            declarators,
			"formal_parameter spread_parameter":                     javaParameter,
			"catch_formal_parameter resource":                       javaParameter,
			"type_parameter":                                        typeParameter,
			"enum_constant":                                         enumMember,
			"enhanced_for_statement":                                forEach("name", "value"),
			"instanceof_expression":                                 javaInstanceOf,
			"lambda_expression":                                     javaLambda,
			"method_invocation":                                     javaCall,
			"method_reference":                                      selection,
			"object_creation_expression":                            javaNew,
			"element_value_pair":                                    only("value"),
			"labeled_statement":                                     func(x *extractor, n node) ExprID { return x.visit(n.last()) },
			"break_statement continue_statement module_declaration": ignore,
			"this":                                this,
			"super":                               super,
			"generic_type":                        generic,
			"array_type":                          listOf(firstChild),
			"array_access":                        elementOf(firstChild),
			"cast_expression":                     valueOf("type"),
			"parenthesized_expression catch_type": firstChild,
			"string_literal class_literal":        builtin,
			"block for_statement catch_clause switch_block": scope,
			"try_with_resources_statement":                  scope,
		},
	},
})

func javaPackage(x *extractor, n node) ExprID {
	x.openSpace(x.dotted("", n.last(), asPath), n.end(), len(x.text))
	return Unknown
}

func javaImport(x *extractor, n node) ExprID {
	path := x.dotted("", n.first(), asPath)
	if n.child("asterisk").exists() {
		x.addImport(Import{Path: path, Flags: Wildcard})
	} else {
		x.addImport(Import{Path: path, Alias: lastName(path)})
	}
	return Unknown
}

func javaInterfaces(x *extractor, n node) ExprID { return bases(x, n.first()) }

func javaParameter(x *extractor, n node) ExprID {
	name := n.field("name").or(n.child("variable_declarator").field("name"))
	if !name.exists() {
		return x.visitChildren(n)
	}
	x.visit(n.child("modifiers"))
	t := n.field("type").or(n.child("catch_type")).or(name.parent().previous())
	value := x.declaredType(t)
	if initial := x.visit(n.field("value")); t.is("var") {
		value = initial
	}
	variadic := n.kind() == "spread_parameter"
	if variadic {
		value = x.list(value)
	}
	x.parameter(n, name, value, false, variadic)
	return Unknown
}

func javaInstanceOf(x *extractor, n node) ExprID {
	x.visit(n.field("left"))
	x.declare(n.field("name"), x.visit(n.field("right")))
	return Unknown
}

func javaLambda(x *extractor, n node) ExprID {
	x.block(func() {
		switch parameters := n.field("parameters"); parameters.kind() {
		case "identifier":
			x.declare(parameters, Unknown)
		case "inferred_parameters":
			for name := range parameters.children {
				x.declare(name, Unknown)
			}
		default:
			x.visit(parameters)
		}
		x.visit(n.field("body"))
	})
	return Unknown
}

func javaCall(x *extractor, n node) ExprID {
	object, name := n.field("object"), n.field("name")
	var callee ExprID
	if object.exists() {
		callee = x.member(x.visit(object), name)
	} else { // a variable does not hide a method
		callee = x.expr(OpName, Unknown, x.nameID(name.bytes()))
		x.found(name, callee)
	}
	result := x.call(callee, n.field("arguments"))
	x.visitExcept(n, object, name)
	return result
}

func javaNew(x *extractor, n node) ExprID {
	t, body := n.field("type"), n.child("class_body")
	value := x.visit(t)
	x.call(value, n.field("arguments"))
	x.visitExcept(n, t, body)
	if body.exists() {
		self := x.self
		x.self = value
		scope(x, body)
		x.self = self
	}
	return value
}

// javaRule finds a type by its package clause, wherever its file lies.
type javaRule struct{ namespaceRule }

// A package does not see into the packages around it.
func (javaRule) Around(_ Workspace, _ File, space string) []Module {
	return []Module{spaceModule(space)}
}

func (r javaRule) Root(w Workspace, from File, _, name string) (Module, bool) {
	return r.namespaceRule.Root(w, from, "", name)
}

func (javaRule) Holders(w Workspace, from File, m Module, name string) []File {
	return nearestProject(w, from, declaring(w, from, ".java", m.Space, name), func(f File) string { return Dir(w.Path(f)) })
}
