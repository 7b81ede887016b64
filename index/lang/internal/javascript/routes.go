package javascript

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// routeRows reads the routes of Express, Koa, Fastify and NestJS, the handlers that a file of
// Next or SvelteKit exports, and the requests of clients.
func routeRows() []layer.Row {
	const serverClues = "express koa fastify Fastify Router router app."
	return slices.Concat(requestRows(), []layer.Row{
		{Calls: applications + " Router KoaRouter", Read: readRouter},
		{Calls: route.Verbs + " del all $get $post $put $patch $delete", Read: readVerb},
		{Calls: "use register prefix", Clues: serverClues, Read: readMount},
		{Nodes: "return_statement", Clues: "Router(", Read: func(r *layer.Reader, c layer.Call) { routers.Returned(r, c.Node.First()) }},
		{Calls: "Get Post Put Patch Delete Head Options All Sse", On: "-", Clues: "@Controller", Read: readDecorator},
		{Calls: "setGlobalPrefix", Read: func(r *layer.Reader, c layer.Call) {
			route.Mount(r, nestApplication, layer.Ref{}, route.Slashed(r.String(c.Arg(0))))
		}},
		{Nodes: "export_statement", Read: readExportedHandler},
	})
}

const applications = "express Koa fastify Fastify"

// routerName matches what code calls a router that it does not make itself.
var routerName = lazy.Regexp(`^(?:app|server|fastify|router|routes|\w+Router)$`)

var routers = route.Routers{
	Makes: func(c layer.Call) bool { return c.Is(applications + " Router KoaRouter") },
	// A parameter stands for its function, which a plugin is.
	Parameter: func(r *layer.Reader, name syntax.Node) layer.Ref {
		function := r.FunctionAround(name)
		if !routerName().Match(name.Bytes()) || !slices.Contains(r.Parameters(function), name) {
			return layer.Ref{}
		}
		group := layer.Enclosing(function)
		if function.Parent().Kind() == "arguments" {
			group = layer.Declared(function)
		}
		route.Group(r, layer.Group{Is: group, Root: name.TextIs("app")})
		return group
	},
}

func isRouter(r *layer.Reader, n syntax.Node) bool {
	return routers.Local(r, n).By != layer.Nothing || r.IsName(n) && routerName().Match(r.LastName(n).Bytes())
}

func readRouter(r *layer.Reader, c layer.Call) {
	route.Group(r, layer.Group{Is: route.Made(r, c), Prefix: route.Slashed(r.Optional(r.Entry(c.Arg(0), "prefix"))), Root: c.Is(applications)})
	// A router that is exported as it is made has no name.
	for last := range c.Following {
		c = last
	}
	if parent := c.Node.Parent(); parent.Kind() == "export_statement" || parent.First().TextIs("module.exports") {
		route.Mount(r, routers.Local(r, c.Node), layer.Ref{By: layer.ByFile}, "")
	}
}

// readVerb reads a call that is named after a method, which declares a route or makes a request.
func readVerb(r *layer.Reader, c layer.Call) {
	methods := route.Methods(strings.TrimPrefix(c.Name.Text(), "$"))
	if c.Is("del") {
		methods = "DELETE"
	}
	args, on := c.Args(), c
	for on.Previous().Is(route.Verbs + " all") {
		on = on.Previous()
	}
	router := on.Receiver
	if on = on.Previous(); on.Is("route") { // router.route("/a").get(...).post(...)
		args, router = append([]syntax.Node{on.Arg(0)}, args...), on.Receiver
	}
	if len(args) < 2 || !isRouter(r, router) {
		if !c.Is("all") && !isRouter(r, router) {
			readClientCall(r, c, methods)
		}
		return
	}
	found := route.Route{Whole: c.Node, Methods: methods, Under: routers.Of(r, router), Handler: route.Handler(r, args[len(args)-1])}
	if len(args) > 2 && r.IsString(args[1]) { // Koa's name comes first
		found.Name, args = r.String(args[0]), args[1:]
	}
	for _, found.At = range r.Entries(args[0]) {
		found.Path = route.Slashed(r.String(found.At))
		route.Provide(r, found)
	}
}

