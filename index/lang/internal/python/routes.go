package python

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// routeRows reads the routes of FastAPI, Flask and Django, and the requests of clients and tests.
func routeRows() []layer.Row {
	return slices.Concat(djangoRows(), []layer.Row{
		{Nodes: "assignment", Clues: routerClues, Read: readRouter},
		{Nodes: "return_statement", Clues: routerClues, Read: func(r *layer.Reader, c layer.Call) { routers.Returned(r, c.Node.First()) }},
		{Calls: route.Verbs + " route api_route websocket", Read: readVerb},
		{Calls: "add_api_route add_url_rule", Read: readAddedRoute},
		{Calls: "include_router register_blueprint", Read: readInclusion},
		{Calls: "mount", Clues: "FastAPI", Read: func(r *layer.Reader, c layer.Call) {
			route.Mount(r, routers.Of(r, c.Option("app").Or(c.Arg(1))), routers.Of(r, c.Receiver), r.String(c.Arg(0)))
		}},
		{Calls: "url_for url_path_for", Read: func(r *layer.Reader, c layer.Call) { route.RequestByName(r, route.Any, c.Arg(0)) }},
		route.Constants("assignment"),
	})
}

// routeMarks reads the links in HTML, and in the templates of Django and Jinja.
func routeMarks() []layer.Mark {
	return append(route.Links(), route.NameAfter("{% url "), route.NameAfter("url_for("))
}

const (
	applications = "FastAPI Flask Quart"
	routerClues  = applications + " Router Blueprint"
)

// routers takes a project's own subclasses for routers too, by their names.
var routers = route.Routers{Makes: func(c layer.Call) bool {
	name := c.Name.Text()
	return c.Is(applications) || strings.HasSuffix(name, "Router") || strings.HasSuffix(name, "Blueprint")
}}

func readRouter(r *layer.Reader, assignment layer.Call) {
	c := r.CallAt(assignment.Node.Field("right"))
	if !routers.Makes(c) {
		return
	}
	g := layer.Group{Is: route.Made(r, c), Prefix: r.Optional(c.Option("prefix url_prefix")), Root: c.Is(applications)}
	if name, ok := r.Literal(c.Arg(0)); ok && strings.HasSuffix(c.Name.Text(), "Blueprint") {
		g.AliasPrefix = name + "."
	}
	route.Group(r, g)
}

// readVerb reads a decorator that declares a route, or else a request.
func readVerb(r *layer.Reader, c layer.Call) {
	decorator := c.Node.Parent()
	if decorator.Kind() != "decorator" {
		if c.Is(route.Verbs) && route.IsClient(r, c.Receiver) {
			route.Request(r, route.Methods(c.Name.Text()), c.Arg(0).Or(c.Option("url path")), route.Outgoing)
		}
		return
	}
	path := c.Arg(0).Or(c.Option("path rule"))
	text := r.String(path)
	// "@mock.patch" takes a string too, but no path.
	if !c.Receiver.Exists() || text != "" && text[0] != '/' && routers.Local(r, c.Receiver).By == layer.Nothing {
		return
	}
	function := decorator.Parent().Field("definition")
	name, _ := r.Literal(c.Option("name endpoint"))
	route.Provide(r, route.Route{
		Whole: decorator, At: path, Methods: methodsOf(r, c), Path: text, Name: cmp.Or(name, function.Field("name").Text()),
		Under: routers.Of(r, c.Receiver), Handler: layer.Enclosing(function),
	})
}

func methodsOf(r *layer.Reader, c layer.Call) string {
	switch listed := c.Option("methods"); {
	case listed.Exists():
		return route.Methods(r.Words(listed)...)
	case c.Is(route.Verbs):
		return route.Methods(c.Name.Text())
	}
	return "GET"
}

func readAddedRoute(r *layer.Reader, c layer.Call) {
	added := route.Route{Whole: c.Node, At: c.Arg(0), Methods: methodsOf(r, c), Path: r.String(c.Arg(0)), Under: routers.Of(r, c.Receiver)}
	view, name := c.Option("view_func").Or(c.Arg(2)), c.Option("endpoint").Or(c.Arg(1))
	if c.Is("add_api_route") {
		view, name = name, c.Option("name")
	}
	if class := r.CallAt(r.Resolved(view)); class.Is("as_view") {
		view, added.Methods = class.Receiver, route.Methods(r.Words(c.Option("methods"))...)
		name = class.Arg(0)
	}
	added.Handler = route.Handler(r, view)
	text, _ := r.Literal(name)
	added.Name = cmp.Or(text, added.Handler.Name)
	route.Provide(r, added)
}

func readInclusion(r *layer.Reader, c layer.Call) {
	prefix := c.Option("prefix url_prefix")
	r.Mounts = append(r.Mounts, layer.Mount{
		Kind: facts.Route, Of: routers.Of(r, c.Arg(0).Or(c.Option("router"))), Under: including(r, c.Receiver),
		Prefix: r.Optional(prefix), Replaces: prefix.Exists() && c.Is("register_blueprint"),
	})
}

// including returns the router that includes another. A parameter called "app" is taken for
// the application, which a factory passes around.
func including(r *layer.Reader, receiver syntax.Node) layer.Ref {
	if name, value := r.Assigned(receiver); name.TextIs("app") && !value.Exists() {
		return layer.Ref{}
	}
	return routers.Of(r, receiver)
}
