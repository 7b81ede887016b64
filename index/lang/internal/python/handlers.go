package python

import (
	"bytes"
	"cmp"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

func visitClass(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, parents := n.Field("name"), n.Field("superclasses")
	// The bases are evaluated before the class has its name.
	var values []facts.ExprID
	x.InScope(func() {
		x.Visit(n.Field("type_parameters"))
		for c := range parents.Children {
			if c.Kind() == "subscript" {
				values = append(values, extract.FirstChild(x, c))
			} else if value := x.Visit(c); c.Kind() != "keyword_argument" {
				values = append(values, value)
			}
		}
	})
	class := x.Define(n, name, facts.Class, func() {
		for _, value := range values {
			x.Inherit(value)
		}
		x.VisitExcept(n, name, parents)
	})
	markAttribute(x, name, class)
	return class
}

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, kind := n.Field("name"), facts.Function
	if x.InType() {
		if kind = facts.Method; name.TextIs("__init__") {
			kind = facts.Constructor
		}
	}
	mark := fixtureMark(n)
	defer markAttribute(x, name, facts.Unknown)
	return x.Define(n, name, kind, func() {
		if mark.Exists() && name.Start() < name.End() {
			defineFixture(x, mark)
		}
		x.VisitFunctionBody(n, name, "return_type")
		// A fixture gives what it yields.
		if mark.Exists() && n.Field("return_type").Exists() && syntax.HasWord(n.Bytes(), "yield") {
			x.SetType(x.Element(x.Signature().Type))
		}
	})
}

func visitTypeAlias(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := n.First()
	for !name.IsLeaf() {
		name = name.First()
	}
	return x.Define(n, name, facts.Type, func() {
		declareTypeParameters(x, name.Next())
		x.SetType(x.Visit(n.Last()))
	})
}

// visitTypeParameters tells the brackets of "def f[T]" from those of "list[T]", which the
// grammar gives one kind.
func visitTypeParameters(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.FieldName() == "type_parameters" {
		declareTypeParameters(x, n)
		return facts.Unknown
	}
	return x.VisitChildren(n)
}

func declareTypeParameters(x *extract.Extractor, list syntax.Node) {
	for parameter := range list.Children {
		name := parameter
		for !name.IsLeaf() {
			name = name.First()
		}
		// The grammar is older than "T = A", and may take that A for a parameter.
		if before := bytes.TrimRight(x.Text[:name.Start()], " \t\r\n"); bytes.HasSuffix(before, []byte("=")) {
			x.Visit(parameter)
			continue
		}
		bound := facts.Unknown
		if parameter.First().Kind() == "constrained_type" {
			bound = x.Visit(parameter.First().Last())
		}
		x.Declare(name, bound)
	}
}

func visitParameters(x *extract.Extractor, n syntax.Node) facts.ExprID {
	isMethod := n.Kind() == "parameters" && x.Current >= 0 && x.Defs[x.Current].Kind != facts.Function && x.Defs[x.Current].Kind.IsFunc()
	for d := range decoratorsOf(n.Parent()) {
		isMethod = isMethod && !d.TextIs("staticmethod")
	}
	asks := n.Kind() == "parameters" && takesFixtures(x)
	if asks {
		x.Ambient(autouse)
	}
	for p := range n.Children {
		name, value := p, x.Visit(p.Field("type"))
		x.Visit(p.Field("value"))
		if !p.IsLeaf() {
			name = p.First()
		}
		if isMethod && p == n.First() && name.Kind() == "identifier" {
			value = x.Self
		} else if asks {
			value = cmp.Or(value, askByParameter(x, p, name))
		}
		declareTargets(x, name, value)
	}
	return facts.Unknown
}

// declareTargets declares the locals in the target of an assignment.
func declareTargets(x *extract.Extractor, target syntax.Node, value facts.ExprID) {
	switch target.Kind() {
	case "identifier":
		if l := x.Local(target); l.Declared || l.Depth != x.Blocks || x.Blocks == 0 {
			x.Declare(target, value)
		}
	case "attribute":
		if target.First().IsLeaf() && x.Local(target.First()).Value == x.Self {
			x.AddField(target.Parent(), target.Last(), facts.Field, facts.Assigned, value)
		}
		x.Visit(target)
	case "subscript":
		x.Visit(target)
	case "as_pattern_target":
		declareTargets(x, target.First(), value)
	default:
		for c := range target.Children {
			declareTargets(x, c, facts.Unknown)
		}
	}
}

