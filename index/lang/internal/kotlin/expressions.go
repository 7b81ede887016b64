package kotlin

import (
	"sync"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

var combinators = sync.OnceValue(func() *extract.Combinators {
	return &extract.Combinators{
		OverElements: lazy.Set(`all any associate associateBy collect collectLatest count flatMap flatMapLatest
			forEach groupBy map mapLatest mapNotNull none partition sumOf`),
		OverSelf: lazy.Set("also let takeIf takeUnless use"),
		Filters: lazy.Set(`asSequence distinct distinctBy distinctUntilChanged drop filter filterNot filterNotNull
			onEach reversed sortedBy sortedByDescending take toList toMutableList toSet`),
		Pickers: lazy.Set("find first firstOrNull last lastOrNull maxByOrNull minByOrNull single singleOrNull"),
	}
})

// visitSelection handles "a.b". It takes the member "value" to be what a flow holds.
func visitSelection(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := extract.Selection(x, n)
	if n.Last().First().TextIs("value") && n.Parent().Kind() == "navigation_expression" {
		return x.Element(x.Body.Exprs[value].X)
	}
	return value
}

// visitCall handles "f(a) { b }", which the grammar takes for a call of "f(a)".
func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	function, suffix := n.First(), n.Last()
	lambda := suffix.Child("annotated_lambda")
	if lambda == suffix.First() && function.Kind() == "call_expression" && !function.Last().Child("annotated_lambda").Exists() {
		function, suffix = function.First(), function.Last()
	}
	callee := x.Callee(function)
	result := x.CallWith(callee, suffix, func() int {
		return suffix.Child("value_arguments").ChildCount() + min(lambda.ChildCount(), 1)
	})
	visitLabels(x, suffix.Child("value_arguments"), function.Last().First().Or(function), callee)
	x.VisitExcept(suffix, lambda)

	self, name := x.Self, x.Body.LastName(callee)
	if e := x.Body.Exprs[callee]; name == "apply" || name == "also" {
		result = e.X
	}
	hasReceiver := name == "with" || function.Kind() == "navigation_expression" && (function.Last().First().TextIs("apply") || function.Last().First().TextIs("run"))
	if hasReceiver {
		self = x.Body.Exprs[callee].X
	}
	if lambda.Exists() {
		x.VisitExcept(lambda, lambda.Last())
		x.InScope(func() {
			if hasReceiver {
				x.Bind([]byte(lambdaReceiver), self)
			}
			x.WithSelf(self, func() { lambdaResult(x, lambda.Last(), combinators().Parameter(x, callee)) })
		})
	}
	return x.OrService(combinators().Result(x, callee, result), n, function.Last().First().Or(function))
}

// lambdaReceiver is a local in the lambda of "apply" and the like, where it holds what
// the lambda is applied to.
const lambdaReceiver = "@receiver"

func visitIdentifier(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := extract.UsedIdentifier(x, n)
	if receiver := x.LocalNamed(lambdaReceiver); receiver.Declared && n.Next().Kind() != "call_suffix" && !facts.StartsUpper(n.Text()) {
		x.Shadow(n, value, receiver.Value)
	}
	return value
}

// visitLabels handles the labels among the arguments for a function whose last name is
// given. Those for a constructor and for "copy" are properties.
func visitLabels(x *extract.Extractor, arguments, name syntax.Node, callee facts.ExprID) {
	for argument := range arguments.Children {
		switch label := argument.Last().Previous(); {
		case label.Kind() != "simple_identifier":
		case name.TextIs("copy"):
			x.FieldArgument(x.Body.Exprs[callee].X, label)
		default:
			x.Argument(callee, label)
		}
	}
}

// visitConstructorCall handles an annotation or a supertype with arguments.
func visitConstructorCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := extract.FirstChild(x, n)
	visitLabels(x, n.Last(), n.First(), value)
	if n.Parent().Parent().Kind() == "object_literal" {
		x.Call(value, n.Last())
	}
	return value
}

