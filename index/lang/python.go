package lang

import (
	"cmp"
	"strings"

	"github.com/smacker/go-tree-sitter/python"
)

var _ = register(&Language{
	Name:       "python",
	extensions: []string{".py", ".pyi", ".pyw"},
	testDirs:   []string{"tests"},
	testFiles:  []string{"test_*.py", "*_test.py", "tests.py", "conftest.py"},
	Rule:       pythonRule{},
	Scoping: Scoping{Family: "python", ReExports: true, Builtins: words(`abs all any bool bytearray bytes callable chr
		classmethod compile complex delattr dict dir divmod enumerate eval exec filter float format frozenset
		getattr globals hasattr hash hex id input int isinstance issubclass iter len list locals map max min
		next object open ord pow print property range repr reversed round set setattr slice sorted
		staticmethod str sum super tuple type vars zip AssertionError AttributeError BaseException Exception
		ImportError IndexError KeyError LookupError NotImplementedError OSError RuntimeError StopIteration
		TimeoutError TypeError ValueError Warning`)},
	syntax: &syntax{
		load:       python.GetLanguage,
		wrappers:   "decorated_definition expression_statement",
		headers:    words("async class def elif for if while with"),
		opaque:     "string_content",
		containers: words("list List Sequence Iterable Iterator set Set frozenset Collection"),
		pointers:   words("Optional Final ClassVar Annotated"),
		keys:       pythonKeys,
		handlers: map[string]handler{
			"identifier":                     identifier,
			"attribute member_type":          selection,
			"call":                           pythonCall,
			"decorator":                      pythonDecorator,
			"class_definition":               pythonClass,
			"function_definition":            pythonFunction,
			"type_alias_statement":           pythonTypeAlias,
			"parameters lambda_parameters":   pythonParameters,
			"assignment":                     pythonAssignment,
			"named_expression":               pythonWalrus,
			"for_statement for_in_clause":    pythonFor,
			"as_pattern":                     pythonAs,
			"global_statement":               pythonGlobal,
			"import_statement":               pythonImport,
			"import_from_statement":          pythonImportFrom,
			"future_import_statement":        ignore,
			"lambda":                         scope,
			"keyword_argument":               only("value"),
			"type":                           pythonAnnotation,
			"generic_type":                   generic,
			"subscript":                      pythonSubscript,
			"parenthesized_expression await": firstChild,
			"string list dictionary set":     builtin,

			"list_comprehension set_comprehension dictionary_comprehension generator_expression": pythonComprehension,
		},
	},
})

func pythonClass(x *extractor, n node) ExprID {
	name, parents := n.field("name"), n.field("superclasses")
	// The bases are evaluated before the class has its name.
	var values []ExprID
	for c := range parents.children {
		if c.kind() == "subscript" {
			values = append(values, firstChild(x, c))
		} else if value := x.visit(c); c.kind() != "keyword_argument" {
			values = append(values, value)
		}
	}
	return x.define(n, name, Class, func() {
		for _, value := range values {
			x.inherit(value)
		}
		x.visitExcept(n, name, parents)
	})
}

func pythonFunction(x *extractor, n node) ExprID {
	name, kind := n.field("name"), Function
	if x.inType() {
		if kind = Method; name.is("__init__") {
			kind = Constructor
		}
	}
	return x.function(n, name, kind, "return_type")
}

func pythonTypeAlias(x *extractor, n node) ExprID {
	name := n.first()
	for !name.isLeaf() {
		name = name.first()
	}
	return x.define(n, name, Type, func() { x.setType(x.visit(n.last())) })
}

func pythonParameters(x *extractor, n node) ExprID {
	isMethod := n.kind() == "parameters" && x.def >= 0 && x.defs[x.def].Kind != Function && x.defs[x.def].Kind.IsFunc()
	for d := range n.parent().parent().children {
		if d.kind() != "decorator" {
			break
		}
		isMethod = isMethod && !d.first().is("staticmethod")
	}
	for p := range n.children {
		name, value := p, x.visit(p.field("type"))
		x.visit(p.field("value"))
		if !p.isLeaf() {
			name = p.first()
		}
		if isMethod && p == n.first() && name.kind() == "identifier" {
			value = x.self
		}
		pythonTargets(x, name, value)
	}
	return Unknown
}

// pythonTargets declares the locals in the target of an assignment.
func pythonTargets(x *extractor, target node, value ExprID) {
	switch target.kind() {
	case "identifier":
		if l := x.local(target); l.declared || l.depth != x.blocks || x.blocks == 0 {
			x.declare(target, value)
		}
	case "attribute":
		if target.first().isLeaf() && x.local(target.first()).value == x.self {
			x.addField(target.last(), value)
		}
		x.visit(target)
	case "subscript":
		x.visit(target)
	case "as_pattern_target":
		pythonTargets(x, target.first(), value)
	default:
		for c := range target.children {
			pythonTargets(x, c, Unknown)
		}
	}
}

