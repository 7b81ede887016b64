package trail

import (
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/goal"
	"sextant/index/graph"
	"sextant/index/lang"
)

// These are the strengths of lesser trails from an address.
const (
	// unsureRoute is for a route that fits only a part of the path.
	unsureRoute = 0.6
	// otherMethod is for the routes after the first, when the goal gives no method.
	otherMethod = 0.3
	// itsTemplate is for the templates that the handler renders.
	itsTemplate = 0.4
)

// followAddresses goes from each URL through its route to the handler.
func (f *follower) followAddresses() {
	for _, a := range f.query.Goal.Addresses {
		if f.ctx.Err() != nil {
			return
		}
		routes, sure := f.graph.FindKey(lang.Route, lang.Sought{Key: strings.TrimSpace(a.Method + " " + a.Path)})
		routes = slices.DeleteFunc(routes, func(route lang.Provided) bool { return route.Test || mayBeChance(a, route, sure) })
		// A URL that fits a route is rarely there by chance, so its place matters less.
		strength := math.Sqrt(f.prominence(a.Part == goal.Title))
		if !sure {
			strength *= unsureRoute
		}
		for i, route := range routes[:min(len(routes), maxFiles)] {
			if i > 0 && route.Key != routes[0].Key {
				f.followRoute(route, strength*otherMethod, sure)
			} else {
				f.followRoute(route, strength, sure)
			}
		}
	}
}

// mayBeChance reports whether an address says too little to mean a route. One such as
// "/{page}" fits a link to any site, and the path of any file.
func mayBeChance(a goal.Address, route lang.Provided, sure bool) bool {
	_, path, _ := strings.Cut(route.Key, " ")
	hasWord := slices.ContainsFunc(strings.Split(path, "/"), func(segment string) bool { return segment != "" && segment[0] != '{' })
	if hasWord || a.Method != "" {
		return !sure && a.Remote && a.Part != goal.Title
	}
	return !sure || a.Part != goal.Title || strings.Contains(path, "*")
}

// followRoute adds a route's handler and its templates. A route that names no handler is handled where it is written.
func (f *follower) followRoute(route lang.Provided, strength float64, sure bool) {
	link := ", which the goal's URL matches"
	if !sure {
		link = ", which the goal's URL may match"
	}
	var handlers, templates []stop
	if f.s.Provider(route.Node) != nil {
		for _, use := range f.graph.Dependencies(route.Node, graph.Dispatches) {
			handlers = append(handlers, stop{f.siteOf(use.To), "handles " + f.describe(route) + link})
			for _, rendered := range f.graph.Dependencies(use.To, graph.Renders) {
				templates = append(templates, stop{f.siteOf(rendered.To), "is rendered for " + f.describe(route) + link})
			}
		}
	}
	f.add(Handles, strength*itsTemplate, templates)
	own := Passes
	if !f.add(Handles, strength, handlers) {
		own = Handles
	}
	f.add(own, strength, []stop{{f.siteOf(route.Node), "declares " + f.describe(route) + link}})
}
