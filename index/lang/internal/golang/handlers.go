package golang

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"golang.org/x/mod/module"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

func visitPackage(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Header.Package = n.First().Text()
	if isIgnored(x.Text[:n.Start()]) {
		x.Header.Package += ignoredMark
	}
	return facts.Unknown
}

func visitImport(x *extract.Extractor, n syntax.Node) facts.ExprID {
	imp, name := facts.Import{Module: n.Field("path").Unquoted()}, n.Field("name")
	switch {
	case name.TextIs("."):
		imp.Flags = facts.Wildcard
	case !name.Exists():
		unversioned, _, _ := module.SplitPathVersion(imp.Module)
		imp.Alias = strings.TrimSuffix(strings.TrimPrefix(path.Base(unversioned), "go-"), "-go")
		imp.Flags = facts.NamedByTarget
	case !name.TextIs("_"):
		imp.Alias = name.Text()
	}
	x.AddImport(imp, name)
	return facts.Unknown
}

func visitFunction(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, receiver, kind := n.Field("name"), n.Field("receiver").First(), facts.Function
	if n.Kind() != "function_declaration" {
		kind = facts.Method
	}
	if n.Kind() == "method_elem" && !x.InType() {
		return visitFunctionLiteral(x, n)
	}
	owner := x.Owner
	defer func() { x.Owner = owner }()
	receiverType := receiver.Field("type")
	for c := range receiver.Descendants {
		if c.Kind() == "type_identifier" {
			receiverType, x.Owner = c, c.Text()
			break
		}
	}
	return x.Define(n, name, kind, func() {
		if kind == facts.Method {
			x.Signature().Shape = shape(n)
		}
		x.InBlock(func() {
			if receiver.Exists() {
				for c := range receiver.Descendants {
					if c.Kind() == "type_identifier" && c != receiverType {
						x.Declare(c, facts.Unknown)
					}
				}
				self := x.Visit(receiverType)
				x.Signature().Receiver = self
				x.Declare(receiver.Field("name"), self)
			}
			x.SetType(visitSignatureAndBody(x, n))
		})
	})
}

func visitFunctionLiteral(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() { visitSignatureAndBody(x, n) })
	return facts.Unknown
}

// visitSignatureAndBody returns the function's results.
func visitSignatureAndBody(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Visit(n.Field("type_parameters"))
	// A parameter may have the name of a type or package in the results.
	var results facts.ExprID
	var named []parameter
	if result := n.Field("result"); result.Kind() == "parameter_list" {
		named, results = parameterTypes(x, result)
	} else {
		results = x.Visit(result)
	}
	x.Visit(n.Field("parameters"))
	for _, p := range named {
		x.Declare(p.name, p.value)
	}
	x.VisitChildren(n.Field("body"))
	return results
}

type parameter struct {
	name  syntax.Node
	value facts.ExprID
}

// parameterTypes evaluates a list of parameters, one by one and as a tuple.
func parameterTypes(x *extract.Extractor, n syntax.Node) (parameters []parameter, tuple facts.ExprID) {
	for p := range n.Children {
		value := x.Visit(p.Field("type"))
		if p.Kind() == "variadic_parameter_declaration" {
			value = x.List(value)
		}
		if !p.Field("name").Exists() {
			parameters = append(parameters, parameter{p.Absent(), value})
		}
		for c := range p.Children {
			if c.FieldName() == "name" {
				parameters = append(parameters, parameter{c, value})
			}
		}
	}
	if len(parameters) == 1 {
		return parameters, parameters[0].value
	}
	for i := len(parameters) - 1; i >= 0 && n.FieldName() == "result"; i-- {
		tuple = x.Expr(facts.OpPair, parameters[i].value, int32(tuple))
	}
	return parameters, tuple
}

func visitParameters(x *extract.Extractor, n syntax.Node) facts.ExprID {
	parameters, _ := parameterTypes(x, n)
	for _, p := range parameters {
		x.Declare(p.name, p.value)
	}
	return facts.Unknown
}

func visitType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch n.Field("type").Kind() {
	case "struct_type":
		return extract.TypeDefinition(facts.Struct)(x, n)
	case "interface_type":
		return extract.TypeDefinition(facts.Interface)(x, n)
	}
	return extract.TypeAlias("type")(x, n)
}

func visitField(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t := n.Field("type")
	value := x.Visit(t)
	if n.Parent().Parent().Parent().Kind() != "type_spec" {
		return facts.Unknown // the struct has no name
	}
	if !n.Field("name").Exists() {
		x.Inherit(value)
		if t.Kind() == "generic_type" {
			t = t.First()
		}
		x.AddField(t.Last().Or(t), value)
	}
	for c := range n.Children {
		if c.FieldName() == "name" {
			x.AddField(c, value)
		}
	}
	return facts.Unknown
}

