package rust

import (
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/view"
)

// keyRows reads the messages, settings and templates of the usual crates.
func keyRows() []layer.Row {
	return append(message.GettextRows(),
		message.Calls("t", message.Portable),
		setting.Calls("var var_os", "env dotenv dotenvy", setting.Environment),
		setting.Calls("env option_env", "-", setting.Environment),
		setting.Calls("get get_string get_int get_bool", "config settings", setting.File),
		view.Calls("render get_template", "tera Template templates", 0, view.Rooted),
		layer.Row{Calls: "template", Clues: "askama", Read: func(r *layer.Reader, c layer.Call) {
			if c.Arg(0).TextIs("path") {
				view.UseNode(r, c.Arg(1), view.Rooted)
			}
		}},
	)
}
