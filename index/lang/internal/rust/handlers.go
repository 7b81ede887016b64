package rust

import (
	"bytes"
	"cmp"
	"iter"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// testAttribute matches #[test], #[tokio::test], #[cfg(test)] and
// #[cfg(all(..., test))], but neither not(test) nor any(test, ...).
var testAttribute = lazy.Regexp(`^#!?\[\s*((\w+::)*test\b|cfg\(\s*(all\(([^()]|\([^()]*\))*?)?\btest\s*[,)])`)

func isTestAttribute(n syntax.Node) bool {
	return bytes.Contains(n.Bytes(), []byte("test")) && testAttribute().Match(n.Bytes())
}

// attributes yields the attributes of an item.
func attributes(n syntax.Node) iter.Seq[syntax.Node] {
	return func(yield func(syntax.Node) bool) {
		for p := n.Previous(); p.IsComment() || p.Kind() == "attribute_item"; p = p.Previous() {
			if !p.IsComment() && !yield(p) {
				return
			}
		}
	}
}

// item marks what an item defines as test code if its attributes say so.
func item(handle extract.Handler) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		outer := x.InTest
		for attribute := range attributes(n) {
			x.InTest = x.InTest || isTestAttribute(attribute)
		}
		value := handle(x, n)
		x.InTest = outer
		return value
	}
}

func visitInnerAttribute(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InTest = x.InTest || isTestAttribute(n)
	return facts.Unknown
}

func visitSelf(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if strings.HasPrefix(n.Parent().Kind(), "scoped_") {
		return extract.Identifier(x, n) // the module
	}
	return x.Self
}

func visitUse(x *extract.Extractor, n syntax.Node) facts.ExprID {
	visitUseTree(x, "", n.Field("argument"))
	return facts.Unknown
}

func visitUseTree(x *extract.Extractor, prefix string, n syntax.Node) {
	switch n.Kind() {
	case "use_list":
		for c := range n.Children {
			visitUseTree(x, prefix, c)
		}
	case "scoped_use_list":
		visitUseTree(x, x.DottedPath(prefix, n.Field("path"), extract.AsPath), n.Field("list"))
	case "use_wildcard":
		x.AddImport(facts.Import{Path: x.DottedPath(prefix, n.First(), extract.AsPath), Flags: facts.Wildcard | facts.Exported})
	default:
		alias, target := n.Field("alias"), n
		if n.Kind() == "use_as_clause" {
			target = n.Field("path")
		}
		path := prefix
		if target.TextIs("self") && prefix != "" {
			x.FoundImport(target, extract.AsPath(prefix))
		} else {
			path = x.DottedPath(prefix, target, extract.AsPath)
		}
		x.AddImport(facts.Import{Path: path, Alias: cmp.Or(alias.Text(), facts.LastName(path)), Flags: facts.Exported}, alias)
	}
}

func visitExternCrate(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name")
	x.AddImport(facts.Import{Path: name.Text(), Alias: n.Field("alias").Or(name).Text(), Flags: facts.Exported}, name)
	return facts.Unknown
}

// pathAttribute matches #[path = "…"] and, with its first group, the same inside cfg_attr.
var pathAttribute = lazy.Regexp(`(?s)^#\[\s*(cfg_attr\s*\(.*,\s*)?path\s*=\s*r?#*"([^"]+)"`)

func visitModule(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name")
	if body := n.Field("body"); body.Exists() {
		x.InSpace(name.Text(), body)
		return facts.Unknown
	}
	imp := facts.Import{Module: strings.TrimPrefix(name.Text(), "r#"), Alias: name.Text(), Flags: facts.Declaration | facts.Exported}
	for attribute := range attributes(n) {
		if m := pathAttribute().FindSubmatch(attribute.Bytes()); m != nil && m[1] == nil {
			imp.Module = "./" + string(m[2])
		} else if m != nil { // conditions are not evaluated, so each variant counts
			variant := imp
			variant.Module = "./" + string(m[2])
			x.AddImport(variant, name)
		}
	}
	x.AddImport(imp, name)
	return facts.Unknown
}

