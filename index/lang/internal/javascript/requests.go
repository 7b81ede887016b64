package javascript

import (
	"bytes"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/route"
	"sextant/index/lang/internal/syntax"
)

// This file reads the requests that clients make.

// fetchers take a path and then options, or only options.
const fetchers = "fetch $fetch ofetch useFetch useLazyFetch axios ky got request ajax useSWR EventSource"

func requestRows() []layer.Row {
	return []layer.Row{
		{Calls: fetchers, Read: func(r *layer.Reader, c layer.Call) {
			path, options := c.Arg(0), c.Arg(1)
			if url := r.Entry(path, "url"); url.Exists() {
				path, options = url, path
			}
			style := route.Client
			if c.Is("fetch EventSource") && (!c.Receiver.Exists() || layer.IsOneOf(c.Receiver, "window globalThis")) {
				style = route.Link
			}
			request(r, c, methodIn(r, options, "GET"), path, style)
		}},
		{Calls: "sendBeacon", Read: func(r *layer.Reader, c layer.Call) { request(r, c, "POST", c.Arg(0), route.Link) }},
		{Calls: "open", Clues: "XMLHttpRequest", Read: func(r *layer.Reader, c layer.Call) {
			if methods := route.Methods(r.Words(c.Arg(0))...); methods != route.Any {
				request(r, c, methods, c.Arg(1), route.Link)
			}
		}},
		{Calls: "create extend", On: "axios ky got $fetch ofetch", Read: readClient},
		{Calls: "route", On: "-", Read: func(r *layer.Reader, c layer.Call) { route.RequestByName(r, route.Any, c.Arg(0)) }},
		{Calls: "super", Read: readEndpoints},
		{Nodes: "call_expression", Read: readWrapperCall},
		{Nodes: "jsx_attribute", Read: readLink},
		{Nodes: "variable_declarator public_field_definition field_definition pair", Read: readConstant},
	}
}

// methodIn returns the method that the options of a request give, or usual if they give none.
func methodIn(r *layer.Reader, options syntax.Node, usual string) string {
	method := r.Entry(options, "method type")
	switch options = r.Resolved(options); {
	case method.Exists():
		return route.Methods(r.String(method))
	case options.Exists() && (options.Kind() != "object" || options.Child("spread_element").Exists()):
		return route.Any
	}
	return usual
}

// readClientCall reads a call that is named after a method. Many things have a "get", so it takes
// a path, or a receiver that is named as a client is.
func readClientCall(r *layer.Reader, c layer.Call, methods string) {
	if !c.Receiver.Exists() && !r.IsString(c.Arg(0)) {
		return
	}
	if route.IsClient(r, c.Receiver) || route.IsPath(r.String(c.Arg(0))) && !notClient().Match(r.LastName(c.Receiver).Bytes()) {
		request(r, c, methods, c.Arg(0), route.Client)
	}
}

var (
	// notClient matches the names of what holds values by path, or stands in for a server.
	notClient    = lazy.Regexp(`(?i)cache|map$|store|mock|nock|scope|^rest$|files?$|fs$`)
	relativePath = lazy.Regexp(`^[A-Za-z][\w.~\x00{}/-]*(?:\?.*)?$`)
)

// parameterMark stands for a function's first parameter, while it is asked whether a path ends in that.
const parameterMark = "\x03"

// request records a request. If its path ends in the first parameter of the function around it,
// that function is a wrapper, and its callers make the requests.
func request(r *layer.Reader, c layer.Call, methods string, path syntax.Node, style string) {
	function := r.FunctionAround(path)
	text := r.StringWith(path, function, []string{parameterMark})
	if before, after, ok := strings.Cut(text, parameterMark); ok && !strings.Contains(before, "?") && (after == "" || after[0] == '?') && isBase(before) {
		if style == route.Client && !route.IsPath(before) {
			before = layer.Hole
		}
		if name := function.Field("name").Or(r.NameGiven(function)); name.Exists() {
			route.Group(r, layer.Group{Is: layer.Declared(name), Prefix: methods + " " + before, Root: true})
		}
		// After a slash, the parameter may as well be one of the route's.
		if !strings.HasSuffix(before, "/") {
			return
		}
	}
	text = strings.ReplaceAll(text, parameterMark, layer.Hole)
	if isAdjusted(r, path) {
		style = route.Link // the function may have added another base than the client's
	}
	use := layer.Use{Kind: facts.Route, Key: methods + " " + text, Style: style, At: r.KeySpan(path), Under: r.Mention(c.Receiver)}
	if use.Under.By == layer.Nothing {
		use.Under = layer.Ref{By: layer.ByMention, At: c.Name.Start()}
	}
	switch unfilled := layer.Unfilled(text); {
	case route.IsPath(text) || route.IsOneName(text):
		r.Uses = append(r.Uses, use)
	case strings.HasPrefix(unfilled, layer.Hole) && relativePath().MatchString(strings.TrimLeft(unfilled, layer.Hole)): // the base has the slash
		r.Uses = append(r.Uses, use)
	case relativePath().MatchString(unfilled) && style == route.Client && c.Receiver.Exists():
		use.Key = methods + " /" + text
		r.Uses = append(r.Uses, use)
	}
}

// isBase reports whether what stands before a parameter can be the base of many paths.
func isBase(before string) bool { return before == "" || route.IsPath(before+"/") }

