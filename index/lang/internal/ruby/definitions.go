package ruby

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// An instance method has the kind Method, and a class method the kind Function.

// define is x.Define for a statement. The grammar leaves the comments above a
// body's first statement outside that body.
func define(x *extract.Extractor, n, name syntax.Node, kind facts.Kind, inside func()) facts.ExprID {
	if call := n.Parent().Parent(); n.Parent().Kind() == "argument_list" && call.Kind() == "call" {
		n = call // as in "private def name"
	}
	if name.Start() == name.End() {
		return facts.Unknown
	}
	return x.Define(n, name, kind, func() {
		if body := n.Parent(); body.Kind() == "body_statement" && body.Start() == n.Start() {
			start, _ := body.Extent(x.Text)
			x.Widen(start, 0)
		}
		inside()
	})
}

// defineConstant defines the last name of a path such as Admin::User.
func defineConstant(x *extract.Extractor, n, path syntax.Node, kind facts.Kind, inside func()) facts.ExprID {
	name, owner := path, x.Owner
	if path.Kind() == "scope_resolution" {
		name = path.Field("name")
		written, isAbsolute := x.PathOf(evalScope(x, path))
		if first, _, _ := strings.Cut(written, "."); isAbsolute {
			owner = ""
		} else if i := strings.LastIndex("."+owner+".", "."+first+"."); i >= 0 { // it names a module that is open
			owner = owner[:max(i-1, 0)]
		}
		owner = facts.JoinNames(owner, written)
	}
	return define(x, n, name, kind, func() {
		x.Rename(owner, name.Text())
		inside()
	})
}

func visitType(kind facts.Kind) extract.Handler {
	return func(x *extract.Extractor, n syntax.Node) facts.ExprID {
		name, superclass := n.Field("name"), n.Field("superclass")
		if !name.Exists() {
			return x.VisitChildren(n)
		}
		// A superclass that is computed may hold definitions, which must follow the class's own.
		base, isComputed := facts.Unknown, !isConstant(superclass.First())
		if !isComputed {
			base = evalBase(x, superclass.First())
		}
		value := defineConstant(x, n, name, kind, func() {
			if isComputed {
				base = evalBase(x, superclass.First())
			}
			x.Inherit(base)
			visitTypeBody(x, func() { x.VisitExcept(n, name, superclass) })
		})
		if kind == facts.Module && name.TextIs("ClassMethods") { // a concern hands these to what includes it
			mixIn(x, value)
		}
		return value
	}
}

// visitTypeBody runs visit, and lets the other files that open the same type
// find this one if it adds methods or mixins.
func visitTypeBody(x *extract.Extractor, visit func()) {
	self, bases := x.Current, len(x.Body.Bases)
	visit()
	isMethod := func(d facts.Def) bool { return d.Parent == self && d.Kind.IsFunc() }
	isOwn := func(b facts.Base) bool { return b.Type == x.Self }
	if slices.ContainsFunc(x.Defs[self:], isMethod) || len(x.Body.Bases) > bases && slices.ContainsFunc(x.Body.Bases, isOwn) {
		x.Signature().Receiver = x.Named(facts.OpName, x.Defs[self].Name)
	}
}

// evalBase evaluates a superclass or a mixin.
func evalBase(x *extract.Extractor, n syntax.Node) facts.ExprID {
	if !isConstant(n) {
		x.Visit(n)
		if n.Exists() { // as in Struct.new(:a), which may have any member
			return x.Expr(facts.OpBuiltin, facts.Unknown, 0)
		}
		return facts.Unknown
	}
	base := evalConstant(x, n, facts.OpTypeName)
	x.NoteConstant(base)
	return base
}

// mixIn adds a module to the ancestors of the open type. Unlike a superclass,
// it is named from inside that type.
func mixIn(x *extract.Extractor, module facts.ExprID) {
	count := len(x.Body.Bases)
	if x.Inherit(module); len(x.Body.Bases) > count {
		x.Body.Bases[count].Scope = facts.Scope(x.Current)
	}
}

