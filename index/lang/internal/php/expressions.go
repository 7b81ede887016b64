package php

import (
	"cmp"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// visitName evaluates the name of a class, a function or a constant.
func visitName(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch name := n.Text(); name {
	case "self", "static":
		return x.Self
	case "parent":
		return extract.Super(x, n)
	default:
		if local := x.Local(n); local.Declared { // defined in the open function
			return extract.Identifier(x, n)
		}
		value := evalName(x, name)
		x.Found(n.Last().Or(n), value)
		return value
	}
}

// evalName evaluates a name with backslashes, and notes that the file uses it.
func evalName(x *extract.Extractor, name string) (value facts.ExprID) {
	if relative, ok := strings.CutPrefix(name, `namespace\`); ok { // which no import affects
		name = `\` + strings.ReplaceAll(facts.JoinNames(x.SpaceName(), relative), ".", `\`)
	}
	for i, part := range strings.Split(name, `\`) {
		switch {
		case i > 0:
			value = x.Expr(facts.OpMember, value, x.NameID([]byte(part)))
		case part == "":
			value = x.Root()
		default:
			value = x.Named(facts.OpName, part)
		}
	}
	if strings.HasPrefix(name, `\`) {
		noteAbsolute(x, dotted(name))
	} else if !builtins()[name] {
		x.NoteUse(value)
	}
	return value
}

func visitVariable(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.TextIs("$this") {
		return x.Self
	}
	x.Label(n)
	return x.Local(n).Value
}

func isName(n syntax.Node) bool { return n.Kind() == "name" || n.Kind() == "qualified_name" }

func visitFunctionCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	function, args := n.Field("function"), n.Field("arguments")
	if name := args.First().First().First(); function.TextIs("define") && x.AtTopLevel() && name.Kind() == "string_content" {
		return x.Define(n, name, facts.Constant, func() { x.Visit(args) })
	}
	callee := x.Visit(function)
	if !isName(function) {
		callee = facts.Unknown
	}
	return cmp.Or(visitArguments(x, function, args), x.Call(callee, args))
}

func visitMethodCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	receiver, name, args := x.Visit(n.First()), n.Field("name"), n.Field("arguments")
	var method facts.ExprID
	if name.Kind() == "name" {
		method = x.Member(receiver, name)
	} else {
		x.Visit(name)
	}
	return cmp.Or(visitArguments(x, name, args), x.Call(method, args))
}

// visitArguments visits the arguments of a call. If that asks a service
// container for a class, as app(Mailer::class) does, it evaluates to the class.
func visitArguments(x *extract.Extractor, callee, args syntax.Node) facts.ExprID {
	first := extract.FirstChild(x, args)
	if !args.First().Last().Last().TextIs("class") {
		return facts.Unknown
	}
	switch callee.Text() {
	case "app", "resolve", "make", "get", "createMock", "createStub", "mock":
		return x.Result(first)
	}
	return facts.Unknown
}

func visitProperty(x *extract.Extractor, n syntax.Node) facts.ExprID {
	of, name := x.Visit(n.First()), n.Field("name")
	switch {
	case name.Kind() == "name":
		return x.MemberNamed(of, fieldMark+name.Text(), name)
	case n.Kind() == "scoped_property_access_expression" && name.Kind() == "variable_name":
		return x.KeyAt(of, name.Start()+len(fieldMark), name.End())
	}
	x.Visit(name)
	return facts.Unknown
}

// visitClassConstant evaluates A::B. A::class stands for the class.
func visitClassConstant(x *extract.Extractor, n syntax.Node) facts.ExprID {
	class, name := x.Visit(n.First()), n.Last()
	if name.TextIs("class") {
		return class
	}
	return x.Member(class, name)
}

func visitNew(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if body := n.Child("declaration_list"); body.Exists() {
		return visitAnonymousClass(x, n, body)
	}
	class := x.Visit(n.First())
	x.VisitExcept(n, n.First())
	if !isName(n.First()) {
		return facts.Unknown
	}
	for argument := range n.Child("arguments").Children {
		x.Argument(class, argument.Field("name"))
	}
	return x.Call(class, n.Child("arguments"))
}

// visitArray reads [A::class, 'name'] and [$this, 'name'] as the method that they name.
func visitArray(x *extract.Extractor, n syntax.Node) facts.ExprID {
	receiver, name := n.First().First(), n.First().Next().First()
	if n.ChildCount() == 2 && name.IsText() && name.ChildCount() == 1 && !name.Next().Exists() && (receiver.TextIs("$this") || receiver.Last().TextIs("class")) {
		x.Call(x.Member(x.Visit(receiver), name.First()), n.Absent())
		return facts.Unknown
	}
	return extract.Builtin(x, n)
}

func visitAssignment(x *extract.Extractor, n syntax.Node) facts.ExprID {
	left := n.Field("left")
	value := x.Visit(n.Field("right"))
	switch {
	case left.Kind() == "variable_name":
		x.Declare(left, value)
	case left.Kind() == "list_literal":
		declareAll(x, left, facts.Unknown)
	case left.First().TextIs("$this") && left.Last().Kind() == "name":
		assignProperty(x, n, left.Last(), value)
		fallthrough
	default:
		x.Visit(left)
	}
	return value
}

// declareAll declares a variable as value, or each variable in a pattern as unknown.
func declareAll(x *extract.Extractor, pattern syntax.Node, value facts.ExprID) {
	if pattern.Kind() == "variable_name" {
		x.Declare(pattern, value)
	}
	for c := range pattern.Descendants {
		if c.Kind() == "variable_name" {
			x.Declare(c, facts.Unknown)
		}
	}
}

// visitStatement lets a "@var" above a statement say what a variable holds.
func visitStatement(x *extract.Extractor, n syntax.Node) facts.ExprID {
	declareDocumented(x, n)
	x.VisitChildren(n)
	if left := n.First().Field("left"); n.First().Kind() == "assignment_expression" && left.Kind() == "variable_name" {
		x.Declare(left, cmp.Or(documented(x, n, "var", left.Text()), x.Local(left).Value))
	}
	return facts.Unknown
}

func declareDocumented(x *extract.Extractor, n syntax.Node) {
	for tag := range docTags(n) {
		if tag.name == "var" && tag.variable != "" {
			x.Bind([]byte(tag.variable), docType(x, tag.typeName))
		}
	}
}

// visitBinary evaluates "a ?? b", and learns the class of "$a instanceof B" if none is known.
func visitBinary(x *extract.Extractor, n syntax.Node) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	a, b := x.Visit(left), x.Visit(right)
	switch operator := left.TextBetween(right); {
	case syntax.HasWord(operator, "??"):
		return cmp.Or(a, b)
	case syntax.HasWord(operator, "instanceof") && left.Kind() == "variable_name" && a == facts.Unknown:
		x.Declare(left, b)
	}
	return facts.Unknown
}

func visitForEach(x *extract.Extractor, n syntax.Node) facts.ExprID {
	list, variable := n.First(), n.First().Next()
	element := x.Element(x.Visit(list))
	declareAll(x, variable, element)
	if variable.Kind() == "pair" {
		declareAll(x, variable.Last(), element)
	}
	declareDocumented(x, n)
	x.VisitExcept(n, list, variable)
	return facts.Unknown
}

func visitCatch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Declare(n.Field("name"), x.Visit(n.Field("type")))
	return x.Visit(n.Field("body"))
}
