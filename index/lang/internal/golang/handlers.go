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

// visitFields evaluates the body of a struct with no name to its fields.
func visitFields(x *extract.Extractor, n syntax.Node) (entries facts.ExprID) {
	for c := range n.Children {
		entries = x.Both(entries, x.Visit(c))
	}
	return entries
}

// visitField defines the fields of a named struct, and of the structs nested in it. An
// embedded field has the name of its type. Any other field is no node, but an entry.
func visitField(x *extract.Extractor, n syntax.Node) facts.ExprID {
	t, holder := n.Field("type"), n.Parent().Parent().Parent()
	if !isInNamedStruct(n) {
		var entries facts.ExprID
		value := x.Visit(t)
		for name := range n.Children {
			if name.FieldName() == "name" {
				x.Label(name)
				entries = x.Both(entries, x.HidingEntry(name, value))
			}
		}
		return entries
	}
	if name := n.Field("name"); t.Kind() == "struct_type" && name.Next() == t {
		x.AddField(n, name, facts.Field, facts.Declared, facts.Unknown)
		x.InField(name, func() { x.Visit(t) })
		return facts.Unknown
	}
	value := x.Visit(t)
	if !n.Field("name").Exists() {
		if holder.Kind() == "type_spec" {
			x.Inherit(value)
		}
		if t.Kind() == "generic_type" {
			t = t.First()
		}
		x.AddField(n, t.Last().Or(t), facts.Field, facts.Declared, value)
	}
	for c := range n.Children {
		if c.FieldName() == "name" {
			x.AddField(n, c, facts.Field, facts.Declared, value)
		}
	}
	return facts.Unknown
}

// isInNamedStruct reports whether a path of single names leads from a type to a field.
func isInNamedStruct(field syntax.Node) bool {
	body := field.Parent().Parent()
	holder := body.Parent()
	return holder.Kind() == "type_spec" || holder.Kind() == "field_declaration" && holder.First().Next() == body && isInNamedStruct(holder)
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
				switch {
				case n.Field("type").Exists():
					return declared
				case !n.Field("value").Exists():
					return repeatedType(x, n)
				}
				return values(i)
			})
			i++
		}
		return facts.Unknown
	}
}

// repeatedType returns the type of a constant that has only a name, and so repeats the last
// line that has a value, as those after "A Mode = iota" do.
func repeatedType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	const farthest = 1000 // keeps a generated list from costing the square of its length
	for range farthest {
		if n = n.Previous(); !n.Exists() || n.Field("value").Exists() {
			break
		}
	}
	if t := n.Field("type"); t.Kind() == "type_identifier" {
		return x.Expr(facts.OpName, facts.Unknown, x.NameID(t.Bytes()))
	}
	return facts.Unknown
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
	visitElements(x, n.Field("body"), n.Field("type"), value)
	return cmp.Or(value, x.Expr(facts.OpBuiltin, facts.Unknown, 0))
}

// visitElements visits the body of a literal whose type is value, and is written as t if
// at all. A lone name before a colon is a field, unless t is plainly a map or an array.
func visitElements(x *extract.Extractor, body, t syntax.Node, value facts.ExprID) {
	elementType := t.Field("element").Or(t.Field("value"))
	for c := range body.Children {
		if c.Kind() == "keyed_element" {
			switch key := c.First(); {
			case elementType.Exists() || key.First().Kind() != "identifier":
				x.Visit(key)
			default:
				x.Key(value, key.First())
			}
			c = c.Last()
		}
		if c.First().Kind() == "literal_value" {
			visitElements(x, c.First(), elementType, x.Element(value))
		} else {
			x.Visit(c)
		}
	}
}
