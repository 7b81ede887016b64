package route

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/syntax"
)

// This file has what the rows of several frameworks share.

// A Route is one route, as a row has read it.
type Route struct {
	// Whole is the declaration, and At is the part of it that gives the path, if any does.
	Whole, At syntax.Node
	// Methods come from [Methods].
	Methods, Path, Name, Style string
	Under, Handler             layer.Ref
}

// Provide records a route. One of whose path nothing is known is left out.
func Provide(r *layer.Reader, route Route) {
	if strings.Contains(route.Path, layer.Hole) && strings.Trim(route.Path, layer.Hole+"/") == "" {
		return
	}
	r.Providers = append(r.Providers, layer.Provider{
		Kind: facts.Route, Key: route.Methods + " " + route.Path, Alias: route.Name, Style: route.Style,
		At: r.KeySpan(route.At.Or(route.Whole)), Whole: layer.SpanOf(route.Whole), Under: route.Under, Target: route.Handler,
	})
}

// Paths returns the paths that a node gives, each with its slash. It may be a list, and the absent
// node gives the empty path.
func Paths(r *layer.Reader, n syntax.Node) (paths []string) {
	for _, path := range r.Entries(n) {
		paths = append(paths, Slashed(r.String(path)))
	}
	if paths == nil {
		return []string{""}
	}
	return paths
}

// Mount records that one group of routes is put into another.
func Mount(r *layer.Reader, of, under layer.Ref, prefix string) {
	if of.By != layer.Nothing && of != under {
		r.Mounts = append(r.Mounts, layer.Mount{Kind: facts.Route, Of: of, Under: under, Prefix: prefix})
	}
}

// Group records a group of routes, unless it is the one that was recorded last.
func Group(r *layer.Reader, g layer.Group) {
	if g.Kind = facts.Route; len(r.Groups) == 0 || r.Groups[len(r.Groups)-1] != g {
		r.Groups = append(r.Groups, g)
	}
}

// Request records a request for the path that a node evaluates to, if that may be one.
func Request(r *layer.Reader, methods string, path syntax.Node, style string) {
	if text := r.String(path); IsPath(text) || IsOneName(text) {
		r.Uses = append(r.Uses, layer.Use{Kind: facts.Route, Key: methods + " " + text, Style: style, At: r.KeySpan(path)})
	}
}

// RequestByName records a request for the route whose name a node evaluates to.
func RequestByName(r *layer.Reader, methods string, name syntax.Node) {
	if text, ok := r.Literal(name); ok && text != "" && !IsPath(text) {
		r.Uses = append(r.Uses, layer.Use{Kind: facts.Route, Key: methods + " " + text, Style: Named, At: r.KeySpan(name)})
	}
}

var pathStart = lazy.Regexp(`^(?:\x00+|https?://(?:localhost|127\.0\.0\.1|\x00)[^/]*)?/(?:$|[^/\s*])|^\x00+api/`)

// IsPath reports whether a string starts as a path on this server does, perhaps after a base
// that is not known.
func IsPath(text string) bool {
	text = layer.Unfilled(text)
	return strings.Contains(text, "/") && !strings.Contains(text, "\n") && pathStart().MatchString(text)
}

// IsOneName reports whether a string is just a name that may be another file's constant.
func IsOneName(text string) bool { return text != layer.Hole && layer.Unfilled(text) == layer.Hole }

var clientName = lazy.Regexp(`(?i)http|api|client|request|axios|fetch|^\$?(?:ky|got|agent|superagent|instance|jquery)$|^\$$`)

// IsClient reports whether a receiver is named as a client of HTTP is.
func IsClient(r *layer.Reader, receiver syntax.Node) bool {
	return receiver.Exists() && clientName().Match(r.LastName(receiver).Bytes())
}

// Constants returns a row that keeps, for other files, the paths that the given kinds of
// binding name outside any function.
func Constants(bindings string) layer.Row {
	return layer.Row{Nodes: bindings, Read: func(r *layer.Reader, c layer.Call) {
		name, value := r.Binding(c.Node)
		if !r.IsList(value) && bytes.IndexByte(value.Bytes(), '/') >= 0 && !r.FunctionAround(c.Node).Exists() {
			Constant(r, name, r.String(value))
		}
	}}
}

// Constant keeps the value of a name for other files, if it is a path.
func Constant(r *layer.Reader, name syntax.Node, text string) {
	if IsPath(text) {
		r.Constants = append(r.Constants, layer.Constant{At: name.Start(), Text: text})
	}
}

