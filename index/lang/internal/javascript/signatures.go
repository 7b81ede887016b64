package javascript

import (
	"bytes"
	"slices"

	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

// signatures returns the rules of JavaScript, which lets any call through, or else those of TypeScript.
func signatures(language string) *signature.Rules {
	rules := &signature.Rules{
		Language: "javascript", AnyArguments: true,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"program": skipUnchecked,
			"class class_declaration abstract_class_declaration": readClass,
			"interface_declaration internal_module object":       openScope,

			"function_declaration generator_function_declaration function_signature": readDeclared,
			"method_definition method_signature abstract_method_signature":           readDeclared,
			"arrow_function function_expression generator_function":                  readAssigned,
			"call_expression new_expression":                                         readCall,
		},
	}
	if language != "javascript" {
		rules.AnyArguments, rules.Overloads, rules.Overriding = false, true, signature.RequiresNoMore
	}
	return rules
}

func skipUnchecked(r *signature.Reader, n syntax.Node) {
	if bytes.Contains(n.TextBefore(n.First()), []byte("@ts-nocheck")) {
		r.Skip()
	}
}

func openScope(r *signature.Reader, n syntax.Node) {
	r.Open(n, n.Field("name").Or(n.Parent().Field("name")).Text())
}

func readClass(r *signature.Reader, n syntax.Node) {
	var t signature.Type
	if !signature.HasWord(n.Child("class_heritage").Bytes(), "extends") {
		t.Implicit = &signature.Form{}
	}
	r.Type(n, n.Field("name").Or(n.Parent().Field("name")), t)
}

// readDeclared reads a function or a method that is declared with its name.
func readDeclared(r *signature.Reader, n syntax.Node) {
	name, body := n.Field("name"), n.Field("body")
	f := readForm(r, n)
	isAccessor := syntax.HasWord(n.TextBefore(name), "get") || syntax.HasWord(n.TextBefore(name), "set")
	f.Uncertain = f.Uncertain || isAccessor || hasContextualType(n.Parent())
	f.Hidden = body.Exists() && followsOverload(n)
	if r.InType() && name.TextIs("constructor") {
		r.Constructor(n, "constructor", name.Start(), body, f)
	} else {
		r.Function(n, name, body, f)
	}
}

// followsOverload reports whether a function implements the overloads before it.
func followsOverload(n syntax.Node) bool {
	previous := n.Previous()
	if n.Parent().Kind() == "export_statement" {
		previous = n.Parent().Previous()
	}
	for previous.IsComment() {
		previous = previous.Previous()
	}
	previous = previous.Field("declaration").Or(previous)
	return previous.KindEndsIn("_signature") && bytes.Equal(previous.Field("name").Bytes(), n.Field("name").Bytes())
}

// readAssigned reads a function that is the whole value of a variable, a field or a
// property. One that is passed to a wrapper has no signature, since the wrapper makes that.
func readAssigned(r *signature.Reader, n syntax.Node) {
	if n.FieldName() != "value" && n.FieldName() != "right" {
		return
	}
	holder := n.Parent()
	name := holder.Field("name").Or(holder.Field("key")).Or(holder.Field("property")).Or(holder.Field("left").Field("property"))
	if !name.Exists() {
		return
	}
	f := readForm(r, n)
	// Calls go by the type that is declared, which may take more than the function does.
	f.Uncertain = f.Uncertain || holder.Field("type").Exists() || n.FieldName() == "right" || hasContextualType(holder.Parent())
	r.Function(n, name, n.Field("body"), f)
}

// hasContextualType reports whether n is an object literal whose members may be called
// through a type that is declared elsewhere.
func hasContextualType(n syntax.Node) bool {
	holder := n.Parent()
	isPlain := holder.Kind() == "export_statement" || holder.Kind() == "variable_declarator" && !holder.Field("type").Exists()
	return n.Kind() == "object" && !isPlain
}

