package ruby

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

// This file reads the routes of Rails as its router does: their paths, names and actions.

// readDrawing reads the block of "routes.draw".
func readDrawing(r *layer.Reader, c layer.Call) {
	d := drawing{r: r, concerns: map[string]syntax.Node{}}
	if engine, ok := strings.CutSuffix(c.Previous().Receiver.Text(), "::Engine"); ok {
		d.engine = strings.ReplaceAll(strings.TrimPrefix(engine, "::"), "::", ".")
	}
	d.read(c.Block)
}

// readDrawnFile reads a statement of a file that "draw" may load. It has routes only if that is so.
func readDrawnFile(r *layer.Reader, c layer.Call) {
	if c.Node.Parent().Kind() == "program" {
		file := layer.Ref{By: layer.ByFile}
		route.Group(r, layer.Group{Is: file, Dormant: true})
		drawing{r: r, under: file, module: drawersModule + "/", concerns: map[string]syntax.Node{}}.readCall(c)
	}
}

// A drawing is the scope in which routes are declared. Each block works on a copy.
type drawing struct {
	r        *layer.Reader
	under    layer.Ref
	concerns map[string]syntax.Node // their blocks, by name
	// engine is the module of the engine that draws the routes, if one does.
	engine string

	path, module, name, controller string
	// The members of a shallow resource are under shallowPath and shallowName, which leave out
	// the resources around it.
	shallow                  bool
	shallowPath, shallowName string
	// resource is the innermost, and level is the kind of its block that is open, if any.
	resource *resource
	level    string
}

// A resource has the paths and the names of its collection and of one member.
type resource struct {
	single                     bool
	collection, member, nested string
	plural, singular           string
}

func (d drawing) read(n syntax.Node) {
	for child := range n.Children {
		if c := d.r.CallAt(child); !c.Name.Exists() || c.Receiver.Exists() {
			d.read(child)
		} else {
			d.readCall(c)
		}
	}
}

func (d drawing) text(n syntax.Node) string {
	if n.TextIs("nil") {
		return ""
	}
	return layer.Unfilled(d.r.Optional(n))
}

func (d drawing) readCall(c layer.Call) {
	first := d.text(c.Arg(0))
	switch name := c.Name.Text(); name {
	case "get", "post", "put", "patch", "delete", "options", "match", "root":
		d.readRoute(c)
	case "resources", "resource":
		for _, arg := range c.Args() {
			d.nest().readResource(c, arg)
		}
	case "namespace":
		if path := c.Option("path"); path.Exists() {
			d.nest().scoped(c, d.text(path), first).read(c.Block)
		} else {
			d.nest().scoped(c, first, first).read(c.Block)
		}
	case "scope":
		d.scoped(c, cmp.Or(d.text(c.Option("path")), first), "").read(c.Block)
	case "controller":
		d.controller = first
		d.read(c.Block)
	case "member", "collection", "new":
		d.at(name).read(c.Block)
	case "shallow":
		d.shallow = true
		d.read(c.Block)
	case "concern":
		d.concerns[first] = c.Block
	case "concerns":
		for _, arg := range c.Args() {
			d.readConcerns(arg)
		}
	case "draw":
		route.Mount(d.r, layer.Ref{By: layer.ByPath, Name: "routes/" + first + ".rb"}, d.under, d.path)
	case "devise_for":
		for _, controller := range d.r.Entries(c.Option("controllers")) {
			name := strings.TrimLeft(d.handler(d.text(controller), "any").Name, drawersModule+".")
			d.r.References = append(d.r.References, layer.Reference{Form: layer.FullName, Name: name, At: d.r.KeySpan(controller).Start})
		}
	case "mount":
		at := c.Option("at").Or(c.Arguments.First().Field("value"))
		route.Provide(d.r, route.Route{Whole: c.Node, At: at, Methods: route.Any, Path: d.path + route.Slashed(d.text(at)) + "/" + route.Rest, Under: d.under})
	default:
		d.read(c.Block)
	}
}

// scoped enters a scope, or a namespace of some name.
func (d drawing) scoped(c layer.Call, path, namespace string) drawing {
	name := cmp.Or(d.text(c.Option("as")), namespace)
	d.path, d.shallowPath = d.path+segment(path), d.shallowPath+segment(path)
	d.name, d.shallowName = joinWords(d.name, name), joinWords(d.shallowName, name)
	if module := cmp.Or(d.text(c.Option("module")), namespace); module != "" {
		d.module += module + "/"
	}
	d.controller = cmp.Or(d.text(c.Option("controller")), d.controller)
	d.shallow = d.shallow || c.Option("shallow").TextIs("true")
	return d
}

