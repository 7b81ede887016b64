// Package token holds the strings by which a container hands out its services. The classes by which
// one does so need no key, since code names them.
package token

import (
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/syntax"
)

// Kind returns how tokens match. A Style names the sort of container, and a use means the nearest
// provider of its sort. No use is ever called broken, since a library may provide any token.
func Kind() *layer.Kind {
	return &layer.Kind{NewMatcher: func(provided []layer.Provided) layer.Matcher {
		return func(s layer.Sought) (found []layer.Provided, sure bool) {
			for _, p := range s.Visible(provided) {
				if p.Key == s.Key && (s.Path == "" || p.Style == s.Style && s.Closeness(relpath.Dir(p.Path), p.Test) >= 0) {
					found = append(found, p)
				}
			}
			found = layer.Best(found, func(p layer.Provided) int { return layer.Nearness(p.Path, s.Path) })
			return found, layer.IsWhole(s.Key) && (len(found) == 0 || found[0].Path == found[len(found)-1].Path)
		}
	}}
}

// Provide records that a node gives a service a token. The service may be no definition.
func Provide(r *layer.Reader, whole, key syntax.Node, service layer.Ref, style string) {
	if p := r.Provide(facts.Token, whole, key); p != nil {
		p.Target, p.Style = service, style
	}
}

// Asking returns the row for calls whose first argument is a token, if it is a string. on and clues
// are those of a [layer.Row].
func Asking(calls, on, clues, style string) layer.Row {
	return layer.Row{Calls: calls, On: on, Clues: clues, Read: func(r *layer.Reader, c layer.Call) {
		key := c.Option("name value").Or(c.Arg(0))
		if _, isKnown := r.Literal(key); isKnown {
			r.Use(facts.Token, key, style)
		}
	}}
}
