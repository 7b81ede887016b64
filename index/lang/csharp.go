package lang

import (
	"bytes"

	"github.com/smacker/go-tree-sitter/csharp"
)

var _ = register(&Language{
	Name:       "csharp",
	extensions: []string{".cs"},
	testDirs:   []string{"*.Tests", "UnitTests", "*.UnitTests", "*.IntegrationTests"},
	testFiles:  []string{"*Tests.cs"},
	Rule:       csharpRule{},
	Scoping: Scoping{Family: "csharp", ImplicitThis: true, Overloads: true, ExtensionMethods: true, Builtins: words(`Action Array
		Console Convert DateTime Dictionary Exception File Func Guid IEnumerable List Math Microsoft Object
		Path Stream String System Task TimeSpan Type nameof value bool byte char decimal double float int long object
		sbyte short string uint ulong ushort void`)},
	syntax: &syntax{
		load:   csharp.GetLanguage,
		opaque: "string_literal raw_string_literal",
		paths:  words("member_access_expression qualified_name"),
		containers: words(`List IList IReadOnlyList IEnumerable IAsyncEnumerable ICollection IReadOnlyCollection
			HashSet ISet Span ReadOnlySpan Task ValueTask`),
		use: func(path []string) []string {
			if !startsUpper(path[0]) {
				return nil
			}
			return path
		},
		keys: namespaceKeys,
		handlers: map[string]handler{
			"identifier": csharpIdentifier,
			"member_access_expression qualified_name": selection,

			"using_directive":                               csharpUsing,
			"namespace_declaration":                         csharpNamespace,
			"file_scoped_namespace_declaration":             csharpNamespace,
			"class_declaration record_declaration":          csharpType(Class),
			"struct_declaration":                            csharpType(Struct),
			"interface_declaration":                         csharpType(Interface),
			"enum_declaration":                              typeDefinition(Enum),
			"delegate_declaration":                          typeDefinition(Type),
			"method_declaration":                            method(Method, "returns"),
			"constructor_declaration":                       method(Constructor, "returns"),
			"local_function_statement":                      csharpLocalFunction,
			"base_list":                                     bases,
			"property_declaration event_declaration":        csharpProperty,
			"variable_declaration":                          declarators,
			"enum_member_declaration":                       enumMember,
			"parameter_list":                                csharpParameters,
			"type_parameter":                                typeParameter,
			"declaration_expression declaration_pattern":    csharpDeclaration,
			"catch_declaration":                             csharpDeclaration,
			"implicit_parameter":                            csharpImplicitParameter,
			"foreach_statement":                             forEach("left", "right"),
			"invocation_expression":                         csharpCall,
			"object_creation_expression":                    csharpNew,
			"conditional_access_expression":                 csharpConditionalAccess,
			"initializer_expression":                        csharpInitializer,
			"attribute":                                     csharpAttribute,
			"argument attribute_argument":                   func(x *extractor, n node) ExprID { return x.visit(n.last()) },
			"generic_name":                                  generic,
			"array_type":                                    listOf(firstChild),
			"element_access_expression await_expression":    elementOf(firstChild),
			"cast_expression":                               valueOf("type"),
			"as_expression":                                 lastChild,
			"alias_qualified_name":                          func(x *extractor, n node) ExprID { return x.visit(n.last()) },
			"predefined_type":                               identifier,
			"string_literal":                                builtin,
			"parenthesized_expression nullable_type":        firstChild,
			"postfix_unary_expression ref_type":             firstChild,
			"primary_constructor_base_type":                 firstChild,
			"block for_statement catch_clause":              scope,
			"lambda_expression anonymous_method_expression": scope,
			"using_statement switch_section":                scope,
			"operator_declaration indexer_declaration":      scope,
			"conversion_operator_declaration":               scope,
			"destructor_declaration":                        scope,
		},
	},
})

// csharpIdentifier notes a use where a name can be a type. Elsewhere it is a
// member, although members too start with a capital.
func csharpIdentifier(x *extractor, n node) ExprID {
	switch n.role() {
	case "type", "returns":
		return x.visitType(n)
	}
	switch parent := n.parent(); parent.kind() {
	case "base_list", "type_argument_list", "primary_constructor_base_type", "constant_pattern", "type_parameter_constraint":
		return x.visitType(n)
	case "as_expression", "is_expression":
		if n != parent.first() {
			return x.visitType(n)
		}
	}
	return identifier(x, n)
}

