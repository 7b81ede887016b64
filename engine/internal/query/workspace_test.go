package query_test

import (
	"strings"
	"testing"

	"sextant/engine/internal/goal"
	"sextant/engine/internal/query"
	"sextant/engine/internal/repotest"
	"sextant/index"
	"sextant/index/terms"
)

const withGoals = `
-- shop/cart.py --
# TODO: split this module

class Cart:
    def total(self):
        # TODO: round tax after tax rebates
        return self.tax
-- PLAN.md --
# Plan
- [ ] cache prices
`

func TestOrigin(t *testing.T) {
	r := repotest.New(t, withGoals)
	r.View(func(s *index.Snapshot) error {
		locate := func(path, text string) *query.Origin {
			start := strings.Index(r.Read(path), text)
			return query.Locate(s, path, start, start+len(text))
		}
		cart, plan := repotest.File(t, s, "shop/cart.py"), repotest.File(t, s, "PLAN.md")

		inMethod := locate("shop/cart.py", "round tax after tax rebates")
		if inMethod.Definition != "Cart.total" || inMethod.Line != 4 {
			t.Errorf("the goal is in %q at line %d, want the innermost definition, Cart.total at 4", inMethod.Definition, inMethod.Line)
		}
		if got := inMethod.Count(terms.Whole("tax")); got != 2 {
			t.Errorf("the goal has tax %d times, want 2", got)
		}
		if own, other := inMethod.Tokens(cart), inMethod.Tokens(plan); own != 5 || other != 0 {
			t.Errorf("the goal has %d tokens in its file and %d in another, want 5 and 0", own, other)
		}
		q := query.New(goal.Read("round tax"), "", "", inMethod)
		if hint := q.Find(terms.Whole("total")); hint == nil || hint.All != 0.3 {
			t.Errorf("the name of the definition around the goal gives %+v, want a term of the context", hint)
		}
		if !q.Allows(s, cart) {
			t.Error("code may not answer a goal that is written in it")
		}

		if atTop := locate("shop/cart.py", "split this module"); atTop.Definition != "" || atTop.Unit != 0 {
			t.Errorf("a goal outside all definitions is in %q, unit %d", atTop.Definition, atTop.Unit)
		}

		inPlan := locate("PLAN.md", "cache prices")
		if inPlan.Definition != "" {
			t.Errorf("the heading %q counts as a definition", inPlan.Definition)
		}
		if q := query.New(goal.Read("cache prices"), "", "", inPlan); q.Allows(s, plan) || !q.Allows(s, cart) {
			t.Error("a goal in a document must rule out that document and nothing else")
		}
		if q := query.New(goal.Read("cache prices"), "", "shop", nil); q.Allows(s, plan) || !q.Allows(s, cart) {
			t.Error("a scope must rule out just the files outside it")
		}

		if got := query.Locate(s, "shop/cart.py", 9000, -1).Tokens(cart); got != 0 {
			t.Errorf("a range outside the file has %d tokens", got)
		}
		none := query.Locate(s, "missing.py", 0, 1)
		if none != nil || none.In(cart) || none.Count(terms.Whole("tax")) != 0 {
			t.Errorf("a file that is not there gives the origin %+v", none)
		}
		return nil
	})
}
