package rust

import (
	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

func visitField(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.AddField(n, n.Field("name"), facts.Field, facts.Declared, x.Visit(n.Field("type")))
	return facts.Unknown
}

// visitVariant handles a variant of an enum, which holds its own fields.
func visitVariant(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Field("name")
	x.AddField(n, name, facts.EnumMember, facts.Declared, x.Self)
	x.InField(name, func() { x.InBlock(func() { x.VisitExcept(n, name) }) })
	return facts.Unknown
}

// visitStruct handles "T { a: 1, b, ..c }".
func visitStruct(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t := x.Visit(n.Field("name"))
	for c := range n.Field("body").Children {
		switch c.Kind() {
		case "field_initializer":
			x.Key(t, c.Field("field"))
		case "shorthand_field_initializer":
			x.Key(t, c.Last())
		}
		x.Visit(c)
	}
	return t
}

// declareStructPattern declares the names that "T { a, b: pattern }" binds.
func declareStructPattern(x *extract.Extractor, n syntax.Node) {
	t := x.Visit(n.Field("type"))
	for c := range n.Children {
		if name := c.Field("name"); c.Kind() == "field_pattern" {
			declarePattern(x, c.Field("pattern").Or(name), x.Key(t, name))
		}
	}
}
