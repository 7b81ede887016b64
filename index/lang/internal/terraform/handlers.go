package terraform

import (
	"slices"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/syntax"
)

// The first parts of addresses. Any other is the type of a resource.
const (
	variables = "var"
	locals    = "local"
	outputs   = "output"
	modules   = "module"
	data      = "data"
	ephemeral = "ephemeral"
)

func visitBlock(x *extract.Extractor, n syntax.Node) facts.ExprID {
	body, first, second := n.Child("body"), label(n.First().Next()), label(n.First().Next().Next())
	define := func(n, name syntax.Node, owner string, kind facts.Kind, inside func()) {
		x.Owner = owner
		x.Define(n, name, kind, inside)
		x.Owner = ""
	}
	visitBody := func() { x.Visit(body) }
	switch keyword := n.First().Text(); {
	case !x.AtTopLevel():
		visitBody()
	case keyword == "variable":
		define(n, first, variables, facts.Variable, visitBody)
	case keyword == outputs:
		define(n, first, outputs, facts.Variable, visitBody)
	case keyword == "resource":
		define(n, second, first.Text(), facts.Struct, visitBody)
	case keyword == data || keyword == ephemeral:
		define(n, second, facts.JoinNames(keyword, first.Text()), facts.Struct, visitBody)
	case keyword == modules:
		define(n, first, modules, facts.Variable, func() { visitModuleCall(x, body) })
	case keyword == "locals":
		for attribute := range body.Children {
			if attribute.Kind() == "attribute" {
				define(attribute, attribute.First(), locals, facts.Variable, func() { x.Visit(attribute) })
			}
		}
	default:
		x.InBlock(visitBody)
	}
	return facts.Unknown
}

// label returns the text of a block's label, which need not be quoted.
func label(n syntax.Node) syntax.Node {
	if n.Kind() == "identifier" {
		return n
	}
	return n.Child("template_literal")
}

// metaArguments are those of a module block that set none of the module's variables.
var metaArguments = lazy.Words("count depends_on for_each providers source version")

// visitModuleCall imports a module from its source. The block's arguments are
// that module's variables, and its value has the module's outputs.
func visitModuleCall(x *extract.Extractor, body syntax.Node) {
	module := facts.Unknown
	for attribute := range body.Children {
		if source := attribute.Last(); attribute.First().TextIs("source") && relpath.IsRelative(source.Unquoted()) {
			x.AddImport(facts.Import{Module: source.Unquoted()}, source)
			module = x.Expr(facts.OpImport, facts.Unknown, int32(len(x.Header.Imports)-1))
		}
	}
	part := func(owner string) facts.ExprID { return x.Expr(facts.OpMember, module, x.NameID([]byte(owner))) }
	x.SetType(part(outputs))
	for c := range body.Children {
		if name := c.First(); c.Kind() == "attribute" && !metaArguments()[name.Text()] {
			x.Member(part(variables), name)
		}
		x.Visit(c)
	}
}

// builtins start the addresses of what Terraform itself provides.
var builtins = lazy.Words("count each path self terraform")

// visitAddress reads the address that starts with a name.
func visitAddress(x *extract.Extractor, n syntax.Node) facts.ExprID {
	root, names := n.First(), attributesAfter(n)
	if len(names) == 0 || x.Local(root).Declared || builtins()[root.Text()] {
		return facts.Unknown
	}
	value := x.Expr(facts.OpName, facts.Unknown, x.NameID(root.Bytes()))
	if (root.TextIs(data) || root.TextIs(ephemeral)) && len(names) > 1 {
		value, names = x.Member(value, names[0]), names[1:]
	}
	value = x.Member(value, names[0])
	if root.TextIs(modules) && len(names) > 1 {
		x.Member(value, names[1])
	}
	return facts.Unknown
}

// attributesAfter lists the names selected from n, passing over indexes. The
// grammar makes them siblings of n, or of an operation that ends in n.
func attributesAfter(n syntax.Node) []syntax.Node {
	var names []syntax.Node
	for {
		for !n.Next().Exists() && n.Parent().KindEndsIn("operation") {
			n = n.Parent()
		}
		switch n = n.Next(); n.Kind() {
		case "get_attr":
			names = append(names, n.First())
		case "splat":
			names = append(names, n.First().Child("get_attr").First())
		case "index":
		default:
			return slices.DeleteFunc(names, func(name syntax.Node) bool { return !name.Exists() })
		}
	}
}

func visitLoopHead(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Visit(n.Child("expression"))
	for c := range n.Children {
		if c.Kind() == "identifier" {
			x.Declare(c, facts.Unknown)
		}
	}
	return facts.Unknown
}
