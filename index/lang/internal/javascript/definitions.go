package javascript

import (
	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file reads the definitions of classes, namespaces and fields, and says which definitions are exported.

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

// visitStaticBlock handles "static { }", where a "var" ends as it would with a function.
func visitStaticBlock(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InFunction(func() { x.VisitChildren(n) })
	return facts.Unknown
}

// declareInnerName handles the "b" of "const a = function b", or of a class that is written so. It
// means the open definition, and only inside that.
func declareInnerName(x *extract.Extractor, name syntax.Node) {
	if x.Current >= 0 && name.Exists() && !name.TextIs(x.Defs[x.Current].Name) {
		x.Declare(name, x.Expr(facts.OpDef, facts.Unknown, int32(x.Current)))
	}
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
