package csharp

import (
	"slices"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/syntax"
)

// layers says how the language writes calls and strings, and lists the rows of its frameworks.
func layers() *layer.Table {
	return &layer.Table{
		Rows: slices.Concat(
			routeRows(),
			keyRows(),
			tokenRows(),
		),
		Calls: "invocation_expression object_creation_expression attribute",
		Call: func(n syntax.Node) layer.Call {
			arguments := n.Child("argument_list").Or(n.Child("attribute_argument_list"))
			return layer.Invocation(n.First(), arguments, "member_access_expression", "qualified_name")
		},
		Entry:   layer.Labelled("argument attribute_argument assignment_expression"),
		Lists:   "initializer_expression",
		Strings: "string_literal verbatim_string_literal interpolated_string_expression", Inserts: "interpolation",
		Sums: "binary_expression", Plus: "+",
		Wrappers: "parenthesized_expression await_expression",
		Names:    "identifier", Members: "member_access_expression",
		Bindings:  "variable_declarator",
		Binding:   func(n syntax.Node) (name, value syntax.Node) { return n.First(), n.First().Next() },
		Functions: "method_declaration constructor_declaration local_function_statement lambda_expression",
		Scopes:    "class_declaration",
		Value: func(r *layer.Reader, n syntax.Node) (string, bool) {
			if n.Kind() == "interpolation" { // whose braces are nodes too
				return r.String(n.First().Next()), true
			}
			return "", false
		},
	}
}
