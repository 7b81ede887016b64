package elixir

import (
	"bytes"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// A function is one Def, however many clauses it has. Functions of one name and
// different arities are overloads. A callback, and what implements one, is a Method.

// A head is what a clause says of its function.
type head struct {
	name             syntax.Node
	kind             facts.Kind
	arity, defaulted int
}

// readHead reads a statement as a clause. The name is absent if it is none.
func readHead(n syntax.Node) head {
	h := head{name: n.Absent(), kind: facts.Function}
	if n.Kind() != "call" {
		return h
	}
	switch string(n.First().Bytes()) {
	case "def", "defp", "defdelegate", "defn", "defnp":
	case "defmacro", "defmacrop", "defguard", "defguardp":
		h.kind = facts.Macro
	default:
		return h
	}
	return h.withSignature(n.Child("arguments").First())
}

// withSignature fills in the name and the arity from "name(a, b) :: result when guard".
func (h head) withSignature(n syntax.Node) head {
	for operator(n) == "when" || operator(n) == "::" {
		n = n.First()
	}
	if n.Kind() == "call" {
		for parameter := range n.Child("arguments").Children {
			if h.arity++; operator(parameter) == `\\` {
				h.defaulted++
			}
		}
		n = n.First()
	}
	if n.Kind() == "identifier" && !n.TextIs("unquote") {
		h.name = n
	}
	return h
}

func (h head) sameFunction(other head) bool {
	return h.name.Exists() && h.arity == other.arity && bytes.Equal(h.name.Bytes(), other.name.Bytes())
}

// annotations are the attributes and macros that describe the function after them.
var annotations = lazy.Words(`doc spec impl deprecated decorate typedoc attr slot`)

func isAnnotation(n syntax.Node) bool {
	if isAttribute(n) {
		n = n.First()
	}
	return n.Kind() == "call" && annotations()[string(n.First().Bytes())]
}

// visitModuleBody first declares the functions of a module, since a call may come before its target.
func visitModuleBody(x *extract.Extractor, body syntax.Node) {
	for c := range body.Descendants {
		if h := readHead(c); h.name.Exists() && moduleBodyOf(c) == body {
			for arity := h.arity - h.defaulted; arity <= h.arity; arity++ {
				x.Bind([]byte(withArity(h.name.Text(), arity)), x.Self)
			}
		}
	}
	if body.Kind() == "do_block" {
		visitStatements(x, body)
	} else {
		x.Visit(body)
	}
}

// moduleBodyOf returns the body of the innermost module around a node.
func moduleBodyOf(n syntax.Node) syntax.Node {
	for ; n.Exists(); n = n.Parent() {
		if macro := n.Parent().First(); n.Kind() == "do_block" && (macro.TextIs("defmodule") || macro.TextIs("defimpl") || macro.TextIs("defprotocol")) {
			break
		}
	}
	return n
}

// visitBlock handles a block, whose aliases end with it.
func visitBlock(x *extract.Extractor, n syntax.Node) facts.ExprID {
	x.InScope(func() { visitStatements(x, n) })
	return facts.Unknown
}

// visitStatements visits the children of a block, with each function's annotations and clauses as one.
func visitStatements(x *extract.Extractor, block syntax.Node) {
	for first := block.First(); first.Exists(); {
		clause := skipAnnotations(first)
		h, end := readHead(clause), clause.Next()
		if !h.name.Exists() {
			for ; first != end; first = first.Next() {
				x.Visit(first)
			}
			continue
		}
		last := clause
		for next := skipAnnotations(end); h.sameFunction(readHead(next)); next = skipAnnotations(end) {
			last, end = next, next.Next()
		}
		if h.kind == facts.Function && isDispatched(first, clause) {
			h.kind = facts.Method
		}
		defineFunction(x, clause, h, func() {
			start, _ := first.Extent(x.Text)
			x.Widen(start, last.End())
			for c := first; c != end; c = c.Next() {
				visitClause(x, c)
			}
		})
		first = end
	}
}

// isDispatched reports whether a function belongs to a protocol, or is marked as
// a behaviour's by the annotations from first on.
func isDispatched(first, clause syntax.Node) bool {
	for ; first != clause; first = first.Next() {
		if bytes.HasPrefix(first.Bytes(), []byte("@impl")) && !first.TextIs("@impl false") {
			return true
		}
	}
	macro := clause.Parent().Parent().First()
	return macro.TextIs("defprotocol") || macro.TextIs("defimpl")
}

func skipAnnotations(n syntax.Node) syntax.Node {
	for isAnnotation(n) {
		n = n.Next()
	}
	return n
}

func defineFunction(x *extract.Extractor, n syntax.Node, h head, inside func()) {
	x.Define(n, h.name, h.kind, func() {
		s := x.Signature()
		s.MinArgs, s.MaxArgs = h.arity-h.defaulted, h.arity
		if bytes.HasSuffix(n.First().Bytes(), []byte("p")) { // as defp and defmacrop do
			x.MarkPrivate()
		}
		inside()
	})
}

// visitClause visits a clause or an annotation of the open function.
func visitClause(x *extract.Extractor, n syntax.Node) {
	h := readHead(n)
	if !h.name.Exists() {
		x.Visit(n)
		return
	}
	redeclare(x, h.name)
	args := n.Child("arguments")
	x.InScope(func() {
		visitSignature(x, args.First())
		x.VisitExcept(args, args.First())
		x.Visit(n.Child("do_block"))
	})
	if n.First().TextIs("defdelegate") {
		name, at := h.name.Text(), h.name.Absent()
		if as := option(n, "as"); as.Kind() == "atom" {
			name, at = as.Text()[1:], as
		}
		to := moduleNamed(x, moduleName(x, option(n, "to")), facts.OpName)
		x.CallWith(x.MemberNamed(to, name, at), n.Absent(), func() int { return h.arity })
	}
}

// redeclare handles a name that repeats that of the open function, and is no use of it.
func redeclare(x *extract.Extractor, name syntax.Node) {
	x.Label(name)
	x.ProbeRange(name.Start(), name.End(), x.Expr(facts.OpDef, facts.Unknown, int32(x.Current)))
}

// visitSignature visits all of "name(a, b) :: result when guard" but the name.
func visitSignature(x *extract.Extractor, n syntax.Node) {
	if n.Kind() == "binary_operator" {
		visitSignature(x, n.First())
		x.Visit(n.Last())
	} else {
		x.Visit(n.Child("arguments"))
	}
}

func isAttribute(n syntax.Node) bool {
	return n.Kind() == "unary_operator" && bytes.HasPrefix(n.Bytes(), []byte("@"))
}

// visitAttribute handles "@name value".
func visitAttribute(x *extract.Extractor, n syntax.Node) {
	args := n.First().Child("arguments")
	value := args.First()
	switch name := n.First().First().Text(); name {
	case "behaviour":
		if module := moduleName(x, value); module != "" {
			inherit(x, module, value)
		}
	case "spec":
		if h := (head{name: n.Absent()}).withSignature(value); x.Current >= 0 && h.name.TextIs(x.Defs[x.Current].Name) {
			redeclare(x, h.name)
		}
		visitTypespec(x, value)
	case "callback", "macrocallback":
		if h := (head{name: n.Absent(), kind: facts.Method}).withSignature(value); h.name.Exists() {
			defineFunction(x, n, h, func() {
				widenToAnnotations(x, n)
				visitTypespec(x, value)
			})
		}
	case "type", "typep", "opaque":
		if h := (head{name: n.Absent()}).withSignature(value); h.name.Exists() {
			self := x.Self
			x.Define(n, h.name, facts.Type, func() {
				x.Self = self
				widenToAnnotations(x, n)
				declareTypeParameters(x, h.name.Next())
				visitTypespec(x, value)
			})
		}
	default:
		x.Visit(args)
	}
}

// inTypespec is the name of a marker, which is declared as a local wherever names and
// calls stand for types. Before a name, it marks that as a type's variable.
const inTypespec = "@type"

func visitTypespec(x *extract.Extractor, n syntax.Node) {
	x.InScope(func() {
		x.Bind([]byte(inTypespec), facts.Unknown)
		if operator(n) == "when" {
			for pair := range n.Last().Children {
				x.Label(pair.First())
				x.Bind(append([]byte(inTypespec), bytes.TrimRight(pair.First().Bytes(), ": \t\r\n")...), facts.Unknown)
			}
		}
		visitSignature(x, n)
	})
}

// declareTypeParameters handles the brackets of "@type pair(a)".
func declareTypeParameters(x *extract.Extractor, list syntax.Node) {
	if list.Kind() == "arguments" {
		for name := range list.Children {
			x.Bind(append([]byte(inTypespec), name.Bytes()...), facts.Unknown)
		}
	}
}

// widenToAnnotations makes the open Def take in the annotations before its node.
func widenToAnnotations(x *extract.Extractor, n syntax.Node) {
	for isAnnotation(n.Previous()) {
		n = n.Previous()
	}
	x.Widen(n.Start(), 0)
}
