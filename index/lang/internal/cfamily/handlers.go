package cfamily

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

func visitInclude(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch path := n.Field("path"); path.Kind() {
	case "system_lib_string":
		x.AddImport(facts.Import{Module: path.Unquoted(), Flags: facts.System})
	case "string_literal":
		x.AddImport(facts.Import{Module: path.Unquoted()})
	}
	return facts.Unknown
}

func visitDefine(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind := n.Field("name"), facts.Constant
	if n.Kind() == "preproc_function_def" {
		kind = facts.Macro
	} else if guard := n.Parent(); !n.Field("value").Exists() && guard.Kind() == "preproc_ifdef" && guard.First().TextIs(name.Text()) {
		return facts.Unknown // an include guard
	}
	// A macro belongs to the file, wherever it is written.
	owner, blocks := x.Owner, x.Blocks
	x.Owner, x.Blocks = "", 0
	x.Define(n, name, kind, nil)
	x.Owner, x.Blocks = owner, blocks
	return facts.Unknown
}

// declaredName returns the name that a declarator declares, and its function
// declarator if that is a function rather than a pointer to one.
func declaredName(n syntax.Node) (name, function syntax.Node) {
	function = n.Absent()
	for n.KindEndsIn("declarator") && n.Kind() != "structured_binding_declarator" {
		switch n.Kind() {
		case "function_declarator":
			function = n
			// In "int EXPORT name(a)", the grammar may take the macro for the name, and skip the real one.
			if lost := n.Field("parameters").Previous(); lost.IsError() && lost.Last().Kind() == "identifier" && inCapitals(n.Field("declarator")) {
				return lost.Last(), function
			}
		case "pointer_declarator", "array_declarator":
			function = n.Absent()
		}
		inner := n.Field("declarator")
		if kind := n.Kind(); kind == "reference_declarator" || kind == "parenthesized_declarator" || kind == "variadic_declarator" {
			inner = n.Last()
		} else if kind == "attributed_declarator" {
			inner = n.First()
		}
		n = inner
	}
	return n, function
}

func inCapitals(n syntax.Node) bool { return bytes.Equal(n.Bytes(), bytes.ToUpper(n.Bytes())) }

// statementKeywords are words that the grammar may take for a function's name, when a
// macro has confused it.
var statementKeywords = lazy.Words("if else for while switch do return sizeof")

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, function := declaredName(n.Field("declarator"))
	if !function.Exists() && name.Kind() != "operator_cast" || x.Blocks > x.TypeBlocks || statementKeywords()[name.Text()] {
		return extract.Block(x, n) // a statement that starts with a macro
	}
	if !n.Field("body").Exists() && !n.Child("try_statement").Exists() {
		return facts.Unknown // "= default" or "= 0"
	}
	owner, self, kind := x.Owner, x.Self, facts.Function
	defer func() { x.Owner, x.Self = owner, self }()
	var receiver facts.ExprID
	for ; name.Kind() == "qualified_identifier"; name = name.Field("name") {
		if qualifier := name.Field("scope"); qualifier.Exists() {
			qualifier = qualifier.Field("name").Or(qualifier)
			if receiver == facts.Unknown {
				receiver = extract.Identifier(x, qualifier)
			} else {
				receiver = x.Member(receiver, qualifier)
			}
			x.Owner, x.Self = facts.JoinNames(x.Owner, qualifier.Text()), receiver
		}
	}
	if name.Kind() == "template_function" {
		name = name.First()
	}
	if x.Owner != "" {
		if kind = facts.Method; name.TextIs(facts.LastName(x.Owner)) {
			kind = facts.Constructor
		}
	}
	return x.Define(n, name, kind, func() {
		if kind == facts.Function && isStatic(n) {
			x.MarkPrivate()
		}
		x.Signature().Receiver = receiver
		x.SetType(x.Visit(n.Field("type")))
		x.InBlock(func() {
			x.Visit(function.Field("parameters"))
			x.VisitExcept(n, n.Field("type"), n.Field("declarator"))
		})
	})
}

func isStatic(n syntax.Node) bool { return hasSpecifier(n, "static") }

func hasSpecifier(n syntax.Node, word string) bool {
	for c := range n.Children {
		if c.FieldName() == "declarator" {
			break
		}
		if c.TextIs(word) {
			return true
		}
	}
	return false
}

