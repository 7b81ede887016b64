package ruby

import (
	"cmp"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// A call evaluates to the method that it names, which the graph replaces by its
// result, since Ruby does not tell a method from a field.

func isConstant(n syntax.Node) bool { return n.Kind() == "constant" || n.Kind() == "scope_resolution" }

func visitConstant(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := evalConstant(x, n, facts.OpName)
	x.NoteConstant(value)
	return value
}

// evalConstant evaluates a path such as A::B, whose first name is looked up by op.
func evalConstant(x *extract.Extractor, n syntax.Node, op facts.Op) facts.ExprID {
	if n.Kind() == "constant" {
		value := x.Named(op, n.Text())
		x.Found(n, value)
		return value
	}
	if scope := n.Field("scope"); isConstant(scope) {
		return x.Member(evalConstant(x, scope, op), n.Field("name"))
	}
	return x.Member(evalScope(x, n), n.Field("name"))
}

// evalScope evaluates what stands before the last "::" of a path.
func evalScope(x *extract.Extractor, path syntax.Node) facts.ExprID {
	if scope := path.Field("scope"); scope.Exists() {
		return x.Visit(scope)
	}
	return x.Root()
}

// visitSelf evaluates "self". It is the class in the class's body and in class methods,
// and an instance elsewhere. A block in the body is most often run on an instance.
func visitSelf(x *extract.Extractor, _ syntax.Node) facts.ExprID {
	if x.Current < 0 {
		return facts.Unknown
	}
	if kind := x.Defs[x.Current].Kind; kind == facts.Method || kind == facts.Constructor || kind.IsType() && x.Blocks > x.TypeBlocks {
		return x.Result(x.Self)
	}
	return x.Self
}

func visitSuper(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if x.Current < 0 || !x.Defs[x.Current].Kind.IsFunc() {
		return facts.Unknown
	}
	return send(x, x.Expr(facts.OpSuper, visitSelf(x, n), 0), x.Defs[x.Current].Name, n)
}

// send records a call of the method called name. The node at is where it counts as
// written.
func send(x *extract.Extractor, receiver facts.ExprID, name string, at syntax.Node) facts.ExprID {
	if name == "" {
		return facts.Unknown
	}
	method := x.MemberNamed(receiver, name, at)
	x.Call(method, at.Absent())
	return method
}

// visitIdentifier evaluates a local, or else a call with no arguments.
func visitIdentifier(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if local := x.Local(n); local.Declared && !x.NamesDef(local.Value, n) {
		x.Label(n)
		return local.Value
	}
	return callOnSelf(x, n)
}

// callOnSelf records a call that has no receiver.
func callOnSelf(x *extract.Extractor, name syntax.Node) facts.ExprID {
	switch local := x.Local(name); {
	case x.Self != facts.Unknown && name.TextIs("new"):
		return x.Call(x.Self, name.Absent())
	case x.Self != facts.Unknown:
		self := visitSelf(x, name)
		return cmp.Or(queryResult(x, self, name), send(x, self, name.Text(), name))
	case local.Declared && !x.NamesDef(local.Value, name):
		return facts.Unknown
	}
	function := extract.Identifier(x, name)
	x.Call(function, name.Absent())
	return function
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	receiver, method := n.Field("receiver"), n.Field("method")
	if visitMacro(x, n) {
		return facts.Unknown
	}
	if x.Self == facts.Unknown {
		noteSetting(x, n)
	}
	var of, value facts.ExprID
	switch {
	case method.Kind() == "super":
		value = visitSuper(x, method)
	case !receiver.Exists():
		value = cmp.Or(factoryResult(x, n), callOnSelf(x, method))
	default:
		of = x.Visit(receiver)
		value = callOn(x, of, n)
	}
	x.Visit(n.Field("arguments"))
	visitBlock(x, n, of)
	return value
}

// callOn records a call on a receiver that has been evaluated.
func callOn(x *extract.Extractor, receiver facts.ExprID, call syntax.Node) facts.ExprID {
	method := call.Field("method")
	switch name := method.Text(); {
	case name == "new" && isClass(x, receiver):
		x.ProbeRange(method.Start(), method.End(), receiver)
		return x.Call(receiver, method.Absent())
	case name == "class" && call.Field("receiver").Kind() == "self":
		return x.Self
	case name == "send" || name == "public_send" || name == "try":
		symbol := call.Field("arguments").First()
		return send(x, receiver, symbolName(symbol), symbol)
	case !method.Exists():
		return send(x, receiver, "call", method)
	case isClass(x, receiver):
		forwardToInstance(x, receiver, method)
	}
	return cmp.Or(factoryResult(x, call), queryResult(x, receiver, method), send(x, receiver, method.Text(), method))
}

// isClass reports whether an expression is a constant or the open type, and so no instance.
func isClass(x *extract.Extractor, id facts.ExprID) bool {
	return id != facts.Unknown && id == x.Self || facts.StartsUpper(x.Body.LastName(id))
}

// visitBlock visits the block of a call on receiver, which may yield what that holds.
func visitBlock(x *extract.Extractor, call syntax.Node, receiver facts.ExprID) {
	yielded := yieldedBy(x, receiver, call.Field("method"))
	if symbol := call.Field("arguments").Child("block_argument").First(); symbol.Kind() == "simple_symbol" {
		send(x, yielded, symbolName(symbol), symbol)
	}
	block := call.Field("block")
	if !block.Exists() {
		return
	}
	x.InBlock(func() {
		parameters := block.Field("parameters")
		x.Visit(parameters)
		if first := parameters.First(); first.Kind() == "identifier" {
			x.Declare(first, yielded)
		} else if yielded != facts.Unknown && !parameters.Exists() {
			x.Bind([]byte("_1"), yielded)
			x.Bind([]byte("it"), yielded)
		}
		x.VisitExcept(block, parameters)
	})
}

// visitVariable evaluates @name, which is a field in a type and else a local.
func visitVariable(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if x.Self == facts.Unknown {
		return x.Local(n).Value
	}
	return x.Key(x.Self, n)
}

// visitPair reads "name:" with no value as a use of name.
func visitPair(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if key := n.Field("key"); key.Kind() == "hash_key_symbol" && !n.Field("value").Exists() {
		return visitIdentifier(x, key)
	}
	return x.VisitChildren(n)
}

func visitAssignment(x *extract.Extractor, n syntax.Node) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	if isConstant(left) {
		assignConstant(x, n, left, right)
		return facts.Unknown
	}
	value := x.Visit(right)
	if right.Kind() == "nil" && left.Kind() == "identifier" { // it may still hold what it did
		value = x.Local(left).Value
	}
	if n.Kind() == "operator_assignment" {
		if !syntax.HasWord(left.TextBetween(right), "||=") {
			value = facts.Unknown
		}
		// The target is both read and written, but what is inside it must be visited once.
		switch kind := left.Kind(); {
		case kind == "call":
			receiver := x.Visit(left.Field("receiver"))
			value = cmp.Or(value, callOn(x, receiver, left))
			callWriter(x, receiver, left)
			return value
		case kind == "element_reference":
			return cmp.Or(value, x.Visit(left))
		case kind != "identifier" || x.Local(left).Declared:
			value = cmp.Or(value, x.Visit(left))
		}
	}
	assign(x, left, value)
	return value
}