func visitEmbeddedInterface(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := extract.FirstChild(x, n)
	if n.Parent().Kind() == "interface_type" && n.Parent().Parent().Kind() == "type_spec" && n.ChildCount() == 1 {
		x.Inherit(value)
	}
	return value
}

// assignedValues evaluates the right side of an assignment, and returns a function
// that gives the value for each name on the left.
func assignedValues(x *extract.Extractor, right syntax.Node) func(i int) facts.ExprID {
	var values []facts.ExprID
	if right.Kind() != "expression_list" {
		values = append(values, x.Visit(right))
	} else {
		for c := range right.Children {
			values = append(values, x.Visit(c))
		}
	}
	return func(i int) facts.ExprID {
		if i < len(values) {
			return values[i]
		}
		if len(values) == 1 && x.Body.Exprs[values[0]].Op == facts.OpResult {
			return x.Expr(facts.OpResult, x.Body.Exprs[values[0]].X, int32(i))
		}
		return facts.Unknown
	}
}

func visitVariables(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		var declared facts.ExprID
		var values func(int) facts.ExprID
		i := 0
		for name := range n.Children {
			if name.FieldName() != "name" {
				continue
			}
			x.DeclareVariable(n, name, kind, func() facts.ExprID {
				if values == nil {
					declared, values = x.Visit(n.Field("type")), assignedValues(x, n.Field("value"))
				}
				if n.Field("type").Exists() {
					return declared
				}
				return values(i)
			})
			i++
		}
		return facts.Unknown
	}
}

// usesColonEquals reports whether an assignment is written with ":=".
func usesColonEquals(n syntax.Node) bool {
	return bytes.Contains(n.Field("left").TextBetween(n.Field("right")), []byte(":="))
}

func visitShortVariables(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if !n.Field("left").Exists() || !usesColonEquals(n) {
		return x.VisitChildren(n)
	}
	values, i := assignedValues(x, n.Field("right")), 0
	for name := range n.Field("left").Children {
		// A name from the same block is assigned, and keeps its type.
		if l := x.Local(name); !l.Declared || l.Depth != x.Blocks || l.Value == facts.Unknown {
			x.Declare(name, values(i))
		}
		i++
	}
	return facts.Unknown
}

func visitRange(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if !n.Field("left").Exists() || !usesColonEquals(n) {
		return x.VisitChildren(n)
	}
	element, key := x.Element(x.Visit(n.Field("right"))), n.Field("left").First()
	x.Declare(key, facts.Unknown)
	x.Declare(key.Next(), element)
	return facts.Unknown
}

func visitTypeSwitch(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InBlock(func() {
		var subject facts.ExprID
		for c := range n.Children {
			switch {
			case c.FieldName() == "value":
				subject = x.Visit(c)
			case c.KindEndsIn("_case"):
				x.InBlock(func() { visitTypeCase(x, c, n.Field("alias").First(), subject) })
			case c.FieldName() != "alias":
				x.Visit(c)
			}
		}
	})
	return facts.Unknown
}

func visitTypeCase(x *extract.Extractor, n, alias syntax.Node, subject facts.ExprID) {
	c, value := n.First(), subject
	for types := 0; c.FieldName() == "type"; c, types = c.Next(), types+1 {
		if value = x.Visit(c); types > 0 {
			value = subject
		}
	}
	x.Declare(alias, value)
	for ; c.Exists(); c = c.Next() {
		x.Visit(c)
	}
}

func visitCall(x *extract.Extractor, n syntax.Node) facts.ExprID {
	function := n.Field("function")
	switch {
	case function.TextIs("new") || function.TextIs("make") || function.TextIs("append"):
		x.Visit(function)
		return extract.FirstChild(x, n.Field("arguments"))
	case function.Kind() == "index_expression": // f[T](x), or a function from a table
		x.VisitExcept(function, function.First())
		x.VisitExcept(n, function)
		return x.Call(x.Callee(function.First()), n.Absent())
	}
	return extract.Invocation("function")(x, n)
}

func visitUnary(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := x.Visit(n.First())
	if bytes.HasPrefix(n.Bytes(), []byte("<-")) {
		return x.Element(value)
	}
	return value
}

func visitLiteral(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value := x.Visit(n.Field("type"))
	visitElements(x, n.Field("body"), n.Field("type"))
	return cmp.Or(value, x.Expr(facts.OpBuiltin, facts.Unknown, 0))
}

// visitElements visits the body of a literal of type t. A lone name before a
// colon is a field, unless t is plainly a map or an array.
func visitElements(x *extract.Extractor, body, t syntax.Node) {
	elementType := t.Field("element").Or(t.Field("value"))
	for c := range body.Children {
		if c.Kind() == "keyed_element" {
			if key := c.First(); elementType.Exists() || key.First().Kind() != "identifier" {
				x.Visit(key)
			}
			c = c.Last()
		}
		if c.First().Kind() == "literal_value" {
			visitElements(x, c.First(), elementType)
		} else {
			x.Visit(c)
		}
	}
}