func visitInfix(x *extract.Extractor, n syntax.Node) facts.ExprID {
	left, name := n.First(), n.First().Next()
	result := x.CallWith(x.Member(x.Visit(left), name), n.Last(), func() int { return 1 })
	x.VisitExcept(n, left, name)
	return result
}

// visitArgument leaves out the label in "name = value".
func visitArgument(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if x.Visit(n.Child("annotation")); n.ChildCount() > 1 {
		x.Label(n.Last().Previous())
	}
	return x.Visit(n.Last())
}

// visitReference handles "::f", "A::f" and "A::class". The grammar takes any name
// before the colons for a type, but it may be a variable.
func visitReference(x *extract.Extractor, n syntax.Node) facts.ExprID {
	owner, name := n.Child("type_identifier"), n.Child("simple_identifier")
	switch {
	case owner.TextIs("this"):
		x.Member(x.Self, name)
	case owner.Exists():
		x.Member(extract.UsedIdentifier(x, owner), name)
	default:
		x.Visit(name)
	}
	return facts.Unknown
}

// visitAssignee handles "a[0].b" before an equals sign, where the suffixes are siblings.
func visitAssignee(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := x.Visit(n.First())
	for c := n.First().Next(); c.Exists(); c = c.Next() {
		switch c.Kind() {
		case "navigation_suffix":
			value = x.Member(value, c.First())
		case "indexing_suffix":
			x.Visit(c)
			value = x.Element(value)
		default:
			value = x.Visit(c)
		}
	}
	return facts.Unknown
}

// visitThis evaluates "this". With a label, as in "this@Outer", it is unknown.
func visitThis(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if !n.IsLeaf() {
		return facts.Unknown
	}
	return x.Self
}

func visitLambda(x *extract.Extractor, n syntax.Node) facts.ExprID {
	lambdaResult(x, n, facts.Unknown)
	return facts.Unknown
}

// lambdaResult visits a lambda that is given one argument, and returns its last expression.
func lambdaResult(x *extract.Extractor, n syntax.Node, argument facts.ExprID) (result facts.ExprID) {
	parameters, body := n.Child("lambda_parameters"), n.Child("statements")
	x.InBlock(func() {
		switch parameters.ChildCount() {
		case 0:
			x.Bind([]byte("it"), argument)
		case 1:
			declare(x, parameters.First(), argument)
		default:
			x.VisitChildren(parameters)
		}
		result = extract.LastChild(x, body)
		x.VisitExcept(n, parameters, body)
	})
	return result
}

func visitFor(x *extract.Extractor, n syntax.Node) facts.ExprID {
	variable := n.Child("variable_declaration").Or(n.Child("multi_variable_declaration"))
	x.InBlock(func() {
		declare(x, variable, x.Element(x.Visit(variable.Next())))
		x.VisitExcept(n, variable, variable.Next())
	})
	return facts.Unknown
}

// visitWhen gives the subject, in a branch that tests for one type, that type.
func visitWhen(x *extract.Extractor, n syntax.Node) facts.ExprID {
	subject := n.Child("when_subject")
	name := subject.First()
	x.InBlock(func() {
		if value := x.Visit(subject.Last()); name.Kind() == "variable_declaration" {
			declare(x, name, value)
			name = name.First()
		}
		for entry := range n.Children {
			if entry != subject {
				x.InBlock(func() { visitBranch(x, entry, name) })
			}
		}
	})
	return facts.Unknown
}

func visitBranch(x *extract.Extractor, n, subject syntax.Node) {
	test := n.First().Child("type_test")
	if !test.Exists() || test.Bytes()[0] == '!' || n.ChildCount() != 2 || subject.Kind() != "simple_identifier" {
		x.Visit(n)
		return
	}
	x.Declare(subject, x.Visit(test))
	x.Visit(n.Last())
}

func visitCatch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.Child("simple_identifier")
	x.InBlock(func() {
		declare(x, n, facts.Unknown)
		x.VisitExcept(n, name, name.Next())
	})
	return facts.Unknown
}
