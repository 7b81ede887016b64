package csharp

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

// keyRows reads the resources, settings and views of .NET.
func keyRows() []layer.Row {
	return []layer.Row{
		{Nodes: "member_access_expression", Clues: "Resource Strings Messages Texts", Read: func(r *layer.Reader, c layer.Call) {
			if class := r.LastName(c.Node.First()).Text(); isResourceClass(class) && !layer.IsOneOf(c.Node.Last(), "ResourceManager Culture") {
				message.UseName(r, c.Node.Last(), message.Style{Formats: message.Resx, Book: class, Loose: true})
			}
		}},
		{Calls: "GetString", Clues: "ResourceManager ResourceLoader", Read: func(r *layer.Reader, c layer.Call) {
			message.UseNode(r, c.Arg(0), message.Style{Formats: message.Resx, Loose: true})
		}},
		{Nodes: "element_access_expression", Clues: "ocalizer onfig", Read: func(r *layer.Reader, c layer.Call) {
			key := c.Node.Last().First().Last()
			switch owner := strings.ToLower(r.LastName(c.Node.First()).Text()); {
			case strings.HasSuffix(owner, "localizer"):
				message.UseNode(r, key, localized)
			case strings.HasSuffix(owner, "configuration") || strings.HasSuffix(owner, "config"):
				setting.UseNode(r, key, setting.DotNet)
			}
		}},

		setting.Calls("GetEnvironmentVariable", "", setting.Environment),
		{Calls: "GetSection GetRequiredSection GetValue BindConfiguration", Clues: "onfiguration", Read: func(r *layer.Reader, c layer.Call) {
			setting.Use(r.File, sectionOf(r, c), r.KeySpan(c.Arg(0)), setting.DotNet)
		}},
		{Calls: "GetConnectionString", Read: func(r *layer.Reader, c layer.Call) {
			setting.Use(r.File, "ConnectionStrings:"+r.String(c.Arg(0)), r.KeySpan(c.Arg(0)), setting.DotNet)
		}},

		{Calls: "View PartialView", On: "- this base", Read: readView},
	}
}

// localized is the style of a localizer, which shows the key itself if it has no translation.
var localized = message.Style{Formats: message.Resx + message.Portable, Loose: true}

func isResourceClass(name string) bool {
	return name != "" && name[0] <= 'Z' && slices.ContainsFunc([]string{"Resources", "Resource", "Strings", "Messages", "Texts"}, func(ending string) bool {
		return strings.HasSuffix(name, ending)
	})
}

// sectionOf returns the key of a call, after those of the sections that it is made on.
func sectionOf(r *layer.Reader, c layer.Call) string {
	key := r.String(c.Arg(0))
	for c = c.Previous(); c.Is("GetSection GetRequiredSection"); c = c.Previous() {
		key = r.String(c.Arg(0)) + ":" + key
	}
	return key
}

// readView reads the view that an action names, or else has by its own name.
func readView(r *layer.Reader, c layer.Call) {
	name := c.Arg(0)
	if named := r.CallAt(name); named.Is("nameof") {
		view.Use(r.File, r.LastName(named.Arg(0)).Text(), layer.SpanOf(name), view.Razor)
	} else if text := r.String(name); strings.Trim(layer.Unfilled(text), layer.Hole) != "" {
		view.Use(r.File, text, r.KeySpan(name), view.Razor)
	} else if !c.Arg(1).Exists() {
		view.Use(r.File, strings.TrimSuffix(methodAround(c.Node).Field("name").Text(), "Async"), layer.SpanOf(c.Name), view.Razor+view.Implied)
	}
}

func methodAround(n syntax.Node) syntax.Node {
	for n.Exists() && n.Kind() != "method_declaration" {
		n = n.Parent()
	}
	return n
}

// razor describes the templates of Razor.
func razor() spec.Language {
	marks := route.Links()
	for _, after := range []string{"<partial name=", "Partial(", "PartialAsync(", "RenderPartial(", "RenderPartialAsync(", "Layout ="} {
		marks = append(marks, layer.Mark{After: after, Read: view.Quoted(view.Razor)})
	}
	for _, after := range []string{"ocalizer[", "@L[", "@T["} {
		marks = append(marks, layer.Mark{After: after, Ending: true, Read: layer.QuotedUse(facts.Message, localized.String())})
	}
	return plain.Template(".cshtml .razor", append(marks,
		message.NameMark("Resources.", message.Style{Formats: message.Resx, Loose: true}),
		layer.Mark{After: "Configuration[", Read: layer.QuotedUse(facts.Setting, setting.DotNet)},
	))
}
