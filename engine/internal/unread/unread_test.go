package unread

import (
	"slices"
	"strings"
	"testing"

	"sextant/engine/internal/repotest"
	"sextant/index"
)

func TestAQuickSearchReadsAllOrNothing(t *testing.T) {
	const (
		spells     = "a.c spells `refund`, but was skipped (too large for files.max_size), so this answer may be incomplete"
		unsearched = "a.c was not searched (too large for files.max_size), one of 2 such files, so this answer may be incomplete"
	)
	r := repotest.New(t, "-- pay.c --\nint refund;\n")
	check := func(q Search, want ...string) {
		t.Helper()
		q.Names = []string{"refund"}
		r.View(func(s *index.Snapshot) error {
			if _, got := q.Run(t.Context(), s); !slices.Equal(got, want) {
				t.Errorf("%+v warns %q, want %q", q, got, want)
			}
			return nil
		})
	}
	r.Write("a.c", "int refund;"+strings.Repeat("\n", 2<<20))
	check(Search{Quick: true}, spells)

	r.Write("b.c", strings.Repeat("\n", maxQuickBytes))
	check(Search{}, spells)
	check(Search{Quick: true}, unsearched)
	check(Search{Quick: true, Quiet: true})

	r.Write("b.c", strings.Repeat("\n", maxQuickBytes+1))
	check(Search{Quick: true, Quiet: true}, spells)
}
