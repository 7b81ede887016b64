package message

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// This file reads the keys in templates, and in the code that has no grammar here.

var (
	filterName = lazy.Regexp(`^\s*(?:t|trans|translate|transloco|i18n)\b(?:\((?:\{[^{}]*\}|\[\]),\s*['"](\w+)['"])?`)
	tagBody    = lazy.Regexp(`(?s)^([^%]*)%\}(.*?)\{%-?\s*(?:end(?:block)?trans|plural)`)
	tagContext = lazy.Regexp(`^[^%]*?\bcontext\s+["']([^"']*)`)
	variable   = lazy.Regexp(`\{\{\s*(\w+)\s*\}\}`)
	lineBreak  = lazy.Regexp(`\s*\n\s*`)
)

// maxMessage is the most bytes that a message in a template may take. It was chosen by eye.
const maxMessage = 2000

// FilterMark reads a key that is piped into a filter, as in Twig, Liquid and Angular.
func FilterMark() layer.Mark {
	return layer.Mark{After: "|", Read: func(m *layer.Markup, at int) {
		before := bytes.TrimRight(m.Text[max(at-maxMessage, 0):at-1], " ")
		if len(before) == 0 || before[len(before)-1] != '\'' && before[len(before)-1] != '"' {
			return
		}
		filter := filterName().FindSubmatch(m.Ahead(at, maxMessage))
		open := bytes.LastIndexByte(before[:len(before)-1], before[len(before)-1])
		if filter != nil && open >= 0 {
			key, span := m.Quoted(max(at-maxMessage, 0) + open)
			Use(m.File, key, span, Style{Formats: Portable, Book: string(filter[1])})
		}
	}}
}

// TagMarks reads the tags with which Django and Jinja translate a string or a block.
func TagMarks() []layer.Mark {
	return append(Marks("_ gettext ngettext", Gettext), layer.Tags("trans translate blocktrans blocktranslate", readTag))
}

func readTag(m *layer.Markup, at int) {
	style := Style{Formats: Gettext}
	if key, span := m.Quoted(at); key != "" {
		if context := tagContext().FindSubmatch(m.Ahead(span.End, maxMessage)); context != nil {
			style.Context = string(context[1])
		}
		Use(m.File, strings.ReplaceAll(key, "%", "%%"), span, style)
		return
	}
	ahead := m.Ahead(at, maxMessage)
	found := tagBody().FindSubmatchIndex(ahead)
	if found == nil || bytes.Contains(ahead[found[4]:found[5]], []byte("{%")) {
		return
	}
	options, body := ahead[found[2]:found[3]], strings.ReplaceAll(string(ahead[found[4]:found[5]]), "\r\n", "\n")
	if context := tagContext().FindSubmatch(options); context != nil {
		style.Context = string(context[1])
	}
	if bytes.Contains(options, []byte("trimmed")) {
		body = lineBreak().ReplaceAllString(strings.TrimSpace(body), " ")
	}
	key := variable().ReplaceAllString(strings.ReplaceAll(body, "%", "%%"), "%($1)s")
	Use(m.File, key, layer.Span{Start: at + found[4], End: at + found[5]}, style)
}

// AttributeMarks reads the attributes that hold a key in the markup of components.
func AttributeMarks() (marks []layer.Mark) {
	for _, after := range []string{" keypath=", "\tkeypath=", "<i18n path=", `v-t="`, " i18nKey=", "data-i18n="} {
		marks = append(marks, layer.Mark{After: after, Read: layer.QuotedUse(facts.Message, Keyed)})
	}
	return marks
}

// NameMark reads a name that follows some text, as "title" does in "@string/title".
func NameMark(after string, style Style) layer.Mark {
	return layer.Mark{After: after, Read: func(m *layer.Markup, at int) {
		name, span := m.Name(at, "")
		Use(m.File, name, span, style)
	}}
}

// ThymeleafMark reads "#{key}".
func ThymeleafMark() layer.Mark {
	return layer.Mark{After: "#{", Read: func(m *layer.Markup, at int) {
		if key, span := m.Name(at, ".-"); bytes.ContainsAny(m.Ahead(span.End, 1), "}(") {
			Use(m.File, key, span, Style{Formats: Keyed})
		}
	}}
}

// AndroidMarks reads the references in layouts and manifests.
func AndroidMarks() []layer.Mark {
	read := func(m *layer.Markup, at int) {
		name, span := m.Name(at, ".")
		Use(m.File, strings.ReplaceAll(name, ".", "_"), span, Style{Formats: Android})
	}
	return []layer.Mark{{After: "@string/", Read: read}, {After: "@plurals/", Read: read}}
}
