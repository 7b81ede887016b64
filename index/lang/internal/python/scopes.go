package python

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file holds the two rules of Python's scopes that a walk from top to bottom would miss.

// attributeMark starts the local that says that a class's body has assigned a name. The name itself
// cannot be that local, since methods do not see it.
const attributeMark = "@"

func markAttribute(x *extract.Extractor, name syntax.Node) {
	x.Bind(append([]byte(attributeMark), name.Bytes()...), x.Self)
}

// visitIdentifier evaluates a name. In the body of a class, one that was assigned there is that attribute.
func visitIdentifier(x *extract.Extractor, n syntax.Node) facts.ExprID {
	// A field is often named like its type, and type checkers mean the type.
	if x.InTypeBody() && x.LocalNamed(attributeMark+n.Text()).Value == x.Self && !inAnnotation(n) {
		return x.Member(x.Self, n)
	}
	return extract.Identifier(x, n)
}

func inAnnotation(n syntax.Node) bool {
	for n.Exists() && n.Kind() != "type" && n.Kind() != "block" {
		n = n.Parent()
	}
	return n.Kind() == "type"
}

// visitBlock lets a closure see the variables that its function assigns only further down.
func visitBlock(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.Parent().Kind() == "function_definition" {
		for _, keyword := range [...]string{"def ", "lambda"} {
			if at := bytes.Index(n.Bytes(), []byte(keyword)); at >= 0 {
				reserveLocals(x, n, n.Start()+at)
			}
		}
	}
	return x.VisitChildren(n)
}

// reserveLocals declares the names that the statements in n assign from an offset on.
func reserveLocals(x *extract.Extractor, n syntax.Node, from int) {
	for c := range n.Children {
		switch kind := c.Kind(); {
		case c.End() <= from:
		case kind == "assignment":
			reserveTargets(x, c.Field("left"))
		case kind == "as_pattern":
			reserveTargets(x, c.Last())
		case kind == "block" || kind == "with_item" || c.KindEndsIn("_statement") || c.KindEndsIn("_clause"):
			reserveTargets(x, c.Field("left")) // that of a loop
			reserveLocals(x, c, from)
		}
	}
}

func reserveTargets(x *extract.Extractor, target syntax.Node) {
	switch kind := target.Kind(); {
	case kind == "identifier" && !x.Local(target).Declared:
		x.Bind(target.Bytes(), facts.Unknown)
	case kind != "attribute" && kind != "subscript":
		for c := range target.Children {
			reserveTargets(x, c)
		}
	}
}
