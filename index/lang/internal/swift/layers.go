package swift

import (
	"slices"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/syntax"
)

// layers says how the language writes calls and strings, and lists the rows of its frameworks.
func layers() *layer.Table {
	return &layer.Table{
		Rows: slices.Concat(
			keyRows(),
		),
		Calls: "call_expression",
		Call: func(n syntax.Node) layer.Call {
			return layer.Invocation(n.First(), n.Last().Child("value_arguments"), "navigation_expression")
		},
		Entry:   layer.Labelled("value_argument"),
		Lists:   "array_literal",
		Strings: "line_string_literal", Inserts: "interpolated_expression",
		Sums: "additive_expression", Plus: "+",
		Wrappers: "pattern",
		Names:    "simple_identifier", Members: "navigation_expression navigation_suffix",
		Bindings: "property_declaration", Binding: layer.Fields("name", "value"),
		Functions: "function_declaration lambda_literal", Scopes: "class_declaration",
	}
}