func visitMethod(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, object := n.Field("name"), n.Field("object")
	kind, holder := methodKind(x, n), object
	if opened := n.Parent().Parent(); opened.Kind() == "singleton_class" {
		holder = opened.Field("value")
	}
	var receiver facts.ExprID
	switch {
	case holder.Exists():
		kind, receiver = facts.Function, evalPlainPath(x, holder)
		x.Visit(object)
	case kind == facts.Method && name.TextIs("initialize"):
		kind = facts.Constructor
	}
	define(x, n, name, kind, func() {
		// The module may be mixed into something other than the open type, as in "class
		// << Shop.config".
		if path, _ := x.PathOf(receiver); path != "" && !strings.HasSuffix("."+x.Defs[x.Current].Owner, "."+path) {
			x.Rename(path, name.Text())
			x.Signature().Receiver = receiver
		}
		x.InBlock(func() {
			x.VisitExcept(n, name, object, n.Field("body"))
			x.SetType(x.Visit(n.Field("body")))
		})
	})
	return facts.Unknown
}

// evalPlainPath evaluates a constant, or calls on one, without noting a use.
func evalPlainPath(x *extract.Extractor, n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "constant":
		return x.Named(facts.OpName, n.Text())
	case "scope_resolution", "call":
		if n.First() == n.Last() {
			return evalPlainPath(x, n.Last())
		}
		return x.Expr(facts.OpMember, evalPlainPath(x, n.First()), x.NameID(n.Last().Bytes()))
	}
	return facts.Unknown
}

// methodKind says whose method a statement defines, by what is around it.
func methodKind(x *extract.Extractor, n syntax.Node) facts.Kind {
	if !x.InType() {
		return facts.Function
	}
	for ; n.Exists() && n.Kind() != "class" && n.Kind() != "module"; n = n.Parent() {
		if n.Kind() == "singleton_class" || n.Kind() == "do_block" && n.Parent().Field("method").TextIs("class_methods") {
			return facts.Function
		}
	}
	return facts.Method
}

// defineSymbol defines the method that a symbol or a plain string names, with a suffix.
func defineSymbol(x *extract.Extractor, n, symbol syntax.Node, suffix string, kind facts.Kind, inside func()) {
	name, owner := symbolName(symbol), x.Owner
	if name == "" {
		return
	}
	define(x, n, symbol, kind, func() {
		x.Rename(owner, name) // which finds where the name starts, as the suffix is not written
		x.Rename(owner, name+suffix)
		x.InBlock(inside)
	})
}

// addProperty records that n gives the open type a reader and a writer for what a symbol
// or a plain string names.
func addProperty(x *extract.Extractor, n, symbol syntax.Node, value facts.ExprID) {
	name := symbolName(symbol)
	start := symbol.Start() + strings.Index(symbol.Text(), name)
	x.AddFieldAt(n, start, start+len(name), facts.Property, facts.Memberwise, value)
	x.ImplyField(name+"=", facts.Unknown)
}

// symbolName returns the name in :name, "name" or name:, and otherwise "".
func symbolName(n syntax.Node) string {
	switch n.Kind() {
	case "simple_symbol", "hash_key_symbol":
		return strings.TrimPrefix(n.Text(), ":")
	case "string", "delimited_symbol", "bare_symbol":
		if n.ChildCount() == 1 && n.First().Kind() == "string_content" && !strings.ContainsAny(n.Text(), " \t\r\n") {
			return n.First().Text()
		}
	}
	return ""
}

// visitAlias handles "alias new old".
func visitAlias(x *extract.Extractor, n syntax.Node) facts.ExprID {
	name, old := n.Field("name"), n.Field("alias")
	if name.Kind() == "global_variable" {
		return facts.Unknown
	}
	owner := x.Owner
	define(x, n, name, methodKind(x, n), func() {
		x.Rename(owner, strings.TrimPrefix(name.Text(), ":"))
		x.SetType(send(x, visitSelf(x, n), strings.TrimPrefix(old.Text(), ":"), old))
	})
	return facts.Unknown
}

// assignConstant handles "NAME = value", which defines a class if the value makes one.
func assignConstant(x *extract.Extractor, n, name, value syntax.Node) {
	kind, base, members := facts.Class, facts.Unknown, n.Absent()
	switch value.Field("receiver").Text() + "." + value.Field("method").Text() {
	case "Struct.new", "Data.define":
		members = value.Field("arguments")
	case "Class.new":
		base = evalBase(x, value.Field("arguments").First())
	case "Module.new":
		kind = facts.Module
	default:
		defineConstant(x, n, name, facts.Constant, func() { x.SetType(x.Visit(value)) })
		return
	}
	defineConstant(x, n, name, kind, func() {
		x.Inherit(base)
		for symbol := range members.Children {
			if symbol.Kind() == "simple_symbol" {
				addProperty(x, symbol, symbol, facts.Unknown)
			}
		}
		visitTypeBody(x, func() { x.VisitChildren(value.Field("block")) })
	})
}
