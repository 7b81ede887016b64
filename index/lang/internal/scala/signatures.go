package scala

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: "scala", Overloads: true, Overriding: signature.SameCount, Match: match,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"class_definition trait_definition":        readClass,
			"object_definition":                        readObject,
			"function_definition function_declaration": readFunction,
			"call_expression":                          readCall,
			"instance_expression":                      readInstance,
		},
	}
}

// neverTuples are common types that no tuple has.
var neverTuples = lazy.Words(`Array BigDecimal BigInt Boolean Byte Char Double Float Int List Long Map Option Seq Set Short String Vector`)

// match adds that the compiler packs any number of arguments into one, as a tuple or the
// unit value, where only one is taken.
func match(c signature.Call, f signature.Form) (signature.Fit, string) {
	fit, reason := signature.Match(c, f)
	if fit == signature.CannotFit && len(c.Arguments) != 1 && len(f.Parameters) == 1 {
		if name, _, _ := strings.Cut(f.Parameters[0].Type, "["); !neverTuples()[name] {
			return signature.Unknown, ""
		}
	}
	return fit, reason
}

func readClass(r *signature.Reader, n syntax.Node) {
	name := n.Field("name")
	isTrait := n.Kind() == "trait_definition"
	r.Type(n, name, signature.Type{Abstract: isTrait || syntax.HasWord(n.TextBefore(name), "abstract"), Generated: isTrait || n.Child("annotation").Exists()})
	if !isTrait {
		f, _ := readLists(n, "class_parameters")
		r.PrimaryConstructor(n.Child("class_parameters").Or(name), name, f)
	}
}

// readObject opens an object. A call of its name goes to an "apply", which may be its own
// or inherited, or else to the constructor of its class.
func readObject(r *signature.Reader, n syntax.Node) {
	r.Type(n, n.Field("name"), signature.Type{NeverConstructed: true, Generated: n.Field("extend").Exists() || n.IsBroken()})
}

func readFunction(r *signature.Reader, n syntax.Node) {
	_, owner := r.Owner()
	name, body, modifiers := n.Field("name"), n.Field("body"), n.Child("modifiers").Bytes()
	f, hasList := readLists(n, "parameters")
	if name.TextIs("this") {
		r.Constructor(n, "this", name.Start(), body, f)
		return
	}
	f.Types += signature.Text(n.Field("type_parameters"), n.Field("return_type"))
	f.Overrides, f.Abstract = syntax.HasWord(modifiers, "override"), !body.Exists()
	// A method that implements another inherits its defaults, and need not say "override".
	mayImplement := owner.Field("extend").Exists() || n.Parent().Parent() != owner && n.Parent().Kind() == "template_body"
	f.DefaultsElsewhere = f.Overrides || mayImplement && !signature.HasWord(modifiers, "private")
	f.Open = mayImplement || owner.Kind() == "trait_definition" // the traits beside it may add overloads
	// With no list, the arguments go to the result. An extension may be given its receiver in a list.
	f.Uncertain = f.Uncertain || !hasList || n.Parent().Kind() == "extension_definition" || n.Parent().Parent().Kind() == "extension_definition"
	if name.TextIs("apply") && owner.Kind() == "object_definition" {
		r.ImplicitConstructor(f)
	}
	r.Function(n, name, body, f)
}

// readLists reads the lists of a kind, and reports whether calls must write any. Implicit
// lists count only as types.
func readLists(n syntax.Node, kind string) (first signature.Form, hasList bool) {
	var last *signature.Form
	for list := range n.Children {
		if list.Kind() != kind {
			continue
		}
		if signature.HasWord(list.TextBefore(list.First()), "implicit", "using") || signature.HasWord(list.First().Child("modifiers").Bytes(), "implicit") {
			for p := range list.Children {
				first.Types += signature.Text(p.Field("type").Or(p)) + ","
			}
			first.Uncertain = first.Uncertain || last == nil // a call may fill it, or pass it by
			continue
		}
		if last == nil {
			last = &first
		} else {
			last.Next = new(signature.Form)
			last = last.Next
		}
		for p := range list.Children {
			t := p.Field("type")
			last.Add(signature.Parameter{
				Name: signature.Name(p.Field("name")), Type: signature.Text(t), Passing: signature.ByPositionOrName,
				Optional: p.Field("default_value").Exists(), Variadic: bytes.HasSuffix(t.Bytes(), []byte("*")),
			})
		}
	}
	return first, last != nil
}

// readArguments reads the list of the call n, and those of the calls around it. It returns
// nil for a list that is not plain, and the outermost node that it has read.
func readArguments(n syntax.Node) (*signature.Call, syntax.Node) {
	c, list := new(signature.Call), n.Field("arguments")
	if list.Kind() != "arguments" { // a block
		c.Add("")
		list = n.Absent()
	}
	// "f(a) = b" calls update, and "f(using a)" fills an implicit list.
	if n.FieldName() == "left" && n.Parent().Kind() == "assignment_expression" || signature.HasWord(list.TextBefore(list.First()), "using") {
		return nil, n
	}
	for a := range list.Children {
		switch left := a.Field("left"); {
		case a.Kind() == "assignment_expression" && left.Kind() == "identifier":
			c.Add(signature.Name(left))
		case bytes.HasSuffix(a.Bytes(), []byte("*")):
			c.Spread = true
		default:
			c.Add("")
		}
	}
	if n.FieldName() == "function" && n.Parent().Kind() == "call_expression" {
		c.Next, n = readArguments(n.Parent())
	}
	return c, n
}

func readCall(r *signature.Reader, n syntax.Node) {
	name := n.Field("function")
	if name.Kind() == "generic_function" {
		name = name.Field("function")
	}
	if name = name.Field("field").Or(name); name.Kind() != "identifier" {
		return
	}
	if c, whole := readArguments(n); c != nil {
		c.Constructs = name.TextIs("this")
		r.Call(whole, name, *c)
	}
}

// readInstance reads "new A(a)".
func readInstance(r *signature.Reader, n syntax.Node) {
	name := n.First().Field("type").Or(n.First())
	if name = name.Last().Or(name); name.Kind() != "type_identifier" || !n.Field("arguments").Exists() {
		return
	}
	if c, whole := readArguments(n); c != nil {
		c.Constructs = true
		r.Call(whole, name, *c)
	}
}
