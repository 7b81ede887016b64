package php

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
		Calls: "function_call_expression member_call_expression nullsafe_member_call_expression scoped_call_expression object_creation_expression attribute",
		Call: func(n syntax.Node) layer.Call {
			c := layer.Call{Name: n.First(), Arguments: n.Child("arguments")}
			if method := n.Field("name"); method.Exists() {
				c.Receiver, c.Name = n.First(), method
			} else if c.Name.Kind() == "qualified_name" {
				c.Name = c.Name.Last()
			}
			return c
		},
		Entry:   layer.Labelled("argument array_element_initializer"),
		Lists:   "array_creation_expression",
		Strings: "string encapsed_string", Inserts: "variable_name member_access_expression member_call_expression subscript_expression",
		Sums: "binary_expression", Plus: ".",
		Wrappers: "parenthesized_expression",
		Names:    "name variable_name", Members: "qualified_name class_constant_access_expression member_access_expression",
		Bindings: "const_element assignment_expression augmented_assignment_expression",
		Binding: func(n syntax.Node) (name, value syntax.Node) {
			if n.Kind() == "augmented_assignment_expression" {
				return n.First(), n.Absent()
			}
			return n.First(), n.Last()
		},
		Functions: "function_definition method_declaration anonymous_function_creation_expression arrow_function",
		Scopes:    "declaration_list",
	}
}

// bladeMarks lists what is read in Blade's templates.
func bladeMarks() []layer.Mark {
	return slices.Concat(
		bladeRouteMarks(),
		bladeKeyMarks(),
	)
}

// twigMarks lists what is read in Twig's templates.
func twigMarks() []layer.Mark {
	return slices.Concat(
		twigRouteMarks(),
		twigKeyMarks(),
	)
}