func csharpUsing(x *extractor, n node) ExprID {
	imp := Import{Path: x.dotted("", n.last(), asPath), Flags: Wildcard}
	if alias := n.field("name"); alias.exists() && alias != n.last() {
		imp.Alias, imp.Flags = alias.text(), 0
	}
	if bytes.HasPrefix(n.bytes(), []byte("global")) {
		imp.Flags |= Global
	}
	x.addImport(imp)
	return Unknown
}

func csharpNamespace(x *extractor, n node) ExprID {
	name := x.dotted("", n.field("name"), asPath)
	if body := n.field("body"); body.exists() {
		x.inSpace(name, body)
	} else { // what the namespace holds follows it
		x.openSpace(name, n.field("name").end(), len(x.text))
		x.visitExcept(n, n.field("name"))
	}
	return Unknown
}

func csharpType(kind Kind) handler {
	return func(x *extractor, n node) ExprID {
		name := n.field("name")
		return x.define(n, name, kind, func() {
			if hasWord(n.before(name), "partial") { // the other parts find this one as an extension
				x.signature().Receiver = x.expr(OpName, Unknown, x.nameID(name.bytes()))
			}
			x.visitExcept(n, name)
		})
	}
}

func csharpLocalFunction(x *extractor, n node) ExprID {
	return x.function(n, n.field("name"), Function, "type")
}

func csharpProperty(x *extractor, n node) ExprID {
	name, t := n.field("name"), n.field("type")
	x.addField(name, x.visitType(t))
	x.block(func() { x.visitExcept(n, name, t) })
	return Unknown
}

func csharpParameters(x *extractor, n node) ExprID {
	for p := range n.children {
		if p.kind() != "parameter" { // the grammar puts the parts of "params T[] name" in the list itself
			if p.role() == "name" {
				x.parameter(p, p, x.visitType(n.field("type")), false, true)
			}
			continue
		}
		name, t := p.field("name"), p.field("type")
		value := x.visitType(t)
		x.visitExcept(p, name, t)
		if hasWord(p.before(t), "this") {
			x.signature().Receiver = value
			x.parameter(p, name, value, true, false)
			continue
		}
		x.parameter(p, name, value, p.last() != name, false)
	}
	return Unknown
}

func csharpDeclaration(x *extractor, n node) ExprID {
	x.declare(n.field("name"), x.declaredType(n.field("type")))
	return Unknown
}

func csharpImplicitParameter(x *extractor, n node) ExprID {
	x.declare(n, Unknown)
	return Unknown
}

func csharpCall(x *extractor, n node) ExprID {
	function := n.field("function")
	switch {
	case function.field("name").is("ConfigureAwait"):
		x.visit(n.field("arguments"))
		return x.visit(function.first())
	case function.kind() == "generic_name":
		x.visit(function.last())
		function = function.first()
	}
	result := x.call(x.callee(function), n.field("arguments"))
	x.visit(n.field("arguments"))
	return result
}

func csharpNew(x *extractor, n node) ExprID {
	t := n.field("type")
	value := x.visitType(t)
	x.call(value, n.field("arguments"))
	x.visitExcept(n, t)
	return value
}

func csharpConditionalAccess(x *extractor, n node) ExprID {
	of, binding := x.visit(n.first()), n.last()
	if binding.kind() != "member_binding_expression" {
		x.visit(binding)
		return x.element(of)
	}
	name := binding.first()
	x.visitExcept(name, name.first())
	return x.member(of, name.first().or(name))
}

// csharpInitializer skips the names in "new T { Name = value }".
func csharpInitializer(x *extractor, n node) ExprID {
	for c := range n.children {
		if c.kind() == "assignment_expression" && c.first().kind() == "identifier" {
			c = c.last()
		}
		x.visit(c)
	}
	return Unknown
}

// csharpAttribute reads [Foo] as a use of FooAttribute.
func csharpAttribute(x *extractor, n node) ExprID {
	name := n.field("name")
	if name.kind() != "identifier" || bytes.HasSuffix(name.bytes(), []byte("Attribute")) {
		x.visitType(name)
	} else {
		value := x.expr(OpName, Unknown, x.nameID([]byte(name.text()+"Attribute")))
		x.found(name, value)
		x.use(value)
	}
	x.visitExcept(n, name)
	return Unknown
}
