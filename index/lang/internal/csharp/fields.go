package csharp

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file handles the names that are members of another type than the one in hand,
// or are only labels, although no dot comes before them.

// visitImplicitNew handles "new() { ... }", whose type comes from the context.
func visitImplicitNew(x *extract.Extractor, n syntax.Node) facts.ExprID {
	visitCreation(x, n, x.Expected(n))
	return facts.Unknown
}

// visitCreation visits the arguments and the initializer of a new object of the type t.
func visitCreation(x *extract.Extractor, n syntax.Node, t facts.ExprID) {
	for argument := range n.Child("argument_list").Children {
		x.Argument(t, argument.Field("name"))
		x.Visit(argument)
	}
	x.VisitAs(n.Child("initializer_expression"), t)
}

// visitInitializer handles "{ Name = value }", and the elements of a collection.
func visitInitializer(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		visitMemberInitializer(x, c, x.Expected(n))
	}
	return facts.Unknown
}

func visitMemberInitializer(x *extract.Extractor, n syntax.Node, t facts.ExprID) {
	if n.Kind() == "assignment_expression" && n.First().Kind() == "identifier" {
		x.VisitAs(n.Last(), x.Key(t, n.First()))
	} else {
		x.VisitAs(n, x.Element(t))
	}
}

func visitAssignment(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if target := x.Visit(n.First()); n.Last() != n.First() {
		x.VisitAs(n.Last(), target)
	}
	return facts.Unknown
}

// visitWith handles "record with { Name = value }".
func visitWith(x *extract.Extractor, n syntax.Node) facts.ExprID {
	record := x.Visit(n.First())
	for c := n.First().Next(); c.Exists(); c = c.Next() {
		x.VisitAs(c.First().Next(), x.Key(record, c.First()))
	}
	return record
}

// visitAnonymousObject leaves out the names in "new { Name = value }".
func visitAnonymousObject(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if c.IsLeaf() && bytes.HasPrefix(bytes.TrimSpace(c.TextBetween(c.Next())), []byte("=")) {
			x.Label(c)
		} else {
			x.Visit(c)
		}
	}
	return facts.Unknown
}

// visitMatch handles "subject is pattern" and "subject switch { pattern => value }".
func visitMatch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	subject := x.Visit(n.First())
	for c := n.First().Next(); c.Exists(); c = c.Next() {
		if c.Kind() != "switch_expression_arm" {
			x.VisitAs(c, subject)
			continue
		}
		x.InBlock(func() {
			x.VisitAs(c.First(), subject)
			x.VisitExcept(c, c.First())
		})
	}
	return facts.Unknown
}

// visitRecursivePattern handles "T { Name: pattern } name", where T may be left out.
func visitRecursivePattern(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t, properties := x.Expected(n), n.Child("property_pattern_clause")
	if n.Field("type").Exists() {
		t = x.VisitType(n.Field("type"))
	}
	for c := range properties.Children {
		x.VisitAs(c.First().Next(), visitPropertyPath(x, c.First(), t))
	}
	for c := range n.Child("positional_pattern_clause").Children {
		x.Visit(c.Last())
	}
	x.Declare(n.Field("name"), t)
	return facts.Unknown
}

// visitPropertyPath evaluates "A" or "A.B" as members of t.
func visitPropertyPath(x *extract.Extractor, n syntax.Node, t facts.ExprID) facts.ExprID {
	if n.IsLeaf() {
		return x.Key(t, n)
	}
	return x.Key(visitPropertyPath(x, n.First(), t), n.Last())
}

// visitQuery declares the variables of "from a in b let c = d join e in f ... into g".
func visitQuery(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		for clause := range n.Children {
			switch name := clause.Field("name").Or(clause.First()); clause.Kind() {
			case "from_clause", "join_clause":
				x.Visit(clause.Field("type"))
				x.Declare(name, x.Element(x.Visit(name.Next())))
				x.Declare(clause.Child("join_into_clause").First(), facts.Unknown)
				x.VisitExcept(clause, clause.Field("type"), name, name.Next())
			case "let_clause":
				x.Declare(name, x.Visit(name.Next()))
			case "identifier":
				x.Declare(clause, facts.Unknown)
			default:
				x.Visit(clause)
			}
		}
	})
	return facts.Unknown
}

// visitTupleElement leaves out the name in "(T name, ...)".
func visitTupleElement(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Label(n.Field("name"))
	return x.VisitType(n.Field("type"))
}

// visitDelegate takes the type parameters first, since the result that precedes them may name one.
func visitDelegate(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, parameters := n.Field("name"), n.Field("type_parameters")
	return x.Define(n, name, facts.Type, func() {
		x.Visit(parameters)
		x.VisitExcept(n, name, parameters)
	})
}

// visitLabeled passes over a statement's label. What follows "goto case" is a value.
func visitLabeled(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if syntax.HasWord(n.TextBefore(n.First()), "case") {
		return x.VisitChildren(n)
	}
	x.Label(n.First())
	x.VisitExcept(n, n.First())
	return facts.Unknown
}
