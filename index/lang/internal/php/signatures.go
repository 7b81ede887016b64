package php

import (
	"strings"

	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: "php", ExtraArguments: true, Overriding: signature.TakesAllCalls,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"class_declaration interface_declaration trait_declaration enum_declaration": readType,

			"declaration_list":                       openAnonymous,
			"function_definition method_declaration": readFunction,
			"object_creation_expression":             readCreation,

			"function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression": readCall,
		},
	}
}

func readType(r *signature.Reader, n syntax.Node) {
	var t signature.Type
	if n.Kind() == "class_declaration" && !n.Child("base_clause").Exists() && !n.Field("body").Child("use_declaration").Exists() {
		t.Implicit = &signature.Form{}
	}
	r.Type(n, n.Field("name"), t)
}

// openAnonymous opens the body of a class that has no name.
func openAnonymous(r *signature.Reader, n syntax.Node) {
	if n.Parent().Kind() == "object_creation_expression" {
		r.Type(n, n.Absent(), signature.Type{})
	}
}

func readFunction(r *signature.Reader, n syntax.Node) {
	name, body := n.Field("name"), n.Field("body")
	f := signature.Form{Types: signature.Text(n.Field("return_type")), Abstract: !body.Exists(), Private: n.Child("visibility_modifier").TextIs("private")}
	for p := range n.Field("parameters").Children {
		parameter := signature.Parameter{
			Name: strings.TrimLeft(p.Field("name").Text(), "&$ "), Type: signature.Text(p.Field("type"), p.Field("reference_modifier")),
			Passing: signature.ByPositionOrName, Optional: p.Field("default_value").Exists(),
		}
		if p.Kind() == "variadic_parameter" { // it collects the other names too
			parameter.Variadic, parameter.Passing = true, signature.ByPosition
			f.Add(parameter)
			parameter.Passing = signature.ByName
		}
		f.Add(parameter)
	}
	// A framework may call a method that has an attribute with arguments of its own.
	f.Open = n.Child("attribute_list").Exists()
	_, owner := r.Owner()
	// A class may replace a method of a trait with any other.
	f.Private = f.Private || owner.Kind() == "trait_declaration" && !f.Abstract
	if r.InType() && name.TextIs("__construct") {
		r.Constructor(n, "__construct", name.Start(), body, f)
		return
	}
	r.Function(n, name, body, f)
	if signature.HasWord(body.Bytes(), "ArgumentCountError") { // it expects a call not to fit
		r.Skip()
	}
}

// readArguments reports false for f(...), which makes a closure.
func readArguments(list syntax.Node) (c signature.Call, ok bool) {
	for a := range list.Children {
		switch {
		case a.Kind() != "argument":
			return c, false
		case a.Last().Kind() == "variadic_unpacking":
			c.Spread = true
		default:
			c.Add(a.Field("name").Text())
		}
	}
	return c, true
}

func lastName(n syntax.Node) syntax.Node {
	if n.Kind() == "qualified_name" {
		n = n.Last()
	}
	if n.Kind() != "name" {
		return n.Absent()
	}
	return n
}

func readCall(r *signature.Reader, n syntax.Node) {
	if c, ok := readArguments(n.Field("arguments")); ok {
		r.Call(n, lastName(n.Field("name").Or(n.Field("function"))), c)
	}
}

func readCreation(r *signature.Reader, n syntax.Node) {
	// "new static" may make an instance of a subclass, which has its own constructor.
	if c, ok := readArguments(n.Child("arguments")); ok && !n.First().TextIs("static") {
		c.Constructs = true
		r.Call(n, lastName(n.First()), c)
	}
}
