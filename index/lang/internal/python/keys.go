package python

import (
	"bytes"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/message"
	"sextant/index/lang/internal/setting"
	"sextant/index/lang/internal/syntax"
	"sextant/index/lang/internal/view"
)

// keyRows reads the messages, settings and templates of Django, Flask, FastAPI and pydantic.
func keyRows() []layer.Row {
	return slices.Concat(message.GettextRows(), []layer.Row{
		message.Calls("t", message.Portable),
		{Calls: "tr", On: "self", Clues: "Qt PySide", Read: func(r *layer.Reader, c layer.Call) {
			message.UseNode(r, c.Arg(0), message.Style{Formats: message.Qt, Context: classAround(c.Node).Field("name").Text()})
		}},

		setting.Calls("getenv", "", setting.Environment),
		setting.Calls("get setdefault pop", "environ", setting.Environment),
		setting.Calls("get", "config", setting.Python+setting.File),
		{Calls: "env config", On: "-", Clues: "environ decouple", Read: func(r *layer.Reader, c layer.Call) { setting.UseNode(r, c.Arg(0), setting.Environment) }},
		{Calls: "bool int float str list db url", On: "env", Read: func(r *layer.Reader, c layer.Call) { setting.UseNode(r, c.Arg(0), setting.Environment) }},
		{Calls: "getattr hasattr", Read: func(r *layer.Reader, c layer.Call) {
			if c.Arg(0).TextIs("settings") {
				setting.UseNode(r, c.Arg(1), setting.Python)
			}
		}},
		{Nodes: "subscript", Clues: "environ config[", Read: readSubscript},
		{Nodes: "attribute", Clues: "django.conf", Read: func(r *layer.Reader, c layer.Call) {
			if name := c.Node.Last(); c.Node.First().TextIs("settings") && isUpper(name.Bytes()) {
				setting.Use(r.File, name.Text(), layer.SpanOf(name), setting.Python)
			}
		}},
		{Nodes: "class_definition", Clues: "BaseSettings", Read: readSettingsClass},

		{Calls: "render TemplateResponse", Read: func(r *layer.Reader, c layer.Call) {
			// Django takes the request first, and Starlette has done both.
			useTemplate(r, c.Option("template_name template name").Or(c.Arg(1)))
			useTemplate(r, c.Arg(0))
		}},
		{Calls: "render_template stream_template render_to_string render_to_response get_template select_template inclusion_tag SimpleTemplateResponse",
			Read: func(r *layer.Reader, c layer.Call) { useTemplate(r, c.Arg(0)) }},
		{Nodes: "assignment keyword_argument", Clues: "template", Read: func(r *layer.Reader, c layer.Call) {
			if name := c.Node.First().Bytes(); bytes.Contains(name, []byte("template_name")) || bytes.HasSuffix(name, []byte("template")) {
				useTemplate(r, c.Node.Last())
			}
		}},
		{Nodes: "class_definition", Clues: "django.views", Read: readGenericView},
	})
}

// keyMarks reads the keys in HTML, which may be a template of many engines.
func keyMarks() []layer.Mark {
	return slices.Concat(message.TagMarks(), view.TagMarks(), view.GoMarks(), view.ThymeleafMarks(), []layer.Mark{message.ThymeleafMark(), message.FilterMark()})
}

func isUpper(name []byte) bool { return bytes.Equal(name, bytes.ToUpper(name)) }

func classAround(n syntax.Node) syntax.Node {
	for n.Exists() && n.Kind() != "class_definition" {
		n = n.Parent()
	}
	return n
}

func readSubscript(r *layer.Reader, c layer.Call) {
	owner, key := r.LastName(c.Node.First()), c.Node.Field("subscript")
	switch assignment := c.Node.Parent(); {
	case owner.TextIs("environ"):
		setting.UseNode(r, key, setting.Environment)
	case !owner.TextIs("config") || !r.IsString(key) || !isUpper(key.Bytes()):
	case assignment.Kind() == "assignment" && assignment.First() == c.Node:
		if name, ok := r.Literal(key); ok && name != "" {
			setting.Declare(r, name, r.KeySpan(key), assignment, assignment.Last(), key.Absent()).Style = setting.Python
		}
	default:
		setting.UseNode(r, key, setting.Python)
	}
}

var envPrefix = lazy.Regexp(`\benv_prefix\s*=\s*["'](\w*)`)

// readSettingsClass declares the variable that pydantic reads for each field.
func readSettingsClass(r *layer.Reader, c layer.Call) {
	if !bytes.Contains(c.Node.Field("superclasses").Bytes(), []byte("Settings")) {
		return
	}
	prefix := ""
	if found := envPrefix().FindSubmatch(c.Node.Bytes()); found != nil {
		prefix = string(found[1])
	}
	for statement := range c.Node.Field("body").Children {
		field := statement.Child("assignment").Or(statement)
		if name := field.Field("left"); field.Field("type").Exists() && !name.TextIs("model_config") && !strings.HasPrefix(name.Text(), "_") {
			setting.Declare(r, strings.ToUpper(prefix+name.Text()), layer.SpanOf(name), field, field.Field("right"), name)
		}
	}
}

// useTemplate records the names that have an extension, since much else is called a template.
func useTemplate(r *layer.Reader, names syntax.Node) {
	if names = r.Unwrapped(names); names.Kind() == "boolean_operator" { // "self.template or default"
		names = names.Last()
	}
	first := len(r.Uses)
	view.UseNode(r, names, view.Rooted)
	kept := slices.DeleteFunc(r.Uses[first:], func(u layer.Use) bool { return u.Kind == facts.Template && !view.HasExtension(u.Key) })
	r.Uses = r.Uses[:first+len(kept)]
}

// viewEndings are what Django's generic views add to their model's name to find a template.
var viewEndings = map[string]string{
	"ListView": "_list", "DetailView": "_detail", "CreateView": "_form", "UpdateView": "_form", "DeleteView": "_confirm_delete",
}

func readGenericView(r *layer.Reader, c layer.Call) {
	for base := range c.Node.Field("superclasses").Children {
		ending := viewEndings[r.LastName(base).Text()]
		if ending == "" || bytes.Contains(c.Node.Bytes(), []byte("template_name")) {
			continue
		}
		for statement := range c.Node.Field("body").Children {
			if field := statement.Child("assignment").Or(statement); field.Field("left").TextIs("model") {
				model := strings.ToLower(r.LastName(field.Field("right")).Text())
				view.Use(r.File, model+ending+".html", layer.SpanOf(field.Field("left")), view.AnyFolder+view.Implied)
			}
		}
	}
}
