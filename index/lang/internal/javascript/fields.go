package javascript

import (
	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// addProperty records a member whose name may be quoted. A computed name defines nothing.
func addProperty(x *extract.Extractor, n, name syntax.Node, kind facts.Kind, value facts.ExprID) {
	switch {
	case name.Kind() == "string" && name.End()-name.Start() > 2:
		x.AddFieldAt(n, name.Start()+1, name.End()-1, kind, facts.Declared, value)
	case name.KindEndsIn("identifier"):
		x.AddField(n, name, kind, facts.Declared, value)
	}
}

// addAliasProperty records a property in a part of the open alias, as in
// "type T = A & { name: string }". The variants of a union may give it different types.
func addAliasProperty(x *extract.Extractor, n, name syntax.Node, value facts.ExprID) {
	for part := n.Parent().Parent(); x.InType(); part = part.Parent() {
		switch part.Kind() {
		case "union_type":
			value = facts.Unknown
		case "intersection_type", "parenthesized_type":
		case "type_arguments":
			if part = part.Parent(); !part.First().TextIs("Readonly") && !part.First().TextIs("Partial") {
				return
			}
		case "type_alias_declaration":
			addProperty(x, n, name, facts.Property, value)
			return
		default:
			return
		}
	}
}

func visitEnumBody(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		addProperty(x, c, c.Field("name").Or(c), facts.EnumMember, x.Self)
		x.Visit(c.Field("value"))
		x.Bind(c.Field("name").Or(c).Bytes(), x.Self) // the later values may name it
	}
	return facts.Unknown
}

// visitCallSignature handles "(a: A): B" in a type. Of overloads, none is chosen.
func visitCallSignature(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		for c := range n.Children {
			types := x.Visit(c)
			if c.FieldName() == "parameters" && isMember(x, n) && n.Parent().Child(n.Kind()) == n && n.Next().Kind() != n.Kind() {
				x.Signature().Parameters = types
			}
		}
	})
	return facts.Unknown
}
