package jvm

import (
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// RouteRows reads the routes of Spring, and the requests that Feign's and Retrofit's interfaces declare.
func RouteRows() []layer.Row {
	return []layer.Row{
		{Calls: "RequestMapping GetMapping PostMapping PutMapping PatchMapping DeleteMapping", Read: readMapping},
		{Calls: "GET POST PUT PATCH DELETE HEAD", On: "-", Clues: "retrofit2", Read: func(r *layer.Reader, c layer.Call) {
			if path := c.Arg(0).Or(c.Option("value")); path.Exists() {
				r.Uses = append(r.Uses, layer.Use{Kind: facts.Route, Key: c.Name.Text() + " " + route.Slashed(r.String(path)), Style: route.Client, At: r.KeySpan(path)})
			}
		}},
	}
}

// annotationOf returns the annotation of a declaration that has one of some names.
func annotationOf(r *layer.Reader, declaration syntax.Node, names string) layer.Call {
	for n := range declaration.Child("modifiers").Children {
		if c := r.CallAt(n); c.Is(names) {
			return c
		}
	}
	return r.CallAt(declaration.Absent())
}

func pathOf(mapping layer.Call) syntax.Node { return mapping.Arg(0).Or(mapping.Option("value path")) }

func readMapping(r *layer.Reader, c layer.Call) {
	method := c.Node.Parent().Parent()
	if !r.IsFunction(method) {
		return
	}
	class := method.Parent().Parent()
	outer := annotationOf(r, class, "RequestMapping")
	methods := route.Methods(strings.TrimSuffix(c.Name.Text(), "Mapping"))
	if c.Is("RequestMapping") {
		methods = route.Methods(r.Words(c.Option("method").Or(outer.Option("method")))...)
	}
	client := annotationOf(r, class, "FeignClient")
	for _, prefix := range route.Paths(r, pathOf(outer).Or(client.Option("path"))) {
		for _, path := range route.Paths(r, pathOf(c)) {
			// A "${name}" is filled in from the settings.
			if path = placeholder().ReplaceAllLiteralString(prefix+path, layer.Hole); client.Node.Exists() {
				r.Uses = append(r.Uses, layer.Use{Kind: facts.Route, Key: methods + " " + path, Style: route.Client, At: r.KeySpan(pathOf(c).Or(c.Name))})
			} else {
				route.Provide(r, route.Route{Whole: c.Node, At: pathOf(c), Methods: methods, Path: path, Handler: layer.Enclosing(c.Node)})
			}
		}
	}
}

var placeholder = lazy.Regexp(`\\?\$\{[^}]*\}`)