// pythonGlobal marks names as not local to the function in hand.
func pythonGlobal(x *extractor, n node) ExprID {
	for name := range n.children {
		x.declare(name, Unknown)
		x.locals[x.nameID(name.bytes())].declared = false
		x.visit(name)
	}
	return Unknown
}

func pythonAssignment(x *extractor, n node) (value ExprID) {
	target := n.field("left")
	evaluate := func() ExprID {
		value = x.typed(n.field("type"), n.field("right"))
		return value
	}
	switch {
	case x.blocks > 0 && !x.inType():
		pythonTargets(x, target, evaluate())
	case target.kind() == "identifier":
		x.variable(n, target, variableKind(target.text()), evaluate)
	case target.hasSuffix("pattern") || target.kind() == "pattern_list":
		for name := range target.children {
			if name.kind() == "identifier" {
				x.variable(n, name, variableKind(name.text()), func() ExprID { return Unknown })
			}
		}
		evaluate()
	default:
		x.visitChildren(n)
	}
	return value
}

// variableKind tells constants from variables by the convention of capitals.
func variableKind(name string) Kind {
	if name == strings.ToUpper(name) && name != strings.ToLower(name) {
		return Constant
	}
	return Variable
}

func pythonWalrus(x *extractor, n node) ExprID {
	value := x.visit(n.field("value"))
	x.declare(n.field("name"), value)
	return value
}

func pythonFor(x *extractor, n node) ExprID {
	target, source := n.field("left"), n.field("right")
	pythonTargets(x, target, x.element(x.visit(source)))
	x.visitExcept(n, target, source)
	return Unknown
}

func pythonAs(x *extractor, n node) ExprID {
	value := x.visit(n.first())
	if n.parent().kind() != "except_clause" {
		value = x.result(x.expr(OpMember, value, x.nameID([]byte("__enter__"))))
	}
	pythonTargets(x, n.last(), value)
	return Unknown
}

func pythonComprehension(x *extractor, n node) ExprID {
	x.block(func() {
		x.visitExcept(n, n.first())
		x.visit(n.first())
	})
	return x.list(Unknown)
}

func pythonCall(x *extractor, n node) ExprID {
	if n.first().is("super") {
		x.visitChildren(n)
		return super(x, n)
	}
	return invocation("function")(x, n)
}

func pythonDecorator(x *extractor, n node) ExprID {
	if value := x.visit(n.first()); n.first().kind() != "call" {
		x.call(value, n.at(0))
	}
	return Unknown
}

func pythonSubscript(x *extractor, n node) ExprID {
	base := x.visit(n.first())
	index := n.first().next()
	argument := x.visit(index)
	x.visitExcept(n, n.first(), index)
	switch {
	case n.parent().kind() == "type":
		return x.instantiate(base, argument)
	case index.kind() == "slice":
		return base
	}
	return x.element(base)
}

// pythonAnnotation evaluates a type, which may be quoted or joined with None.
func pythonAnnotation(x *extractor, n node) ExprID {
	t := n.first()
	switch {
	case t.kind() == "string":
		var value ExprID
		for i, name := range strings.Split(t.child("string_content").text(), ".") {
			if name == "" || strings.ContainsAny(name, " [|\n") {
				return Unknown
			}
			if id := x.nameID([]byte(name)); i == 0 {
				value = x.expr(OpName, Unknown, id)
			} else {
				value = x.expr(OpMember, value, id)
			}
		}
		return value
	case (t.kind() == "binary_operator" || t.kind() == "union_type") && t.last().is("None"):
		return x.visit(t.first())
	case t.is("Self"):
		return cmp.Or(x.self, x.visit(t))
	}
	return x.visit(t)
}

func pythonImport(x *extractor, n node) ExprID {
	for c := range n.children {
		module, alias := x.dotted("", c.field("name").or(c), asModule), c.field("alias")
		first, _, nested := strings.Cut(module, ".")
		switch {
		case alias.exists():
			x.addImport(Import{Module: module, Alias: alias.text(), Flags: Exported}, alias)
		case nested:
			x.addImport(Import{Module: module})
			x.addImport(Import{Module: first, Alias: first, Flags: Quiet})
		default:
			x.addImport(Import{Module: module, Alias: module, Flags: Exported})
		}
	}
	return Unknown
}

func pythonImportFrom(x *extractor, n node) ExprID {
	source := n.field("module_name")
	dots := strings.Repeat(".", strings.Count(source.child("import_prefix").text(), "."))
	names := source
	if dots != "" {
		names = source.child("dotted_name")
	}
	module := dots + x.dotted("", names, func(path string) Import { return Import{Module: dots + path} })
	for c := source.next(); c.exists(); c = c.next() {
		if c.kind() == "wildcard_import" {
			x.addImport(Import{Module: module, Flags: Wildcard | Exported})
		} else if c.role() == "name" {
			name := c.field("name").or(c)
			alias := c.field("alias").or(name)
			x.addImport(Import{Module: module, Path: name.text(), Alias: alias.text(), Flags: Exported}, name, alias)
		}
	}
	return Unknown
}