// Handler returns a Ref to the handler that an argument gives. It looks inside a call that only
// wraps one. A handler that is written in place has no Ref, since it is a part of its route.
func Handler(r *layer.Reader, n syntax.Node) layer.Ref {
	c := r.CallAt(r.Unwrapped(n))
	if !c.Name.Exists() {
		return r.Mention(n)
	}
	if c.Is("bind") { // JavaScript's way to keep the receiver of a method
		return r.Mention(c.Receiver)
	}
	if args := c.Args(); len(args) == 1 && r.IsFunction(args[0]) {
		return layer.Ref{}
	} else if len(args) == 1 && !r.FunctionAround(r.Declaration(args[0])).Exists() {
		if inner := Handler(r, args[0]); inner.By != layer.Nothing {
			return inner
		}
	}
	return layer.Ref{By: layer.ByMention, At: c.Name.Start(), Name: c.Name.Text()}
}

// Routers says how a language's code makes routers and passes them on.
type Routers struct {
	// Makes reports whether a call makes a router. Any other call on a router gives that router.
	Makes func(c layer.Call) bool
	// Parameter, if set, returns the group that a parameter stands for, if it is a router.
	Parameter func(r *layer.Reader, name syntax.Node) layer.Ref
}

// Made returns the group that a call makes. That is its variable if it has one, since other
// files can name that.
func Made(r *layer.Reader, c layer.Call) layer.Ref {
	last := c
	for last = range c.Following {
	}
	if name := r.NameGiven(last.Node); r.Declaration(name).Exists() {
		return layer.Declared(name)
	}
	return layer.Declared(c.Name)
}

// Local returns the router that a node evaluates to, if this file shows that it is one.
func (k Routers) Local(r *layer.Reader, n syntax.Node) layer.Ref {
	type key syntax.Node
	return layer.Once(r, key(n), func() layer.Ref {
		n = r.Unwrapped(n)
		if c := r.CallAt(n); c.Name.Exists() {
			if k.Makes(c) {
				return Made(r, c)
			}
			return k.Local(r, c.Receiver)
		}
		switch name, value := r.Assigned(n); {
		case value.Exists():
			return k.Local(r, value)
		case name.Exists() && k.Parameter != nil:
			return k.Parameter(r, name)
		}
		return layer.Ref{}
	})
}

// Of returns the router that a node evaluates to, or the name by which another file may have it.
// It always returns a group, though perhaps one of which nothing is known.
func (k Routers) Of(r *layer.Reader, n syntax.Node) layer.Ref {
	if local := k.Local(r, n); local.By != layer.Nothing {
		return local
	}
	if c := r.CallAt(r.Resolved(n)); c.Name.Exists() { // a function that returns it
		return layer.Ref{By: layer.ByMention, At: c.Name.Start(), Name: c.Name.Text()}
	}
	if r.IsName(r.Unwrapped(n)) {
		return r.Mention(n)
	}
	return layer.Declared(n)
}

// Returned records that a function stands for the router that it returns.
func (k Routers) Returned(r *layer.Reader, value syntax.Node) {
	router, function := k.Local(r, value), r.FunctionAround(value)
	if router.By != layer.ByOffset || !function.Contains(router.At) || router.Member != "" {
		return
	}
	Mount(r, router, layer.Enclosing(function), "")
	for _, g := range r.Groups {
		if g.Is == router && g.Root {
			Group(r, layer.Group{Is: layer.Enclosing(function), Root: true})
		}
	}
}

// An Action is one of the routes that a framework makes for a resource.
type Action struct {
	Name, Methods string
	// OfMember is set if the path is that of one member, and Path is what follows.
	OfMember bool
	Path     string
}

// Singular returns the singular of an English noun, as frameworks derive it for a parameter.
func Singular(noun string) string {
	for _, endings := range [...][2]string{
		{"people", "person"}, {"children", "child"}, {"movies", "movie"}, {"aliases", "alias"}, {"ouses", "ouse"}, {"auses", "ause"},
		{"ies", "y"}, {"sses", "ss"}, {"uses", "us"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"},
		{"news", "news"}, {"ss", "ss"}, {"status", "status"}, {"s", ""},
	} {
		if stem, ok := strings.CutSuffix(noun, endings[0]); ok {
			return stem + endings[1]
		}
	}
	return noun
}
