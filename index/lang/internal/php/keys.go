package php

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/view"
)

// keyRows reads the messages, settings and templates of Laravel, Symfony and WordPress.
func keyRows() []layer.Row {
	return slices.Concat(message.GettextRows(), []layer.Row{
		{Calls: "trans trans_choice transChoice __ t _e _n esc_html__ esc_attr__ esc_html_e esc_attr_e TranslatableMessage", Read: func(r *layer.Reader, c layer.Call) {
			style := message.Style{Formats: message.Portable}
			if c.Receiver.Exists() { // Laravel's functions take a language where Symfony's methods take a domain
				style.Book, _ = r.Literal(c.Option("domain").Or(c.Arg(2)))
			}
			message.UseNode(r, c.Arg(0), style)
		}},
		{Calls: "get has choice", On: "Lang", Read: layer.UseOf(facts.Message, 0, message.Keyed)},

		setting.Calls("env getenv", "-", setting.Environment),
		setting.Calls("config", "-", setting.Laravel),
		setting.Calls("get has set string integer boolean array", "Config config", setting.Laravel),
		setting.Calls("getParameter", "", setting.File),
		{Nodes: "subscript_expression", Clues: "$_ENV", Read: func(r *layer.Reader, c layer.Call) {
			if c.Node.First().TextIs("$_ENV") {
				setting.UseNode(r, c.Node.Last(), setting.Environment)
			}
		}},

		{Calls: "view markdown", Read: func(r *layer.Reader, c layer.Call) {
			if c.Receiver.TextIs("Route") {
				view.UseNode(r, c.Arg(1), view.Blade)
			} else if c.Is("view") || c.Receiver.Exists() && !c.Receiver.TextIs("Str") {
				view.UseNode(r, c.Arg(0), view.Blade)
			}
		}},
		view.Calls("make first composer", "View view", 0, view.Blade),
		{Calls: "Content", Clues: "Mailable", Read: func(r *layer.Reader, c layer.Call) {
			view.UseNode(r, c.Option("view markdown html text"), view.Blade)
		}},
		{Calls: "render renderView renderForm renderBlock display htmlTemplate textTemplate Template", Clues: ".twig", Read: func(r *layer.Reader, c layer.Call) {
			if strings.HasSuffix(r.String(c.Arg(0)), ".twig") {
				view.UseNode(r, c.Arg(0), view.Rooted)
			}
		}},
	})
}

// bladeKeyMarks reads the keys in Blade's templates.
func bladeKeyMarks() []layer.Mark {
	marks := message.Marks("trans trans_choice __ @lang @choice", message.Portable)
	for directive := range strings.FieldsSeq("@include @extends @component @each view") {
		marks = append(marks, layer.Mark{After: directive + "(", Read: view.Quoted(view.Blade)})
	}
	return append(marks,
		layer.Mark{After: "@includeIf(", Read: view.Quoted(view.Blade + view.Implied)},
		layer.Mark{After: "@includeWhen(", Read: readAfterCondition},
		layer.Mark{After: "@includeUnless(", Read: readAfterCondition},
		layer.Mark{After: "<x-", Read: func(m *layer.Markup, at int) {
			// A class may stand behind the tag, and name any template.
			if name, span := m.Name(at, ".-"); name != "slot" {
				view.Use(m.File, "components."+name, span, view.Blade+view.Implied)
			}
		}},
		layer.Mark{After: "config(", Read: layer.QuotedUse(facts.Setting, setting.Laravel)},
		layer.Mark{After: "env(", Read: layer.QuotedUse(facts.Setting, setting.Environment)},
	)
}

func readAfterCondition(m *layer.Markup, at int) {
	const maxCondition = 300 // bytes; chosen by eye
	depth := 0
	for i, c := range m.Ahead(at, maxCondition) {
		switch {
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		case c == ',' && depth == 0:
			view.Quoted(view.Blade)(m, at+i+1)
			return
		}
	}
}

// twigKeyMarks reads those in Twig's.
func twigKeyMarks() []layer.Mark {
	return slices.Concat(view.TagMarks(), message.Marks("t __", message.Portable), []layer.Mark{
		message.FilterMark(),
		{After: "include(", Read: view.Quoted(view.Rooted)},
	})
}
