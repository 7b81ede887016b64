package elixir

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// An alias is kept as a local whose value is the module's full name. This word, which
// names the current module, is kept in the same way.
const currentModule = "__MODULE__"

// moduleName returns the full name that a node spells, or "" if it is no module.
func moduleName(x *extract.Extractor, n syntax.Node) string {
	switch {
	case n.Kind() == "dot" && n.Last().Kind() == "alias":
		if outer := moduleName(x, n.First()); outer != "" {
			return outer + "." + aliasText(n.Last())
		}
	case n.Kind() == "alias" || n.TextIs(currentModule):
		return expandAlias(x, aliasText(n))
	}
	return ""
}

// expandAlias replaces the first part of a dotted name by what it is an alias of.
func expandAlias(x *extract.Extractor, name string) string {
	first, rest, _ := strings.Cut(name, ".")
	if path, _ := x.PathOf(x.LocalNamed(first).Value); path != "" {
		return facts.JoinNames(path, rest)
	}
	if first == currentModule {
		return ""
	}
	return strings.TrimPrefix(name, "Elixir.")
}

// aliasText returns a dotted name without the white space that may follow a dot.
func aliasText(n syntax.Node) string { return strings.Join(strings.Fields(n.Text()), "") }

// moduleNamed returns the expression for a full name. Its first part may yet be
// an alias that "use" brings in, unless op is OpTypeName.
func moduleNamed(x *extract.Extractor, name string, op facts.Op) facts.ExprID {
	if name == "" {
		return facts.Unknown
	}
	parts := strings.Split(name, ".")
	value := x.Named(op, parts[0])
	for _, part := range parts[1:] {
		value = x.Expr(facts.OpMember, value, x.NameID([]byte(part)))
	}
	return value
}

func visitModule(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := moduleName(x, n)
	if name == "" {
		return x.VisitChildren(n)
	}
	return useModule(x, name, n, facts.OpName)
}

// useModule evaluates a full name that a node stands for.
func useModule(x *extract.Extractor, name string, at syntax.Node, op facts.Op) facts.ExprID {
	value := moduleNamed(x, name, op)
	x.NoteConstant(value)
	// Each part of what is written names a module, but only the last is used.
	parts, end, outer := strings.Split(at.Text(), "."), at.End(), value
	x.Mention(end-len(parts[len(parts)-1]), value)
	for _, part := range slices.Backward(parts) {
		x.ProbeRange(end-len(part), end, outer)
		end, outer = end-len(part)-1, x.Body.Exprs[outer].X
	}
	return value
}

// defineModule handles defmodule and defprotocol. Inside another module, the
// name is relative to that one, and its first part becomes an alias.
func defineModule(x *extract.Extractor, call syntax.Node, kind facts.Kind) bool {
	name := call.Child("arguments").First()
	fullName := moduleName(x, name)
	if fullName == "" {
		return false
	}
	if outer, _ := x.PathOf(x.LocalNamed(currentModule).Value); outer != "" && name.Kind() == "alias" && !strings.HasPrefix(name.Text(), "Elixir.") {
		fullName = outer + "." + aliasText(name)
		first, _, _ := strings.Cut(aliasText(name), ".")
		x.Bind([]byte(first), moduleNamed(x, outer+"."+first, facts.OpName))
	}
	openModule(x, call, name, fullName, kind, nil)
	return true
}

// defineImplementation handles "defimpl P, for: T", which defines the module P.T.
func defineImplementation(x *extract.Extractor, call syntax.Node) bool {
	protocol, target := call.Child("arguments").First(), option(call, "for")
	protocolName, targetName := moduleName(x, protocol), moduleName(x, target.Child("alias").Or(target))
	if !target.Exists() {
		targetName, _ = x.PathOf(x.LocalNamed(currentModule).Value)
	}
	if protocolName == "" {
		return false
	}
	openModule(x, call, protocol, facts.JoinNames(protocolName, targetName), facts.Module, func() {
		inherit(x, protocolName, protocol)
		x.Visit(target)
	})
	return true
}

