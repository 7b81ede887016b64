package scala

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
		OverElements: lazy.Set("collect collectFirst count exists flatMap forall foreach groupBy map partition"),
		Filters:      lazy.Set("distinct drop filter filterNot find headOption lastOption reverse sortBy take toList toSeq"),
		Pickers:      lazy.Set("head last maxBy minBy"),
	}
})

func visitIdentifier(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch {
	case n.TextIs("this"):
		return x.Self
	case n.TextIs("super"):
		return extract.Super(x, n)
	}
	return extract.UsedIdentifier(x, n)
}

// visitPlaceholder evaluates the parameter in "map(_.name)".
func visitPlaceholder(x *extract.Extractor, n syntax.Node) facts.ExprID { return x.Local(n).Value }

// visitString leaves out the name before the quotes, as in s"...".
func visitString(x *extract.Extractor, n syntax.Node) facts.ExprID {
	return extract.Builtin(x, n.Child("interpolated_string"))
}

func visitBlock(x *extract.Extractor, n syntax.Node) (value facts.ExprID) {
	x.InBlock(func() { value = extract.LastChild(x, n) })
	return value
}

// visitSelection also knows the combinators that are written without brackets.
func visitSelection(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := extract.Selection(x, n)
	if n.FieldName() == "function" {
		return value
	}
	return combinators().Result(x, value, value)
}

// visitGenericFunction handles "f[T]".
func visitGenericFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	function := n.First()
	value, argument := x.Callee(function), extract.FirstChild(x, n.Last())
	if function.Last().TextIs("asInstanceOf") {
		return argument
	}
	return value
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	function, arguments := n.Field("function"), n.Field("arguments")
	if function.Kind() == "call_expression" { // a second list, for the same call
		return extract.FirstChild(x, n)
	}
	callee := facts.Unknown
	if !function.TextIs("this") {
		callee = x.Callee(function)
	}
	visitLabels(x, arguments, function.Last().Or(function), callee)
	return call(x, callee, arguments)
}

// visitLabels handles the labels among the arguments for a function whose last name is
// given. Those for a constructor and for "copy" are fields.
func visitLabels(x *extract.Extractor, arguments, name syntax.Node, callee facts.ExprID) {
	for argument := range arguments.Children {
		switch label := argument.First(); {
		case arguments.Kind() != "arguments" || argument.Kind() != "assignment_expression" || !label.IsLeaf():
		case name.TextIs("copy"):
			x.FieldArgument(x.Body.Exprs[callee].X, label)
		default:
			x.Argument(callee, label)
		}
	}
}

// visitInfix takes "a f b" for "a.f(b)". An operator of symbols is nearly always a library's.
func visitInfix(x *extract.Extractor, n syntax.Node) facts.ExprID {
	operator := n.Field("operator")
	if operator.Kind() != "identifier" {
		return x.VisitChildren(n)
	}
	return call(x, x.Member(x.Visit(n.Field("left")), operator), n.Field("right"))
}

// call records a call, whose arguments are a list in brackets or one expression.
func call(x *extract.Extractor, callee facts.ExprID, arguments syntax.Node) facts.ExprID {
	isList := arguments.Kind() == "arguments" || arguments.Kind() == "tuple_expression"
	result := x.CallWith(callee, arguments, func() int {
		if isList {
			return arguments.ChildCount()
		}
		return 1
	})
	lambda := arguments
	if arguments.ChildCount() == 1 && (isList || arguments.Kind() == "block") {
		lambda = arguments.First()
	}
	if parameter := combinators().Parameter(x, callee); lambda.Kind() == "lambda_expression" || lambda.Kind() == "case_block" {
		applyLambda(x, lambda, parameter)
	} else {
		x.InScope(func() {
			x.Bind([]byte("_"), parameter)
			x.Visit(arguments)
		})
	}
	return combinators().Result(x, callee, result)
}

func visitNew(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t, body := n.First(), n.Child("template_body")
	value := facts.Unknown
	if t != body {
		value = x.Visit(t)
	}
	x.Call(value, n.Field("arguments"))
	visitLabels(x, n.Field("arguments"), t, value)
	x.VisitExcept(n, t, body)
	x.WithSelf(value, func() {
		x.InBlock(func() {
			for c := range body.Children { // its methods hide those around it
				if c.Kind() == "function_definition" {
					x.Declare(c.Field("name"), facts.Unknown)
				}
			}
			x.VisitChildren(body)
		})
	})
	return value
}

// visitAssignment leaves out the label of a named argument.
func visitAssignment(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.Parent().Kind() == "arguments" && n.First().IsLeaf() {
		x.Label(n.First())
	} else {
		x.Visit(n.First())
	}
	x.VisitExcept(n, n.First())
	return facts.Unknown
}

func visitLambda(x *extract.Extractor, n syntax.Node) facts.ExprID {
	applyLambda(x, n, facts.Unknown)
	return facts.Unknown
}

// applyLambda visits a lambda or a block of cases that is given one argument.
func applyLambda(x *extract.Extractor, n syntax.Node, argument facts.ExprID) {
	if n.Kind() == "case_block" {
		for c := range n.Children {
			applyCase(x, c, argument)
		}
		return
	}
	parameters := n.Field("parameters")
	x.InBlock(func() {
		if parameters.Kind() == "identifier" {
			x.Declare(parameters, argument)
		} else {
			x.Visit(parameters)
		}
		x.VisitExcept(n, parameters)
	})
}

func visitCase(x *extract.Extractor, n syntax.Node) facts.ExprID {
	applyCase(x, n, facts.Unknown)
	return facts.Unknown
}

func applyCase(x *extract.Extractor, n syntax.Node, argument facts.ExprID) {
	x.InBlock(func() {
		bindPattern(x, n.Field("pattern"), argument)
		x.VisitExcept(n, n.Field("pattern"))
	})
}

// visitEnumerator handles "a <- b", "a = b" and a guard in a for.
func visitEnumerator(x *extract.Extractor, n syntax.Node) facts.ExprID {
	pattern, source := n.First(), n.First().Next()
	if !source.Exists() {
		return x.VisitChildren(n)
	}
	value := x.Visit(source)
	if !bytes.Contains(pattern.TextBetween(source), []byte("=")) {
		value = x.Element(value)
	}
	x.VisitExcept(n, pattern, source)
	bindPattern(x, pattern, value)
	return facts.Unknown
}

// bindPattern declares the variables of a pattern that matches value. A name with a
// capital is a constant to compare with.
func bindPattern(x *extract.Extractor, n syntax.Node, value facts.ExprID) {
	switch n.Kind() {
	case "identifier":
		if facts.StartsUpper(n.Text()) || bytes.HasPrefix(n.Bytes(), []byte("`")) {
			x.Visit(n)
		} else {
			x.Declare(n, value)
		}
	case "type_identifier": // an extractor, which is an object
		extract.UsedIdentifier(x, n)
	case "stable_identifier", "stable_type_identifier":
		x.Visit(n)
	case "typed_pattern":
		bindPattern(x, n.First(), cmp.Or(x.Visit(n.Field("type")), value))
	default:
		for c := range n.Children {
			bindPattern(x, c, facts.Unknown)
		}
	}
}
