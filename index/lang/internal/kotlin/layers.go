package kotlin

import (
	"slices"

	"sextant/index/lang/internal/jvm"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/syntax"
)

// layers says how the language writes calls and strings, and lists the rows of its frameworks.
func layers() *layer.Table {
	return &layer.Table{
		Rows: slices.Concat(
			routeRows(),
			jvm.KeyRows("navigation_expression"),
		),
		Calls: "call_expression annotation", Call: callParts,
		Entry:   layer.Labelled("value_argument"),
		Lists:   "collection_literal",
		Strings: "string_literal", Inserts: "interpolated_expression interpolated_identifier",
		Sums: "additive_expression", Plus: "+",
		Wrappers: "parenthesized_expression variable_declaration",
		Names:    "simple_identifier interpolated_identifier", Members: "navigation_expression navigation_suffix callable_reference",
		Bindings: "property_declaration",
		Binding: func(n syntax.Node) (name, value syntax.Node) {
			if name, value = n.Child("variable_declaration"), n.Last(); value == name {
				value = n.Absent()
			}
			return name, value
		},
		Functions: "function_declaration lambda_literal", Scopes: "class_declaration object_declaration",
	}
}

// callParts reads "a.b(c) { d }" as one call, although the grammar has it call the result of
// "a.b(c)". That inner node then counts as no call.
func callParts(n syntax.Node) layer.Call {
	if n.Kind() == "annotation" {
		written := n.Child("constructor_invocation").Or(n)
		return layer.Call{Name: written.Child("user_type").Last(), Arguments: written.Child("value_arguments")}
	}
	if outer := n.Parent(); outer.Kind() == "call_expression" && outer.First() == n {
		return layer.Call{}
	}
	block := n.Last().Child("annotated_lambda")
	if n.First().Kind() == "call_expression" {
		n = n.First()
	}
	c := layer.Invocation(n.First(), n.Last().Child("value_arguments"), "navigation_expression")
	c.Block = block
	return c
}
