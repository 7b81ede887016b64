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

const patternMakers = "path re_path url"

// djangoRows reads the routes of Django and of its REST framework.
func djangoRows() []layer.Row {
	return []layer.Row{
		{Calls: patternMakers, On: "- urls", Clues: "django.urls django.conf.urls urlpatterns", Read: readPattern},
		{Nodes: "assignment augmented_assignment", Clues: "urlpatterns ROOT_URLCONF", Read: readURLConf},
		{Calls: "reverse reverse_lazy redirect", Clues: "django rest_framework", Read: func(r *layer.Reader, c layer.Call) {
			if r.IsString(c.Arg(0)) {
				route.RequestByName(r, route.Any, c.Arg(0))
				route.Request(r, "GET", c.Arg(0), route.Link)
			}
		}},
		{Calls: "register", Clues: "Router router", Read: readRegistration},
		{Nodes: "class_definition", Clues: "ViewSet rest_framework", Read: readViewSet},
	}
}

var thisFile = layer.Ref{By: layer.ByFile}

func readPattern(r *layer.Reader, c layer.Call) {
	written, view := c.Arg(0).Or(c.Option("route")), c.Arg(1).Or(c.Option("view"))
	if !view.Exists() {
		return
	}
	path := r.String(written)
	if !c.Is("path") {
		path = route.FromRegexp(layer.Unfilled(path))
	}
	included := r.CallAt(view)
	if !included.Is("include") && !r.LastName(view).TextIs("urls") {
		if included.Is("as_view") {
			view = included.Receiver
		}
		name, _ := r.Literal(c.Option("name"))
		route.Provide(r, route.Route{Whole: c.Node, At: written, Methods: route.Any, Path: path, Name: name, Under: listAround(r, c.Node), Handler: viewOf(r, view)})
		return
	}
	patterns, namespace := included.Arg(0).Or(view), included.Option("namespace")
	if pair := r.Resolved(patterns); pair.Kind() == "tuple" { // the patterns, and the name of their application
		patterns, namespace = pair.First(), namespace.Or(pair.First().Next())
	}
	m := layer.Mount{Kind: facts.Route, Of: layer.Declared(c.Name), Under: listAround(r, c.Node), Prefix: path}
	if name, ok := r.Literal(namespace); ok {
		m.AliasPrefix = name + ":"
	}
	if module, ok := r.Literal(patterns); ok {
		m.Of = layer.Ref{By: layer.ByFullName, Name: module}
	} else if r.IsName(patterns) {
		m.Of = listNamed(r, patterns)
	} else {
		mountParts(r, patterns, m.Of)
	}
	r.Mounts = append(r.Mounts, m)
}

// viewOf looks inside the decorators that a view is given to.
func viewOf(r *layer.Reader, view syntax.Node) layer.Ref {
	for c := r.CallAt(view); c.Name.Exists(); c = r.CallAt(view) {
		if c.Is("as_view") {
			view = c.Receiver
		} else if view = c.Arg(0); !view.Exists() {
			view = c.Name
		}
	}
	return r.Mention(view)
}

// listAround returns the list of patterns that a node is written in.
func listAround(r *layer.Reader, pattern syntax.Node) layer.Ref {
	for n := pattern.Parent(); n.Exists(); n = n.Parent() {
		switch c := r.CallAt(n); {
		case c.Is(patternMakers):
			return layer.Declared(c.Name)
		case c.Is("append extend insert"):
			return listNamed(r, c.Receiver)
		case n.Kind() == "assignment" || n.Kind() == "augmented_assignment":
			return listNamed(r, n.Field("left"))
		case r.IsFunction(n):
			return layer.Enclosing(n)
		}
	}
	return layer.Declared(pattern)
}

// listNamed returns the patterns that a name stands for. A module stands for its "urlpatterns".
func listNamed(r *layer.Reader, name syntax.Node) layer.Ref {
	switch {
	case name.TextIs("urlpatterns") && r.Declaration(name).Exists() && !r.FunctionAround(r.Declaration(name)).Exists():
		return thisFile
	case name.Field("attribute").TextIs("urlpatterns"):
		return r.Mention(name.First())
	case name.Field("attribute").TextIs("urls") && strings.HasSuffix(strings.ToLower(name.First().Text()), "router"):
		return routers.Of(r, name.First())
	case r.Declaration(name).Exists():
		return layer.Declared(r.Declaration(name))
	}
	return routers.Of(r, name)
}

// mountParts mounts the named lists that an expression adds up or spreads.
func mountParts(r *layer.Reader, n syntax.Node, under layer.Ref) {
	switch c := r.CallAt(n); {
	case r.IsName(n):
		route.Mount(r, listNamed(r, n), under, "")
	case c.Is("format_suffix_patterns"):
		mountParts(r, c.Arg(0), under)
	case n.Kind() == "binary_operator" || n.Kind() == "list" || n.Kind() == "list_splat":
		for part := range n.Children {
			mountParts(r, part, under)
		}
	}
}

