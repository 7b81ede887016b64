package dart

import (
	"cmp"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

func visitResult(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return x.VisitAs(n.First(), x.DeclaredResult())
}

func visitLabel(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Label(n)
	return facts.Unknown
}

// visitIf lets what a condition shows about a local hold in its branch. After
// "if (a is! T) return", it holds for the rest of the block.
func visitIf(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		if c.Kind() != "branch" {
			x.InBlock(func() { x.Visit(c) })
			continue
		}
		x.InBlock(func() {
			subject := visitOperands(x, c.First().First(), facts.Unknown)
			for part := c.First().Next(); part.Exists(); part = part.Next() {
				x.VisitAs(part, subject)
				subject = facts.Unknown // only a pattern, which comes first, is matched with it
			}
		})
		if c == n.First() && leaves(c.Last()) {
			for test := range c.First().Children {
				if test.Kind() == "is_not" {
					promote(x, test.Previous(), typeAgain(x, test.First()))
				}
			}
		}
	}
	return facts.Unknown
}

// leaves reports whether a statement ends by going elsewhere.
func leaves(n syntax.Node) bool {
	if n.Kind() == "block" {
		n = n.Last()
	}
	return n.Kind() == "return" || n.Kind() == "exit" || n.First().TextIs("throw")
}

// promote gives a type to a chain that is only a local's name, to the end of the open scope.
func promote(x *extract.Extractor, chain syntax.Node, t facts.ExprID) {
	if name := chain.First(); t != facts.Unknown && name.Kind() == "identifier" && !name.Next().Exists() && x.Local(name).Declared {
		x.Bind(name.Bytes(), instanceOf(x, t))
	}
}

func visitFor(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		source := n.Child("source_of")
		x.VisitAs(n.First(), x.Element(x.Visit(source)))
		x.VisitExcept(n, n.First(), source)
	})
	return facts.Unknown
}

func visitSwitch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	expected, subject := x.Expected(n), x.Visit(n.First())
	for c := n.First().Next(); c.Exists(); c = c.Next() {
		x.InBlock(func() {
			for part := range c.Children {
				if part.Kind() != "pattern" {
					x.VisitAs(part, expected)
					continue
				}
				// In "switch (a) { case T(): … }", a is a T.
				if matched := x.VisitAs(part, subject); !n.First().First().Next().Exists() {
					promote(x, n.First().First(), matched)
				}
			}
		})
	}
	return facts.Unknown
}

func visitCatch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		caught := instanceOf(x, x.Visit(typeOf(n)))
		for parameter := range n.Child("parameters").Children {
			x.Declare(parameter.Child("name"), caught)
			caught = facts.Unknown // the second is the stack trace
		}
		x.Visit(n.Child("block"))
	})
	return facts.Unknown
}

func visitDestructuring(x *extract.Extractor, n syntax.Node) facts.ExprID {
	expected := x.Expected(n)
	visitHeading(x, n)
	x.VisitAs(n.Child("pattern"), cmp.Or(x.Visit(n.Child("expression")), expected))
	return facts.Unknown
}

// visitPattern matches a pattern with the value that is expected of it. It evaluates to the type
// that the pattern asks for, if there is just one.
func visitPattern(x *extract.Extractor, n syntax.Node) (matched facts.ExprID) {
	subject := x.Expected(n)
	for c := range n.Children {
		switch c.Kind() {
		case "binding":
			matched = x.Visit(typeOf(c))
			x.Declare(c.Child("name"), cmp.Or(instanceOf(x, matched), subject))
		case "object_pattern":
			matched = x.Visit(c.First())
			for field := c.First().Next(); field.Exists(); field = field.Next() {
				visitPatternField(x, field, instanceOf(x, matched))
			}
		case "field": // of a record, a list or a map
			visitPatternField(x, c, facts.Unknown)
		default:
			x.VisitAs(c, subject)
		}
	}
	if n.First().Next().Exists() {
		return facts.Unknown
	}
	return matched
}

// visitPatternField handles "name: pattern" and ":name", which read a member of an object.
func visitPatternField(x *extract.Extractor, n syntax.Node, object facts.ExprID) {
	name, value := n.Child("label"), facts.Unknown
	if n.First().Kind() == "shorthand" {
		name = n.Child("pattern").First().Child("name")
	}
	if object != facts.Unknown {
		value = x.Member(object, name)
	}
	for c := range n.Children {
		if c.Kind() == "pattern" || object == facts.Unknown {
			x.VisitAs(c, value)
		}
	}
}
