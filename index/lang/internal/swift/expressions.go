package swift

import (
	"bytes"
	"cmp"
	"sync"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

var combinators = sync.OnceValue(func() *extract.Combinators {
	return &extract.Combinators{
		OverElements: lazy.Set("allSatisfy compactMap contains firstIndex flatMap forEach map removeAll sort"),
		Filters:      lazy.Set("dropFirst dropLast filter prefix reversed shuffled sorted suffix"),
		Pickers:      lazy.Set("first last randomElement"),
	}
})

// followsDot reports whether a name is written as in ".red", with its type left to the context.
func followsDot(x *extract.Extractor, name syntax.Node) bool {
	before := x.Text[:name.Start()]
	return bytes.HasSuffix(before, []byte(".")) && !bytes.HasSuffix(before, []byte(".."))
}

func visitIdentifier(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch {
	case followsDot(x, n):
		x.Member(facts.Unknown, n)
		x.Key(contextType(x, n.Parent()), n)
		return facts.Unknown
	case n.TextIs("Self"), n.TextIs("self"):
		return x.Self
	case isLabel(n):
		x.Label(n)
		return facts.Unknown
	}
	return extract.UsedIdentifier(x, n)
}

// subject is a local in the cases of a switch, where it holds what is switched on.
const subject = "@subject"

// contextType returns the type of the pattern or the expression ".name", if it is known.
func contextType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.Parent().Kind() == "switch_pattern" {
		return x.LocalNamed(subject).Value
	}
	return x.Expected(n)
}

func visitSwitch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InScope(func() {
		x.Bind([]byte(subject), x.Visit(n.Field("expr")))
		x.VisitExcept(n, n.Field("expr"))
	})
	return facts.Unknown
}

// visitAlike handles an assignment or a comparison, whose two sides have one type.
func visitAlike(x *extract.Extractor, n syntax.Node) (left facts.ExprID) {
	for c := range n.Children {
		left = x.VisitAs(c, left)
	}
	return facts.Unknown
}

// isLabel reports whether a name labels what follows it or is a loop's, where the grammar does not say so.
func isLabel(n syntax.Node) bool {
	switch n.Parent().Kind() {
	case "attribute", "tuple_expression", "pattern", "if_statement", "guard_statement":
		return bytes.HasPrefix(n.TextBetween(n.Next()), []byte(":"))
	case "control_transfer_statement":
		keyword := string(bytes.TrimSpace(n.Parent().TextBefore(n)))
		return keyword == "break" || keyword == "continue"
	}
	return false
}

func visitStatementLabel(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Label(n)
	return facts.Unknown
}

func visitTypeName(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.TextIs("Self") {
		return x.Self
	}
	if x.Local(n).Declared { // a type parameter stands for its bound
		return extract.Identifier(x, n)
	}
	return extract.TypeName(x, n)
}

