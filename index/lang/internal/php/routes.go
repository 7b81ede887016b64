package php

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// routeRows reads the routes of Laravel and Symfony, and the code that leads to one.
func routeRows() []layer.Row {
	const testRequests = route.Verbs + " getJson postJson putJson patchJson deleteJson"
	return []layer.Row{
		{Calls: route.Verbs + " any match view redirect permanentRedirect", Clues: laravelClues, Read: readRoute},
		{Calls: "resource apiResource", Clues: laravelClues, Read: readResource},
		{Calls: "group", Clues: laravelClues, Read: readGroup},
		{Nodes: "require_expression require_once_expression include_expression include_once_expression", Clues: laravelClues, Read: func(r *layer.Reader, c layer.Call) {
			mountFile(r, c.Node.First(), settingsAt(r, c))
		}},
		{Calls: "withRouting", Read: func(r *layer.Reader, c layer.Call) {
			mountFile(r, c.Option("api"), settings{prefix: route.Slashed(cmp.Or(r.Optional(c.Option("apiPrefix")), "api"))})
		}},
		{Calls: "Route", Read: readAttribute},

		{Calls: "route to_route signedRoute redirectToRoute generateUrl", Read: func(r *layer.Reader, c layer.Call) {
			if !c.Is("route") || !c.Receiver.Exists() || layer.IsOneOf(r.LastName(c.Receiver), "redirect Redirect URL") {
				route.RequestByName(r, route.Any, c.Arg(0))
			}
		}},
		{Calls: "url", On: "-", Read: func(r *layer.Reader, c layer.Call) { route.Request(r, route.Any, c.Arg(0), route.Link) }},
		{Calls: "redirect", On: "-", Read: func(r *layer.Reader, c layer.Call) { route.Request(r, "GET", c.Arg(0), route.Link) }},
		{Calls: testRequests, Read: func(r *layer.Reader, c layer.Call) {
			if chain := chainOf(c); chain[0].Receiver.TextIs("$this") {
				route.Request(r, route.Methods(strings.TrimSuffix(c.Name.Text(), "Json")), c.Arg(0), route.Outgoing)
			}
		}},
		{Calls: "request json call", On: "$client client $this", Read: func(r *layer.Reader, c layer.Call) {
			if methods := route.Methods(r.Words(c.Arg(0))...); methods != route.Any {
				route.Request(r, methods, c.Arg(1), route.Outgoing)
			}
		}},
		route.Constants("const_element"),
	}
}

// bladeRouteMarks reads the links and forms of Blade.
func bladeRouteMarks() []layer.Mark {
	return append(route.Links(), route.NameAfter("route("), layer.Mark{After: "url(", Read: func(m *layer.Markup, at int) {
		if path, span := m.Quoted(at); route.IsPath(path) {
			route.RequestAt(m, route.MethodAt(m, at), path, span, route.Link)
		}
	}})
}

// twigRouteMarks reads those of Twig.
func twigRouteMarks() []layer.Mark {
	return append(route.Links(), route.NameAfter("path("), route.NameAfter("url("))
}

const laravelClues = "Route:: $router->"

// chainOf returns the calls of a chain up to c, first to last.
func chainOf(c layer.Call) []layer.Call {
	chain := []layer.Call{c}
	for c = c.Previous(); c.Name.Exists(); c = c.Previous() {
		chain = append(chain, c)
	}
	slices.Reverse(chain)
	return chain
}

func isOnRouter(c layer.Call) bool {
	return layer.IsOneOf(chainOf(c)[0].Receiver, `Route \Route $router`)
}

// settings are what the groups around a route of Laravel give it.
type settings struct {
	prefix, name, namespace string
	controller              layer.Ref
}

