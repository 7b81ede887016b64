package elixir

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
			[]layer.Row{{Calls: "render", On: "-", Clues: "Controller", Read: readViews}},
		),
		Calls: "call",
		Call: func(n syntax.Node) layer.Call {
			c := layer.Invocation(n.First(), n.Child("arguments"), "dot")
			c.Block = n.Child("do_block")
			return c
		},
		Entry: layer.Labelled("pair"),
		Lists: "list map", Spread: "keywords map_content",
		Strings: "string atom sigil", Inserts: "interpolation",
		Sums: "binary_operator", Plus: "<>",
	}
}

// heexMarks lists what is read in the templates of EEx and HEEx, and in the code around sigils.
func heexMarks() []layer.Mark {
	return slices.Concat(
		routeMarks(),
		keyMarks(),
	)
}
