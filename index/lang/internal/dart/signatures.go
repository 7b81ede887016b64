package dart

import (
	"strings"

	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: family, Overriding: signature.TakesAllCalls,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"class mixin enum extension extension_type": readType,
			"function getter setter":                    readFunction,
			"constructor":                               readConstructor,
			"arguments":                                 readCall,
		},
	}
}

func readType(r *signature.Reader, n syntax.Node) {
	name := n.Child("name")
	t := signature.Type{Abstract: n.Kind() != "class" || signature.HasWord(n.TextBefore(name), "abstract", "sealed")}
	// "class A = B with C" takes the constructors of B.
	if n.Kind() == "class" && !strings.HasPrefix(n.Child("superclass").Text(), "=") {
		t.Implicit = &signature.Form{}
	}
	r.Type(n, name, t)
	if n.Child("parameters").Exists() {
		r.PrimaryConstructor(n.Child("parameters"), name, readParameters(n))
	}
}

func readFunction(r *signature.Reader, n syntax.Node) {
	f := readParameters(n)
	f.Types = signature.Text(n.Child("type_parameters"), typeOf(n))
	// Calling a getter calls its result, and a setter shares its name with the getter.
	f.Uncertain = n.Kind() != "function"
	f.Overrides, f.Abstract = syntax.HasWord(n.TextBefore(n.Child("name")), "@override"), !bodyOf(n).Exists()
	f.Private = n.Child("static").Exists()
	r.Function(n, n.Child("name"), bodyOf(n), f)
}

func readConstructor(r *signature.Reader, n syntax.Node) {
	name, typeName, body := n.Child("name"), n.Child("identifier"), n.Child("initializers").Or(bodyOf(n))
	if name.TextIs("new") {
		name = typeName
	} else if typeName.Exists() { // one with a name is called as a static method is
		r.Function(n, name, body, readParameters(n))
		return
	}
	r.Constructor(n, name.Text(), name.Start(), body, readParameters(n))
}

func readParameters(owner syntax.Node) (f signature.Form) {
	for n := range parametersIn(owner.Child("parameters")) {
		p := signature.Parameter{Name: n.Child("name").Text(), Type: signature.Text(typeOf(n), n.Child("parameters"))}
		switch n.Parent().Kind() {
		case "optional":
			p.Optional = true
		case "named": // "this._count" is passed as "count"
			p.Name, p.Passing, p.Optional = strings.TrimPrefix(p.Name, "_"), signature.ByName, !n.Child("required").Exists()
		}
		f.Add(p)
	}
	return f
}

func readCall(r *signature.Reader, n syntax.Node) {
	name := n.Previous()
	for name.IsComment() || name.Kind() == "type_arguments" {
		name = name.Previous()
	}
	if name.Kind() != "identifier" && name.Kind() != "member" {
		return
	}
	var c signature.Call
	label := ""
	for argument := range n.Children {
		if argument.Kind() == "label" {
			label = argument.Text()
			continue
		}
		c.Add(label)
		label = ""
	}
	r.Call(n, name, c)
}