// readMount reads the calls that put a router under a prefix.
func readMount(r *layer.Reader, c layer.Call) {
	if !isRouter(r, c.Receiver) {
		return
	}
	under, args := routers.Of(r, c.Receiver), c.Args()
	switch {
	case len(args) == 0:
	case c.Is("prefix"):
		route.Group(r, layer.Group{Is: under, Prefix: route.Slashed(r.String(args[0]))})
	case c.Is("register"):
		route.Mount(r, mounted(r, args[0]), under, route.Slashed(r.Optional(r.Entry(c.Arg(1), "prefix"))))
	default:
		if inner := r.CallAt(args[0]); inner.Is("mount") && inner.Arg(0).Exists() { // Koa's way to mount an application
			args = inner.Args()
		}
		prefix := ""
		if text := r.String(args[0]); len(args) > 1 && (r.IsString(args[0]) || route.IsPath(text) || isPathName(r, args[0])) {
			prefix, args = route.Slashed(text), args[1:]
		}
		for _, arg := range args {
			route.Mount(r, mounted(r, arg), under, prefix)
		}
	}
}

var pathName = lazy.Regexp(`(?i)path|prefix|base|url|root|route$|^api$`)

// isPathName reports whether a node is a name such as a path has.
func isPathName(r *layer.Reader, n syntax.Node) bool {
	return r.IsName(n) && pathName().Match(r.LastName(n).Bytes())
}

// mounted returns the router that an argument gives, as in "users.routes()" or "require('./users')".
func mounted(r *layer.Reader, n syntax.Node) layer.Ref {
	c := r.CallAt(r.Resolved(n))
	switch {
	case r.IsFunction(n):
		return layer.Declared(n)
	case c.Is("routes middleware"):
		return mounted(r, c.Receiver)
	case c.Is("require import") && r.IsName(n):
		return r.Mention(n)
	case c.Is("require import"):
		return layer.Ref{By: layer.ByMention, At: c.Node.Start()}
	}
	return routers.Of(r, n)
}

// nestApplication holds all the controllers of NestJS.
var nestApplication = layer.Ref{By: layer.ByLabel, Name: "nest"}

// readDecorator reads a route of NestJS, whose prefix is on its class.
func readDecorator(r *layer.Reader, c layer.Call) {
	decorator := c.Node.Parent()
	method := decorator.Parent()
	if method.Kind() != "method_definition" { // TypeScript's grammar has it before the method
		for method = decorator; method.Kind() == "decorator"; {
			method = method.Next()
		}
	}
	class := method.Parent().Parent()
	for _, holder := range [...]syntax.Node{class, class.Parent()} {
		for n := range holder.Children {
			controller := r.CallAt(n.First())
			if n.Kind() != "decorator" || !controller.Is("Controller") {
				continue
			}
			route.Group(r, layer.Group{Is: nestApplication, Root: true})
			prefix := controller.Arg(0)
			if r.Resolved(prefix).Kind() == "object" {
				prefix = r.Entry(prefix, "path")
			}
			for _, before := range route.Paths(r, prefix) {
				for _, path := range route.Paths(r, c.Arg(0)) {
					route.Provide(r, route.Route{
						Whole: decorator, At: c.Arg(0), Methods: route.Methods(strings.Replace(c.Name.Text(), "Sse", "Get", 1)), Path: before + path,
						Under: nestApplication, Handler: layer.Enclosing(method.Field("name")),
					})
				}
			}
		}
	}
}

// readExportedHandler reads an export that is named after a method. It is a route if its file lies where those do.
func readExportedHandler(r *layer.Reader, c layer.Call) {
	provide := func(name syntax.Node, handler layer.Ref) {
		if layer.IsOneOf(name, "GET POST PUT PATCH DELETE HEAD OPTIONS") {
			route.Provide(r, route.Route{Whole: name, Methods: name.Text(), Under: layer.Ref{By: layer.ByPlacement}, Handler: handler})
		}
	}
	declaration := c.Node.Field("declaration")
	if name := declaration.Field("name").Or(declaration.First().Field("name")); name.Exists() {
		provide(name, layer.Enclosing(name))
	}
	for specifier := range c.Node.Child("export_clause").Children {
		provide(specifier.Last(), r.Mention(specifier.First()))
	}
}
