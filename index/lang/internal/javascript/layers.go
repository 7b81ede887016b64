package javascript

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
			referenceRows(),
		),
		Calls: "call_expression new_expression",
		Call: func(n syntax.Node) layer.Call {
			callee := n.First()
			// The callee may be cast, and the grammar reads "await a.b<T>()" as a call of "await a.b".
			for slices.Contains([]string{"await_expression", "non_null_expression", "parenthesized_expression", "as_expression"}, callee.Kind()) {
				callee = callee.First()
			}
			return layer.Invocation(callee, n.Field("arguments"), "member_expression")
		},
		Entry: func(n syntax.Node) (label, value syntax.Node) {
			switch n.Kind() {
			case "pair":
				return n.First(), n.Last()
			case "shorthand_property_identifier":
				return n, n
			case "method_definition":
				return n.Field("name"), n
			}
			return n.Absent(), n
		},
		Lists:   "array object",
		Strings: "string template_string", Inserts: "template_substitution",
		Sums: "binary_expression", Plus: "+",
		Wrappers: "parenthesized_expression await_expression non_null_expression as_expression satisfies_expression jsx_expression",
		Names:    "identifier shorthand_property_identifier property_identifier", Members: "member_expression",
		Bindings:  "variable_declarator assignment_expression augmented_assignment_expression public_field_definition field_definition for_in_statement function_declaration",
		Binding:   binding,
		Functions: "function_declaration function_expression arrow_function method_definition",
		Scopes:    "class_body",
		Value:     stringValue,
	}
}

// binding gives no value to a loop's variable, or to one that is added to.
func binding(n syntax.Node) (name, value syntax.Node) {
	name, value = n.Field("name").Or(n.Field("property")).Or(n.Field("left")), n.Field("value")
	switch n.Kind() {
	case "assignment_expression":
		value = n.Field("right")
	case "function_declaration":
		value = n
	}
	return name, value
}
