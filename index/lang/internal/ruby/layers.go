package ruby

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
			[]layer.Row{{Calls: "pin", On: "-", Read: func(r *layer.Reader, c layer.Call) { // in an import map
				r.Refer(layer.PathEnding, "javascript/", c.Option("to").Or(c.Arg(0)), "")
			}}},
		),
		Calls: "call",
		Call: func(n syntax.Node) layer.Call {
			return layer.Call{Receiver: n.Field("receiver"), Name: n.Field("method"), Arguments: n.Field("arguments"), Block: n.Field("block")}
		},
		Entry:   layer.Labelled("pair"),
		Lists:   "array hash symbol_array string_array",
		Strings: "string simple_symbol delimited_symbol bare_symbol bare_string", Inserts: "interpolation",
		Sums: "binary", Plus: "+",
		Wrappers: "parenthesized_statements",
		Names:    "identifier constant", Members: "scope_resolution",
		Bindings: "assignment", Binding: layer.Fields("left", "right"),
		Functions: "method singleton_method block do_block lambda", Scopes: "class module",
	}
}

// viewMarks lists what is read in the templates of ERB, Haml and Slim.
func viewMarks() []layer.Mark {
	return slices.Concat(
		routeMarks(),
		keyMarks(),
	)
}