// visitGlobal marks names as not local to the function in hand.
func visitGlobal(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for name := range n.Children {
		x.DeclareOuter(name)
		x.Visit(name)
	}
	return facts.Unknown
}

func visitAssignment(x *extract.Extractor, n syntax.Node) (value facts.ExprID) {
	target := n.Field("left")
	evaluate := func() facts.ExprID {
		value = x.TypeOrValue(n.Field("type"), n.Field("right"))
		return value
	}
	if target.TextIs("pytest_plugins") {
		importPlugins(x, n)
	}
	switch {
	case x.Blocks > 0 && !x.InType():
		declareTargets(x, target, evaluate())
	case target.Kind() == "identifier":
		declareVariable(x, n, target, evaluate)
	case target.KindEndsIn("pattern") || target.Kind() == "pattern_list":
		for name := range target.Children {
			if name.Kind() == "identifier" {
				declareVariable(x, n, name, func() facts.ExprID { return facts.Unknown })
			}
		}
		evaluate()
	default:
		x.VisitChildren(n)
	}
	return value
}

// variableKind tells constants from variables by the convention of capitals.
func variableKind(name string) facts.Kind {
	if name == strings.ToUpper(name) && name != strings.ToLower(name) {
		return facts.Constant
	}
	return facts.Variable
}

func visitWalrus(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := x.Visit(n.Field("value"))
	x.Declare(n.Field("name"), value)
	return value
}

func visitFor(x *extract.Extractor, n syntax.Node) facts.ExprID {
	target, source := n.Field("left"), n.Field("right")
	declareTargets(x, target, x.Element(x.Visit(source)))
	x.VisitExcept(n, target, source)
	return facts.Unknown
}

func visitAs(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := x.Visit(n.First())
	if n.Parent().Kind() != "except_clause" {
		value = x.Result(x.Expr(facts.OpMember, value, x.NameID([]byte("__enter__"))))
	}
	declareTargets(x, n.Last(), value)
	return facts.Unknown
}

func visitComprehension(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		x.VisitExcept(n, n.First())
		x.Visit(n.First())
	})
	return x.List(facts.Unknown)
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.First().TextIs("super") {
		x.VisitChildren(n)
		return extract.Super(x, n)
	}
	if t := n.Field("arguments").First(); n.First().TextIs("cast") || n.First().TextIs("typing.cast") {
		x.Call(x.Callee(n.First()), n.Absent())
		x.VisitExcept(n.Field("arguments"), t)
		if t.Kind() == "string" {
			return visitQuotedType(x, t)
		}
		return x.Visit(t)
	}
	function, arguments := n.Field("function"), n.Field("arguments")
	callee := x.Callee(function)
	result := x.Call(callee, arguments)
	if arguments.Kind() != "argument_list" { // a generator
		x.Visit(arguments)
		return result
	}
	for c := range arguments.Children {
		if c.Kind() == "keyword_argument" {
			visitKeyword(x, function, callee, c.First())
			c = c.Field("value")
		}
		x.Visit(c)
	}
	name := function.Last().Or(function)
	askByString(x, name, arguments)
	return x.OrService(result, n, name)
}

func visitDecorator(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if value := x.Visit(n.First()); n.First().Kind() != "call" {
		x.Call(value, n.Absent())
	}
	return facts.Unknown
}

func visitSubscript(x *extract.Extractor, n syntax.Node) facts.ExprID {
	base := x.Visit(n.First())
	index := n.First().Next()
	argument := x.Visit(index)
	x.VisitExcept(n, n.First(), index)
	switch {
	case n.Parent().Kind() == "type":
		return x.Instantiate(base, argument)
	case index.Kind() == "slice":
		return base
	}
	return x.Element(base)
}