func visitType(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		name, bounds := n.Field("name"), n.Field("bounds")
		return x.Define(n, name, kind, func() {
			x.Bind([]byte("Self"), x.Self)
			extract.Bases(x, bounds)
			x.VisitExcept(n, name, bounds)
		})
	}
}

func visitAlias(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.Parent().Parent().Kind() == "impl_item" {
		return x.Visit(n.Field("type"))
	}
	return extract.TypeAlias("type")(x, n)
}

func visitImpl(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t, trait := n.Field("type"), n.Field("trait")
	name := t
	for inner := t; inner.Exists(); inner = inner.Field("type").Or(inner.Field("name")).Or(inner.Field("trait")) {
		name = inner
	}
	owner, self := x.Owner, x.Self
	x.InScope(func() {
		x.Visit(n.Field("type_parameters"))
		if x.Self = x.Visit(t); x.Body.LastName(x.Self) != name.Text() && !x.NamesDef(x.Self, name) {
			x.Self = facts.Unknown // a type parameter, or a pointer to the type
		}
		x.Inherit(x.Visit(trait))
		x.Bind([]byte("Self"), x.Self)
		x.Owner = facts.JoinNames(owner, strings.Join(strings.Fields(name.Text()), ""))
		x.VisitExcept(n, n.Field("type_parameters"), t, trait)
	})
	x.Owner, x.Self = owner, self
	return facts.Unknown
}

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind := n.Field("name"), facts.Function
	inImpl := n.Parent().Parent().Kind() == "impl_item" || x.Current < 0 && x.Owner != ""
	if inImpl || x.InType() {
		kind = facts.Method
	}
	return x.Define(n, name, kind, func() {
		if inImpl {
			x.Signature().Receiver = x.Self
		}
		x.VisitFunctionBody(n, name, "return_type")
	})
}

func visitVariable(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		value := func() facts.ExprID { return x.TypeOrValue(n.Field("type"), n.Field("value")) }
		if x.InTypeBody() || x.Current < 0 && x.Owner != "" { // an associated constant
			x.Define(n, n.Field("name"), kind, func() {
				if x.Defs[x.Current].Parent < 0 {
					x.Signature().Receiver = x.Self
				}
				x.SetType(value())
			})
		} else {
			x.DeclareVariable(n, n.Field("name"), kind, value)
		}
		return facts.Unknown
	}
}

// visitTypeName passes over the "Item" of "Iterator<Item: Clone>", which is the trait's own.
func visitTypeName(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.Next().Kind() == "trait_bounds" && n.Parent().Kind() == "type_arguments" {
		x.Label(n)
		return facts.Unknown
	}
	return extract.Identifier(x, n)
}

// visitTypeParameters declares each parameter as its first bound.
func visitTypeParameters(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for p := range n.Children {
		name := p
		for !name.IsLeaf() {
			name = name.First()
		}
		x.Declare(name, extract.FirstChild(x, p.Field("bounds")))
	}
	return facts.Unknown
}

func visitLet(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := x.TypeOrValue(n.Field("type"), n.Field("value"))
	x.Visit(n.Field("alternative"))
	declarePattern(x, n.Field("pattern"), value)
	return facts.Unknown
}

func visitFor(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		declarePattern(x, n.Field("pattern"), x.Element(x.Visit(n.Field("value"))))
		x.Visit(n.Field("body"))
	})
	return facts.Unknown
}

func visitPatterns(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if c.FieldName() == "condition" || c.Kind() == "parameter" {
			x.Visit(c)
		} else {
			declarePattern(x, c, facts.Unknown)
		}
	}
	return facts.Unknown
}