func assign(x *extract.Extractor, target syntax.Node, value facts.ExprID) {
	switch target.Kind() {
	case "identifier":
		x.Declare(target, value)
	case "instance_variable", "class_variable":
		if x.Self == facts.Unknown {
			x.Declare(target, value)
		}
		x.AddField(target.Parent(), target, facts.Field, facts.Assigned, value)
		x.Key(x.Self, target)
	case "call":
		callWriter(x, x.Visit(target.Field("receiver")), target)
	case "left_assignment_list", "destructured_left_assignment", "rest_assignment":
		for c := range target.Children {
			assign(x, c, facts.Unknown)
		}
	default:
		x.Visit(target)
	}
}

// callWriter records the call of "name=" that an assignment to "receiver.name" makes.
func callWriter(x *extract.Extractor, receiver facts.ExprID, target syntax.Node) {
	method := target.Field("method")
	writer := x.Expr(facts.OpMember, receiver, x.NameID([]byte(method.Text()+"=")))
	x.Found(method, writer)
	x.Call(writer, target.Absent())
}

func visitParameters(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for p := range n.Children {
		switch p.Kind() {
		case "identifier":
			x.Declare(p, facts.Unknown)
		case "destructured_parameter":
			extract.DeclareAll(x, p)
		default:
			x.Declare(p.Field("name"), x.Visit(p.Field("value")))
		}
	}
	return facts.Unknown
}

func visitFor(x *extract.Extractor, n syntax.Node) facts.ExprID {
	assign(x, n.Field("pattern"), x.Element(x.Visit(n.Field("value").First())))
	return x.Visit(n.Field("body"))
}

func visitRescue(x *extract.Extractor, n syntax.Node) facts.ExprID {
	classes := n.Field("exceptions")
	var caught facts.ExprID
	if class := extract.LastChild(x, classes); classes.ChildCount() == 1 {
		caught = x.Result(class)
	}
	assign(x, n.Field("variable").First(), caught)
	return x.Visit(n.Field("body"))
}

// visitPatternMatch declares the variables of a pattern before it visits the rest.
func visitPatternMatch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	pattern := n.Field("pattern")
	declare := func(c syntax.Node) {
		if (c.Kind() == "identifier" || c.Kind() == "hash_key_symbol" && !c.Next().Exists()) && !x.Local(c).Declared {
			x.Declare(c, facts.Unknown)
		}
	}
	declare(pattern)
	for c := range pattern.Descendants {
		declare(c)
	}
	return x.VisitChildren(n)
}

// visitStatements evaluates to the last statement before any rescue.
func visitStatements(x *extract.Extractor, n syntax.Node) (value facts.ExprID) {
	for c := range n.Children {
		if v := x.Visit(c); c.Kind() != "rescue" && c.Kind() != "ensure" && c.Kind() != "heredoc_body" {
			value = v
		}
	}
	return value
}

// namedGroup finds the groups of a pattern that become locals when it stands before "=~".
var namedGroup = lazy.Regexp(`\(\?[<']([a-z_]\w*)[>']`)

// visitBinary evaluates "a || b" to the first side of which something is known.
// From "list << item" it learns what a list holds that began empty.
func visitBinary(x *extract.Extractor, n syntax.Node) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	a, b := x.Visit(left), x.Visit(right)
	switch operator := left.TextBetween(right); {
	case syntax.HasWord(operator, "||"):
		return cmp.Or(a, b)
	case syntax.HasWord(operator, "<<") && left.Kind() == "identifier" && a == x.List(facts.Unknown):
		x.Refine(left, x.List(b))
	case syntax.HasWord(operator, "=~") && left.Kind() == "regex":
		for _, group := range namedGroup().FindAllSubmatch(left.Bytes(), -1) {
			x.Bind(group[1], facts.Unknown)
		}
	}
	return facts.Unknown
}

// visitBranches evaluates a choice to the first of its branches of which something is known.
func visitBranches(x *extract.Extractor, n syntax.Node) (value facts.ExprID) {
	for c := range n.Children {
		v := x.Visit(c)
		if field := c.FieldName(); field != "condition" && field != "value" && field != "pattern" {
			value = cmp.Or(value, v)
		}
	}
	return value
}