// readClient reads a client that is made with a base.
func readClient(r *layer.Reader, c layer.Call) {
	if base := r.Entry(c.Arg(0), "baseURL prefixUrl"); base.Exists() {
		route.Group(r, layer.Group{Is: route.Made(r, c), Prefix: r.String(base), Root: true})
	}
}

// readWrapperCall reads a call that is given a path. It is a request if its callee turns out to be a wrapper.
func readWrapperCall(r *layer.Reader, c layer.Call) {
	path := c.Arguments.First()
	if !r.IsString(path) || bytes.IndexByte(path.Bytes()[:min(2, len(path.Bytes()))], '/') < 0 || !c.Name.IsLeaf() || c.Is(fetchers+" "+route.Verbs+" use") {
		return
	}
	if text := r.String(path); route.IsPath(text) {
		r.Uses = append(r.Uses, layer.Use{
			Kind: facts.Route, Key: methodIn(r, c.Arg(1), route.Any) + " " + text, At: r.KeySpan(path),
			Under: layer.Ref{By: layer.ByMention, At: c.Name.Start()}, Tentative: true,
		})
	}
}

// endpointMethods are the methods that the usual names of operations stand for. Servers do not
// agree on which method writes.
var endpointMethods = map[string]string{
	"get": "GET", "getAll": "GET", "list": "GET", "read": "GET", "delete": "DELETE", "remove": "DELETE",
	"create": "POST|PUT", "update": "POST|PUT|PATCH",
}

// readEndpoints reads the table of paths that a service gives to its base class.
func readEndpoints(r *layer.Reader, c layer.Call) {
	for label, path := range r.Entries(c.Arg(0)) {
		if methods, ok := endpointMethods[layer.Label(label)]; ok {
			route.Request(r, methods, path, route.Client)
		}
	}
}

func readLink(r *layer.Reader, c layer.Call) {
	if name, value := c.Node.First(), c.Node.Last(); layer.IsOneOf(name, "href to action") && strings.HasPrefix(r.String(value), "/") {
		methods := "GET"
		for sibling := range c.Node.Parent().Children {
			if sibling.First().TextIs("method") {
				methods = route.Methods(r.String(sibling.Last()))
			}
		}
		route.Request(r, methods, value, route.Link)
	}
}

// readConstant keeps a path, or a function that makes one, for other files.
func readConstant(r *layer.Reader, c layer.Call) {
	name, value := c.Node.First(), r.Unwrapped(c.Node.Field("value"))
	isField := c.Node.KindEndsIn("field_definition")
	if isField {
		name, _ = r.Binding(c.Node)
	}
	if !r.IsList(value) && (isField || bytes.IndexByte(value.Bytes(), '/') >= 0) && !r.FunctionAround(c.Node).Exists() {
		text := r.String(resultOf(r, r.Resolved(value)).Or(value))
		route.Constant(r, name, text)
		// The methods that a class inherits may request the path that it gives to a field.
		if class := c.Node.Parent().Parent(); isField && class.Child("class_heritage").Exists() && (route.IsPath(text) || route.IsOneName(text) && isPathName(r, name)) {
			inherited := layer.Ref{By: layer.ByInheritance, At: class.Field("name").Start(), Name: name.Text()}
			r.Uses = append(r.Uses, layer.Use{Kind: facts.Route, Key: text, At: r.KeySpan(value), Under: inherited})
		}
	}
}

// resultOf returns what a function returns, if that is all that it does.
func resultOf(r *layer.Reader, function syntax.Node) syntax.Node {
	body := function.Field("body")
	switch {
	case !r.IsFunction(function):
		return function.Absent()
	case body.Kind() != "statement_block":
		return body
	case body.First().Kind() == "return_statement":
		return body.First().First()
	}
	return function.Absent()
}

var adjuster = lazy.Regexp(`(?i)url|uri$|route|query|path$`)

// isAdjusted reports whether a node gives a path to a function of another file that is named
// as one which completes it, as "withQuery(path, filters)" does.
func isAdjusted(r *layer.Reader, n syntax.Node) bool {
	c := r.CallAt(r.Resolved(n))
	return c.Name.Exists() && adjuster().Match(c.Name.Bytes()) && route.IsPath(r.String(c.Arg(0)))
}

// stringValue evaluates the calls that give a path, and a choice between a query and none.
func stringValue(r *layer.Reader, n syntax.Node) (string, bool) {
	if n.Kind() == "ternary_expression" {
		isQuery := func(text string) bool { return text == "" || text[0] == '?' }
		return "?" + layer.Hole, isQuery(r.String(n.Field("consequence"))) && isQuery(r.String(n.Field("alternative")))
	}
	c := r.CallAt(n)
	if !c.Name.Exists() {
		return "", false
	}
	if function := r.Resolved(n.First()); resultOf(r, function).Exists() {
		var args []string
		for _, arg := range c.Args() {
			args = append(args, r.String(arg))
		}
		return r.StringWith(resultOf(r, function), function, args), true
	}
	if adjuster().Match(c.Name.Bytes()) && !c.Is("encodeURIComponent") {
		if path := r.String(c.Arg(0)); route.IsPath(path) || route.IsOneName(path) && isPathName(r, c.Arg(0)) {
			return path, true
		}
	}
	return r.HoleFor(n), true
}
