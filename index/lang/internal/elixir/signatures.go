package elixir

import (
	"strconv"
	"strings"

	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		// A missing callback is only a warning, and SameCount enforces nothing on an unmarked function.
		Language: "elixir", Overloads: true, DefaultsAnywhere: true, Overriding: signature.SameCount,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"call":           readCallOrDefinition,
			"identifier":     readBareName,
			"unary_operator": readAttribute,
		},
	}
}

func readCallOrDefinition(r *signature.Reader, n syntax.Node) {
	target, first := n.First(), n.Child("arguments").First()
	switch h := readHead(n); {
	case h.name.Exists():
		r.Function(n, h.name, first.Next().Or(n.Child("do_block")), readForm(h.name))
	case target.TextIs("defmodule") || target.TextIs("defprotocol") || target.TextIs("defimpl"):
		r.Open(n, first.Text())
	case target.TextIs("quote"): // this code is for another module, or is not run at all
		r.Skip()
	case target.TextIs("assert_raise") && signature.HasWord(first.Bytes(), "UndefinedFunctionError"):
		r.Skip()
	case !isHead(n):
		readCall(r, n, target.Field("right").Or(target))
	}
}

// isHead reports whether a node is the "name(a, b)" of a definition.
func isHead(n syntax.Node) bool {
	for operator(n.Parent()) == "when" && n.FieldName() == "left" {
		n = n.Parent()
	}
	return n.Parent().Kind() == "arguments" && n == n.Parent().First() && readHead(n.Parent().Parent()).name.Exists()
}

// readForm reads the parameters after a name in a head. Only their number matters, and
// their patterns belong to one clause, like its body.
func readForm(name syntax.Node) (f signature.Form) {
	if name.FieldName() != "target" {
		return f
	}
	for p := range name.Next().Children {
		parameter := signature.Parameter{Optional: operator(p) == `\\`}
		if parameter.Optional {
			p = p.First()
		}
		if p.Kind() == "identifier" {
			parameter.Name = p.Text()
		}
		f.Uncertain = f.Uncertain || p.First().TextIs("unquote_splicing")
		f.Add(parameter)
	}
	return f
}

// readAttribute reads a callback, and leaves out the other attributes that hold types.
func readAttribute(r *signature.Reader, n syntax.Node) {
	if !isAttribute(n) {
		return
	}
	switch attribute := n.First(); attribute.First().Text() {
	case "callback", "macrocallback":
		if h := (head{name: n.Absent()}).withSignature(attribute.Child("arguments").First()); h.name.Exists() {
			r.Function(n, h.name, n.Absent(), readForm(h.name))
		}
		r.Skip()
	case "spec", "type", "typep", "opaque":
		r.Skip()
	}
}

// readBareName reads a name with no brackets, which is a call only in a pipe or a capture.
func readBareName(r *signature.Reader, n syntax.Node) {
	if _, isCaptured := capturedArity(n); isCaptured || isPipedInto(n) {
		readCall(r, n, n)
	}
}

func isPipedInto(n syntax.Node) bool { return n.FieldName() == "right" && operator(n.Parent()) == "|>" }

// capturedArity returns the 2 of &n/2.
func capturedArity(n syntax.Node) (int, bool) {
	fraction := n.Parent()
	if n.FieldName() != "left" || operator(fraction) != "/" || n.Child("arguments").Exists() || !strings.HasPrefix(string(fraction.Parent().TextBefore(fraction)), "&") {
		return 0, false
	}
	arity, err := strconv.ParseUint(fraction.Last().Text(), 10, 8)
	return int(arity), err == nil
}

func readCall(r *signature.Reader, n, name syntax.Node) {
	// A library may define operators such as ~> as pipes.
	if name.Kind() != "identifier" || n.FieldName() == "right" && strings.ContainsAny(operator(n.Parent()), "~") {
		return
	}
	count, _ := capturedArity(n)
	count += n.Child("arguments").ChildCount() // keywords are one list
	if n.Child("do_block").Exists() {
		count++
	}
	if isPipedInto(n) {
		count++
	}
	r.Call(n, name, signature.Call{Arguments: make([]string, count)})
}