// settingsAt adds up the groups around a call, and the calls that are chained before it.
func settingsAt(r *layer.Reader, c layer.Call) (s settings) {
	set := func(label string, value syntax.Node) {
		switch label {
		case "prefix":
			s.prefix += route.Slashed(r.String(value))
		case "name", "as":
			s.name += layer.Unfilled(r.String(value))
		case "namespace":
			text, _ := r.Literal(value)
			s.namespace = facts.JoinNames(s.namespace, dotted(strings.Trim(text, `\`)))
		case "controller":
			s.controller = classNamed(r, value, s)
		}
	}
	for _, group := range slices.Backward(append([]layer.Call{c}, slices.Collect(c.Around)...)) {
		if group.Node != c.Node && !group.Is("group") {
			continue
		}
		for _, link := range chainOf(group) {
			set(link.Name.Text(), link.Arg(0))
		}
		for label, value := range r.Entries(group.Arg(0)) {
			set(layer.Label(label), value)
		}
	}
	return s
}

// classNamed returns the controller that "Books::class" or "Books" names.
func classNamed(r *layer.Reader, n syntax.Node, s settings) layer.Ref {
	if n.Last().TextIs("class") {
		return r.Mention(n.First())
	}
	if text, ok := r.Literal(n); ok {
		return classByName(text, s)
	}
	return layer.Ref{}
}

func classByName(name string, s settings) layer.Ref {
	const usual = "App.Http.Controllers"
	full := dotted(strings.TrimPrefix(name, `\`))
	if !strings.HasPrefix(name, `\`) && !strings.HasPrefix(full, "App.") {
		if full = facts.JoinNames(s.namespace, full); !strings.Contains(full, "Controllers.") {
			full = usual + "." + full
		}
	}
	return layer.Ref{By: layer.ByFullName, Name: full}
}

func handlerOf(r *layer.Reader, action syntax.Node, s settings) layer.Ref {
	action = r.Entry(action, "uses").Or(action)
	if r.IsList(action) {
		method, _ := r.Literal(action.Last().Last())
		return classNamed(r, action.First().Last(), s).Dot(method)
	}
	text, isText := r.Literal(action)
	if class, method, ok := strings.Cut(text, "@"); ok {
		return classByName(class, s).Dot(method)
	}
	if isText && s.controller.By != layer.Nothing {
		return s.controller.Dot(text)
	}
	return classNamed(r, action, s).Dot("__invoke")
}

// inThisFile returns the group of a file's routes, which is at the root unless the file is loaded into another.
func inThisFile(r *layer.Reader) layer.Ref {
	file := layer.Ref{By: layer.ByFile}
	route.Group(r, layer.Group{Is: file, Root: true})
	return file
}

func readRoute(r *layer.Reader, c layer.Call) {
	args, methods := c.Args(), route.Methods(c.Name.Text())
	if c.Is("match") && len(args) > 0 {
		args, methods = args[1:], route.Methods(r.Words(args[0])...)
	}
	if len(args) < 2 || !isOnRouter(c) {
		return
	}
	s, path := settingsAt(r, c), route.Slashed(r.String(args[0]))
	found := route.Route{Whole: c.Node, At: args[0], Methods: methods, Under: inThisFile(r)}
	if c.Is("view") {
		found.Methods = "GET"
	} else if !c.Is("redirect permanentRedirect") {
		found.Handler = handlerOf(r, args[1], s)
	}
	name := r.Entry(args[1], "as")
	for next := range c.Following {
		if next.Is("name") {
			name = next.Arg(0)
		} else if pattern := r.String(next.Arg(1)); next.Is("where") && (strings.HasPrefix(pattern, ".*") || strings.HasPrefix(pattern, ".+")) {
			parameter := "{" + r.String(next.Arg(0))
			path = strings.NewReplacer(parameter+"}", parameter+"...}", parameter+"?}", parameter+"...}").Replace(path)
		}
	}
	if text, ok := r.Literal(name); ok {
		found.Name = s.name + text
	} else if c.Previous().Is("name as") {
		found.Name = s.name
	}
	found.Path = s.prefix + path
	route.Provide(r, found)
}

var resourceActions = []route.Action{
	{Name: "index", Methods: "GET"}, {Name: "create", Methods: "GET", Path: "/create"}, {Name: "store", Methods: "POST"},
	{Name: "show", Methods: "GET", OfMember: true}, {Name: "edit", Methods: "GET", OfMember: true, Path: "/edit"},
	{Name: "update", Methods: "PUT|PATCH", OfMember: true}, {Name: "destroy", Methods: "DELETE", OfMember: true},
}

// readResource reads a resource such as "photos.comments", whose dots nest it in another.
func readResource(r *layer.Reader, c layer.Call) {
	written, ok := r.Literal(c.Arg(0))
	if !ok || !isOnRouter(c) {
		return
	}
	s, only, except, shallow := settingsAt(r, c), r.Words(r.Entry(c.Arg(2), "only")), r.Words(r.Entry(c.Arg(2), "except")), false
	for next := range c.Following {
		for _, arg := range next.Args() {
			if next.Is("only") {
				only = append(only, r.Words(arg)...)
			} else if next.Is("except") {
				except = append(except, r.Words(arg)...)
			}
		}
		shallow = shallow || next.Is("shallow")
	}
	folders, name := written[:strings.LastIndexByte(written, '/')+1], written[strings.LastIndexByte(written, '/')+1:]
	var outer, last, parameter string
	for noun := range strings.SplitSeq(name, ".") {
		outer, last, parameter = outer+last+parameter, "/"+noun, "/{"+strings.ReplaceAll(route.Singular(noun), "-", "_")+"}"
	}
	for _, action := range resourceActions {
		if only != nil && !slices.Contains(only, action.Name) || slices.Contains(except, action.Name) || c.Is("apiResource") && action.Path != "" {
			continue
		}
		path, alias := outer+last, name
		if action.OfMember && shallow {
			path, alias = last+parameter, last[1:]
		} else if action.OfMember {
			path += parameter
		}
		route.Provide(r, route.Route{
			Whole: c.Node, At: c.Arg(0), Methods: action.Methods, Path: s.prefix + route.Slashed(folders) + path + action.Path,
			Name: s.name + alias + "." + action.Name, Under: inThisFile(r), Handler: classNamed(r, c.Arg(1), s).Dot(action.Name),
		})
	}
}

// readGroup reads a group whose routes are in a file.
func readGroup(r *layer.Reader, c layer.Call) {
	if args := c.Args(); len(args) > 0 && isOnRouter(c) {
		mountFile(r, args[len(args)-1], settingsAt(r, c))
	}
}

// mountFile mounts the file that an expression such as "base_path('routes/api.php')" ends in.
func mountFile(r *layer.Reader, path syntax.Node, s settings) {
	if c := r.CallAt(r.Unwrapped(path)); c.Name.Exists() {
		path = c.Arg(0)
	}
	text := layer.Unfilled(r.String(path))
	if text = strings.TrimPrefix(text[strings.LastIndex(text, layer.Hole)+1:], "/"); strings.HasSuffix(text, ".php") {
		r.Mounts = append(r.Mounts, layer.Mount{Kind: facts.Route, Of: layer.Ref{By: layer.ByPath, Name: text}, Under: inThisFile(r), Prefix: s.prefix, AliasPrefix: s.name})
	}
}

// readAttribute reads Symfony's attribute. On a class it is the prefix of those on the methods,
// unless the class is itself the handler.
func readAttribute(r *layer.Reader, c layer.Call) {
	declaration := c.Node.Parent().Parent().Parent()
	if c.Node.Kind() != "attribute" || declaration.Kind() != "method_declaration" && !strings.Contains(declaration.Text(), "function __invoke") {
		return
	}
	found := route.Route{Whole: c.Node, At: c.Arg(0).Or(c.Option("path")), Handler: layer.Enclosing(declaration.Field("name")).Dot("__invoke")}
	methods := c.Option("methods")
	if declaration.Kind() == "method_declaration" {
		found.Handler.Member = ""
		for n := range declaration.Parent().Parent().Field("attributes").Descendants {
			if outer := r.CallAt(n); outer.Is("Route") {
				found.Path, found.Name, methods = r.Optional(outer.Arg(0).Or(outer.Option("path"))), r.Optional(outer.Option("name")), methods.Or(outer.Option("methods"))
			}
		}
	}
	if name, ok := r.Literal(c.Option("name").Or(c.Arg(1))); ok {
		found.Name += name
	} else {
		found.Name = ""
	}
	found.Under = inThisFile(r) // a file of routes may mount it under a prefix
	found.Methods, found.Path = route.Methods(r.Words(methods)...), found.Path+route.Slashed(r.Optional(found.At))
	route.Provide(r, found)
}
