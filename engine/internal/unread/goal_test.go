package unread

import (
	"fmt"
	"slices"
	"testing"

	"sextant/engine/internal/goal"
	"sextant/engine/internal/repotest"
	"sextant/index"
)

func TestInGoal(t *testing.T) {
	const binary = "\x00\x01\x02\x00"
	r := repotest.New(t, "-- shop/cart.py --\ntotal = 0\n")
	r.Write("shop/rates.py", binary)
	r.Write(".venv/lib/orm.py", "pass\n")
	for i := range 7 {
		r.Write(fmt.Sprintf("app%d/bundle.js", i), binary)
	}
	r.View(func(s *index.Snapshot) error {
		rates := []string{"the goal names shop/rates.py, which was skipped: binary"}
		for text, want := range map[string][]string{
			"Crash in shop/rates.py": rates,
			"Crash in rates.py":      rates,
			"Crash\n  File \"/srv/shop/rates.py\", line 3, in load":    rates,
			"Crash in bank/rates.py":                                   nil,
			"Crash in shop/cart.py":                                    nil,
			"Crash\n  File \"/srv/.venv/lib/orm.py\", line 3, in load": nil,
			"Patch .venv/lib/orm.py":                                   {"the goal names .venv/lib/orm.py, which was skipped: in a folder that a tool writes"},
			"Wrong rates":                                              nil,
		} {
			if got := InGoal(t.Context(), s, goal.Read(text)); !slices.Equal(got, want) {
				t.Errorf("%q warns %q, want %q", text, got, want)
			}
		}
		many := InGoal(t.Context(), s, goal.Read("Crash in bundle.js"))
		if len(many) != 6 || many[5] != "and 2 more that were skipped" {
			t.Errorf("seven skipped files give %q, want five and a count of the rest", many)
		}
		return nil
	})
}
