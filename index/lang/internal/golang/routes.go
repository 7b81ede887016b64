package golang

import (
	"strconv"
	"strings"

	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

const routerClues = "net/http labstack/echo gin-gonic go-chi gorilla/mux gofiber"

// routeRows reads the routes of net/http, chi, gin, echo, Gorilla and Fiber, and the requests of net/http.
func routeRows() []layer.Row {
	return []layer.Row{
		{Calls: "New Default NewRouter NewMux NewServeMux Group Route PathPrefix", Clues: routerClues, Read: readRouter},
		{Calls: "GET POST PUT PATCH DELETE HEAD OPTIONS Any Get Post Put Patch Delete Head Options All", Clues: routerClues, Read: readVerb},
		{Calls: "Handle HandleFunc Add Method MethodFunc Match", Clues: routerClues, Read: readHandle},
		{Calls: "Mount", Clues: routerClues, Read: func(r *layer.Reader, c layer.Call) {
			route.Mount(r, routers.Of(r, c.Arg(1)), routers.Of(r, c.Receiver), route.Slashed(r.String(c.Arg(0))))
		}},
		{Nodes: "call_expression", Clues: "ServeMux labstack/echo gin-gonic go-chi gorilla/mux gofiber", Read: readPassing},
		{Nodes: "return_statement", Clues: "NewServeMux NewRouter NewMux .Group(", Read: func(r *layer.Reader, c layer.Call) { routers.Returned(r, c.Node.First()) }},
		{Calls: "NewRequest NewRequestWithContext", On: "http httptest", Read: func(r *layer.Reader, c layer.Call) {
			if args := c.Args(); len(args) >= 3 {
				route.Request(r, methodsOf(r, args[len(args)-3]), args[len(args)-2], route.Outgoing)
			}
		}},
		route.Constants("const_spec"),
	}
}

// routerTypes says of each type of router whether one is always at the root.
var routerTypes = map[string]bool{
	"echo.Echo": true, "gin.Engine": true, "http.ServeMux": true, "fiber.App": true, "chi.Mux": true,
	"echo.Group": false, "gin.RouterGroup": false, "gin.IRouter": false, "gin.IRoutes": false,
	"chi.Router": false, "mux.Router": false, "fiber.Router": false,
}

var routers = route.Routers{
	Makes: func(c layer.Call) bool {
		return isNewRouter(c) || c.Receiver.Exists() && c.Is("Group Route PathPrefix")
	},
	Parameter: func(r *layer.Reader, name syntax.Node) layer.Ref {
		isRoot, isRouter := routerTypes[strings.TrimPrefix(name.Parent().Field("type").Text(), "*")]
		function := r.FunctionAround(name)
		if !isRouter {
			return layer.Ref{}
		}
		if c := r.CallAt(function.Parent().Parent()); c.Is("Route Group") {
			return route.Made(r, c)
		}
		for position, parameter := range r.Parameters(function) {
			if parameter == name {
				group := layer.Declared(function.Field("name").Or(function)).Dot(strconv.Itoa(position))
				route.Group(r, layer.Group{Is: group, Root: isRoot})
				return group
			}
		}
		return layer.Ref{}
	},
}

func isNewRouter(c layer.Call) bool {
	return c.Is("New Default NewRouter NewMux NewServeMux") && layer.IsOneOf(c.Receiver, "echo gin chi mux http fiber")
}

func readRouter(r *layer.Reader, c layer.Call) {
	if isNewRouter(c) {
		route.Group(r, layer.Group{Is: route.Made(r, c), Root: true})
		return
	}
	prefix, routes := "", c.Arg(0)
	if !r.IsFunction(routes) {
		prefix, routes = pathOf(r, c.Arg(0)), c.Arg(1)
	}
	if routers.Makes(c) && c.Arg(0).Exists() {
		route.Mount(r, route.Made(r, c), routers.Of(r, c.Receiver), prefix)
		if c.Is("Route") {
			route.Mount(r, r.Mention(routes).Dot("0"), route.Made(r, c), "")
		}
	}
}

// pathOf evaluates a path. Echo joins it to its group's as it is, and the others add a slash.
func pathOf(r *layer.Reader, n syntax.Node) string {
	if r.Has("labstack/echo") {
		return r.String(n)
	}
	return route.Slashed(r.String(n))
}

// readPassing mounts the parameters of a function under the routers that it is given.
func readPassing(r *layer.Reader, c layer.Call) {
	if !c.Name.Exists() || c.Is("Mount Handle StripPrefix") {
		return
	}
	for position, arg := range c.Args() {
		if router := routers.Local(r, arg); router.By != layer.Nothing {
			route.Mount(r, layer.Ref{By: layer.ByMention, At: c.Name.Start(), Name: c.Name.Text(), Member: strconv.Itoa(position)}, router, "")
		}
	}
}

// methodsOf reads "POST" and http.MethodPost alike.
func methodsOf(r *layer.Reader, nodes ...syntax.Node) string {
	var words []string
	for _, n := range nodes {
		for _, word := range r.Words(n.Field("body").Or(n)) {
			words = append(words, strings.TrimPrefix(word, "Method"))
		}
	}
	return route.Methods(words...)
}

func readVerb(r *layer.Reader, c layer.Call) {
	switch args := c.Args(); {
	case c.Receiver.TextIs("http"):
		route.Request(r, route.Methods(c.Name.Text()), c.Arg(0), route.Outgoing)
	case len(args) < 2 || !c.Receiver.Exists():
	case routers.Local(r, c.Receiver).By != layer.Nothing,
		route.IsPath(r.String(args[0])) && !route.IsClient(r, c.Receiver) && (c.Is("GET POST PUT PATCH DELETE") || r.Has("go-chi") || r.Has("gofiber")):
		provide(r, c, route.Methods(c.Name.Text()), pathOf(r, args[0]), args)
	}
}

// readHandle reads the calls whose methods are an argument, a part of the pattern, or not given.
func readHandle(r *layer.Reader, c layer.Call) {
	args := c.Args()
	if len(args) < 2 || !c.Receiver.Exists() {
		return
	}
	if methods := methodsOf(r, args[0]); len(args) > 2 && methods != route.Any && route.IsPath(r.String(args[1])) {
		provide(r, c, methods, r.String(args[1]), args[1:])
		return
	}
	methods, path := route.Any, r.String(args[0])
	if method, rest, ok := strings.Cut(path, " "); ok {
		methods, path = route.Methods(method), strings.TrimSpace(rest)
	}
	if !c.Is("Handle HandleFunc") || !route.IsPath(path) && !route.IsOneName(path) {
		return
	}
	if strip := r.CallAt(args[1]); strip.Is("StripPrefix") {
		route.Mount(r, routers.Of(r, strip.Arg(1)), receiverOf(r, c), r.String(strip.Arg(0)))
		args[1] = strip.Arg(1)
	}
	if routers.Local(r, args[1]).By != layer.Nothing {
		return // it has routes of its own
	}
	for next := range c.Following {
		if next.Is("Methods") {
			methods = methodsOf(r, next.Args()...)
		}
	}
	if strings.HasSuffix(path, "/") && !r.Has("go-chi") && !r.Has("gorilla/mux") { // net/http's way to take all below a path
		path += route.Rest
	}
	provide(r, c, methods, path, args)
}

func receiverOf(r *layer.Reader, c layer.Call) layer.Ref {
	if c.Receiver.TextIs("http") {
		return layer.Ref{}
	}
	return routers.Of(r, c.Receiver)
}

// provide takes the path's node and the arguments after it. Echo has its middleware after the
// handler, and the others before.
func provide(r *layer.Reader, c layer.Call, methods, path string, args []syntax.Node) {
	handler := args[len(args)-1]
	if r.Has("labstack/echo") {
		handler = args[1]
	}
	route.Provide(r, route.Route{Whole: c.Node, At: args[0], Methods: methods, Path: path, Under: receiverOf(r, c), Handler: route.Handler(r, handler)})
}
