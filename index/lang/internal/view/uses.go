package view

import (
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/syntax"
)

// This file has what the rows and marks of several frameworks share.

// Use records the use of a name, if any of it is known.
func Use(f *layer.File, name string, at layer.Span, style string) {
	if style == Blade || style == Blade+Implied {
		name = strings.ReplaceAll(name, ".", "/")
		if pkg, rest, ok := strings.Cut(name, "::"); ok { // which the project may override
			name, style = "vendor/"+pkg+"/"+rest, Blade+Implied
		}
	} else if _, rest, ok := strings.Cut(name, "/"); ok && name[0] == '@' { // a namespace of Twig
		name, style = rest, AnyFolder+Implied
	}
	if strings.Trim(layer.Unfilled(name), layer.Hole+"/.") != "" && !strings.ContainsAny(name, " \n<{:") {
		f.Uses = append(f.Uses, layer.Use{Kind: facts.Template, Key: name, Style: style, At: at})
	}
}

// UseNode is [Use] for the name that a node evaluates to, or for each in a list of them.
func UseNode(r *layer.Reader, names syntax.Node, style string) {
	if r.IsList(r.Resolved(names)) {
		style = strings.TrimSuffix(style, Implied) + Implied
	}
	for label, name := range r.Entries(names) {
		if !label.Exists() {
			Use(r.File, r.String(name), r.KeySpan(name), style)
		}
	}
}

// Calls returns a row for the functions that take a name at some position. The receivers are as
// in [layer.Row.On].
func Calls(names, receivers string, position int, style string) layer.Row {
	return layer.Row{Calls: names, On: receivers, Read: func(r *layer.Reader, c layer.Call) { UseNode(r, c.Arg(position), style) }}
}

// Quoted returns a [layer.Mark.Read] for a name in quotes.
func Quoted(style string) func(*layer.Markup, int) {
	return func(m *layer.Markup, at int) {
		name, span := m.Quoted(at)
		Use(m.File, name, span, style)
	}
}

// Bare returns a [layer.Mark.Read] for a name that need not be in quotes.
func Bare(style string) func(*layer.Markup, int) {
	return func(m *layer.Markup, at int) {
		name, span := m.Quoted(at)
		if name == "" {
			name, span = m.Name(at, "./-")
		}
		Use(m.File, name, span, style)
	}
}

// TagMarks reads the tags of Django, Jinja, Twig, Nunjucks and Liquid.
func TagMarks() []layer.Mark {
	return []layer.Mark{layer.Tags("include extends import from embed use render", Quoted(Rooted))}
}

// GoMarks reads the actions with which Go's templates define and call each other.
func GoMarks() []layer.Mark {
	return []layer.Mark{{After: "{{", Read: func(m *layer.Markup, at int) {
		if at < len(m.Text) && m.Text[at] == '-' {
			at++
		}
		action, span := m.Name(at, "")
		if action != "define" && action != "block" && action != "template" && action != "include" {
			return
		}
		_, span = m.Quoted(span.End) // whose key would take the dot that follows for a join
		name := string(m.Text[span.Start:span.End])
		if action != "define" {
			Use(m.File, name, span, Go)
		}
		if name != "" && (action == "define" || action == "block") {
			m.Providers = append(m.Providers, layer.Provider{Kind: facts.Template, Key: name, Style: Go, At: span})
		}
	}}}
}

// ThymeleafMarks reads the attributes that take a fragment from another template.
func ThymeleafMarks() (marks []layer.Mark) {
	for attribute := range strings.FieldsSeq("th:replace th:insert th:include layout:decorate") {
		marks = append(marks, layer.Mark{After: attribute + `="`, Read: func(m *layer.Markup, at int) {
			if string(m.Ahead(at, 2)) == "~{" {
				at += 2
			}
			if name, span := m.Name(at, "./-"); name != "this" {
				Use(m.File, name, span, Rooted)
			}
		}})
	}
	return marks
}