// visitAnnotation evaluates a type, which may be quoted or joined with None.
func visitAnnotation(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t := n.First()
	switch {
	case t.Kind() == "string":
		if n.Parent().Parent().First().TextIs("Literal") || n.Parent().Parent().First().TextIs("Annotated") {
			return facts.Unknown
		}
		return visitQuotedType(x, t)
	case (t.Kind() == "binary_operator" || t.Kind() == "union_type") && t.Last().TextIs("None"):
		return x.Visit(t.First())
	case t.TextIs("Self"):
		return cmp.Or(x.Self, x.Visit(t))
	}
	return x.Visit(t)
}

var dottedName = lazy.Regexp(`[\pL_][\pL\d_]*(?:\.[\pL_][\pL\d_]*)*`)

// visitQuotedType finds the names in a type that is written as a string. It has a
// value only if it is one dotted name.
func visitQuotedType(x *extract.Extractor, n syntax.Node) (value facts.ExprID) {
	content := n.Child("string_content")
	if bytes.ContainsAny(content.Bytes(), `"'`) { // a Literal
		return facts.Unknown
	}
	for _, m := range dottedName().FindAllIndex(content.Bytes(), -1) {
		offset, op := content.Start()+m[0], facts.OpName
		value = facts.Unknown
		for name := range bytes.SplitSeq(content.Bytes()[m[0]:m[1]], []byte(".")) {
			// A variable may well be named like a type, but a local that starts with a capital is one.
			if _, isAttribute := attribute(x, n, name); op == facts.OpName && isAttribute {
				value = x.Expr(facts.OpMember, x.Self, x.NameID(name))
			} else if local := x.LocalNamed(string(name)); op == facts.OpName && local.Declared && facts.StartsUpper(string(name)) {
				if value = local.Value; x.Body.Exprs[value].Op != facts.OpDef {
					break // a type parameter
				}
			} else {
				value = x.Expr(op, value, x.NameID(name))
			}
			x.Mention(offset, value)
			offset, op = offset+len(name)+1, facts.OpMember
		}
		if m[1]-m[0] < len(content.Bytes()) {
			value = facts.Unknown
		}
	}
	return value
}

// visitStatement takes a string that stands alone for documentation.
func visitStatement(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.First().Kind() == "string" && n.ChildCount() == 1 {
		x.Documentation(n)
	}
	return x.VisitChildren(n)
}

func visitReturn(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if value := n.First(); value.Exists() && !value.TextIs("None") {
		x.Return(x.Visit(value))
	}
	return facts.Unknown
}

// visitYield stops the inference of a result, since calling a generator does not give
// what it returns. A fixture gives what it yields.
func visitYield(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if inFixture(x) {
		return visitReturn(x, n)
	}
	x.Return(facts.Unknown)
	return x.VisitChildren(n)
}

func visitImport(x *extract.Extractor, n syntax.Node) facts.ExprID {
	for c := range n.Children {
		module, alias := x.DottedPath("", c.Field("name").Or(c), extract.AsModule), c.Field("alias")
		first, _, nested := strings.Cut(module, ".")
		switch {
		case alias.Exists():
			x.AddImport(facts.Import{Module: module, Alias: alias.Text(), Flags: facts.Exported}, alias)
		case nested:
			x.AddImport(facts.Import{Module: module})
			x.AddImport(facts.Import{Module: first, Alias: first, Flags: facts.Quiet})
		default:
			x.AddImport(facts.Import{Module: module, Alias: module, Flags: facts.Exported})
		}
	}
	return facts.Unknown
}

func visitImportFrom(x *extract.Extractor, n syntax.Node) facts.ExprID {
	source := n.Field("module_name")
	dots := strings.Repeat(".", strings.Count(source.Child("import_prefix").Text(), "."))
	names := source
	if dots != "" {
		names = source.Child("dotted_name")
	}
	module := dots + x.DottedPath("", names, func(path string) facts.Import { return facts.Import{Module: dots + path} })
	for c := source.Next(); c.Exists(); c = c.Next() {
		if c.Kind() == "wildcard_import" {
			x.AddImport(facts.Import{Module: module, Flags: facts.Wildcard | facts.Exported})
		} else if c.FieldName() == "name" {
			name := c.Field("name").Or(c)
			alias := c.Field("alias").Or(name)
			x.AddImport(facts.Import{Module: module, Path: name.Text(), Alias: alias.Text(), Flags: facts.Exported}, name, alias)
		}
	}
	return facts.Unknown
}