// segment returns a path as it is joined to another. An optional one takes its slash along.
func segment(path string) string {
	if rest, ok := strings.CutPrefix(strings.TrimPrefix(path, "/"), "("); ok {
		return "(" + route.Slashed(rest)
	}
	return route.Slashed(path)
}

func joinWords(words ...string) string {
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), "_")
}

// nest enters the scope of what is declared inside a resource, but not for its members.
func (d drawing) nest() drawing {
	if d.resource != nil && d.level == "" {
		d.path, d.name = d.resource.nested, d.resource.singular
	}
	d.resource, d.level = nil, ""
	return d
}

// at enters the block of a resource's members, of its collection, or of its form for a new one.
func (d drawing) at(level string) drawing {
	if d.resource != nil {
		switch d.level = level; level {
		case "member":
			d.path, d.name = d.resource.member, d.resource.singular
		case "new":
			d.path, d.name = d.resource.collection+"/new", "new_"+d.resource.singular
		default:
			d.path, d.name = d.resource.collection, d.resource.plural
		}
	}
	return d
}

func (d drawing) readConcerns(names syntax.Node) {
	for _, name := range d.r.Words(names) {
		block, ok := d.concerns[name]
		if delete(d.concerns, name); ok { // it may name itself
			d.read(block)
			d.concerns[name] = block
		}
	}
}

var resourceActions = []route.Action{
	{Name: "index", Methods: "GET"}, {Name: "create", Methods: "POST"}, {Name: "new", Methods: "GET", Path: "/new"},
	{Name: "edit", Methods: "GET", OfMember: true, Path: "/edit"}, {Name: "show", Methods: "GET", OfMember: true},
	{Name: "update", Methods: "PATCH|PUT", OfMember: true}, {Name: "destroy", Methods: "DELETE", OfMember: true},
}

func (d drawing) readResource(c layer.Call, written syntax.Node) {
	noun := d.text(written)
	path, name, id := noun, cmp.Or(d.text(c.Option("as")), noun), cmp.Or(d.text(c.Option("param")), "id")
	if option := c.Option("path"); option.Exists() {
		path = d.text(option)
	}
	if module := d.text(c.Option("module")); module != "" {
		d.module += module + "/"
	}
	d.shallow = d.shallow || c.Option("shallow").TextIs("true")
	res := &resource{single: c.Is("resource"), collection: d.path + segment(path), plural: joinWords(d.name, name)}
	if res.single {
		res.member, res.nested, res.singular = res.collection, res.collection, res.plural
		noun = plural(noun)
	} else {
		base, prefix := d.path, d.name
		if d.shallow {
			base, prefix = d.shallowPath, d.shallowName
		}
		res.member, res.nested = base+segment(path)+"/:"+id, base+segment(path)+"/:"+route.Singular(name)+"_"+id
		if res.singular = joinWords(prefix, route.Singular(name)); route.Singular(name) == name {
			res.plural += "_index"
		}
	}
	d.resource, d.controller = res, cmp.Or(d.text(c.Option("controller")), noun)
	d.read(c.Block)
	d.readConcerns(c.Option("concerns"))
	only := c.Option("only")
	for _, action := range resourceActions {
		if only.Exists() && !slices.Contains(d.r.Words(only), action.Name) || slices.Contains(d.r.Words(c.Option("except")), action.Name) || res.single && action.Name == "index" {
			continue
		}
		path, name := res.collection, res.plural
		if action.OfMember {
			path, name = res.member, res.singular
		}
		if action.Path != "" {
			name = action.Name + "_" + res.singular
		}
		d.provide(c, written, action.Methods, path+action.Path, name, d.handler(d.controller, action.Name))
	}
}

func plural(noun string) string {
	switch {
	case route.Singular(noun) != noun:
		return noun
	case strings.HasSuffix(noun, "person"):
		return strings.TrimSuffix(noun, "person") + "people"
	case strings.HasSuffix(noun, "child"):
		return noun + "ren"
	case consonantY().MatchString(noun):
		return noun[:len(noun)-1] + "ies"
	case sibilant().MatchString(noun):
		return noun + "es"
	}
	return noun + "s"
}

