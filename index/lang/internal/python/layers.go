package python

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
			[]layer.Row{{Calls: "call_command", Read: func(r *layer.Reader, c layer.Call) {
				r.Refer(layer.PathEnding, "management/commands/", c.Arg(0), ".py")
			}}},
		),
		Calls:   "call",
		Call:    func(n syntax.Node) layer.Call { return layer.Invocation(n.First(), n.Field("arguments"), "attribute") },
		Entry:   layer.Labelled("keyword_argument pair"),
		Lists:   "list tuple set dictionary",
		Strings: "string", Inserts: "interpolation",
		Sums: "binary_operator", Plus: "+",
		Wrappers: "parenthesized_expression await",
		Names:    "identifier", Members: "attribute",
		Bindings: "assignment augmented_assignment for_statement",
		Binding: func(n syntax.Node) (name, value syntax.Node) {
			if n.Kind() != "assignment" {
				return n.Field("left"), n.Absent()
			}
			return n.Field("left"), n.Field("right")
		},
		Functions: "function_definition lambda", Scopes: "class_definition",
		Value: stringValue, NamesModules: true,
	}
}

// stringValue joins the strings that are written one after another.
func stringValue(r *layer.Reader, n syntax.Node) (text string, ok bool) {
	if n.Kind() != "concatenated_string" {
		return "", false
	}
	for part := range n.Children {
		text += r.String(part)
	}
	return text, true
}

// htmlMarks lists what is read in HTML, whose tags may be those of Django or Jinja.
func htmlMarks() []layer.Mark {
	return slices.Concat(
		routeMarks(),
		keyMarks(),
	)
}
