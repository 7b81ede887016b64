package dart

import (
	"bytes"
	"cmp"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

func visitExpression(x *extract.Extractor, n syntax.Node) (value facts.ExprID) {
	expected := x.Expected(n)
	x.InScope(func() { value = visitOperands(x, n.First(), expected) })
	return value
}

// visitOperands evaluates the operands and the operators from one on. An "is" gives a local its
// type to the end of the open scope.
func visitOperands(x *extract.Extractor, first syntax.Node, expected facts.ExprID) facts.ExprID {
	var (
		last    facts.ExprID // the latest operand
		result  facts.ExprID // the operand that gives the whole its type, so far
		target  facts.ExprID // what the cascades select from
		wanted  = expected   // what is expected of the next operand
		decides = true       // whether the next operand is the result
		awaits  bool
	)
	for n := first; n.Exists(); n = n.Next() {
		switch n.Kind() {
		case "await":
			awaits = true
		case "chain":
			if last = x.VisitAs(n, wanted); awaits {
				last, awaits = x.Expr(facts.OpElse, x.Element(last), int32(last)), false
			}
			if decides {
				result = last
			}
		case "as":
			if last = instanceOf(x, x.Visit(n)); decides {
				result = last
			}
		case "is", "is_not":
			if t := x.Visit(n.First()); n.Kind() == "is" && !n.Next().TextIs("||") {
				promote(x, n.Previous(), t)
			}
			result, decides = facts.Unknown, false
		case "cascade":
			target = cmp.Or(target, last, unknownValue(x))
			last, decides = visitSelectors(x, n.First(), operand{value: target}), false
		case "operator":
			switch decides, wanted = false, last; string(n.Bytes()) {
			case "?":
				decides, wanted = true, expected
			case ":":
				wanted = expected
			case "=", "??", "??=":
			default:
				if target == facts.Unknown {
					result = facts.Unknown
				}
			}
		}
	}
	return result
}

// unknownValue stands for a value of which nothing is known. Its members are still mentioned,
// so that an extension can be found by its name.
func unknownValue(x *extract.Extractor) facts.ExprID {
	return x.Result(x.Expr(facts.OpBuiltin, facts.Unknown, 0))
}

// An operand is a chain as far as it has been read.
type operand struct {
	value facts.ExprID
	// name is the node that spells the value, if calling it would call a definition.
	name syntax.Node
	// argument is the last of the type arguments that follow the name.
	argument facts.ExprID
	// firstArgument is the first of them.
	firstArgument facts.ExprID
}

func visitChain(x *extract.Extractor, n syntax.Node) facts.ExprID {
	first, expected := n.First(), x.Expected(n)
	if first.Kind() == "member" { // as in ".center"
		return visitSelectors(x, first, operand{value: expected})
	}
	if first.Next().Exists() {
		expected = facts.Unknown
	}
	start := operand{value: x.VisitAs(first, expected)}
	if first.Kind() == "identifier" && (!x.Local(first).Declared || x.NamesDef(start.value, first)) {
		start.name = first
	}
	return visitSelectors(x, first.Next(), start)
}

// These members of the standard containers hold some of their elements, or one.
var (
	someElements = lazy.Words("values reversed stream future nonNulls")
	oneElement   = lazy.Words("first last single firstOrNull lastOrNull singleOrNull value data requireData currentState")
)

// visitSelectors evaluates the parts of a chain from one on.
func visitSelectors(x *extract.Extractor, first syntax.Node, o operand) facts.ExprID {
	for n := first; n.Exists(); n = n.Next() {
		switch n.Kind() {
		case "member":
			if !n.TextIs("new") { // which leaves the type to stand for its constructor
				o = operand{value: selectMember(x, cmp.Or(o.value, unknownValue(x)), n), name: n}
			}
		case "type_arguments":
			for t := range n.Children {
				if o.argument = x.Visit(t); t == n.First() {
					o.firstArgument = o.argument
				}
			}
		case "arguments":
			o = operand{value: visitCall(x, o, n)}
		case "index":
			x.VisitChildren(n)
			o = operand{value: x.Element(o.value)}
		default:
			x.Visit(n)
		}
	}
	return o.value
}

func selectMember(x *extract.Extractor, of facts.ExprID, name syntax.Node) facts.ExprID {
	member := x.Member(of, name)
	switch {
	case name.Next().Kind() == "arguments":
	case someElements()[string(name.Bytes())]:
		return x.Expr(facts.OpElse, member, int32(x.List(x.Element(of))))
	case oneElement()[string(name.Bytes())]:
		return x.Expr(facts.OpElse, member, int32(x.Element(of)))
	}
	return member
}

// visitCall evaluates a call, and visits its arguments.
func visitCall(x *extract.Extractor, callee operand, arguments syntax.Node) facts.ExprID {
	if callee.name == (syntax.Node{}) {
		x.VisitChildren(arguments)
		return x.Result(callee.value)
	}
	result := x.Call(callee.value, arguments)
	var first, expected facts.ExprID
	for c := range arguments.Children {
		if c.Kind() == "label" {
			x.Argument(callee.value, c)
			expected = cmp.Or(builderArgument(x, callee, c), x.Expr(facts.OpMember, callee.value, x.NameID(c.Bytes())))
			continue
		}
		if value := x.VisitAs(c, expected); c == arguments.First() {
			first = value
		}
		expected = facts.Unknown
	}
	if known := libraryResult(x, callee, first); known != facts.Unknown {
		return x.Expr(facts.OpElse, result, int32(known))
	}
	return result
}

func visitThis(x *extract.Extractor, _ syntax.Node) facts.ExprID { return instanceOf(x, x.Self) }

// visitLambda evaluates to a function. Only a lambda with one parameter is given the element of
// a container, since with two the first may be a map's key.
func visitLambda(x *extract.Extractor, n syntax.Node) (result facts.ExprID) {
	built := builtValue(x, x.Expected(n))
	x.InFunction(func() {
		visitHeading(x, n)
		parameters := n.Child("parameters")
		first, second := parameters.First(), parameters.First().Next()
		for parameter := range parameters.Children {
			switch name := parameter.First(); {
			case name.Kind() != "name" || !second.Exists() || parameter != first && parameter != second:
				x.Visit(parameter)
			case parameter == first:
				x.Label(name)
				x.Bind(name.Bytes(), facts.Unknown)
			default:
				x.Declare(name, built)
			}
		}
		result = x.Visit(bodyOf(n))
	})
	return x.Returning(result)
}

// visitParenthesized handles an expression in brackets, and a record.
func visitParenthesized(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.First().Next().Exists() {
		return x.VisitChildren(n)
	}
	return x.VisitAs(n.First(), x.Expected(n))
}

// visitList handles a list, a set or a map. Only its type arguments, or its one element, say what
// it holds: several elements may have no more than an ancestor in common.
func visitList(x *extract.Extractor, n syntax.Node) facts.ExprID {
	arguments := n.Child("type_arguments")
	element, count := extract.LastChild(x, arguments), 0
	expected, only := cmp.Or(element, x.Element(x.Expected(n))), facts.Unknown
	for c := range n.Children {
		if c != arguments {
			only, count = x.VisitAs(c, expected), count+1
		}
	}
	if isSpread := bytes.HasPrefix(n.Last().Bytes(), []byte("...")); count == 1 && !isSpread {
		element = cmp.Or(element, only)
	}
	return x.List(element)
}

// visitLiteralOf handles the literals of a type, which extensions may add to.
func visitLiteralOf(typeName string) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		x.VisitChildren(n)
		return instanceOf(x, x.Named(facts.OpTypeName, typeName))
	}
}

func visitInterpolation(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.First()
	// The word under a cursor takes in the "$" before a name.
	if value := x.Visit(name); name.Kind() == "identifier" && !x.Local(name).Declared {
		x.ProbeRange(n.Start(), n.End(), value)
	}
	return facts.Unknown
}