func readForm(r *signature.Reader, n syntax.Node) signature.Form {
	list := n.Field("parameters")
	f := signature.Form{Types: signature.Text(n.Field("type_parameters"), n.Field("return_type"))}
	if syntax.HasWord(n.TextBefore(list.Or(n.Field("parameter"))), "async") {
		f.Types += " async"
	}
	if only := n.Field("parameter"); only.Exists() {
		f.Add(signature.Parameter{Name: only.Text()})
	}
	for p := range list.Children {
		target, t := p.Field("pattern").Or(p.Field("left")).Or(p), p.Field("type")
		parameter := signature.Parameter{
			Type: signature.Text(t), Variadic: target.Kind() == "rest_pattern",
			Optional: p.Kind() == "optional_parameter" || p.Kind() == "assignment_pattern" || p.Field("value").Exists() || takesVoid(r, t.First()),
		}
		if name := target.Child("identifier"); parameter.Variadic || target.Kind() == "identifier" {
			parameter.Name = name.Or(target).Text()
		}
		if target.Kind() == "this" {
			f.Types += parameter.Type
		} else {
			f.Add(parameter)
		}
	}
	f.Uncertain = isSilenced(r.Source(), n.Start())
	return f
}

// takesVoid reports whether a type may be void, which lets a call leave the argument out.
// That includes a type parameter of the class or the interface.
func takesVoid(r *signature.Reader, t syntax.Node) bool {
	switch t.Kind() {
	case "union_type":
		return takesVoid(r, t.First()) || takesVoid(r, t.Last())
	case "type_identifier":
		_, owner := r.Owner()
		if owner.Kind() == "object" { // it has none, and may have very many children
			return false
		}
		for p := range owner.Field("type_parameters").Children {
			if bytes.Equal(p.Field("name").Bytes(), t.Bytes()) && (!p.Field("constraint").Exists() || signature.HasWord(p.Bytes(), "void", "any", "unknown")) {
				return true
			}
		}
	}
	return t.TextIs("void")
}

// misbound are the nodes that the grammar takes for a part of the callee of a generic call,
// as in "await f<T>()", and those that only assert something about it.
var misbound = []string{"await_expression", "unary_expression", "non_null_expression"}

func readCall(r *signature.Reader, n syntax.Node) {
	callee, arguments := n.Field("function").Or(n.Field("constructor")), n.Field("arguments")
	for slices.Contains(misbound, callee.Kind()) {
		callee = callee.First()
	}
	callee = callee.Field("property").Or(callee)
	c := signature.Call{Constructs: n.Kind() == "new_expression" || callee.Kind() == "super"}
	for a := range arguments.Children {
		if a.Kind() == "spread_element" {
			c.Spread = true
		} else {
			c.Add("")
		}
	}
	if callee.IsLeaf() && arguments.Kind() != "template_string" && !isSilenced(r.Source(), callee.Start()) && !silencesArgument(arguments) {
		r.Call(n, callee, c)
	}
}

// maxDirectiveDistance is how many bytes before a name a directive is sought. It bounds the
// cost of very long lines, and was chosen by eye.
const maxDirectiveDistance = 600

// isSilenced reports whether the line above an offset tells the compiler to expect an error.
// Further lines of comment may come between.
func isSilenced(text []byte, offset int) bool {
	above := text[max(offset-maxDirectiveDistance, 0):offset]
	above = above[:max(bytes.LastIndexByte(above, '\n'), 0)]
	for len(above) > 0 {
		start := max(bytes.LastIndexByte(above, '\n'), 0)
		line := bytes.TrimSpace(above[start:])
		if isDirective(line) {
			return true
		}
		if len(line) > 0 && !bytes.HasPrefix(line, []byte("//")) {
			break
		}
		above = above[:start]
	}
	return false
}

// silencesArgument reports whether a directive stands among the arguments.
func silencesArgument(arguments syntax.Node) bool {
	for a := range arguments.Children {
		if a.Previous().IsComment() && isDirective(a.Previous().Bytes()) {
			return true
		}
	}
	return false
}

func isDirective(comment []byte) bool {
	return bytes.Contains(comment, []byte("@ts-expect-error")) || bytes.Contains(comment, []byte("@ts-ignore"))
}