func openModule(x *extract.Extractor, call, name syntax.Node, fullName string, kind facts.Kind, first func()) {
	x.Define(call, name, kind, func() {
		x.Rename(facts.OuterSpace(fullName), facts.LastName(fullName))
		if first != nil {
			first()
		}
		x.Bind([]byte(currentModule), moduleNamed(x, fullName, facts.OpName))
		visitModuleBody(x, call.Child("do_block").Or(option(call, "do")))
	})
}

// visitDirective handles alias, import, require and use.
func visitDirective(x *extract.Extractor, call syntax.Node, directive string) bool {
	args := call.Child("arguments")
	first := args.First()
	if first.Kind() == "dot" && first.Last().Kind() == "tuple" {
		outer := moduleName(x, first.First())
		x.ProbeRange(first.First().Start(), first.First().End(), moduleNamed(x, outer, facts.OpName))
		for inner := range first.Last().Children {
			if outer != "" && inner.Kind() == "alias" {
				addDirective(x, call, directive, outer+"."+aliasText(inner), inner)
			}
		}
		return true
	}
	name := moduleName(x, first)
	if name == "" {
		return false
	}
	if directive == "use" {
		x.VisitExcept(args, first)
	}
	addDirective(x, call, directive, name, first)
	return true
}

func addDirective(x *extract.Extractor, call syntax.Node, directive, name string, at syntax.Node) {
	if directive == "use" {
		inherit(x, name, at)
		return
	}
	module := useModule(x, name, at, facts.OpName)
	// An import that is quoted is meant for the modules that use this one.
	var flags facts.ImportFlags
	if isQuoted(call) {
		flags = facts.Exported
	}
	// The module's name has its mention already, which AddImport would repeat.
	bind := func(path, alias string, more facts.ImportFlags) {
		x.Header.Imports = append(x.Header.Imports, facts.Import{Module: rule.RootModule, Path: path, Alias: alias, Scope: facts.Scope(x.Current), Flags: flags | more})
	}
	switch as, only := option(call, "as"), option(call, "only"); {
	case directive == "alias" || as.Exists():
		alias := cmp.Or(as.Text(), facts.LastName(name))
		x.Label(as)
		x.ProbeRange(as.Start(), as.End(), module)
		if x.Bind([]byte(alias), module); flags != 0 {
			bind(name, alias, 0)
		}
	case directive == "import" && only.Kind() == "list":
		for pair := range only.Child("keywords").Children {
			function := keyName(pair)
			x.AddImport(facts.Import{Module: rule.RootModule, Path: name + "." + function, Alias: function, Flags: flags | facts.Quiet}, pair.First())
		}
	case directive == "import":
		bind(name, "", facts.Wildcard|facts.Quiet)
		x.Header.Imports[len(x.Header.Imports)-1].Except = leftOut(call)
	}
}

// leftOut returns the [facts.Import.Except] of an import.
func leftOut(call syntax.Node) (except string) {
	switch option(call, "only").Text() {
	case ":macros":
		except = "(function) "
	case ":functions":
		except = "(macro) "
	}
	for pair := range option(call, "except").Child("keywords").Children {
		except += keyName(pair) + "/" + pair.Field("value").Text() + " "
	}
	return except
}

// inherit records a behaviour, a protocol or a used module as a base of the open module.
func inherit(x *extract.Extractor, name string, at syntax.Node) {
	x.Inherit(useModule(x, name, at, facts.OpTypeName))
}

func isQuoted(n syntax.Node) bool {
	for n.Exists() && (n.Kind() != "call" || !n.First().TextIs("quote")) {
		n = n.Parent()
	}
	return n.Exists()
}

// option returns the value of a keyword argument.
func option(call syntax.Node, name string) syntax.Node {
	for pair := range call.Child("arguments").Child("keywords").Children {
		if keyName(pair) == name {
			return pair.Field("value")
		}
	}
	return call.Absent()
}

func keyName(pair syntax.Node) string { return strings.TrimRight(pair.Field("key").Text(), ": \t\r\n") }
