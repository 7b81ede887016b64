package kotlin

import (
	"sextant/index/lang/internal/jvm"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/route"
)

// routeRows reads the routes of Ktor and the requests of its client, beside those of Spring.
func routeRows() []layer.Row {
	const serverClues = "io.ktor.server io.ktor.routing"
	return append(jvm.RouteRows(),
		layer.Row{Calls: route.Verbs + " webSocket", On: "-", Clues: serverClues, Read: readRoute},
		// A function that extends Route holds routes, and is mounted where it is called.
		layer.Row{Nodes: "call_expression", On: "-", Clues: serverClues, Read: func(r *layer.Reader, c layer.Call) {
			if under, prefix, ok := routingAround(r, c); ok && c.Name.Exists() && !c.Block.Exists() {
				route.Mount(r, r.Mention(c.Name), under, prefix)
			}
		}},
		layer.Row{Calls: route.Verbs, Clues: "io.ktor.client", Read: func(r *layer.Reader, c layer.Call) {
			if route.IsClient(r, c.Receiver) {
				route.Request(r, route.Methods(c.Name.Text()), c.Arg(0), route.Client)
			}
		}},
		route.Constants("property_declaration"),
	)
}

// routingAround returns the group and the prefix of a call, if it is written where routes are declared.
func routingAround(r *layer.Reader, c layer.Call) (under layer.Ref, prefix string, ok bool) {
	for outer := range c.Around {
		switch {
		case outer.Is("routing"), outer.Is("install") && outer.Arg(0).TextIs("Routing"):
			return layer.Ref{}, prefix, true
		case outer.Is("route"):
			prefix = route.Slashed(r.String(outer.Arg(0).Or(outer.Option("path")))) + prefix
		case outer.Is(route.Verbs + " webSocket"):
			return layer.Ref{}, "", false
		}
	}
	function := c.Node
	for function.Exists() && function.Kind() != "function_declaration" {
		function = function.Parent()
	}
	return layer.Enclosing(function.Child("simple_identifier")), prefix, layer.IsOneOf(function.Child("user_type"), "Route Routing")
}

func readRoute(r *layer.Reader, c layer.Call) {
	under, prefix, ok := routingAround(r, c)
	// With only a type, the path is in that type's annotation, which is not read.
	if path := c.Arg(0).Or(c.Option("path")); ok && c.Block.Exists() && (path.Exists() || r.Text[c.Name.End()] != '<') {
		methods := "GET"
		if !c.Is("webSocket") {
			methods = route.Methods(c.Name.Text())
		}
		route.Provide(r, route.Route{Whole: c.Node, At: path.Or(c.Name), Methods: methods, Path: prefix + route.Slashed(r.Optional(path)), Under: under})
	}
}
