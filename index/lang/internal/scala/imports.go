package scala

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// visitPackage also handles a package object, whose members are those of its package.
func visitPackage(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, body := x.DottedPath("", n.Field("name"), extract.AsPath), n.Field("body")
	x.VisitExcept(n, n.Field("name"), body)
	switch {
	case body.Exists():
		x.InSpace(name, body)
	case n.Kind() == "package_clause":
		x.OpenSpace(name, n.Field("name").End(), len(x.Text))
	}
	return facts.Unknown
}

// visitImport handles "import a.B, c.{D, E => F, _}", whose parts are all siblings.
func visitImport(x *extract.Extractor, n syntax.Node) facts.ExprID {
	var path string
	for c := range n.Children {
		switch {
		case c.Kind() == "namespace_selectors":
			for selector := range c.Children {
				addSelector(x, path, selector)
			}
		case c.FieldName() == "path" && bytes.Contains(c.TextBetween(c.Next()), []byte(".")):
			if !c.TextIs("_root_") {
				path = x.DottedPath(path, c, extract.AsPath)
			}
			continue
		default:
			addSelector(x, path, c)
		}
		path = ""
	}
	return facts.Unknown
}

// addSelector imports one name from path, or all of them.
func addSelector(x *extract.Extractor, path string, n syntax.Node) {
	name, alias := n.Field("name").Or(n), n.Field("alias").Or(n)
	switch {
	case n.Kind() == "namespace_wildcard":
		x.AddImport(facts.Import{Path: path, Flags: facts.Wildcard})
	case alias.Kind() == "wildcard":
		// "A => _" keeps A from a wildcard. No module is ever found, so the name is a library's.
		x.AddImport(facts.Import{Path: facts.JoinNames(path, name.Text()), Flags: facts.Quiet}, name)
		x.AddImport(facts.Import{Module: "_", Alias: name.Text(), Flags: facts.Quiet})
	case alias.KindEndsIn("identifier") && name.IsLeaf():
		x.AddImport(facts.Import{Path: facts.JoinNames(path, name.Text()), Alias: alias.Text()}, name, alias)
	}
}

// visitSelfType brings into a trait the members of what it must be mixed with, as in
// "self: A with B =>". That is no inheritance.
func visitSelfType(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.Declare(n.First(), x.Self)
	var open func(t syntax.Node)
	open = func(t syntax.Node) {
		switch t.Kind() {
		case "compound_type", "infix_type":
			for part := range t.Children {
				open(part)
			}
		case "generic_type":
			open(t.First())
		case "type_identifier", "stable_type_identifier":
			x.AddImport(facts.Import{Path: x.DottedPath("", t, extract.AsPath), Flags: facts.Wildcard})
		}
	}
	open(n.First().Next())
	x.Visit(n.First().Next())
	return facts.Unknown
}
