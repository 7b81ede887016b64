package route

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
)

// This file reads the links and forms of templates and components.

// Links returns the marks for the attributes that hold a path.
func Links() (marks []layer.Mark) {
	for attribute := range strings.FieldsSeq("href action formaction to hx-get hx-post hx-put hx-patch hx-delete") {
		marks = append(marks, layer.Mark{After: attribute + "=", Read: readAttribute})
	}
	return marks
}

func readAttribute(m *layer.Markup, at int) {
	// The value may be code that is one string: in braces, or in a second pair of quotes.
	if rest := m.Text[at:]; len(rest) > 1 && (rest[0] == '{' || rest[0] == '"') && (rest[1] == '`' || rest[1] == '\'' || rest[0] == '{') {
		at++
	}
	if key, span := m.Quoted(at); IsPath(key) && key[0] == '/' {
		RequestAt(m, MethodAt(m, at), key, span, Link)
	}
}

// RequestAt records a request in a template.
func RequestAt(m *layer.Markup, methods, key string, at layer.Span, style string) {
	m.Uses = append(m.Uses, layer.Use{Kind: facts.Route, Key: methods + " " + key, Style: style, At: at})
}

// NameAfter returns the mark for a function or a tag that takes the name of a route in quotes.
func NameAfter(text string) layer.Mark {
	return layer.Mark{After: text, Read: func(m *layer.Markup, at int) {
		if name, span := m.Quoted(at); name != "" && layer.IsWhole(name) {
			RequestAt(m, MethodAt(m, at), name, span, Named)
		}
	}}
}

// These limits were chosen by eye.
const (
	maxTag  = 400  // bytes on each side of a path that are searched for its tag
	maxForm = 8000 // bytes of a form that are searched for a field that sets its method
)

var (
	openAttribute = lazy.Regexp(`([\w-]+)=(?:["{](?:\{+|<%=?|\{%|\{!!)?\s*[\w.~]*\(?\s*)?$`)
	methodOfTag   = lazy.Regexp(`(?i)\b(?:form)?method=["'{:]+(\w*)`)
	methodField   = lazy.Regexp(`(?i)(?:@method|method_field)\(\s*['"](\w+)|name="_method"[^>]*value="(\w+)|value="(\w+)"[^>]*name="_method"`)
	tagEnd        = lazy.Regexp(`[^-=%?]>`)
)

// MethodAt returns the method of a request for the path or the name that is written at an offset.
// It is [Any] unless that is in an attribute which tells.
func MethodAt(m *layer.Markup, at int) string {
	const maxAttribute = 48 // bytes from its name to the path; chosen by eye
	found := openAttribute().FindSubmatch(m.Text[max(at-maxAttribute, 0):at])
	if found == nil {
		return Any
	}
	before, after := m.Text[max(at-maxTag, 0):at], m.Text[at:min(at+maxTag, len(m.Text))]
	if end := tagEnd().FindIndex(after); end != nil {
		after = after[:end[1]]
	}
	tag := m.Text[at-len(before)+max(bytes.LastIndexByte(bytes.ReplaceAll(before, []byte("<%"), []byte("  ")), '<'), 0) : at+len(after)]
	method := "GET"
	if written := methodOfTag().FindSubmatch(tag); written != nil {
		method = Methods(string(written[1]))
	}
	switch attribute := string(found[1]); attribute {
	case "href", "to", "src", "navigate", "patch":
		return method
	case "action":
		form, _, _ := bytes.Cut(m.Text[at:min(at+maxForm, len(m.Text))], []byte("</form"))
		if field := methodField().FindSubmatch(form); field != nil {
			return Methods(string(bytes.Join(field[1:], nil)))
		}
		if bytes.HasPrefix(tag, []byte("<form")) {
			return method
		}
	default:
		if verb, ok := strings.CutPrefix(attribute, "hx-"); ok {
			return Methods(verb)
		}
	}
	return Any
}
