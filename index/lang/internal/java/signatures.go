package java

import (
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/signature"
	"sextant/index/lang/internal/syntax"
)

func signatures() *signature.Rules {
	return &signature.Rules{
		Language: "java", Overloads: true, CalledAsWritten: true, Overriding: signature.SameCount, Builtins: objectMethods,
		Readers: map[string]func(*signature.Reader, syntax.Node){
			"class_declaration enum_declaration interface_declaration record_declaration": readType,
			"class_body":         openAnonymous,
			"method_declaration": readMethod,
			"constructor_declaration compact_constructor_declaration":                      readConstructor,
			"method_invocation object_creation_expression explicit_constructor_invocation": readCall,
		},
	}
}

// objectMethods are those that every type inherits.
var objectMethods = lazy.Words(`clone equals finalize getClass hashCode notify notifyAll toString wait`)

// constructorAnnotations are those for which Lombok writes a constructor.
var constructorAnnotations = []string{
	"AllArgsConstructor", "Builder", "Data", "NoArgsConstructor", "RequiredArgsConstructor", "StandardException", "SuperBuilder", "Value",
}

func readType(r *signature.Reader, n syntax.Node) {
	name, modifiers := n.Field("name"), n.Child("modifiers").Bytes()
	t := signature.Type{
		Abstract:  n.Kind() == "interface_declaration" || n.Kind() == "enum_declaration" || syntax.HasWord(modifiers, "abstract"),
		Generated: signature.HasWord(modifiers, constructorAnnotations...),
	}
	if n.Kind() == "class_declaration" {
		t.Implicit = &signature.Form{}
	}
	r.Type(n, name, t)
	if components := n.Field("parameters"); components.Exists() {
		r.PrimaryConstructor(components, name, readParameters(components))
	}
}

// openAnonymous opens the body of a class that has no name.
func openAnonymous(r *signature.Reader, n syntax.Node) {
	if n.Parent().Kind() == "object_creation_expression" || n.Parent().Kind() == "enum_constant" {
		r.Type(n, n.Absent(), signature.Type{})
	}
}

func readMethod(r *signature.Reader, n syntax.Node) {
	modifiers, body := n.Child("modifiers").Bytes(), n.Field("body")
	f := readParameters(n.Field("parameters"))
	f.Types = signature.Text(n.Field("type_parameters"), n.Field("type"), n.Child("throws"))
	f.Overrides, f.Abstract = syntax.HasWord(modifiers, "@Override"), !body.Exists() && !syntax.HasWord(modifiers, "native")
	r.Function(n, n.Field("name"), body, f)
}

func readConstructor(r *signature.Reader, n syntax.Node) {
	_, owner := r.Owner() // a record's compact constructor takes the record's components
	name := n.Field("name")
	r.Constructor(n, name.Text(), name.Start(), n.Field("body"), readParameters(n.Field("parameters").Or(owner.Field("parameters"))))
}

func readParameters(list syntax.Node) (f signature.Form) {
	for p := range list.Children {
		switch declarator := p.Child("variable_declarator"); p.Kind() {
		case "formal_parameter":
			f.Add(signature.Parameter{Name: p.Field("name").Text(), Type: signature.Text(p.Field("type"), p.Field("dimensions"))})
		case "spread_parameter":
			f.Add(signature.Parameter{Name: declarator.Text(), Type: signature.Text(declarator.Previous()), Variadic: true})
		}
	}
	return f
}

func readCall(r *signature.Reader, n syntax.Node) {
	name := n.Field("name").Or(n.Field("constructor")).Or(n.Field("type"))
	if name.Kind() == "generic_type" {
		name = name.First()
	}
	r.Call(n, name.Last().Or(name), signature.Call{
		Arguments: make([]string, n.Field("arguments").ChildCount()), Constructs: n.Kind() != "method_invocation",
	})
}
