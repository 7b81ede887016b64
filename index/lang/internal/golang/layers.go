package golang

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/syntax"
)

// layers says how the language writes calls and strings, and lists the rows of its frameworks.
func layers() *layer.Table {
	return &layer.Table{
		Rows: slices.Concat(
			routeRows(),
			keyRows(),
			[]layer.Row{{Nodes: "comment", Clues: embedDirective, Read: readEmbedded}},
		),
		Calls: "call_expression",
		Call: func(n syntax.Node) layer.Call {
			return layer.Invocation(n.First(), n.Field("arguments"), "selector_expression")
		},
		Entry:   layer.Labelled("keyed_element literal_element"),
		Lists:   "literal_value",
		Strings: "interpreted_string_literal raw_string_literal",
		Sums:    "binary_expression", Plus: "+",
		Wrappers: "parenthesized_expression expression_list literal_element",
		Names:    "identifier", Members: "selector_expression",
		Bindings: "const_spec var_spec short_var_declaration assignment_statement", Binding: layer.Fields("name left", "value right"),
		Functions: "function_declaration method_declaration func_literal",
	}
}

const embedDirective = "//go:embed "

// readEmbedded reads the patterns of the files that a program holds.
func readEmbedded(r *layer.Reader, c layer.Call) {
	if patterns, ok := strings.CutPrefix(c.Node.Text(), embedDirective); ok {
		for pattern := range strings.FieldsSeq(patterns) {
			name := strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:")
			r.References = append(r.References, layer.Reference{Form: layer.Pattern, Name: name, At: c.Node.Start() + len(embedDirective) + strings.Index(patterns, pattern)})
		}
	}
}
