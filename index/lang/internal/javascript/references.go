package javascript

import (
	"bytes"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/syntax"
)

// referenceRows reads the files that a page of Nuxt, or a directive in a comment, names.
func referenceRows() []layer.Row {
	return []layer.Row{
		{Calls: "definePageMeta defineComponent defineNuxtComponent", Read: func(r *layer.Reader, c layer.Call) { readPageOptions(r, c.Arg(0)) }},
		{Nodes: "export_statement", Read: func(r *layer.Reader, c layer.Call) {
			if options := c.Node.Field("value"); options.Kind() == "object" {
				readPageOptions(r, options)
			}
		}},
		{Nodes: "comment", Read: readDirective},
		{Calls: "setPageLayout", Read: func(r *layer.Reader, c layer.Call) { r.Refer(layer.PathEnding, "layouts/", c.Arg(0), "") }},
	}
}

func readPageOptions(r *layer.Reader, options syntax.Node) {
	r.Refer(layer.PathEnding, "layouts/", r.Entry(options, "layout"), "")
	for _, name := range r.Entries(r.Entry(options, "middleware")) {
		r.Refer(layer.PathEnding, "middleware/", name, "")
	}
}

var directive = lazy.Regexp(`^(?://= *require +|/// *<reference +path=["'])([^\s"']+)`)

// readDirective reads a comment by which Sprockets or TypeScript takes in another file.
func readDirective(r *layer.Reader, c layer.Call) {
	text := c.Node.Bytes()
	if !bytes.HasPrefix(text, []byte("//=")) && !bytes.HasPrefix(text, []byte("///")) {
		return
	}
	if m := directive().FindSubmatchIndex(text); m != nil {
		reference := layer.Reference{Form: layer.Path, Name: string(text[m[2]:m[3]]), At: c.Node.Start() + m[2]}
		if text[2] == '=' && !relpath.IsRelative(reference.Name) {
			reference.Form, reference.Name = layer.PathEnding, "javascripts/"+reference.Name
		}
		r.References = append(r.References, reference)
	}
}
