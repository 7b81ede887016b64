package graph_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index"
	"sextant/index/graph"
)

const shop = `
-- base.py --
class Base:
    def total(self): pass
-- cart.py --
from base import Base
class Cart(Base):
    def __init__(self): pass
    def total(self): return Cart.__init__
-- user.py --
from base import Base
from cart import Cart
class Big(Cart): pass
def buy(any: Base):
    Cart().total()
    any.total()
`

func TestWhatAQueryChooses(t *testing.T) {
	cases := []struct {
		node  string
		query graph.Query
		want  []string // each as file:line, kind and target
	}{
		{"cart.py:Cart", graph.Query{}, []string{"cart.py:4 uses Cart", "user.py:2 imports Cart", "user.py:5 calls Cart", "user.py:3 inherits Cart"}},
		{"cart.py:Cart", graph.Query{Kinds: graph.Inherits}, []string{"user.py:3 inherits Cart"}},
		{"cart.py:Cart", graph.Query{Members: true, SkipUsedImports: true}, []string{"user.py:5 calls Cart", "user.py:5 calls Cart.total", "user.py:3 inherits Cart"}},
		{"cart.py:Cart.__init__", graph.Query{}, []string{"cart.py:4 uses Cart.__init__", "user.py:5 calls Cart"}},
		{"cart.py:Cart.__init__", graph.Query{ByType: true}, []string{"user.py:5 calls Cart", "user.py:3 inherits Cart"}},
		{"cart.py:Cart.total", graph.Query{}, []string{"user.py:5 calls Cart.total"}},
		{"cart.py:Cart.total", graph.Query{Indirect: true}, []string{"user.py:5 calls Cart.total", "user.py:6 calls Cart.total"}},
		{"base.py:Base.total", graph.Query{}, []string{"user.py:6 calls Base.total"}},
		{"base.py:Base.total", graph.Query{Kinds: graph.AllKinds}, []string{"user.py:6 calls Base.total", "cart.py:4 implements Base.total"}},
		{"base.py", graph.Query{}, []string{"cart.py:1 imports the file", "user.py:1 imports the file"}},
		{"base.py", graph.Query{Kinds: graph.Calls | graph.Inherits, Members: true}, []string{"cart.py:2 inherits Base", "user.py:6 calls Base.total"}},
	}
	view(t, writeFiles(t, txtar.Parse([]byte(shop)).Files), func(s *index.Snapshot) {
		for _, c := range cases {
			// A graph that has answered other questions must agree with a new one.
			for _, g := range []*graph.Graph{graph.New(s), graph.Of(s)} {
				var got []string
				for u := range g.Uses(find(t, s, c.node), c.query) {
					target := "the file"
					if u.To.Def >= 0 {
						target = s.Defs(u.To.File)[u.To.Def].Qualified()
					}
					got = append(got, fmt.Sprintf("%s:%d %v %s", s.Path(u.Site.File), g.Position(u.Site).Line, u.Kind, target))
				}
				if diff := cmp.Diff(c.want, got); diff != "" {
					t.Errorf("%s with %+v (-want +got):\n%s", c.node, c.query, diff)
				}
			}
		}
	})
}

func TestASearchThatWasStoppedIsNotRemembered(t *testing.T) {
	view(t, writeFiles(t, txtar.Parse([]byte(shop)).Files), func(s *index.Snapshot) {
		g, cart := graph.Of(s), find(t, s, "cart.py:Cart")
		for range g.Uses(cart, graph.Query{}) {
			break
		}
		if got := len(g.Edges(g.Uses(cart, graph.Query{}))); got != 4 {
			t.Errorf("got %d edges, want 4", got)
		}
	})
}