func readURLConf(r *layer.Reader, c layer.Call) {
	name, value := c.Node.Field("left"), c.Node.Field("right")
	if name.TextIs("urlpatterns") {
		mountParts(r, value, listNamed(r, name))
	} else if layer.IsOneOf(name, "app_name ROOT_URLCONF") {
		if text, ok := r.Literal(value); ok && name.TextIs("app_name") {
			route.Group(r, layer.Group{Is: thisFile, AliasPrefix: text + ":"})
		} else if ok {
			route.Mount(r, layer.Ref{By: layer.ByFullName, Name: text}, layer.Ref{}, "")
		}
	}
}

// readRegistration reads the registration of a view set with a router.
func readRegistration(r *layer.Reader, c layer.Call) {
	isRouter := routers.Local(r, c.Receiver).By != layer.Nothing || strings.HasSuffix(c.Receiver.Text(), "router")
	prefix, viewSet := c.Arg(0).Or(c.Option("prefix")), r.Mention(c.Arg(1).Or(c.Option("viewset")))
	if !isRouter || viewSet.By == layer.Nothing {
		return
	}
	m := layer.Mount{Kind: facts.Route, Of: viewSet, Under: routers.Of(r, c.Receiver), Prefix: route.FromRegexp(layer.Unfilled(r.String(prefix)))}
	m.AliasPrefix = layer.Unfilled(r.String(c.Option("basename").Or(c.Arg(2)))) + "-"
	r.Mounts = append(r.Mounts, m)
}

// viewSetActions are the routes of a view set, each with the classes of the framework that have it.
var viewSetActions = []struct {
	route.Action
	bases string
}{
	{route.Action{Name: "list", Methods: "GET"}, "ModelViewSet ReadOnlyModelViewSet ListModelMixin"},
	{route.Action{Name: "create", Methods: "POST"}, "ModelViewSet CreateModelMixin"},
	{route.Action{Name: "retrieve", Methods: "GET", OfMember: true}, "ModelViewSet ReadOnlyModelViewSet RetrieveModelMixin"},
	{route.Action{Name: "update", Methods: "PUT", OfMember: true}, "ModelViewSet UpdateModelMixin"},
	{route.Action{Name: "partial_update", Methods: "PATCH", OfMember: true}, "ModelViewSet UpdateModelMixin"},
	{route.Action{Name: "destroy", Methods: "DELETE", OfMember: true}, "ModelViewSet DestroyModelMixin"},
}

// readViewSet records the routes that a class has wherever it, or an heir of it, is registered.
func readViewSet(r *layer.Reader, c layer.Call) {
	name, self := c.Node.Field("name"), layer.Declared(c.Node.Field("name"))
	var bases []syntax.Node
	for base := range c.Node.Field("superclasses").Children {
		bases = append(bases, base.Field("value").Or(base)) // it may have type arguments
	}
	if !slices.ContainsFunc(append(bases, name), func(n syntax.Node) bool {
		return strings.HasSuffix(n.Text(), "ViewSet") || strings.HasSuffix(n.Text(), "Mixin")
	}) {
		return
	}
	route.Group(r, layer.Group{Is: self, Dormant: true})
	for _, base := range bases {
		route.Mount(r, r.Mention(base), self, "")
	}
	provide := func(whole syntax.Node, action route.Action, alias string, handler layer.Ref) {
		if action.OfMember {
			action.Path = "/{pk}" + action.Path
		}
		route.Provide(r, route.Route{Whole: whole, Methods: action.Methods, Path: action.Path, Name: alias, Under: self, Handler: handler})
	}
	methods, extras := map[string]syntax.Node{}, map[string]route.Action{}
	for member := range c.Node.Field("body").Children {
		method := member.Field("definition").Or(member).Field("name")
		methods[method.Text()] = method
		for decorator := range member.Children {
			written := decorator.First()
			if action := r.CallAt(written); decorator.Kind() == "decorator" && action.Is("action") {
				extras[method.Text()] = extraAction(r, action, method.Text())
				provide(decorator, extras[method.Text()], extras[method.Text()].Name, layer.Enclosing(method))
			} else if extra, ok := extras[written.First().First().Text()]; ok && r.LastName(written.First()).TextIs("mapping") {
				extra.Methods = route.Methods(r.LastName(written).Text()) // "@notes.mapping.delete"
				provide(decorator, extra, extra.Name, layer.Enclosing(method))
			}
		}
	}
	for _, action := range viewSetActions {
		alias := "list"
		if action.OfMember {
			alias = "detail"
		}
		if method, ok := methods[action.Name]; ok {
			provide(method, action.Action, alias, layer.Enclosing(method))
		} else if slices.ContainsFunc(bases, func(base syntax.Node) bool { return layer.IsOneOf(r.LastName(base), action.bases) }) {
			provide(name, action.Action, alias, layer.Enclosing(name).Dot(action.Name))
		}
	}
}

// extraAction reads the decorator "action" of a method.
func extraAction(r *layer.Reader, c layer.Call, method string) route.Action {
	extra := route.Action{
		Name: cmp.Or(r.Optional(c.Option("url_name")), strings.ReplaceAll(method, "_", "-")), Methods: "GET", OfMember: c.Option("detail").TextIs("True"),
		Path: "/" + route.FromRegexp(layer.Unfilled(cmp.Or(r.Optional(c.Option("url_path")), method))),
	}
	if listed := c.Option("methods").Or(c.Arg(0)); listed.Exists() {
		extra.Methods = route.Methods(r.Words(listed)...)
	}
	return extra
}
