package routes

import (
	"fmt"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// A Share counts the cases of one measure, and names those that fail.
type Share struct {
	Name   string
	Cases  int
	Failed []string
}

func (s *Share) add(holds bool, what any) {
	if s.Cases++; !holds {
		s.Failed = append(s.Failed, fmt.Sprint(what))
	}
}

// A Request is one site of an edge of the kind "requests".
type Request struct {
	Place string // as "PATH:LINE"
	Route lang.Provided
}

// A Comparison is of the routes of a snapshot with a list. Routes count only if they are in source
// and are providers in code, so a description of the API that is in the workspace helps nothing.
type Comparison struct {
	s       *index.Snapshot
	g       *graph.Graph
	routes  []lang.Provided
	byShape map[string][]lang.Provided
}

// NewComparison takes the routes whose paths start with a prefix.
func NewComparison(s *index.Snapshot, prefix string) *Comparison {
	c := &Comparison{s: s, g: graph.Of(s), byShape: map[string][]lang.Provided{}}
	for _, p := range c.g.AllKeys(lang.Route) {
		_, path, _ := strings.Cut(p.Key, " ")
		if p.Test || s.Provider(p.Node) == nil || lang.IsCatalog(lang.Route, p.Path) || !strings.HasPrefix(path, prefix) {
			continue
		}
		c.routes = append(c.routes, p)
		for _, key := range shapesOf(p) {
			c.byShape[key] = append(c.byShape[key], p)
		}
	}
	return c
}

func shapesOf(p lang.Provided) (shapes []string) {
	methods, path, _ := strings.Cut(p.Key, " ")
	for method := range strings.SplitSeq(methods, "|") {
		shapes = append(shapes, shape(method, path))
	}
	return shapes
}

// handlers returns the definitions that a route leads to.
func (c *Comparison) handlers(p lang.Provided) (found []index.DefRef) {
	for _, u := range c.g.Dependencies(p.Node, graph.Dispatches) {
		if u.To.Def >= 0 {
			found = append(found, u.To)
		}
	}
	return found
}

// hasHandler reports whether a route leads to the listed handler, if one is listed.
func (c *Comparison) hasHandler(p lang.Provided, l Listed) bool {
	return l.Handler == "" || slices.ContainsFunc(c.handlers(p), func(h index.DefRef) bool {
		return strings.HasSuffix("."+c.s.AllDefs(h.File)[h.Def].Qualified(), "."+l.Handler)
	})
}

// matches returns the routes that are a listed one. One that takes any method is each that is listed at its path.
func (c *Comparison) matches(l Listed) []lang.Provided {
	all := slices.Concat(c.byShape[shape(l.Method, l.Path)], c.byShape[shape("ANY", l.Path)])
	return slices.DeleteFunc(all, func(p lang.Provided) bool { return !c.hasHandler(p, l) })
}

// Measure compares the routes with a list.
func (c *Comparison) Measure(list []Listed) []Share {
	found, right := Share{Name: "listed routes that are found"}, Share{Name: "found routes that are listed"}
	pasted, clients := Share{Name: "addresses that lead first to their route"}, Share{Name: "handlers that have a listed client"}
	edges := Share{Name: "requests at listed places that are true"}
	listed, requested := map[index.DefRef]bool{}, map[string][]index.DefRef{}
	for _, l := range list {
		routes := c.matches(l)
		found.add(len(routes) > 0, l)
		for _, p := range routes {
			listed[p.Node] = true
		}
		address := "https://example.com" + parameter.ReplaceAllString(l.Path, "42") + "?page=2"
		first, _ := c.g.FindKey(lang.Route, lang.Sought{Key: l.Method + " " + address})
		pasted.add(len(first) > 0 && slices.ContainsFunc(routes, func(p lang.Provided) bool { return p.Node == first[0].Node }), l)
		if len(l.Clients) > 0 {
			clients.add(c.reachesClient(routes, l.Clients), fmt.Sprint(l, " from ", l.Clients[0]))
		}
		for _, place := range l.Clients {
			requested[place] = append(requested[place], lang.DefRef{File: lang.NoFile})
			for _, p := range routes {
				requested[place] = append(requested[place], p.Node)
			}
		}
	}
	for _, p := range c.routes {
		if lang.IsWholeKey(p.Key) {
			right.add(listed[p.Node], fmt.Sprint(p.Key, " in ", p.Path))
		}
	}
	for _, request := range c.Requests() {
		if truth, ok := requested[request.Place]; ok {
			edges.add(slices.Contains(truth, request.Route.Node), request.Place+" to "+request.Route.Key)
		}
	}
	return []Share{found, right, pasted, clients, edges}
}

// reachesClient reports whether two steps back from the handler of some routes lead to one of some places.
func (c *Comparison) reachesClient(routes []lang.Provided, places []string) bool {
	var reached []index.DefRef
	for _, p := range routes {
		if c.s.Provider(p.Node).Target == (lang.CodeRef{}) { // the handler is written in the route
			reached = append(reached, p.Node)
		}
		for _, handler := range c.handlers(p) {
			for dispatch := range c.g.Uses(handler, graph.Query{Kinds: graph.Dispatches}) {
				reached = append(reached, dispatch.From)
			}
		}
	}
	for _, route := range reached {
		for request := range c.g.Uses(route, graph.Query{Kinds: graph.Requests}) {
			if slices.Contains(places, c.place(request.Site)) {
				return true
			}
		}
	}
	return false
}

func (c *Comparison) place(site graph.Site) string {
	return fmt.Sprint(c.s.Path(site.File), ":", c.g.Position(site).Line)
}

// Requests returns the sites of all the edges to the routes.
func (c *Comparison) Requests() (requests []Request) {
	for _, p := range slices.CompactFunc(slices.Clone(c.routes), func(a, b lang.Provided) bool { return a.Node == b.Node }) {
		for u := range c.g.Uses(p.Node, graph.Query{Kinds: graph.Requests}) {
			requests = append(requests, Request{c.place(u.Site), p})
		}
	}
	return requests
}
