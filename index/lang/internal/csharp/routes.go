package csharp

import (
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

const (
	verbAttributes = "HttpGet HttpPost HttpPut HttpPatch HttpDelete HttpHead HttpOptions"
	mapCalls       = "MapGet MapPost MapPut MapPatch MapDelete MapMethods"
	clientCalls    = `GetAsync GetStringAsync GetFromJsonAsync PostAsync PostAsJsonAsync PutAsync PutAsJsonAsync
		PatchAsync PatchAsJsonAsync DeleteAsync`
)

// routeRows reads the attributes and the minimal APIs of ASP.NET, and the requests of HttpClient.
func routeRows() []layer.Row {
	return []layer.Row{
		{Nodes: "method_declaration", Clues: "[Http [Route", Read: readAction},
		{Calls: mapCalls, Read: readEndpoint},
		{Calls: "MapGroup", Read: func(r *layer.Reader, c layer.Call) {
			route.Mount(r, route.Made(r, c), routers.Local(r, c.Receiver), route.Slashed(r.String(c.Arg(0))))
		}},
		// An extension method holds endpoints, and is mounted on the group that it is called on. It goes
		// by its name, since the graph does not know the type of that group.
		{Nodes: "invocation_expression", Clues: "MapGroup", Read: func(r *layer.Reader, c layer.Call) {
			if group := routers.Local(r, c.Receiver); group.By != layer.Nothing && !c.Is(mapCalls+" MapGroup") {
				route.Mount(r, layer.Ref{By: layer.ByLabel, Name: c.Name.Text()}, group, "")
			}
		}},
		{Calls: clientCalls, Read: func(r *layer.Reader, c layer.Call) {
			if path := r.String(c.Arg(0)); route.IsClient(r, c.Receiver) && strings.Contains(path, "/") && !strings.Contains(path, "://") {
				name := c.Name.Text()
				verb := name[:1+strings.IndexAny(name[1:], "ASF")]
				r.Uses = append(r.Uses, layer.Use{Kind: facts.Route, Key: route.Methods(verb) + " " + path, Style: route.Client, At: r.KeySpan(c.Arg(0))})
			}
		}},
		route.Constants("variable_declarator"),
	}
}

// routers finds only groups. Whatever else has endpoints is the application, which is the root.
var routers = route.Routers{
	Makes: func(c layer.Call) bool { return c.Is("MapGroup") },
	Parameter: func(r *layer.Reader, name syntax.Node) layer.Ref {
		kind := name.Parent().Field("type")
		if !layer.IsOneOf(kind, "RouteGroupBuilder IEndpointRouteBuilder") {
			return layer.Ref{}
		}
		group := layer.Ref{By: layer.ByLabel, Name: r.FunctionAround(name).Field("name").Text()}
		route.Group(r, layer.Group{Is: group, Root: kind.TextIs("IEndpointRouteBuilder")})
		return group
	},
}

func readEndpoint(r *layer.Reader, c layer.Call) {
	args := c.Args()
	if len(args) < 2 {
		return
	}
	methods := route.Methods(strings.TrimPrefix(c.Name.Text(), "Map"))
	if c.Is("MapMethods") {
		methods = route.Methods(r.Words(args[1].Child("initializer_expression"))...)
	}
	route.Provide(r, route.Route{
		Whole: c.Node, At: args[0], Methods: methods, Path: route.Slashed(r.String(args[0])),
		Under: routers.Local(r, c.Receiver), Handler: r.Mention(args[len(args)-1]),
	})
}

func attributesOf(r *layer.Reader, declaration syntax.Node, names string) (found []layer.Call) {
	for list := range declaration.Children {
		for n := range list.Children {
			if c := r.CallAt(n); n.Kind() == "attribute" && c.Is(names) {
				found = append(found, c)
			}
		}
	}
	return found
}

// readAction reads the routes of a controller's method. A verb with no template of its own
// applies to the method's Route attributes, or else to its class's.
func readAction(r *layer.Reader, c layer.Call) {
	var routes []route.Route
	var verbs []string
	bare := c.Node.Absent()
	for _, verb := range attributesOf(r, c.Node, verbAttributes) {
		method := strings.TrimPrefix(verb.Name.Text(), "Http")
		if verb.Arg(0).Exists() {
			routes = append(routes, route.Route{Whole: verb.Node, At: verb.Arg(0), Methods: route.Methods(method)})
		} else {
			verbs, bare = append(verbs, method), verb.Node
		}
	}
	templates := attributesOf(r, c.Node, "Route")
	for _, template := range templates {
		routes = append(routes, route.Route{Whole: template.Node, At: template.Arg(0), Methods: route.Methods(verbs...)})
	}
	if templates == nil && bare.Exists() {
		routes = append(routes, route.Route{Whole: bare, At: bare.Absent(), Methods: route.Methods(verbs...)})
	}
	class := c.Node.Parent().Parent()
	for _, found := range routes {
		found.Handler = layer.Enclosing(c.Node.Field("name"))
		tokens := strings.NewReplacer(
			"[controller]", strings.TrimSuffix(class.Field("name").Text(), "Controller"), "[action]", strings.TrimSuffix(c.Node.Field("name").Text(), "Async"), "[area]", layer.Hole)
		for _, path := range pathsIn(r, class, r.Optional(found.At)) {
			found.Path = tokens.Replace(path)
			route.Provide(r, found)
		}
	}
}

// pathsIn returns the paths of a template in a controller. What a project's own base class adds is
// not known, and a method with no template anywhere is routed by a convention that is not read.
func pathsIn(r *layer.Reader, class syntax.Node, template string) (paths []string) {
	if strings.HasPrefix(strings.TrimPrefix(template, "~"), "/") {
		return []string{strings.TrimPrefix(template, "~")}
	}
	for _, prefix := range attributesOf(r, class, "Route") {
		paths = append(paths, route.Slashed(r.String(prefix.Arg(0)))+route.Slashed(template))
	}
	switch base := class.Child("base_list").First(); {
	case paths != nil || template == "":
		return paths
	case base.Exists() && !layer.IsOneOf(base, "Controller ControllerBase"):
		return []string{layer.Hole + route.Slashed(template)}
	}
	return []string{route.Slashed(template)}
}