var (
	consonantY = lazy.Regexp(`[^aeiou]y$`)
	sibilant   = lazy.Regexp(`(?:s|x|ch|sh)$`)
	plainPath  = lazy.Regexp(`^[\w/-]+$`)
)

func (d drawing) readRoute(c layer.Call) {
	written, to := c.Arg(0), c.Option("to")
	if pair := c.Arguments.First(); !written.Exists() && pair.Field("key").Kind() == "string" {
		written, to = pair.Field("key"), pair.Field("value")
	}
	methods, path := route.Methods(c.Name.Text()), d.text(written)
	if c.Is("match") {
		methods = route.Methods(d.r.Words(c.Option("via"))...)
	}
	word := ""
	if plainPath().MatchString(path) {
		word = strings.NewReplacer("/", "_", "-", "_").Replace(strings.Trim(path, "/"))
	}
	if c.Is("root") {
		methods, path, word, to, written = "GET", "/", "root", to.Or(written), c.Name
	}
	controller, action := cmp.Or(d.text(c.Option("controller")), d.controller), cmp.Or(d.text(c.Option("action")), word)
	if to.Exists() { // which may also be a redirection
		controller, action, _ = strings.Cut(d.text(to), "#")
	} else if i := strings.LastIndexByte(path, '/'); i > 0 && word != "" && !c.Option("action").Exists() {
		controller, action = strings.TrimPrefix(path[:i], "/"), strings.ReplaceAll(path[i+1:], "-", "_")
	}
	word = cmp.Or(d.text(c.Option("as")), word)

	if on := d.text(c.Option("on")); on != "" {
		d = d.at(on)
	} else if d.resource != nil && d.resource.single && d.level == "" {
		d = d.at("member")
	}
	name := joinWords(word, d.name)
	if d.level == "" {
		d = d.nest()
		name = joinWords(d.name, word)
	} else if slices.ContainsFunc(resourceActions, func(a route.Action) bool { return a.Name == path && a.Name != "edit" }) {
		path, name = "", d.name
	}
	if word == "" {
		name = ""
	}
	d.provide(c, written, methods, d.path+segment(cmp.Or(d.text(c.Option("path")), path)), name, d.handler(controller, action))
}

// handler returns the action of a controller, which a leading slash takes out of the scope's module.
func (d drawing) handler(controller, action string) layer.Ref {
	controller = cmp.Or(controller, d.controller)
	if controller == "" || action == "" || !layer.IsWhole(controller) {
		return layer.Ref{}
	}
	if controller[0] != '/' {
		controller = d.module + controller
	}
	var class string
	for part := range strings.SplitSeq(controller, "/") {
		class = facts.JoinNames(class, camelize(part))
	}
	if class += "Controller"; d.engine != "" && controller[0] != '/' { // only its own file says whether it is isolated
		class = facts.JoinNames(d.engine, class) + " ." + class
	}
	return layer.Ref{By: layer.ByConvention, Name: class, Member: action}
}

// provide records a route for each form of a path with optional parts. The shortest has the name.
func (d drawing) provide(c layer.Call, at syntax.Node, methods, path, name string, handler layer.Ref) {
	whole := c.Node
	if c.Block.Exists() {
		whole = at
	}
	for _, form := range formsOf(strings.ReplaceAll(path, "(.:format)", "")) {
		route.Provide(d.r, route.Route{Whole: whole, At: at, Methods: methods, Path: form, Name: name, Style: route.Formats, Under: d.under, Handler: handler})
		name = ""
	}
}

var innermostOptional = lazy.Regexp(`\([^()]*\)`)

// formsOf returns a path without and with each of its optional parts, shortest first.
func formsOf(path string) []string {
	const maxOptional = 5 // chosen by eye; the forms double with each
	at := innermostOptional().FindStringIndex(path)
	if at == nil || strings.Count(path, "(") > maxOptional {
		return []string{path}
	}
	before, part, after := path[:at[0]], path[at[0]+1:at[1]-1], path[at[1]:]
	forms := formsOf(before + after)
	for _, form := range formsOf(before + part + after) {
		if !slices.Contains(forms, form) {
			forms = append(forms, form)
		}
	}
	return forms
}
