package golang

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/syntax"
	"sextant/index/lang/internal/view"
)

// keyRows reads the messages, settings and templates of the standard library and the usual ones.
func keyRows() []layer.Row {
	const stores = setting.Default + setting.File
	const getters = "Get GetString GetBool GetInt GetInt32 GetInt64 GetUint GetUint32 GetUint64 GetFloat64 GetDuration GetTime " +
		"GetStringSlice GetIntSlice GetStringMap GetStringMapString IsSet Set Sub UnmarshalKey"
	return []layer.Row{
		{Calls: "T TP Tr TrN TrString Translate", Read: func(r *layer.Reader, c layer.Call) {
			// A language or a context may come before the key.
			if i := slices.IndexFunc(c.Args(), func(n syntax.Node) bool { return strings.Contains(n.Text(), `"`) }); i == 0 || i == 1 {
				message.UseNode(r, c.Arg(i), message.Style{Formats: message.Portable})
			}
		}},
		{Calls: "Get GetN", On: "gotext", Read: func(r *layer.Reader, c layer.Call) {
			message.UseNode(r, c.Arg(0), message.Style{Formats: message.Gettext})
		}},
		{Nodes: "keyed_element", Clues: "MessageID", Read: func(r *layer.Reader, c layer.Call) {
			if c.Node.First().TextIs("MessageID") {
				message.UseNode(r, c.Node.Last(), message.Style{Formats: message.Keyed})
			}
		}},

		setting.Calls("Getenv LookupEnv Setenv", "os t syscall", setting.Environment),
		{Calls: getters, On: "viper v cfg conf config", Clues: "viper", Read: func(r *layer.Reader, c layer.Call) { setting.UseNode(r, c.Arg(0), stores) }},
		{Calls: "String Bool Int Int64 Duration Strings Exists", On: "k", Clues: "koanf", Read: func(r *layer.Reader, c layer.Call) { setting.UseNode(r, c.Arg(0), stores) }},
		{Calls: "SetDefault", Clues: "viper", Read: func(r *layer.Reader, c layer.Call) {
			if key, ok := r.Literal(c.Arg(0)); ok && key != "" {
				setting.Overridable(setting.Declare(r, key, r.KeySpan(c.Arg(0)), c.Node, c.Arg(1), c.Node.Absent()))
			}
		}},
		{Calls: "SetEnvPrefix", Clues: "viper", Read: func(r *layer.Reader, c layer.Call) {
			if prefix, ok := r.Literal(c.Arg(0)); ok {
				setting.Prefix(r, prefix)
			}
		}},
		{Nodes: "const_spec", Clues: "spf13/viper koanf", Read: readKeyConstant},
		{Nodes: "field_declaration", Clues: `env:" envconfig:"`, Read: readTaggedField},

		view.Calls("ExecuteTemplate HTML Render", "", 1, view.Go+view.Implied),
		{Calls: "ParseFiles ParseFS", Clues: "/template", Read: func(r *layer.Reader, c layer.Call) {
			for _, file := range c.Args() {
				if name := r.String(file); !strings.Contains(name, "*") {
					view.Use(r.File, strings.TrimPrefix(name, "./"), r.KeySpan(file), view.Go)
				}
			}
		}},
	}
}

// readKeyConstant declares a constant of a type such as "Key", which is a project's table of settings.
func readKeyConstant(r *layer.Reader, c layer.Call) {
	if kind := c.Node.Field("type").Text(); !strings.HasSuffix(kind, "Key") && !strings.HasSuffix(kind, "Setting") || strings.Contains(strings.ToLower(kind), "context") {
		return
	}
	name, value := r.Binding(c.Node)
	if key, ok := r.Literal(value); ok && key != "" {
		initial, ok := defaultsIn(r, c.Node)[name.Text()]
		if !ok {
			initial = name.Absent()
		}
		setting.Overridable(setting.Declare(r, key, r.KeySpan(value), c.Node, initial, name))
	}
}

// defaultsIn returns the values in the calls of a node's file that read "Name.setDefault(value)".
func defaultsIn(r *layer.Reader, n syntax.Node) map[string]syntax.Node {
	type key struct{}
	return layer.Once(r, key{}, func() map[string]syntax.Node {
		for n.Parent().Exists() {
			n = n.Parent()
		}
		defaults := map[string]syntax.Node{}
		for inner := range n.Descendants {
			if c := r.CallAt(inner); c.Is("setDefault SetDefault") {
				defaults[c.Receiver.Text()] = c.Arg(0)
			}
		}
		return defaults
	})
}

// readTaggedField declares the variable that the tag of a field names.
func readTaggedField(r *layer.Reader, c layer.Call) {
	tag := c.Node.Field("tag")
	for _, label := range []string{`env:"`, `envconfig:"`} {
		if before, rest, ok := strings.Cut(tag.Text(), label); ok && strings.IndexAny(rest, `",`) > 0 {
			at := layer.Span{Start: tag.Start() + len(before) + len(label)}
			at.End = at.Start + strings.IndexAny(rest, `",`)
			setting.Declare(r, string(r.Text[at.Start:at.End]), at, c.Node, tag.Absent(), c.Node.Field("name"))
		}
	}
}
