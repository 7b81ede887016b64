package java

import (
	"slices"

	"sextant/index/lang/internal/jvm"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// layers says how the language writes calls and strings, and lists the rows of its frameworks.
func layers() *layer.Table {
	return &layer.Table{
		Rows: slices.Concat(
			jvm.RouteRows(),
			jvm.KeyRows("field_access"),
			[]layer.Row{route.Constants("variable_declarator")},
		),
		Calls: "method_invocation object_creation_expression annotation marker_annotation",
		Call: func(n syntax.Node) layer.Call {
			c := layer.Invocation(n.Field("name").Or(n.Field("type")), n.Field("arguments"), "scoped_identifier")
			c.Receiver = n.Field("object")
			return c
		},
		Entry:   layer.Labelled("element_value_pair"),
		Lists:   "element_value_array_initializer array_initializer",
		Strings: "string_literal",
		Sums:    "binary_expression", Plus: "+",
		Wrappers: "parenthesized_expression",
		Names:    "identifier", Members: "field_access method_reference",
		Bindings: "variable_declarator assignment_expression", Binding: layer.Fields("name left", "value right"),
		Functions: "method_declaration constructor_declaration lambda_expression",
		Scopes:    "class_declaration interface_declaration",
	}
}
