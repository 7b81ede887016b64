package elixir

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// An alias is a local whose value is the module's full name. So is this word.
const currentModule = "__MODULE__"

// moduleName returns the full name that a node spells, or "" if it is no module.
func moduleName(x *extract.Extractor, n syntax.Node) string {
	switch {
	case n.Kind() == "dot" && n.Last().Kind() == "alias":
		if outer := moduleName(x, n.First()); outer != "" {
			return outer + "." + aliasText(n.Last())
		}
	case n.Kind() == "alias" || n.TextIs(currentModule):
		name := aliasText(n)
		first, rest, _ := strings.Cut(name, ".")
		if local := x.LocalNamed(first); local.Declared {
			if path, _ := x.PathOf(local.Value); path != "" {
				return facts.JoinNames(path, rest)
			}
		}
		if first != currentModule {
			return strings.TrimPrefix(name, "Elixir.")
		}
	}
	return ""
}

// aliasText returns a dotted name without the white space that may follow a dot.
func aliasText(n syntax.Node) string { return strings.Join(strings.Fields(n.Text()), "") }

// moduleNamed returns the expression for a full name.
func moduleNamed(x *extract.Extractor, name string) facts.ExprID {
	if name == "" {
		return facts.Unknown
	}
	value := x.Root()
	for part := range strings.SplitSeq(name, ".") {
		value = x.Expr(facts.OpMember, value, x.NameID([]byte(part)))
	}
	return value
}

func visitModule(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name := moduleName(x, n)
	if name == "" {
		return x.VisitChildren(n)
	}
	return useModule(x, name, n)
}

// useModule evaluates a full name that a node stands for.
func useModule(x *extract.Extractor, name string, at syntax.Node) facts.ExprID {
	value := moduleNamed(x, name)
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
		x.Bind([]byte(first), moduleNamed(x, outer+"."+first))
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
		x.Inherit(x.Visit(protocol))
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
		x.Bind([]byte(currentModule), moduleNamed(x, fullName))
		visitModuleBody(x, call.Child("do_block").Or(option(call, "do")))
	})
}

// visitDirective handles alias, import, require and use.
func visitDirective(x *extract.Extractor, call syntax.Node, directive string) bool {
	args := call.Child("arguments")
	first := args.First()
	if first.Kind() == "dot" && first.Last().Kind() == "tuple" {
		outer := moduleName(x, first.First())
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
	module := useModule(x, name, at)
	only := option(call, "only").Child("keywords")
	switch as := option(call, "as"); {
	case as.Exists():
		x.Declare(as, module)
		x.ProbeRange(as.Start(), as.End(), module)
	case directive == "alias":
		x.Bind([]byte(facts.LastName(name)), module)
	case directive == "use":
		if x.InType() {
			x.Inherit(module)
		}
	case directive == "import" && only.Exists():
		for pair := range only.Children {
			function := keyName(pair)
			x.AddImport(facts.Import{Module: rule.RootModule, Path: name + "." + function, Alias: function, Flags: facts.Quiet}, pair.First())
		}
	case directive == "import":
		// The name has its mention already, which AddImport would repeat.
		x.Header.Imports = append(x.Header.Imports, facts.Import{Module: rule.RootModule, Path: name, Scope: facts.Scope(x.Current), Flags: facts.Wildcard | facts.Quiet})
	}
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
