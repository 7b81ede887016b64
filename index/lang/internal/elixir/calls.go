package elixir

import (
	"bytes"
	"strconv"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// operator returns the operator of a binary operation, or "" for any other node.
func operator(n syntax.Node) string {
	if n.Kind() != "binary_operator" {
		return ""
	}
	left := n.First()
	between := left.TextBetween(n.Last())
	for line := range bytes.Lines(between) { // a pipe may have comments before it
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' {
			first, _, _ := bytes.Cut(line, []byte(" "))
			return string(first)
		}
	}
	return ""
}

// withArity spells a function as "name/2". A module's own functions are declared as
// locals under that spelling.
func withArity(name string, arity int) string { return name + "/" + strconv.Itoa(arity) }

// specialForms look like calls, but call nothing.
var specialForms = lazy.Words(`case cond defexception defstruct for if quote receive try unless unquote with`)

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch target := n.First(); {
	case !x.LocalNamed(inTypespec).Declared:
		if !visitDeclaration(x, n) && !visitRoute(x, n) {
			call(x, n, 0)
		}
		return facts.Unknown
	case target.Kind() == "dot":
		x.Member(x.Visit(target.First()), target.Last())
	default:
		x.Visit(target)
	}
	x.Visit(n.Child("arguments"))
	return facts.Unknown
}

// visitDeclaration handles a call that declares something, and reports whether it was one.
func visitDeclaration(x *extract.Extractor, n syntax.Node) bool {
	if n.First().Kind() != "identifier" {
		return false
	}
	switch name := n.First().Text(); name {
	case "defmodule":
		return defineModule(x, n, facts.Module)
	case "defprotocol":
		return defineModule(x, n, facts.Interface)
	case "defimpl":
		return defineImplementation(x, n)
	case "alias", "import", "require", "use":
		return visitDirective(x, n, name)
	case "defstruct", "defexception":
		defineStruct(x, n)
	case "schema", "embedded_schema", "typedstruct":
		defineSchema(x, n)
	}
	h := readHead(n)
	if h.name.Exists() {
		defineFunction(x, n, h, func() { visitClause(x, n) })
	}
	return h.name.Exists()
}

// call records a call, which may have arguments that it does not list, as the one from a
// pipe. n may be a bare name.
func call(x *extract.Extractor, n syntax.Node, more int) {
	target, args, block := n.Field("target").Or(n), n.Child("arguments"), n.Child("do_block")
	if block.Exists() && args.Last().Kind() != "keywords" {
		more++
	}
	arity := args.ChildCount() + more
	var callee facts.ExprID
	switch name := target.Last(); {
	case target.Kind() == "identifier":
		if !specialForms()[string(target.Bytes())] {
			callee = localFunction(x, target.Text(), arity)
			x.Found(target, callee)
		}
	case target.Kind() == "dot" && name.Kind() == "identifier" && name != target.First():
		// Without brackets, what follows a variable is a key of a map.
		if module := x.Visit(target.First()); module != facts.Unknown || args.Exists() {
			callee = x.Member(module, name)
		} else {
			x.Key(structIn(x, target.First()), name)
		}
	case target != n:
		x.Visit(target)
	}
	x.CallWith(callee, args, func() int { return arity })
	x.Visit(args)
	x.Visit(block)
}

// localFunction evaluates a function of the open module, or else an imported one.
func localFunction(x *extract.Extractor, name string, arity int) facts.ExprID {
	if own := x.LocalNamed(withArity(name, arity)); own.Declared && own.Value == x.Self {
		return x.Expr(facts.OpMember, x.Self, x.NameID([]byte(name)))
	}
	return x.Named(facts.OpName, name)
}

// visitIdentifier evaluates a bare name, which is a variable or a type, and never a call.
func visitIdentifier(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.TextIs(currentModule) {
		x.ProbeRange(n.Start(), n.End(), x.Self)
		return x.Self
	}
	isType := x.LocalNamed(inTypespec).Declared && !x.LocalNamed(inTypespec+n.Text()).Declared
	if isType && (operator(n.Parent()) != "::" || n != n.Parent().First()) {
		x.Member(x.Self, n)
	} else {
		x.Label(n)
		forgetRebound(x, n)
	}
	return facts.Unknown
}

func isCallable(n syntax.Node) bool { return n.Kind() == "call" || n.Kind() == "identifier" }

func visitBinary(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch op := operator(n); {
	case op == "=":
		visitMatch(x, n)
		return facts.Unknown
	case op != "|>" || !isCallable(n.Last()):
		return x.VisitChildren(n)
	}
	x.Visit(n.First())
	call(x, n.Last(), 1)
	return facts.Unknown
}

// visitUnary handles attributes, and captures such as &name/2.
func visitUnary(x *extract.Extractor, n syntax.Node) facts.ExprID {
	operand := n.First()
	if isAttribute(n) {
		visitAttribute(x, n)
		return facts.Unknown
	}
	if bytes.HasPrefix(n.Bytes(), []byte("&")) && operator(operand) == "/" && isCallable(operand.First()) && !operand.First().Child("arguments").Exists() {
		if arity, err := strconv.ParseUint(operand.Last().Text(), 10, 8); err == nil {
			call(x, operand.First(), int(arity))
			return facts.Unknown
		}
	}
	return x.VisitChildren(n)
}
