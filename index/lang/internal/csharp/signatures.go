package csharp

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: "csharp", Overloads: true, Overriding: signature.SameCount, Builtins: objectMethods,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"class_declaration struct_declaration record_declaration interface_declaration": readType,

			"method_declaration local_function_statement": readMethod,
			"constructor_declaration":                     readConstructor,
			"invocation_expression":                       readCall,
			"object_creation_expression":                  readCreation,
			"implicit_object_creation_expression":         readImplicitCreation,
			"constructor_initializer":                     readInitializer,
		},
	}
}

// objectMethods are those that every type inherits.
var objectMethods = lazy.Words(`Equals GetHashCode GetType ReferenceEquals ToString`)

// isMarked reports whether a declaration has a modifier.
func isMarked(n syntax.Node, modifier string) bool {
	for c := range n.Children {
		if c.Kind() == "modifier" && c.TextIs(modifier) {
			return true
		}
	}
	return false
}

func readType(r *signature.Reader, n syntax.Node) {
	name, isInterface := n.Field("name"), n.Kind() == "interface_declaration"
	isPartial := isMarked(n, "partial") // another part, which may be generated, can add members
	t := signature.Type{Abstract: isInterface || isPartial || isMarked(n, "abstract"), Generated: isPartial}
	if !isInterface {
		t.Implicit = &signature.Form{}
	}
	r.Type(n, name, t)
	if list := n.Child("parameter_list"); list.Exists() {
		r.PrimaryConstructor(list, name, readParameters(list))
	}
	if syntax.HasWord(n.TextBefore(name), "struct") {
		r.ImplicitConstructor(signature.Form{})
	} else if n.Kind() == "record_declaration" {
		r.ImplicitConstructor(signature.Form{Parameters: []signature.Parameter{{Name: "original"}}, Possible: true})
	}
}

func readMethod(r *signature.Reader, n syntax.Node) {
	_, owner := r.Owner()
	f, body := readParameters(n.Field("parameters")), n.Field("body")
	f.Types = signature.Text(n.Field("type_parameters"), n.Field("returns").Or(n.Field("type")))
	f.Overrides = isMarked(n, "override") || n.Child("explicit_interface_specifier").Exists()
	f.Abstract = isMarked(n, "abstract") || !body.Exists() && owner.Kind() == "interface_declaration"
	f.DefaultsElsewhere = f.Overrides
	f.Open = f.Receiver // an extension is tried only after the receiver's own methods
	if last := len(f.Parameters) - 1; f.Overrides && last >= 0 && strings.HasSuffix(f.Parameters[last].Type, "[]") {
		f.Uncertain = true // it inherits "params" without saying so
	}
	r.Function(n, n.Field("name"), body, f)
}

func readConstructor(r *signature.Reader, n syntax.Node) {
	if name := n.Field("name"); !isMarked(n, "static") {
		r.Constructor(n, name.Text(), name.Start(), n.Field("body"), readParameters(n.Field("parameters")))
	}
}

func readParameters(list syntax.Node) (f signature.Form) {
	for p := range list.Children {
		parameter := signature.Parameter{Passing: signature.ByPositionOrName}
		switch name := p.Field("name"); {
		case p.Kind() == "parameter":
			parameter.Name, parameter.Type = signature.Name(name), signature.Text(p.Field("type"))
			parameter.Optional = name.Next().Exists() || signature.HasWord(p.TextBefore(p.Field("type")), "Optional", "OptionalAttribute")
			parameter.Variadic = signature.HasWord(p.TextBefore(p.Field("type")), "params", "ParamArray")
			f.Receiver = f.Receiver || isMarked(p, "this")
		case p.FieldName() == "name": // the grammar gives a parameter with "params" no node
			parameter.Name, parameter.Type, parameter.Variadic = signature.Name(p), signature.Text(list.Field("type")), true
		default:
			f.Uncertain = f.Uncertain || p.FieldName() != "type" && p.Kind() != "attribute_list"
			continue
		}
		f.Add(parameter)
	}
	f.Uncertain = f.Uncertain || hasCondition(list)
	return f
}

// hasCondition reports whether a list has an #if of its own, and so depends on the build.
func hasCondition(list syntax.Node) bool {
	for c := range list.Children {
		if strings.HasPrefix(c.Kind(), "preproc") {
			return true
		}
	}
	return false
}

// lastName returns the name that a callee or a type ends in.
func lastName(n syntax.Node) syntax.Node {
	switch n.Kind() {
	case "member_access_expression", "member_binding_expression", "qualified_name", "alias_qualified_name":
		return lastName(n.Field("name"))
	case "conditional_access_expression":
		return lastName(n.Last())
	case "generic_name":
		return n.First()
	case "identifier":
		return n
	}
	return n.Absent()
}

// readArguments reports false if the list depends on the build.
func readArguments(list syntax.Node) (c signature.Call, ok bool) {
	for a := range list.Children {
		if a.Kind() != "argument" || strings.HasPrefix(a.Last().Kind(), "preproc") {
			return c, false
		}
		c.Add(signature.Name(a.Field("name")))
	}
	return c, true
}

func readCall(r *signature.Reader, n syntax.Node) {
	callee := n.Field("function")
	c, ok := readArguments(n.Field("arguments"))
	if callee.Kind() == "identifier" || callee.Kind() == "generic_name" {
		c.Through = signature.ThroughType
	}
	c.Qualifier = lastName(callee.Field("expression")).Text()
	if ok {
		r.Call(n, lastName(callee), c)
	}
}

func readCreation(r *signature.Reader, n syntax.Node) {
	if c, ok := readArguments(n.Field("arguments")); ok {
		c.Constructs = true
		r.Call(n, lastName(n.Field("type")), c)
	}
}

// readImplicitCreation reads "Card card = new(a)", which names the type only in the declaration.
func readImplicitCreation(r *signature.Reader, n syntax.Node) {
	declaration := n.Parent().Parent()
	if c, ok := readArguments(n.Child("argument_list")); ok && declaration.Kind() == "variable_declaration" && declaration.ChildCount() == 2 {
		c.Constructs = true
		r.Call(declaration, lastName(declaration.Field("type")), c)
	}
}

// readInitializer reads ": base(a)" and ": this(a)".
func readInitializer(r *signature.Reader, n syntax.Node) {
	if c, ok := readArguments(n.First()); ok {
		c.Constructs = true
		r.CallAt(n, n.End()-len(bytes.TrimLeft(n.Bytes(), ": \t\r\n")), c)
	}
}
