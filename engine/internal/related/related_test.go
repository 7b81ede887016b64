package related

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/engine/internal/query"
	"sextant/engine/internal/repotest"
	"sextant/engine/internal/retrieve"
	"sextant/index"
)

const shop = `
-- shop/cart.py --
from lib.log import note
from lib.money import cents

def refund(order):
    return cents(order)

def close():
    note()
-- shop/stock.py --
-- shop/notes.md --
-- shop/test_stock.py --
-- lib/log.py --
def note():
    pass
-- lib/money.py --
def cents(amount):
    return amount
-- web/cart_page.py --
from shop.cart import close
-- web/orders.py --
from shop.cart import refund

def cancel(order):
    refund(order)
-- web/returns.py --
from shop.cart import refund

def accept(order):
    refund(order)
-- main.py --
from web.orders import cancel
-- tests/test_cart.py --
from shop.cart import close
`

// A request is what Files is asked, with the results given rather than ranked.
type request struct {
	change      answer.ChangeType
	goal, scope string
	results     []string
	maxDepth    int
	noGraph     bool
}

// ask returns the related files, each as "DEPTH PATH: REASON".
func (r request) ask(t *testing.T, s *index.Snapshot) (lines []string) {
	t.Helper()
	g := goal.Read(r.goal)
	g.Type = r.change
	p, err := retrieve.Candidates(t.Context(), s, query.New(g, "", r.scope, nil), retrieve.Options{Graph: !r.noGraph})
	if err != nil {
		t.Fatal(err)
	}
	var results []*retrieve.Candidate
	for _, path := range r.results {
		i := slices.IndexFunc(p.Candidates, func(c *retrieve.Candidate) bool { return c.Path == path })
		if i < 0 {
			t.Fatalf("%s is not a candidate for %q", path, r.goal)
		}
		results = append(results, p.Candidates[i])
	}
	found, err := Files(t.Context(), p, results, cmp.Or(r.maxDepth, 1))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range found {
		lines = append(lines, fmt.Sprintf("%d %s: %s", f.Depth, f.Path, f.Reason))
	}
	return lines
}

func TestFiles(t *testing.T) {
	cart := []string{"shop/cart.py"}
	tests := []struct {
		rule string
		request
		want []string
	}{
		{"a feature relates like names, and source of the same type in the folder",
			request{change: answer.AddFeature, goal: "refund", results: cart}, []string{
				"1 web/cart_page.py: named like shop/cart.py",
				"1 shop/stock.py: in the same folder as shop/cart.py",
				"1 tests/test_cart.py: named like shop/cart.py",
			}},
		{"a fix relates tests and imports, and takes one step whatever the depth",
			request{change: answer.BugFix, goal: "refund", results: cart, maxDepth: 2}, []string{
				"1 tests/test_cart.py: tests shop/cart.py",
				"1 lib/log.py: imported by shop/cart.py",
				"1 lib/money.py: imported by shop/cart.py",
			}},
		{"within a relation, the better match comes first",
			request{change: answer.BugFix, goal: "refund amount", results: cart}, []string{
				"1 tests/test_cart.py: tests shop/cart.py",
				"1 lib/money.py: imported by shop/cart.py",
				"1 lib/log.py: imported by shop/cart.py",
			}},
		{"a refactor relates every caller first, and goes on to the depth",
			request{change: answer.Refactor, goal: "`refund`", results: cart, maxDepth: 2}, []string{
				"1 web/orders.py: calls refund in shop/cart.py",
				"1 web/returns.py: calls refund in shop/cart.py",
				"1 lib/money.py: called by shop/cart.py",
				"1 lib/log.py: imported by shop/cart.py",
				"1 web/cart_page.py: imports shop/cart.py",
				"1 tests/test_cart.py: imports shop/cart.py",
				"2 main.py: imports web/orders.py",
			}},
		{"a goal about tests relates only the tests of the code that matches",
			request{change: answer.Test, goal: "`refund`", results: []string{"shop/test_stock.py"}}, []string{
				"1 tests/test_cart.py: tests shop/cart.py",
			}},
		{"any other change relates imports and importers in turns",
			request{change: answer.Unknown, goal: "orders", results: []string{"web/orders.py"}}, []string{
				"1 shop/cart.py: imported by web/orders.py",
				"1 main.py: imports web/orders.py",
			}},
		{"a result is not listed again, though another result imports it",
			request{change: answer.BugFix, goal: "refund", results: []string{"shop/cart.py", "web/orders.py", "main.py"}}, []string{
				"1 tests/test_cart.py: tests shop/cart.py",
				"1 lib/log.py: imported by shop/cart.py",
				"1 lib/money.py: imported by shop/cart.py",
			}},
		{"the walk passes through files outside the scope, but does not list them",
			request{change: answer.Refactor, goal: "`cents`", scope: "lib", results: []string{"lib/money.py"}, maxDepth: 2}, []string{
				"2 lib/log.py: called by shop/cart.py",
			}},
		{"documentation relates nothing", request{change: answer.Documentation, goal: "refund", results: cart}, nil},
		{"nothing is related with the graph turned off", request{change: answer.BugFix, goal: "refund", results: cart, noGraph: true}, nil},
		{"nothing is related to no results", request{change: answer.Test, goal: "refund"}, nil},
	}
	repotest.New(t, shop).View(func(s *index.Snapshot) error {
		for _, test := range tests {
			t.Run(test.rule, func(t *testing.T) {
				if got := test.ask(t, s); !slices.Equal(got, test.want) {
					t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(test.want, "\n"))
				}
			})
		}
		return nil
	})
}

func TestTenFilesAreSharedAmongTheResults(t *testing.T) {
	r := repotest.New(t, "-- east/refund.py --\n-- west/levy.py --\n")
	for i := range 8 {
		r.Write(fmt.Sprintf("east/%d.py", i), "")
		r.Write(fmt.Sprintf("west/%d.py", i), "")
	}
	var want []string
	for i := range 5 {
		want = append(want,
			fmt.Sprintf("1 east/%d.py: in the same folder as east/refund.py", i),
			fmt.Sprintf("1 west/%d.py: in the same folder as west/levy.py", i))
	}
	r.View(func(s *index.Snapshot) error {
		got := request{change: answer.AddFeature, goal: "refund levy", results: []string{"east/refund.py", "west/levy.py"}}.ask(t, s)
		if !slices.Equal(got, want) {
			t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
		return nil
	})
}
