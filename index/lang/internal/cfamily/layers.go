package cfamily

import (
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/syntax"
)

// layers says how the languages write calls and strings, and lists the rows of gettext and Qt.
func layers() *layer.Table {
	return &layer.Table{
		Rows: append(message.GettextRows(),
			layer.Row{Calls: "tr QT_TR_NOOP", Read: func(r *layer.Reader, c layer.Call) {
				message.UseNode(r, c.Arg(0), message.Style{Formats: message.Qt, Context: c.Receiver.Or(classAround(c.Node)).Text()})
			}},
			layer.Row{Calls: "translate QT_TRANSLATE_NOOP", On: "- QCoreApplication QApplication", Read: func(r *layer.Reader, c layer.Call) {
				context, _ := r.Literal(c.Arg(0))
				message.UseNode(r, c.Arg(1), message.Style{Formats: message.Qt, Context: context})
			}},
			setting.Calls("getenv secure_getenv qgetenv qEnvironmentVariable", "", setting.Environment),
		),
		Calls: "call_expression",
		Call: func(n syntax.Node) layer.Call {
			return layer.Invocation(n.First(), n.Field("arguments"), "field_expression", "qualified_identifier")
		},
		Entry:   layer.Labelled(""),
		Strings: "string_literal",
		Value: func(r *layer.Reader, n syntax.Node) (text string, ok bool) {
			if n.Kind() != "concatenated_string" {
				return "", false
			}
			for part := range n.Children {
				text += r.String(part)
			}
			return text, true
		},
	}
}

// classAround returns the name of the class in whose body, or in one of whose methods, a node is.
func classAround(n syntax.Node) syntax.Node {
	for ; n.Exists(); n = n.Parent() {
		if n.Kind() == "class_specifier" {
			return n.Field("name")
		}
		if n.Kind() != "function_definition" {
			continue
		}
		for d := n.Field("declarator"); d.Exists(); d = d.Field("declarator").Or(d.Child("function_declarator")) {
			if d.Kind() == "qualified_identifier" {
				return d.First()
			}
		}
	}
	return n
}
