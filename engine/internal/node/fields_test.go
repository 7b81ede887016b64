package node

import (
	"slices"
	"testing"

	"sextant/engine/answer"
	"sextant/index"
)

const fieldsArchive = `
-- a.py --
class Cart:
    total = 0
    billing = None
    size = 0

    def __init__(self):
        self.coupon = None

class Box:
    size = 1
-- billing.py --
-- vendor/lib/sums.py --
def total(): pass
-- Page.php --
<?php
class Page { public $slug; }
-- user.rb --
class User
  def initialize
    @email = nil
  end
end
`

func TestFieldsAreResolvedAfterTheirEquals(t *testing.T) {
	inArchive(t, fieldsArchive, func(s *index.Snapshot) {
		for reference, want := range map[string][]string{
			"total":             {"fn:vendor/lib/sums.py:total 90", "var:a.py:Cart.total 90"},
			"billing":           {"mod:billing.py 90", "var:a.py:Cart.billing 90"},
			"Cart.total":        {"var:a.py:Cart.total 90"},
			"a.Cart.coupon":     {"var:a.py:Cart.coupon 90"},
			"coup":              {"var:a.py:Cart.coupon 50"},
			"var:a.py:Box.size": {"var:a.py:Box.size 110"},
			"a.py:2":            {"var:a.py:Cart.total 110"},
			"a.py:7":            {"fn:a.py:Cart.__init__ 110"},
			"Page::$slug":       {"var:Page.php:Page.slug 90"},
			"$slug":             {"var:Page.php:Page.slug 90"},
			"User.email":        {"var:user.rb:User.@email 90"},
			"@email":            {"var:user.rb:User.@email 90"},
		} {
			result := resolve(t, s, reference, Options{Strategy: answer.Strict})
			wantLines(t, reference, scored(result.Matches()), want...)
			if result.Ambiguous || result.Node == nil {
				t.Errorf("%s is ambiguous", reference)
			}
		}
		if result := resolve(t, s, "size", Options{}); !result.Ambiguous {
			t.Errorf("two fields of one name are not ambiguous: %v", scored(result.Matches()))
		}
		wantLines(t, "suggestions", resolve(t, s, "cuopon", Options{}).Suggestions, "coupon")
	})
}

func TestATypeStandsForItsFieldsOnlyInTheFirstHop(t *testing.T) {
	const archive = `
-- base.go --
package shop

type Base struct{ ID int }
-- cart.go --
package shop

type Cart struct {
	Base
	Total int
}

var cart Cart
-- use.go --
package shop

func id() int    { return cart.ID }
func total() int { return cart.Total }
`
	inArchive(t, archive, func(s *index.Snapshot) {
		g, err := Walk(t.Context(), s, resolve(t, s, "Base", Options{}).Nodes()[0], WalkOptions{Reverse: true, Depth: 2})
		if err != nil {
			t.Fatal(err)
		}
		leadsTo := func(from, to string) bool {
			return slices.ContainsFunc(g.Edges, func(e answer.Edge) bool { return e.From == from && e.To == to })
		}
		if !leadsTo("fn:use.go:id", "cls:base.go:Base") || !leadsTo("var:cart.go:cart", "cls:cart.go:Cart") || leadsTo("fn:use.go:total", "cls:cart.go:Cart") {
			t.Errorf("edges: %+v", g.Edges)
		}
	})
}
