package javascript

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/plain"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/spec"
	"sextant/index/lang/internal/syntax"
	"sextant/index/lang/internal/view"
)

// translators are the names that i18next, vue-i18n and their kin give to the function that
// translates.
const translators = "t $t tc $tc te $te tm $tm rt __ __n $_ translate"

// keyRows reads the messages, settings and templates of the usual libraries.
func keyRows() []layer.Row {
	gettext := message.GettextRows()
	gettext[0].Calls = "gettext ngettext $gettext $ngettext gettext_noop" // "_" is Lodash's
	return slices.Concat(gettext, []layer.Row{
		{Calls: "useTranslation useTranslations getTranslations getFixedT useScopedI18n", Read: readScope},
		{Calls: translators, Read: func(r *layer.Reader, c layer.Call) {
			if !scopedCalls(r)[c.Node] {
				useMessage(r, c, "", "")
			}
		}},
		{Calls: "instant get stream translate", On: "translate translateService transloco translocoService", Read: layer.UseOf(facts.Message, 0, message.Keyed)},
		{Calls: "getMessage", On: "i18n", Read: layer.UseOf(facts.Message, 0, message.Keyed)},
		{Calls: "formatMessage", Read: func(r *layer.Reader, c layer.Call) {
			message.UseNode(r, r.Entry(c.Arg(0), "id"), message.Style{Formats: message.Keyed})
		}},
		{Nodes: "jsx_attribute", Clues: "i18nKey FormattedMessage", Read: func(r *layer.Reader, c layer.Call) {
			name := c.Node.First()
			if name.TextIs("i18nKey") || name.TextIs("id") && c.Node.Parent().Field("name").TextIs("FormattedMessage") {
				message.UseNode(r, c.Node.Last(), message.Style{Formats: message.Keyed})
			}
		}},
		{Nodes: "member_expression", Clues: "paraglide", Read: func(r *layer.Reader, c layer.Call) {
			if c.Node.First().TextIs("m") {
				message.UseName(r, c.Node.Last(), message.Style{Formats: message.Keyed, Loose: true})
			}
		}},

		{Nodes: "member_expression subscript_expression variable_declarator", Clues: "process.env import.meta.env Bun.env", Read: readVariable},
		setting.Calls("get", "env", setting.Environment),
		setting.Calls("get getOrThrow has", "config configService nconf", setting.File+setting.Environment),

		view.Calls("render view", "res response reply ctx nunjucks", 0, view.Rooted),
		{Calls: "Render", Clues: "@nestjs", Read: func(r *layer.Reader, c layer.Call) { view.UseNode(r, c.Arg(0), view.Rooted) }},
	})
}

// templates returns the template languages of Node.
func templates() []spec.Language {
	common := append(route.Links(), message.Marks("t __", message.Portable)...)
	return []spec.Language{
		plain.Template(".ejs", append([]layer.Mark{{After: "include(", Read: view.Quoted(view.Relative)}}, common...)),
		plain.Template(".pug", append([]layer.Mark{{After: "include ", Read: readPugLine}, {After: "extends ", Read: readPugLine}}, common...)),
		plain.Template(".hbs .handlebars .mustache", append([]layer.Mark{
			{After: "{{>", Read: view.Bare(view.Relative + view.Implied)}, // a partial may be registered under any name
			{After: "{{t ", Read: layer.QuotedUse(facts.Message, message.Portable)},
		}, common...)),
	}
}

// readPugLine passes over a keyword that is not the first word of its line.
func readPugLine(m *layer.Markup, at int) {
	start := at - len("include ")
	for start > 0 && (m.Text[start-1] == ' ' || m.Text[start-1] == '\t') {
		start--
	}
	if start == 0 || m.Text[start-1] == '\n' {
		view.Bare(view.Relative)(m, at)
	}
}

func useMessage(r *layer.Reader, c layer.Call, namespace, prefix string) {
	key := r.String(c.Arg(0))
	if strings.Trim(layer.Unfilled(key), layer.Hole) == "" {
		return
	}
	if given, ok := r.Literal(r.Entry(c.Arg(1), "ns")); ok {
		namespace = given
	}
	message.Use(r.File, prefix+key, r.KeySpan(c.Arg(0)), message.Style{Formats: message.Portable, Book: namespace})
}

// scopedCalls is the set of the calls that readScope has read.
func scopedCalls(r *layer.Reader) map[syntax.Node]bool {
	type key struct{}
	return layer.Once(r, key{}, func() map[syntax.Node]bool { return map[syntax.Node]bool{} })
}

// readScope reads the calls of the function that a hook makes, which has a namespace or a prefix.
func readScope(r *layer.Reader, hook layer.Call) {
	var namespace, prefix string
	switch first := hook.Arg(0); {
	case hook.Is("useTranslation"):
		for _, name := range r.Entries(first) {
			namespace, _ = r.Literal(name)
			break
		}
		prefix = r.Optional(r.Entry(hook.Arg(1), "keyPrefix"))
	case hook.Is("getFixedT"):
		namespace, _ = r.Literal(hook.Arg(1))
		prefix = r.Optional(hook.Arg(2))
	case r.IsList(first):
		prefix = r.Optional(r.Entry(first, "namespace"))
	default:
		prefix = r.Optional(first)
	}
	if prefix != "" {
		prefix += "."
	}
	name := r.NameGiven(hook.Node)
	declaration := name.Parent().Parent()
	for part := range name.Children { // "{ t }", "{ t: other }" or "[t]"
		if part.TextIs("t") || part.First().TextIs("t") || name.Kind() == "array_pattern" {
			name = part.Last().Or(part)
			break
		}
	}
	if !name.Exists() {
		return
	}
	block := declaration.Parent()
	for n := range block.Descendants {
		c := r.CallAt(n)
		if c.Name.TextIs(name.Text()) && !c.Receiver.Exists() || c.Receiver.TextIs(name.Text()) && c.Is("rich markup raw has") {
			if !scopedCalls(r)[n] && !isShadowed(r, n, block) {
				scopedCalls(r)[n] = true
				useMessage(r, c, namespace, prefix)
			}
		}
	}
}

// isShadowed reports whether a function between a call and a block calls a hook of its own.
func isShadowed(r *layer.Reader, call, block syntax.Node) bool {
	type key syntax.Node
	for f := r.FunctionAround(call); f.Exists() && f.Start() > block.Start(); f = r.FunctionAround(f) {
		if layer.Once(r, key(f), func() bool {
			return strings.Contains(f.Text(), "Translation(") || strings.Contains(f.Text(), "Translations(")
		}) {
			return true
		}
	}
	return false
}

// readVariable reads "process.env.NAME", with a subscript or a pattern in place of the name too.
func readVariable(r *layer.Reader, c layer.Call) {
	const environments = "process.env import.meta.env Bun.env"
	switch n := c.Node; {
	case n.Kind() == "variable_declarator":
		if layer.IsOneOf(n.Field("value"), environments) {
			for part := range n.First().Children {
				name := part.First().Or(part)
				setting.Use(r.File, name.Text(), layer.SpanOf(name), setting.Environment)
			}
		}
	case !layer.IsOneOf(n.First(), environments):
	case n.Kind() == "member_expression":
		setting.Use(r.File, n.Last().Text(), layer.SpanOf(n.Last()), setting.Environment)
	default:
		setting.UseNode(r, n.Last(), setting.Environment)
	}
}
