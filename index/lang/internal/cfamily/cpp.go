package cfamily

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

func visitNamespace(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := x.DottedPath("", n.Field("name"), extract.AsPath)
	if name == "" || bytes.HasPrefix(n.Bytes(), []byte("inline")) {
		return x.VisitChildren(n.Field("body"))
	}
	x.InSpace(name, n.Field("body"))
	return facts.Unknown
}

func visitUsing(x *extract.Extractor, n syntax.Node) facts.ExprID {
	path := x.DottedPath("", n.Last(), extract.AsPath)
	if syntax.HasWord(n.TextBefore(n.Last()), "namespace") {
		x.AddImport(facts.Import{Path: path, Flags: facts.Wildcard | facts.Quiet})
	} else {
		x.AddImport(facts.Import{Path: path, Alias: facts.LastName(path), Flags: facts.Quiet})
	}
	return facts.Unknown
}

// visitQualified evaluates a::b::c, which the grammar nests to the right.
func visitQualified(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if !n.Field("scope").Exists() {
		return x.Visit(n.Field("name"))
	}
	value := x.Visit(n.Field("scope"))
	step := func(part syntax.Node) {
		if part.Field("arguments").Exists() {
			value = x.Instantiate(x.Member(value, part.First()), extract.FirstChild(x, part.Last()))
		} else if x.Body.Exprs[value].Op == facts.OpList && bytes.HasSuffix(part.Bytes(), []byte("iterator")) {
			value = x.Element(value) // like a pointer, it stands for what it points to
		} else {
			value = x.Member(value, part)
		}
	}
	for n = n.Field("name"); n.Kind() == "qualified_identifier"; n = n.Field("name") {
		step(n.Field("scope"))
	}
	step(n)
	return value
}

func visitTemplate(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InScope(func() { x.VisitChildren(n) })
	return facts.Unknown
}

// visitDefaultedType handles "typename T = A", in which the name may be left out.
func visitDefaultedType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Visit(n.Field("default_type"))
	x.Declare(n.Field("name"), facts.Unknown)
	return facts.Unknown
}

// visitCaptures declares the variables that a lambda makes, as in "[n = 1]".
func visitCaptures(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if c.Kind() == "assignment_expression" {
			name := c.Field("left")
			x.Declare(name.Field("argument").Or(name), x.Visit(c.Field("right")))
		} else {
			x.Visit(c)
		}
	}
	return facts.Unknown
}