// declarePattern declares the names that a pattern binds. By convention, one with
// a capital is a constant or a variant.
func declarePattern(x *extract.Extractor, n syntax.Node, value facts.ExprID) {
	switch kind := n.Kind(); {
	case n.FieldName() == "type", kind == "scoped_identifier", kind == "identifier" && facts.StartsUpper(n.Text()):
		x.Visit(n)
	case kind == "identifier", kind == "shorthand_field_identifier":
		x.Declare(n, value)
	case kind == "struct_pattern":
		declareStructPattern(x, n)
	default:
		if n.First().TextIs("Some") || n.First().TextIs("Ok") {
			value = x.Element(value)
		} else if kind != "mut_pattern" && kind != "ref_pattern" && kind != "reference_pattern" {
			value = facts.Unknown
		}
		for c := range n.Children {
			declarePattern(x, c, value)
		}
	}
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	function, arguments := n.Field("function"), n.Field("arguments")
	switch name := function.Last(); {
	case function.Kind() == "field_expression" && (name.TextIs("unwrap") || name.TextIs("expect")):
		x.Visit(arguments)
		return x.Element(x.Visit(function.First()))
	case function.Kind() == "field_expression" && name.TextIs("clone"):
		receiver := x.Visit(function.First())
		x.Call(x.Member(receiver, name), arguments)
		return receiver
	case function.Kind() == "scoped_identifier" && name.TextIs("default"): // which is mostly derived
		t := x.Visit(function.First())
		x.Call(x.Member(t, name), arguments)
		return x.Result(t)
	case name.TextIs("new") && x.IsPointer(function.First().Text()):
		return extract.FirstChild(x, arguments)
	}
	return extract.Invocation("function")(x, n)
}

func visitMacro(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.Define(n, n.Field("name"), facts.Macro, nil)
}

func visitMacroCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, tokens := n.Field("macro"), n.Last()
	if name.IsLeaf() {
		callee := x.Expr(facts.OpName, facts.Unknown, x.NameID([]byte(name.Text()+facts.MacroMark)))
		x.Found(name, callee)
		x.Call(callee, tokens)
	} else {
		x.Call(x.Visit(name), tokens)
	}
	// Macros such as cfg_if! often wrap ordinary items.
	wrapsItems := x.Blocks == 0 && bytes.HasPrefix(tokens.Bytes(), []byte("{"))
	if !wrapsItems || !x.Reparse(tokens, tokens.Start()+1, tokens.End()-1) {
		x.InScope(func() { visitTokens(x, tokens) })
	}
	return facts.Unknown
}

// visitTokens finds the paths and calls among the unparsed tokens of a macro.
func visitTokens(x *extract.Extractor, tokens syntax.Node) {
	var value facts.ExprID
	callable := false
	for c := range tokens.Children {
		gap := string(bytes.TrimSpace(c.Previous().TextBetween(c)))
		selected := c.Previous().Exists() && (gap == "." || gap == "::")
		switch {
		case c.Kind() == "token_tree":
			if callable && gap == "" && bytes.HasPrefix(c.Bytes(), []byte("(")) {
				value = x.Call(value, c)
			} else {
				value = facts.Unknown
			}
			visitTokens(x, c)
		case selected:
			if value = x.Member(value, c); gap == "::" {
				x.PassMethod(value)
			}
		case declareFromTokens(x, c):
			value = facts.Unknown
		case strings.HasSuffix(gap, ".") && c.Previous().Exists(), isMacroLabel(x, c, gap):
			value = facts.Unknown // a member of something unknown, or a label
		default:
			value = x.Visit(c)
		}
		callable = c.Kind() == "identifier" && (selected || !x.Local(c).Declared)
	}
}

// isMacroLabel reports whether a token, which follows a gap, is written as "name: value" or as a
// macro's named argument.
func isMacroLabel(x *extract.Extractor, token syntax.Node, gap string) bool {
	rest := x.Text[token.End():]
	startsArgument := token.Parent().Parent().Kind() == "macro_invocation" && (strings.HasSuffix(gap, ",") || !token.Previous().Exists())
	return bytes.HasPrefix(rest, []byte(": ")) || startsArgument && bytes.HasPrefix(rest, []byte(" = "))
}

// typedParameter matches the rest of a closure's parameter that has a plain type.
var typedParameter = lazy.Regexp(`^: &?(?:mut )?\w+(?:, (?:mut )?\w+: &?(?:mut )?\w+)*\|`)

// declareFromTokens declares a name among a macro's tokens, if it is such a parameter.
func declareFromTokens(x *extract.Extractor, name syntax.Node) bool {
	rest, t := x.Text[name.End():], name.Next()
	if !bytes.HasPrefix(rest, []byte(": ")) || !typedParameter().Match(rest) {
		return false
	}
	if t.Kind() == "mutable_specifier" {
		t = t.Next()
	}
	x.Declare(name, x.Visit(t))
	return true
}
