package rust

import (
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// routeRows reads the attributes of Actix Web and Rocket, and the builders of those and of Axum.
func routeRows() []layer.Row {
	const clues = "actix_web axum rocket"
	return []layer.Row{
		{Nodes: "attribute_item", Clues: clues, Read: readAttribute},
		{Calls: "new scope resource", Clues: clues, Read: readRouter},
		{Calls: "route to", Clues: clues, Read: readRoute},
		{Calls: "nest merge service configure", Clues: clues, Read: func(r *layer.Reader, c layer.Call) {
			if prefix := ""; c.Receiver.Exists() && c.Arg(0).Exists() {
				if c.Is("nest") {
					prefix = r.String(c.Arg(0))
				}
				route.Mount(r, routers.Of(r, c.Arguments.Last()), routers.Of(r, c.Receiver), prefix)
			}
		}},
		{Calls: "mount", Clues: "rocket", Read: readMount},
		{Nodes: "function_item", Clues: clues, Read: func(r *layer.Reader, c layer.Call) { routers.Returned(r, c.Node.Field("body").Last()) }},
		route.Constants("const_item"),
	}
}

var routers = route.Routers{
	Makes: func(c layer.Call) bool {
		// A path before "::" may have type arguments, or other names before it.
		owner := c.Receiver.Field("type").Or(c.Receiver.Field("name")).Or(c.Receiver)
		return c.Is("new") && layer.IsOneOf(owner, "Router App") || c.Is("scope resource") && (owner.TextIs("web") || !owner.Exists())
	},
	Parameter: func(r *layer.Reader, name syntax.Node) layer.Ref {
		if !configuration().Match(name.Parent().Field("type").Bytes()) {
			return layer.Ref{}
		}
		return layer.Enclosing(r.FunctionAround(name))
	},
}

var (
	configuration  = lazy.Regexp(`\bServiceConfig$`)
	routeAttribute = lazy.Regexp(`^#\[\s*(?:\w+::)?(get|post|put|patch|delete|head|options|route)\(\s*"(/[^"?]*|)["?]`)
	listedMethod   = lazy.Regexp(`method\s*=\s*"(\w+)"`)
)

func readRouter(r *layer.Reader, c layer.Call) {
	if routers.Makes(c) {
		route.Group(r, layer.Group{Is: route.Made(r, c), Prefix: route.Slashed(r.Optional(c.Arg(0))), Root: c.Is("new")})
	}
}

// readAttribute reads the text of an attribute, since its tree is left out.
func readAttribute(r *layer.Reader, c layer.Call) {
	text := c.Node.Text()
	at := routeAttribute().FindStringSubmatchIndex(text)
	function := c.Node
	for at != nil && function.Kind() == "attribute_item" {
		function = function.Next()
	}
	if function.Kind() != "function_item" {
		return
	}
	methods := []string{text[at[2]:at[3]]}
	if methods[0] == "route" {
		methods = nil
		for _, m := range listedMethod().FindAllStringSubmatch(text, -1) {
			methods = append(methods, m[1])
		}
	}
	name := function.Field("name")
	r.Providers = append(r.Providers, layer.Provider{
		Kind: facts.Route, Key: route.Methods(methods...) + " " + text[at[4]:at[5]], Whole: layer.SpanOf(c.Node),
		At: layer.Span{Start: c.Node.Start() + at[4], End: c.Node.Start() + at[5]}, Under: layer.Declared(name), Target: layer.Enclosing(name),
	})
}

// readRoute reads .route("/a", get(list).post(create)) and .route("/a", web::get().to(list)). On a
// resource, which has the path, there is only the second argument, or only "to".
func readRoute(r *layer.Reader, c layer.Call) {
	args := c.Args()
	if len(args) == 0 || !c.Receiver.Exists() || c.Is("to") && !c.Previous().Is("resource") {
		return
	}
	found := route.Route{Whole: c.Node, At: c.Name, Methods: route.Any, Under: routers.Of(r, c.Receiver)}
	if len(args) > 1 {
		found.At, found.Path = args[0], r.String(args[0])
	}
	provide := func(methods string, handler syntax.Node) {
		found.Methods, found.Handler = methods, r.Mention(handler)
		route.Provide(r, found)
	}
	if c.Is("to") {
		provide(route.Any, args[0])
	}
	for link := r.CallAt(args[len(args)-1]); link.Name.Exists(); link = link.Previous() {
		if link.Is("to") {
			provide(route.Methods(link.Previous().Name.Text()), link.Arg(0))
		} else if link.Is(route.Verbs+" any") && link.Arg(0).Exists() {
			provide(route.Methods(link.Name.Text()), link.Arg(0))
		}
	}
}

// readMount reads Rocket's .mount("/a", routes![list, books::create]), whose list is only tokens.
func readMount(r *layer.Reader, c layer.Call) {
	for name := range r.CallAt(c.Arg(1)).Arguments.Children {
		if r.Text[name.End()] != ':' {
			route.Mount(r, r.Mention(name), layer.Ref{}, r.String(c.Arg(0)))
		}
	}
}