func visitDeclaration(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t := n.Field("type")
	if x.InTypeBody() && visitNamelessMember(x, n, t) {
		return facts.Unknown
	}
	declared := x.Visit(t)
	for d := range n.Children {
		if d.FieldName() != "declarator" {
			continue
		}
		name, function := declaredName(d)
		// In "int name __annotation", the grammar takes the wrong word.
		if lost := d.Previous(); lost.Kind() == "ERROR" && lost.Last().Kind() == "identifier" && bytes.HasPrefix(name.Bytes(), []byte("__")) {
			name = lost.Last()
		}
		value := func() facts.ExprID {
			own := withArrays(x, d, declared)
			initializer := d.Field("value")
			if d.Next().FieldName() == "default_value" { // that of a field is not inside its declarator
				initializer = d.Next()
			}
			if initial := x.VisitAs(initializer, own); t.TextIs("auto") {
				return initial
			}
			return own
		}
		switch {
		case function.Exists() && x.Blocks > x.TypeBlocks: // "T name(arguments)"
			x.Declare(name, declared)
		case function.Exists() || hasSpecifier(n, "extern") && d.Kind() != "init_declarator":
			if name.IsLeaf() {
				extract.Redeclaration(x, name)
			}
			x.InBlock(func() { x.Visit(function.Field("parameters")) })
		case !name.IsLeaf():
			value()
			if x.Blocks > 0 {
				extract.DeclareAll(x, name)
			}
		case x.AtTopLevel() && n.IsBroken() && d.Kind() != "init_declarator":
			// This is too often a fragment of a declaration that a macro has made
			// unreadable.
		case x.InTypeBody() && n.IsBroken() && inCapitals(name):
			// This is a macro that stands for some fields, and has no semicolon after it.
		default:
			kind := facts.Variable
			if hasSpecifier(n, "const") && !bytes.Contains(d.TextBefore(name), []byte("*")) || hasSpecifier(n, "constexpr") {
				kind = facts.Constant
			}
			x.DeclareVariable(extentOf(d, t.Field("body")), name, kind, func() facts.ExprID {
				if x.Blocks == 0 && !x.InType() && isStatic(n) {
					x.MarkPrivate()
				}
				return value()
			})
		}
	}
	return facts.Unknown
}

// extentOf returns the declaration that holds the declarator n, unless that also
// holds the body of a type, which is a definition of its own.
func extentOf(n, body syntax.Node) syntax.Node {
	if body.Exists() {
		return n
	}
	return n.Parent()
}

func visitTypedef(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t := n.Field("type")
	first, _ := declaredName(n.Field("declarator"))
	kind, isRecord := recordKinds[t.Kind()]
	// In "typedef struct [name] {...} name;" there is one type, not two.
	merged := isRecord && t.Field("body").Exists() && (!t.Field("name").Exists() || t.Field("name").TextIs(first.Text()))
	var value facts.ExprID
	if merged {
		value = x.Define(n, first, kind, func() { x.VisitExcept(t, t.Field("name")) })
	} else {
		value = x.Visit(t)
	}
	for d := range n.Children {
		name, _ := declaredName(d)
		if d.FieldName() == "declarator" && (!merged || name != first) && (!isRecord || !t.Field("name").TextIs(name.Text())) {
			x.Define(extentOf(d, t.Field("body")), name, facts.Type, func() { x.SetType(value) })
		}
	}
	return facts.Unknown
}

var recordKinds = map[string]facts.Kind{
	"struct_specifier": facts.Struct, "union_specifier": facts.Struct, "class_specifier": facts.Class, "enum_specifier": facts.Enum,
}

func visitRecord(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		name := n.Field("name")
		switch {
		case !n.Field("body").Exists():
			return visitTag(x, name)
		case !name.Exists() && kind == facts.Enum:
			return x.VisitChildren(n)
		}
		inner := name
		for inner.Field("name").Exists() {
			inner = inner.Field("name")
		}
		return x.Define(n, inner, kind, func() { x.VisitExcept(n, name) })
	}
}

// visitEnumerator defines the members of a plain enum, which are top-level names.
func visitEnumerator(x *extract.Extractor, n syntax.Node) facts.ExprID {
	enum := n.Parent().Parent()
	lead := enum.TextBefore(enum.First())
	outer := x.Current
	if x.InType() && x.Defs[outer].Kind == facts.Enum {
		outer = x.Defs[outer].Parent
	}
	switch {
	case syntax.HasWord(lead, "class") || syntax.HasWord(lead, "struct") || x.Blocks > 0 && outer != x.Current:
		return extract.EnumMember(x, n)
	case x.Blocks > 0:
		x.Declare(n.Field("name"), facts.Unknown)
		return x.Visit(n.Field("value"))
	case outer >= 0: // in a type, they are members of that
		x.WithSelf(x.Expr(facts.OpDef, facts.Unknown, int32(outer)), func() {
			x.AddField(n, n.Field("name"), facts.EnumMember, facts.Declared, extract.Builtin(x, n.Absent()))
		})
		return x.Visit(n.Field("value"))
	}
	owner := x.Owner
	x.Owner = ""
	x.Define(n, n.Field("name"), facts.Constant, nil)
	x.Owner = owner
	return x.Visit(n.Field("value"))
}

func visitParameter(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, _ := declaredName(n.Field("declarator"))
	value := withArrays(x, n.Field("declarator"), x.Visit(n.Field("type")))
	x.Visit(n.Field("default_value"))
	if !n.TextIs("void") {
		x.DeclareParameter(n, name, value, strings.HasPrefix(n.Kind(), "optional"), strings.HasPrefix(n.Kind(), "variadic"))
	}
	return facts.Unknown
}
