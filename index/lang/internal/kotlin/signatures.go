package kotlin

import (
	"bytes"

	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: "kotlin", Overloads: true, Overriding: signature.SameCount, Builtins: standardFunctions,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"class_declaration object_declaration": readType,
			"object_literal":                       func(r *signature.Reader, n syntax.Node) { r.Type(n, n.Absent(), signature.Type{}) },
			"companion_object":                     readCompanion,
			"function_declaration":                 readFunction,
			"secondary_constructor":                readConstructor,
			"import_header":                        func(r *signature.Reader, n syntax.Node) { r.Imported(signature.Name(n.Last().Last())) },
			"call_expression":                      readCall,
			"constructor_invocation":               readInvocation,
			"constructor_delegation_call":          readDelegation,
			// The grammar takes the body of "class A : I by f() { }" for a trailing lambda.
			"explicit_delegation": func(r *signature.Reader, _ syntax.Node) { r.Skip() },
		},
	}
}

// standardFunctions are the common functions that need no import, and that any receiver may call.
var standardFunctions = lazy.Words(`also apply assert check checkNotNull equals error hashCode lazy let maxOf minOf print println
	repeat require requireNotNull run synchronized to toString use with`)

func readType(r *signature.Reader, n syntax.Node) {
	name := n.Child("type_identifier")
	head := n.TextBefore(name)
	t := signature.Type{
		// A type that delegates an interface need not implement it.
		Abstract:  signature.HasWord(head, "abstract", "sealed", "interface", "enum", "expect") || syntax.HasWord(n.TextBefore(n.Child("class_body")), "by"),
		Generated: signature.HasWord(head, "actual", "expect"), // the other declaration may have more
	}
	if syntax.HasWord(head, "class") {
		t.Implicit = &signature.Form{}
	}
	r.Type(n, name, t)
	if list := n.Child("primary_constructor"); list.Exists() {
		r.PrimaryConstructor(list, name, readParameters(list))
	}
}

// readCompanion notes that a call of the class's name may go to the companion's "invoke".
func readCompanion(r *signature.Reader, n syntax.Node) {
	if n.Child("delegation_specifier").Exists() || signature.HasWord(n.Bytes(), "invoke") {
		r.UnknownConstructor()
	}
}

func readFunction(r *signature.Reader, n syntax.Node) {
	_, owner := r.Owner()
	list, body, modifiers := n.Child("function_value_parameters"), n.Child("function_body"), n.Child("modifiers").Bytes()
	f := readParameters(list)
	for c := range n.Children {
		if c.KindEndsIn("_type") || c.Kind() == "type_parameters" {
			f.Types += signature.Text(c) + " "
		}
	}
	if syntax.HasWord(modifiers, "suspend") {
		f.Types += "suspend"
	}
	f.Overrides = syntax.HasWord(modifiers, "override")
	f.Abstract = !body.Exists() && r.InType() && !signature.HasWord(modifiers, "external", "expect") && !signature.HasWord(owner.Child("modifiers").Bytes(), "external", "expect")
	f.DefaultsElsewhere = f.Overrides || syntax.HasWord(modifiers, "actual")
	// A call that a member or an extension cannot take goes on to the other receivers in scope.
	f.Open = owner.Exists() || isExtension(n)
	r.Function(n, n.Child("simple_identifier"), body, f)
}

func readConstructor(r *signature.Reader, n syntax.Node) {
	const keyword = "constructor"
	list := n.Child("function_value_parameters")
	r.Constructor(n, keyword, n.Start()+bytes.LastIndex(n.TextBefore(list), []byte(keyword)), list.Next(), readParameters(list))
}

// readParameters reads the list of a function or of a class. In a function's, the modifiers
// and the default are nodes beside the parameter, and in a class's they are inside it.
func readParameters(list syntax.Node) (f signature.Form) {
	passing, isVariadic := signature.ByPositionOrName, false
	for n := range list.Children {
		name := n.Child("simple_identifier")
		switch n.Kind() {
		case "parameter", "class_parameter":
			t := name.Next()
			if t.Kind() == "type_modifiers" {
				t = t.Next()
			}
			p := signature.Parameter{
				Name: signature.Name(name), Type: signature.Text(t), Passing: passing,
				Optional: isFollowedByValue(t, list) || isFollowedByValue(n, list),
				Variadic: isVariadic || syntax.HasWord(n.TextBefore(name), "vararg"),
			}
			if isVariadic = false; p.Variadic {
				passing = signature.ByName
			}
			f.Add(p)
		case "parameter_modifiers":
			isVariadic = syntax.HasWord(n.Bytes(), "vararg")
		}
	}
	return f
}

func readArguments(list syntax.Node) (c signature.Call) {
	for a := range list.Children {
		name := a.First()
		if name.Kind() == "annotation" {
			name = name.Next()
		}
		switch {
		case name.Kind() == "simple_identifier" && isFollowedByValue(name, a):
			c.Add(signature.Name(name))
		case bytes.HasPrefix(a.Bytes(), []byte("*")):
			c.Spread = true
		default:
			c.Add("")
		}
	}
	return c
}

func readCall(r *signature.Reader, n syntax.Node) {
	name, suffix := n.First(), n.Child("call_suffix")
	if name.Kind() == "navigation_expression" {
		name = name.Last().Last()
	}
	c := readArguments(suffix.Child("value_arguments"))
	c.Open = n.First() == name && hasImplicitReceiver(r, n)
	// The grammar may take a lambda after the brackets for a call of the result.
	outer := n.Next()
	switch {
	case suffix.Child("annotated_lambda").Exists():
		c.Trailing = 1
	case outer.Kind() == "call_suffix" && outer.First().Kind() == "annotated_lambda":
		c.Trailing, n = 1, n.Parent()
	}
	if name.Kind() == "simple_identifier" {
		r.Call(n, name, c)
	}
}

// hasImplicitReceiver reports whether a call is in an extension or a lambda, where a bare
// name may mean a member of a type that the file does not show.
func hasImplicitReceiver(r *signature.Reader, call syntax.Node) bool {
	_, function := r.Owner()
	for n := call; n.Exists() && n != function; n = n.Parent() {
		if n.Kind() == "lambda_literal" {
			return true
		}
	}
	return isExtension(function)
}

func isExtension(function syntax.Node) bool {
	return function.Child("simple_identifier").Previous().KindEndsIn("_type")
}

// readInvocation reads the call of a base class's constructor.
func readInvocation(r *signature.Reader, n syntax.Node) {
	name := n.Absent()
	for c := range n.First().Children {
		if c.Kind() == "type_identifier" {
			name = c
		}
	}
	// An annotation may be Java's, which has no constructor, or pass an array's elements.
	if c := readArguments(n.Child("value_arguments")); n.Parent().Kind() == "delegation_specifier" {
		c.Constructs = true
		r.Call(n, name, c)
	}
}

// readDelegation reads ": this(a)" and ": super(a)".
func readDelegation(r *signature.Reader, n syntax.Node) {
	c := readArguments(n.First())
	c.Constructs = true
	r.CallAt(n, n.Start(), c)
}

// isFollowedByValue reports whether "=" follows a node inside another. It goes by the text,
// since the grammar gives null no node.
func isFollowedByValue(n, holder syntax.Node) bool {
	rest := bytes.TrimSpace(holder.Bytes()[max(n.End()-holder.Start(), 0):])
	return n.Exists() && bytes.HasPrefix(rest, []byte("="))
}
