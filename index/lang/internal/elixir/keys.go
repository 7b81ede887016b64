package elixir

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/syntax"
	"sextant/index/lang/internal/view"
	"sextant/index/terms"
)

// keyRows reads the messages, settings and templates of Elixir and Phoenix.
func keyRows() []layer.Row {
	return slices.Concat(message.GettextRows(), []layer.Row{
		setting.Calls("get_env fetch_env fetch_env!", "System", setting.Environment),
		{Calls: "get_env fetch_env fetch_env! compile_env compile_env! put_env", On: "Application", Read: func(r *layer.Reader, c layer.Call) {
			key := c.Arg(1)
			if r.IsList(key) {
				key = key.First()
			}
			setting.Use(r.File, r.String(c.Arg(0))+"."+nameOf(r, key), r.KeySpan(key), setting.Default)
		}},
		{Calls: "config", On: "-", Clues: "Config", Read: readConfig},
		{Calls: "render", Read: readRender},
		{Calls: "put_layout put_root_layout plug", Clues: "_layout", Read: func(r *layer.Reader, c layer.Call) {
			if layout := c.Option("html").Or(c.Arg(1)); layout.Kind() == "tuple" && strings.Contains(c.Node.Text(), "_layout") {
				view.Use(r.File, folderOf(layout.First())+"/"+r.String(layout.Last()), r.KeySpan(layout.Last()), view.Phoenix+view.Implied)
			}
		}},
	})
}

// keyMarks reads the messages in templates and sigils.
func keyMarks() []layer.Mark {
	return append(message.Marks("gettext ngettext", message.Gettext), layer.Mark{After: "gettext ", Read: func(m *layer.Markup, at int) {
		key, span := m.Quoted(at)
		message.Use(m.File, key, span, message.Style{Formats: message.Gettext})
	}})
}

// nameOf returns an atom without its colon, or the name of a module.
func nameOf(r *layer.Reader, n syntax.Node) string {
	if n.Kind() == "alias" {
		return n.Text()
	}
	return r.String(n)
}

// readConfig declares the keys of `config :app, key: value` and `config :app, :key, value`.
func readConfig(r *layer.Reader, c layer.Call) {
	app, ok := r.Literal(c.Arg(0))
	if !ok || c.Arg(0).Kind() != "atom" {
		return
	}
	none := c.Node.Absent()
	if key := nameOf(r, c.Arg(1)); layer.IsWhole(key) {
		setting.Declare(r, app+"."+key, r.KeySpan(c.Arg(1)), c.Node, c.Arg(2), none)
		app += "." + key
	}
	for pair := range c.Arguments.Child("keywords").Children {
		name := layer.Label(pair.First())
		setting.Declare(r, app+"."+name, layer.Span{Start: pair.Start(), End: pair.Start() + len(name)}, pair, pair.Last(), none)
	}
}

// readRender reads a template's name, which may also be that of a function.
func readRender(r *layer.Reader, c layer.Call) {
	if outer := r.CallAt(c.Node.Parent().Parent()); outer.Is("def") && outer.Arg(0) == c.Node {
		readClause(r, outer, c.Arg(0))
		return
	}
	name, folder := c.Arg(0), ""
	if !r.IsString(name) {
		name = c.Arg(1)
	}
	if pipe := c.Node.Parent(); pipe.Kind() == "binary_operator" {
		for n := range pipe.Descendants {
			if put := r.CallAt(n); put.Is("put_view") {
				folder = folderOf(put.Option("html").Or(put.Arg(0))) + "/"
			}
		}
	}
	if r.IsString(name) && r.Has("conn") && (!c.Receiver.Exists() || c.Receiver.TextIs("Phoenix.Controller")) {
		view.Use(r.File, folder+r.String(name), r.KeySpan(name), view.Phoenix+view.Implied)
	}
}

// readClause reads `def render("show.json", assigns)`, which stands in for a template's file.
func readClause(r *layer.Reader, def layer.Call, name syntax.Node) {
	for module := range def.Around {
		if !module.Is("defmodule") {
			continue
		}
		if p := r.Provide(facts.Template, def.Node, name); p != nil {
			p.Key, p.Style = folderOf(module.Arg(0))+"/"+p.Key, view.Phoenix
		}
		return
	}
}

// folderOf returns the folder of the templates of a module such as "ShopWeb.OrderItemHTML".
func folderOf(module syntax.Node) string {
	name := module.Text()
	name = strings.TrimSuffix(strings.TrimSuffix(name[strings.LastIndexByte(name, '.')+1:], "HTML"), "View")
	return strings.Join(terms.Split(name), "_")
}
