package match

import (
	"fmt"
	"math"
	"testing"

	"sextant/engine/internal/query"
	"sextant/engine/internal/repotest"
	"sextant/index"
)

func searchCommits(t *testing.T, s *index.Snapshot, q *query.Query) *Commits {
	t.Helper()
	commits, err := SearchCommits(t.Context(), s.History(), q)
	if err != nil {
		t.Fatal(err)
	}
	return commits
}

func TestSearchCommits(t *testing.T) {
	r := repotest.New(t, equalLengths)
	for i := range MaxCommitFiles + 1 {
		r.Write(fmt.Sprintf("swept/%d.py", i), "pass\n")
	}
	r.Commit("Reformat coupon")
	r.Touch("once.py", "twice.py")
	r.Commit("Refund parcel")
	r.Touch("once.py")
	r.Commit("Refund coupon")
	const both, one, sweep, unrelated = 0, 1, 2, 3 // the commits, the newest first

	r.View(func(s *index.Snapshot) error {
		// Each of the two words is in two subjects, so they weigh the same.
		c := searchCommits(t, s, ask("Refund coupon"))
		for commit, want := range map[int]float64{both: 1, one: 0.5, sweep: 0, unrelated: 0} {
			check(t, fmt.Sprint("the score of commit ", commit), c.Title[commit], want)
			check(t, fmt.Sprint("the coverage of commit ", commit), c.Coverage[commit], want)
		}

		c = searchCommits(t, s, ask("Coupon\nIt is the parcel."))
		check(t, "the title's score for a word of the prose", c.Title[one], 0)
		check(t, "the goal's score for a word of the prose", c.Goal[one], 1)

		c = searchCommits(t, s, ask("Refund"))
		const older = 1 / 1.01 // the newness of the commit before the newest
		check(t, "the share of the newest commit", c.WordShare([]int{both}), 1/(1+1+older))
		check(t, "the share of a commit to two files", c.WordShare([]int{one}), older/(1+1+older)/math.Sqrt2)
		check(t, "the share of commits without the word", c.WordShare([]int{sweep, unrelated}), 0)
		return nil
	})
}
