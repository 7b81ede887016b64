package node

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"

	"sextant/index/graph"
)

// A Graph is the part of the code graph around a node.
type Graph struct {
	Node Node `json:"node"`
	// Reverse says that the edges lead to Node rather than away from it.
	Reverse bool `json:"reverse"`
	// Edges are ordered by depth. Each points from the dependent to what it
	// depends on, whichever way the graph was followed.
	Edges []Link `json:"edges"`
	// Nodes describes the ends of every edge, Node first.
	Nodes []Node `json:"nodes"`
	// Possible are the places that may use Node, likeliest first. They are sought
	// only in reverse, and only for a definition.
	Possible []PossibleUse `json:"possible"`
	// MorePossible is at most how many were left out. It is 0 if none was.
	MorePossible int `json:"more_possible"`
}

// An Edge says that one node depends on another, in one of the [EdgeKinds].
type Edge struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Kind  string `json:"kind"`
	Depth int    `json:"depth"`
}

// A Link is an edge with the places where it is written.
type Link struct {
	Edge
	// Through is set if From names not To but this method, which To implements or
	// overrides. When it runs, From may reach another implementation.
	Through *Node `json:"through,omitempty"`
	// Sites are in the order of the text. There is at least one.
	Sites []Site `json:"sites"`
}

// A Site is where a name starts.
type Site struct {
	Path string `json:"path"`
	// Line and Column count from 1, Column in bytes. If the file has changed since
	// it was indexed, Column is 0 and Line is that of the definition around the name.
	Line   int `json:"line"`
	Column int `json:"column"`
	Offset int `json:"-"`
}

// A PossibleUse spells a name whose meaning scope and imports do not decide.
type PossibleUse struct {
	Site
	// Text is the line, or the part of a long one around the name. Passwords and tokens
	// are masked, and it is "" in a file that may hold secrets.
	Text string `json:"text"`
}

// Ends returns the id from which the search followed e, and the id that it reached.
func (g *Graph) Ends(e Edge) (near, far string) {
	if g.Reverse {
		return e.To, e.From
	}
	return e.From, e.To
}

// Sites yields the sites of the edges, and then those of the possible uses.
func (g *Graph) Sites() iter.Seq[Site] {
	return func(yield func(Site) bool) {
		for _, link := range g.Edges {
			for _, site := range link.Sites {
				if !yield(site) {
					return
				}
			}
		}
		for _, use := range g.Possible {
			if !yield(use.Site) {
				return
			}
		}
	}
}

// EdgeKinds lists the values of [Edge.Kind].
func EdgeKinds() (kinds []string) {
	for kind := graph.Imports; kind <= graph.Implements; kind++ {
		kinds = append(kinds, kind.String())
	}
	return kinds
}

// CheckEdgeKinds refuses a word that is none of the [EdgeKinds].
func CheckEdgeKinds(kinds []string) error {
	for _, kind := range kinds {
		if !slices.Contains(EdgeKinds(), kind) {
			return fmt.Errorf("kind %q is not one of %s", kind, strings.Join(EdgeKinds(), ", "))
		}
	}
	return nil
}

// sortSites puts sites in order, each once.
func sortSites(sites []Site) []Site {
	slices.SortFunc(sites, func(a, b Site) int { return cmp.Or(strings.Compare(a.Path, b.Path), cmp.Compare(a.Offset, b.Offset)) })
	return slices.Compact(sites)
}
