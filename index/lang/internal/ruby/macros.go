package ruby

import (
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// visitMacro handles the calls that declare something, in Ruby itself, Rails,
// Rake and RSpec. It reports whether the call was one.
func visitMacro(x *extract.Extractor, call syntax.Node) bool {
	receiver, name := call.Field("receiver"), call.Field("method").Text()
	switch {
	case receiver.Exists() && !receiver.TextIs("RSpec"):
		return false
	case visitRequire(x, call, name):
		return true
	case x.InType() && visitClassMacro(x, call, name):
		callOnSelf(x, call.Field("method")) // the workspace may have a version of its own
		return true
	}
	return x.Self == facts.Unknown && visitScriptMacro(x, call, name)
}

// visitClassMacro handles a declaration in the body of a class or a module.
func visitClassMacro(x *extract.Extractor, call syntax.Node, name string) bool {
	args := call.Field("arguments")
	first := args.First()
	switch name {
	case "include", "extend", "prepend":
		for module := range args.Children {
			if isConstant(module) {
				mixIn(x, evalBase(x, module))
			} else {
				x.Visit(module)
			}
		}
	case "attr_reader", "attr_writer", "attr_accessor":
		defineAccessors(x, call, name, methodKind(x, call))
	case "cattr_reader", "cattr_writer", "cattr_accessor", "mattr_reader", "mattr_writer", "mattr_accessor":
		defineAccessors(x, call, name, facts.Function)
	case "alias_method":
		defineSymbol(x, call, first, "", methodKind(x, call), func() {
			x.SetType(send(x, visitSelf(x, call), symbolName(first.Next()), first.Next()))
		})
	case "define_method", "scope":
		if symbolName(first) == "" {
			return false
		}
		kind, result := methodKind(x, call), facts.Unknown
		if name == "scope" {
			kind, result = facts.Function, x.List(x.Self)
		}
		defineSymbol(x, call, first, "", kind, func() {
			x.SetType(result)
			x.VisitExcept(call, call.Field("method"))
		})
	default:
		return visitRailsMacro(x, call, name)
	}
	return true
}

// defineAccessors makes one Def for each attribute. If the attribute can be both read
// and written, it also implies a field called "name=", through which the writer is found.
func defineAccessors(x *extract.Extractor, call syntax.Node, macro string, kind facts.Kind) {
	for symbol := range call.Field("arguments").Children {
		name := symbolName(symbol)
		if strings.HasSuffix(macro, "writer") {
			defineSymbol(x, call, symbol, "=", kind, nil)
			continue
		}
		defineSymbol(x, call, symbol, "", kind, func() {
			x.SetType(x.Expr(facts.OpMember, x.Self, x.NameID([]byte("@"+name))))
		})
		if strings.HasSuffix(macro, "accessor") && name != "" {
			x.ImplyField(name+"=", facts.Unknown)
		}
	}
}

// visitScriptMacro handles a declaration of RSpec or Rake, outside any class.
func visitScriptMacro(x *extract.Extractor, call syntax.Node, name string) bool {
	args, block := call.Field("arguments"), call.Field("block")
	first := args.First()
	switch {
	case name == "include" && isConstant(first):
		path, _ := x.PathOf(x.Visit(first))
		x.AddImport(facts.Import{Module: rule.RootModule, Path: path, Flags: facts.Wildcard})
	case !block.Exists():
		return false
	case name == "describe" && isConstant(first):
		class := x.Visit(first)
		x.VisitExcept(args, first)
		x.InBlock(func() {
			x.Bind([]byte("described_class"), class)
			x.Bind([]byte("subject"), x.Result(class))
			if strings.HasSuffix(first.Text(), "Helper") {
				x.Bind([]byte("helper"), x.Result(class))
			}
			x.VisitChildren(block)
		})
	case name == "let" || name == "let!" || name == "let_it_be" || name == "subject":
		var value facts.ExprID
		x.InBlock(func() { value = extract.LastChild(x, block) })
		x.Bind([]byte(symbolName(first)), value)
		if name == "subject" {
			x.Bind([]byte(name), value)
		}
	case name == "before": // the examples beside it see the instance variables that it sets
		x.VisitChildren(block)
	case name == "task" && symbolName(first.Field("key").Or(first)) != "":
		x.InBlock(func() { // a task is no method, so the block hides its name
			defineSymbol(x, call, first.Field("key").Or(first), "", facts.Function, func() { x.Visit(block) })
		})
	default:
		return false
	}
	return true
}

// option returns the value of a keyword argument.
func option(call syntax.Node, name string) syntax.Node {
	for pair := range call.Field("arguments").Children {
		if symbolName(pair.Field("key")) == name {
			return pair.Field("value")
		}
	}
	return call.Absent()
}
