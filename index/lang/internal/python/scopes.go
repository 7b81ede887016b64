package python

import (
	"bytes"
	"slices"
	"strconv"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file holds two rules of Python's scopes. The body of a class sees the names that it has
// bound, although its methods do not. And a name that a function assigns is local throughout.

// attributeKey is the local that says that the body of the class in hand has bound a name.
func attributeKey(x *extract.Extractor, name string) string {
	return strconv.Itoa(int(x.Self)) + "." + name
}

// markAttribute notes a name that is bound here, if that is in the body of a class. Only a nested
// class has a value: a variable may change its type, and a function is not yet a method there.
func markAttribute(x *extract.Extractor, name syntax.Node, class facts.ExprID) {
	if x.InTypeBody() {
		x.Bind([]byte(attributeKey(x, name.Text())), class)
	}
}

// attribute reports whether a name that is written in the node at means one that the class has bound.
func attribute(x *extract.Extractor, at syntax.Node, name []byte) (value facts.ExprID, ok bool) {
	// The head of a method lies one block deeper than its class, and its body two.
	if x.Self == facts.Unknown || x.Blocks > x.TypeBlocks+1 {
		return facts.Unknown, false
	}
	local := x.LocalNamed(attributeKey(x, string(name)))
	for n := at; local.Declared && n.Exists(); n = n.Parent() {
		switch parent := n.Parent(); {
		case n.Kind() == "type" && !facts.StartsUpper(string(name)):
			return facts.Unknown, false // a field such as "date" is often named like its type, and the type is meant
		case n.FieldName() == "body" && parent.Kind() == "class_definition":
			return local.Value, true
		case n.FieldName() == "body" && parent.Kind() == "lambda":
			return facts.Unknown, false
		case (n.KindEndsIn("_comprehension") || n.Kind() == "generator_expression") && !n.Child("for_in_clause").Field("right").Contains(at.Start()):
			return facts.Unknown, false // of a comprehension, only the first source is evaluated outside
		}
	}
	return facts.Unknown, false
}

func visitIdentifier(x *extract.Extractor, n syntax.Node) facts.ExprID {
	value, ok := attribute(x, n, n.Bytes())
	if !ok {
		return extract.Identifier(x, n)
	}
	if member := x.Member(x.Self, n); value != facts.Unknown {
		return member
	}
	return facts.Unknown
}

// visitBlock lets a closure see the variables that its function assigns only further down.
func visitBlock(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if n.Parent().Kind() != "function_definition" {
		return x.VisitChildren(n)
	}
	x.InBlock(func() {
		if bytes.Contains(n.Bytes(), []byte("def ")) || bytes.Contains(n.Bytes(), []byte("lambda")) {
			reserveLocals(x, n)
		}
		x.VisitChildren(n)
	})
	return facts.Unknown
}

// reserveLocals declares the names that a function's body assigns. One that it also imports is left to the import.
func reserveLocals(x *extract.Extractor, body syntax.Node) {
	var b bindings
	b.gather(body)
	for _, name := range b.assigned {
		if !x.Local(name).Declared && !slices.ContainsFunc(b.imports, func(n syntax.Node) bool { return syntax.HasWord(n.Bytes(), name.Text()) }) {
			x.Bind(name.Bytes(), facts.Unknown)
		}
	}
}

// bindings are the names that one scope assigns, and its import statements.
type bindings struct{ assigned, imports []syntax.Node }

func (b *bindings) gather(n syntax.Node) {
	for c := range n.Children {
		switch c.Kind() {
		case "function_definition", "class_definition", "lambda":
			continue
		case "import_statement", "import_from_statement":
			b.imports = append(b.imports, c)
		case "assignment", "for_statement":
			b.addTargets(c.Field("left"))
		case "named_expression":
			b.addTargets(c.Field("name"))
		case "as_pattern":
			b.addTargets(c.Last())
		}
		b.gather(c)
	}
}

func (b *bindings) addTargets(target syntax.Node) {
	if kind := target.Kind(); kind == "identifier" {
		b.assigned = append(b.assigned, target)
	} else if kind != "attribute" && kind != "subscript" {
		for c := range target.Children {
			b.addTargets(c)
		}
	}
}
