package rust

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
		),
		Calls: "call_expression macro_invocation attribute",
		Call: func(n syntax.Node) layer.Call {
			callee := n.First()
			if callee.Kind() == "generic_function" {
				callee = callee.First()
			}
			return layer.Invocation(callee, n.Field("arguments").Or(n.Child("token_tree")), "field_expression", "scoped_identifier")
		},
		Entry:    layer.Labelled("field_initializer"),
		Lists:    "array_expression",
		Strings:  "string_literal raw_string_literal",
		Wrappers: "parenthesized_expression reference_expression await_expression try_expression",
		Names:    "identifier", Members: "scoped_identifier field_expression",
		Bindings: "const_item static_item let_declaration assignment_expression", Binding: layer.Fields("name pattern left", "value right"),
		Functions: "function_item closure_expression", Scopes: "mod_item",
	}
}