// visitAs evaluates n where a value of type t is expected, as ".shared" or ".init()" can be.
func visitAs(x *extract.Extractor, n syntax.Node, t facts.ExprID) facts.ExprID {
	member := n
	if n.Kind() == "call_expression" {
		member = n.First()
	}
	if t != facts.Unknown && n.Kind() == "navigation_expression" && n.First().TextIs(`\`) {
		return x.Member(t, n.Last().First()) // a key path that starts at t
	}
	if t == facts.Unknown || member.Kind() != "prefix_expression" || !member.Last().IsLeaf() || !followsDot(x, member.Last()) {
		return x.Visit(n)
	}
	if !member.Last().TextIs("init") {
		t = x.Member(t, member.Last())
	}
	if member != n {
		return call(x, t, n.Last())
	}
	return t
}

// operand returns the part of n that a suffix applies to, and visits the rest. The
// grammar reads "a + b.c" and "!b.c" as if the operator came first.
func operand(x *extract.Extractor, n syntax.Node) syntax.Node {
	for {
		switch n.Kind() {
		case "additive_expression", "multiplicative_expression", "prefix_expression", "comparison_expression",
			"equality_expression", "conjunction_expression", "disjunction_expression", "nil_coalescing_expression",
			"range_expression", "infix_expression", "bitwise_operation", "ternary_expression":
			x.VisitExcept(n, n.Last())
			n = n.Last()
		default:
			return n
		}
	}
}

func visitSelection(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := selection(x, n)
	return combinators().Result(x, value, value)
}

func selection(x *extract.Extractor, n syntax.Node) facts.ExprID {
	of := x.Visit(operand(x, n.First()))
	if name := n.Last().First(); name.TextIs("self") || name.TextIs("init") && !n.First().KindEndsIn("_expression") {
		return of
	}
	return x.Select(n, of)
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	function, suffix := operand(x, n.First()), n.Last()
	switch {
	case bytes.HasPrefix(suffix.Bytes(), []byte("[")): // a subscript
		list := x.Visit(function)
		x.Visit(suffix)
		return x.Element(list)
	case function.Kind() == "navigation_expression":
		return x.OrService(call(x, selection(x, function), suffix), n, function.Last().Last())
	}
	return call(x, x.Callee(function), suffix)
}

// call records a call, whose suffix holds its arguments and then its trailing closures.
func call(x *extract.Extractor, callee facts.ExprID, suffix syntax.Node) facts.ExprID {
	arguments := suffix.Child("value_arguments")
	result := x.CallWith(callee, suffix, func() int {
		count := arguments.ChildCount()
		for c := range suffix.Children {
			if c.Kind() == "lambda_literal" {
				count++
			}
		}
		return count
	})
	parameter := combinators().Parameter(x, callee)
	for c := range arguments.Children {
		x.Argument(callee, c.Field("name").First())
		if lambda := c.Field("value"); lambda.Kind() == "lambda_literal" {
			applyLambda(x, lambda, parameter)
		} else if t := argumentType(x, suffix.Previous(), c); t != facts.Unknown {
			x.Label(c.Field("name"))
			visitAs(x, c.Field("value"), t)
		} else if value := x.Visit(c); c == arguments.First() && x.Body.LastName(callee) == "ForEach" {
			parameter = x.Element(value)
		}
	}
	for c := range suffix.Children {
		if x.Label(c); c.Kind() == "lambda_literal" {
			applyLambda(x, c, parameter)
		}
	}
	return combinators().Result(x, callee, result)
}

// visitTuple evaluates to its only element, since brackets around one thing are a tuple too.
func visitTuple(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if value := extract.LastChild(x, n); n.ChildCount() == 1 {
		return value
	}
	return facts.Unknown
}

// lastOnly handles a node whose other children are labels.
func lastOnly(x *extract.Extractor, n syntax.Node) facts.ExprID { return x.Visit(n.Last()) }

func visitLambda(x *extract.Extractor, n syntax.Node) facts.ExprID {
	applyLambda(x, n, facts.Unknown)
	return facts.Unknown
}

// applyLambda visits a closure that is given one argument.
func applyLambda(x *extract.Extractor, n syntax.Node, argument facts.ExprID) {
	parameters := n.Field("type").Child("lambda_function_type_parameters")
	x.InBlock(func() {
		x.Bind([]byte("$0"), argument)
		for c := range n.Children {
			if c.FieldName() == "type" && parameters.ChildCount() == 1 {
				declareParameter(x, parameters.First(), argument)
				x.VisitExcept(c, parameters)
			} else {
				x.Visit(c)
			}
		}
	})
}

// visitCapture handles "a" and "a = b" in the brackets that open a closure.
func visitCapture(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if name, value := n.Field("name"), n.Field("value"); value.Exists() {
		x.Declare(name, x.Visit(value))
	} else {
		x.Visit(name)
	}
	return facts.Unknown
}

// visitPattern declares the variables of a pattern. A bare name after "case" is a
// constant to compare with.
func visitPattern(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		isName := c.Kind() == "simple_identifier" && !followsDot(x, c) && c.Next().Kind() != "pattern"
		switch {
		case isName && (c.FieldName() == "bound_identifier" || n.Parent().Kind() != "switch_pattern"):
			x.Declare(c, facts.Unknown)
		case isType(c) && c.Previous().Kind() == "pattern": // "let a as A"
			x.Declare(c.Previous().Child("simple_identifier"), x.Visit(c))
		default:
			x.Visit(c)
		}
	}
	return facts.Unknown
}

func visitFor(x *extract.Extractor, n syntax.Node) facts.ExprID {
	item, collection := n.Field("item"), n.Field("collection")
	x.InBlock(func() {
		element := x.Element(x.Visit(collection))
		x.Visit(item)
		x.Declare(item.Field("bound_identifier"), element)
		x.VisitExcept(n, item, collection)
	})
	return facts.Unknown
}

func visitIf(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() { visitConditions(x, n) })
	return facts.Unknown
}

// visitConditions visits a statement in which the parts of each "let a: A = b" are siblings.
func visitConditions(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := n.First(); c.Exists(); c = c.Next() {
		if c.FieldName() != "bound_identifier" {
			x.Visit(c)
			continue
		}
		name, value := c, facts.Unknown
		if c.Next().Kind() == "type_annotation" {
			c = c.Next()
			value = x.Visit(c)
		}
		if !bytes.HasPrefix(bytes.TrimSpace(c.TextBetween(c.Next())), []byte("=")) {
			x.Declare(name, x.Visit(name)) // "if let a" is short for "if let a = a"
			continue
		}
		c = c.Next()
		x.Declare(name, cmp.Or(value, x.Visit(c)))
	}
	return facts.Unknown
}

func visitCatch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		x.Bind([]byte("error"), facts.Unknown)
		x.VisitChildren(n)
	})
	return facts.Unknown
}
