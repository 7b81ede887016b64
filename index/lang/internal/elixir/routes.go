package elixir

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// routeRows reads the routes of Phoenix.
func routeRows() []layer.Row {
	const clues = ":router Phoenix.Router"
	return []layer.Row{
		{Calls: route.Verbs + " live forward", On: "-", Clues: clues, Read: readRoute},
		{Calls: "resources", On: "-", Clues: clues, Read: readResources},
	}
}

// routeMarks reads links, and the paths that Phoenix verifies.
func routeMarks() []layer.Mark {
	return append(route.Links(), layer.Mark{After: "~p", Read: func(m *layer.Markup, at int) {
		path, span := m.Quoted(at)
		if !route.IsPath(path) {
			return
		}
		const reach = 40 // bytes from the name of a test's request to its path; chosen by eye
		methods := route.MethodAt(m, at-len("~p"))
		if verb := testRequest().FindSubmatch(m.Text[max(at-reach, 0):at]); verb != nil {
			methods = route.Methods(string(verb[1]))
		} else if methods == route.Any {
			methods = "GET"
		}
		route.RequestAt(m, methods, path, span, route.Link)
	}})
}

var testRequest = lazy.Regexp(`\b(post|put|patch|delete)\(\s*(?:[\w()]+,\s*)?~p$`)

// scopeAround adds up the paths and the aliases of the scopes and the resources around a route.
func scopeAround(r *layer.Reader, c layer.Call) (path, module string) {
	isComplete := c.Option("alias").TextIs("false")
	for outer := range c.Around {
		switch {
		case outer.Is("resources"):
			_, nested := resourcePaths(r, outer)
			path = nested + path
		case outer.Is("scope"):
			alias := outer.Option("alias")
			for _, arg := range outer.Args() {
				if arg.Kind() == "alias" {
					alias = arg
				} else {
					path = route.Slashed(r.String(arg)) + path
				}
			}
			path = route.Slashed(r.Optional(outer.Option("path"))) + path
			if alias.Kind() == "alias" && !isComplete {
				module = facts.JoinNames(alias.Text(), module)
			}
			isComplete = isComplete || alias.TextIs("false")
		}
	}
	return path, module
}

func handlerOf(module string, alias syntax.Node, action string) layer.Ref {
	return layer.Ref{By: layer.ByFullName, Name: facts.JoinNames(module, alias.Text()), Member: action}
}

func readRoute(r *layer.Reader, c layer.Call) {
	if c.Arg(1).Kind() != "alias" {
		return
	}
	prefix, module := scopeAround(r, c)
	found := route.Route{Whole: c.Node, At: c.Arg(0), Methods: route.Methods(c.Name.Text()), Path: prefix + route.Slashed(r.String(c.Arg(0)))}
	action, _ := r.Literal(c.Arg(2))
	if c.Is("live") { // whose action is no function
		found.Methods, action = "GET", ""
	} else if c.Is("forward") {
		found.Path += "/" + route.Rest
	}
	found.Handler = handlerOf(module, c.Arg(1), action)
	route.Provide(r, found)
}

var resourceActions = []route.Action{
	{Name: "index", Methods: "GET"}, {Name: "edit", Methods: "GET", OfMember: true, Path: "/edit"}, {Name: "new", Methods: "GET", Path: "/new"},
	{Name: "show", Methods: "GET", OfMember: true}, {Name: "create", Methods: "POST"},
	{Name: "update", Methods: "PATCH|PUT", OfMember: true}, {Name: "delete", Methods: "DELETE", OfMember: true},
}

// resourcePaths returns the path of one member, and that of the routes nested in it.
func resourcePaths(r *layer.Reader, c layer.Call) (member, nested string) {
	path, id := route.Slashed(r.String(c.Arg(0))), cmp.Or(r.Optional(c.Option("param")), "id")
	if c.Option("singleton").TextIs("true") {
		return path, path
	}
	noun := route.Singular(path[strings.LastIndexByte(path, '/')+1:])
	return path + "/:" + id, path + "/{" + noun + "_" + id + "}"
}

func readResources(r *layer.Reader, c layer.Call) {
	prefix, module := scopeAround(r, c)
	member, _ := resourcePaths(r, c)
	only, except := c.Option("only"), r.Words(c.Option("except"))
	if c.Option("singleton").TextIs("true") {
		except = append(except, "index")
	}
	whole := c.Node
	if c.Block.Exists() {
		whole = c.Arguments
	}
	for _, action := range resourceActions {
		if only.Exists() && !slices.Contains(r.Words(only), action.Name) || slices.Contains(except, action.Name) {
			continue
		}
		path := route.Slashed(r.String(c.Arg(0)))
		if action.OfMember {
			path = member
		}
		route.Provide(r, route.Route{Whole: whole, At: c.Arg(0), Methods: action.Methods, Path: prefix + path + action.Path, Handler: handlerOf(module, c.Arg(1), action.Name)})
	}
}
