package ruby

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/syntax"
	"sextant/index/lang/internal/view"
)

// keyRows reads the messages, settings and templates of Rails.
func keyRows() []layer.Row {
	return slices.Concat(message.GettextRows(), []layer.Row{
		{Calls: "t t! translate translate!", On: "- I18n helpers", Read: readTranslation},

		setting.Calls("fetch key? include?", "ENV", setting.Environment),
		{Nodes: "element_reference", Clues: "ENV[", Read: func(r *layer.Reader, c layer.Call) {
			if c.Node.First().TextIs("ENV") {
				setting.UseNode(r, c.Node.Last(), setting.Environment)
			}
		}},
		{Nodes: "call", Clues: "config.x. configuration.x. Settings.", Read: readSetting},

		{Calls: "render render_to_string", Read: readRender},
		{Calls: "layout", On: "-", Read: func(r *layer.Reader, c layer.Call) { useLayout(r, c.Arg(0)) }},
		{Nodes: "class", Clues: "Controller Mailer", Read: readActions},
	})
}

func readTranslation(r *layer.Reader, c layer.Call) {
	key := r.String(c.Arg(0))
	if scope := c.Option("scope"); scope.Exists() {
		var parts []string
		for _, part := range r.Entries(scope) {
			parts = append(parts, r.String(part))
		}
		key = strings.Join(append(parts, key), ".")
	}
	if strings.HasPrefix(key, ".") {
		for method := r.FunctionAround(c.Node); method.Exists(); method = r.FunctionAround(method) {
			if method.Kind() == "method" {
				key = "." + method.Field("name").Text() + key
			}
		}
	}
	message.Use(r.File, key, r.KeySpan(c.Arg(0)), message.Style{Formats: message.Keyed, Loose: c.Option("default").Exists()})
}

var settingChain = lazy.Regexp(`^(?:(?:Rails\.(?:application\.)?)?config(?:uration)?\.(x(?:\.\w+)+)|Settings\.(\w+(?:\.\w+)*))$`)

// readSetting reads the custom settings of Rails, and those of the "config" gem.
func readSetting(r *layer.Reader, c layer.Call) {
	const maxChain = 200 // bytes; chosen by eye
	outer := c.Node.Parent()
	if len(c.Node.Bytes()) > maxChain || outer.Kind() == "call" && settingChain().Match(outer.Bytes()) {
		return
	}
	switch found := settingChain().FindStringSubmatch(c.Node.Text()); {
	case found == nil:
	case found[1] != "" && outer.Kind() == "assignment" && outer.First() == c.Node:
		setting.Declare(r, found[1], layer.SpanOf(c.Name), outer, outer.Last(), outer.Absent())
	case found[1] != "":
		setting.Use(r.File, found[1], layer.SpanOf(c.Name), setting.Default)
	default:
		setting.Use(r.File, found[2], layer.SpanOf(c.Name), setting.File)
	}
}

func readRender(r *layer.Reader, c layer.Call) {
	if c.Receiver.Exists() && !strings.HasSuffix(c.Receiver.Text(), "Controller") && !c.Receiver.TextIs("helpers") {
		return
	}
	// A bare name is a whole page in a controller, and a partial in a helper.
	style := view.Partial
	if r.Has("Controller") || r.Has("Mailer") || r.Has("Concern") {
		style = view.Action
	}
	view.UseNode(r, c.Arg(0), style)
	view.UseNode(r, c.Option("action template"), view.Action)
	view.UseNode(r, c.Option("partial"), view.Partial)
	useLayout(r, c.Option("layout"))
}

// useLayout passes over a symbol, which names a method.
func useLayout(r *layer.Reader, name syntax.Node) {
	if name.Kind() == "string" {
		view.Use(r.File, "layouts/"+strings.TrimPrefix(r.String(name), "layouts/"), r.KeySpan(name), view.Action)
	}
}

// readActions records the template that each public method of a controller or a mailer renders
// by default. The use is at the keyword, since the name is the method's own.
func readActions(r *layer.Reader, c layer.Call) {
	if name := c.Node.Field("name").Text(); !strings.HasSuffix(name, "Controller") && !strings.HasSuffix(name, "Mailer") {
		return
	}
	for n := range c.Node.Field("body").Or(c.Node).Children {
		if layer.IsOneOf(n, "private protected") {
			return
		}
		if n.Kind() == "method" && !answersItself(r.CallAt(n.Field("body").Last())) {
			view.Use(r.File, n.Field("name").Text(), layer.Span{Start: n.Start(), End: n.Start() + len("def")}, view.Action+view.Implied)
		}
	}
}

func answersItself(last layer.Call) bool {
	return last.Is("redirect_to redirect_back head send_data send_file") ||
		last.Is("render") && (last.Arg(0).Exists() || last.Option("action template partial json plain html xml inline body file").Exists())
}

var (
	renderOption = lazy.Regexp(`^[ (]\s*(?::?(partial|template|layout)(?::|\s*=>)\s*)?["']`)
	scopeOption  = lazy.Regexp(`^["']?\s*,[^()%]*?\bscope(?::|\s*=>)\s*(\[[^\]]*\]|[:"'][\w.]+)`)
	scopeWord    = lazy.Regexp(`[\w.]+`)
)

// maxOptions is how many bytes of a call in a view are searched for an option. It was chosen by eye.
const maxOptions = 200

// keyMarks reads the keys in views.
func keyMarks() []layer.Mark {
	return append(message.Marks("_", message.Gettext),
		layer.Mark{After: "t(", Read: readViewTranslation},
		layer.Mark{After: "translate(", Read: readViewTranslation},
		layer.Mark{After: "= t ", Read: readViewTranslation},
		layer.Mark{After: "I18n.t ", Read: readViewTranslation},
		layer.Mark{After: "ENV[", Read: func(m *layer.Markup, at int) {
			name, span := m.Quoted(at)
			setting.Use(m.File, name, span, setting.Environment)
		}},
		layer.Mark{After: "render", Read: func(m *layer.Markup, at int) {
			if found := renderOption().FindSubmatch(m.Ahead(at, maxOptions)); found != nil && string(found[1]) == "template" {
				view.Quoted(view.Action)(m, at+len(found[0])-1)
			} else if found != nil {
				view.Quoted(view.Partial)(m, at+len(found[0])-1)
			}
		}},
	)
}

func readViewTranslation(m *layer.Markup, at int) {
	key, span := m.Quoted(at)
	if string(m.Ahead(at, 1)) == ":" {
		key, span = m.Name(at+1, "")
	}
	if key == "" {
		return
	}
	if scope := scopeOption().FindSubmatch(m.Ahead(span.End, maxOptions)); scope != nil {
		key = strings.Join(append(scopeWord().FindAllString(string(scope[1]), -1), key), ".")
	}
	message.Use(m.File, key, span, message.Style{Formats: message.Keyed})
}
