package match

import (
	"math"
	"strings"
	"testing"

	"sextant/engine/internal/goal"
	"sextant/engine/internal/query"
	"sextant/engine/internal/repotest"
	"sextant/index"
)

// Every file here has four tokens, so all are of mean length. One use of a term
// then scores just the term's IDF.
const equalLengths = `
-- once.py --
# refund keepalive red green
-- twice.py --
# refund refund red green
-- refund/refund.py --
# blue red green pink
-- tests/test_cart.py --
# coupon blue red green
`

// These are the IDFs of a term that one, or two, of four files have.
var inOneOfFour, inTwoOfFour = math.Log(1 + 3.5/1.5), math.Ln2

func TestSearch(t *testing.T) {
	repotest.New(t, equalLengths).View(func(s *index.Snapshot) error {
		once, twice := repotest.File(t, s, "once.py"), repotest.File(t, s, "twice.py")
		byPath, test := repotest.File(t, s, "refund/refund.py"), repotest.File(t, s, "tests/test_cart.py")
		const twoUses = 2 * 2.2 / (2 + 1.2)

		text := search(t, s, ask("Refund"))
		check(t, "one use", text.Of(once).Body, inTwoOfFour)
		check(t, "two uses", text.Of(twice).Body, inTwoOfFour*twoUses)
		check(t, "no use", text.Of(test).Body, 0)
		check(t, "a path that has the word twice", text.Of(byPath).Path, (inOneOfFour+inTwoOfFour)/2)
		check(t, "the best text", text.Best.Body, inTwoOfFour*twoUses)
		check(t, "the relevance of the best text", text.Relevance(twice), 0.25+0.3)
		check(t, "the relevance of the best path", text.Relevance(byPath), 0.1+0.15)
		check(t, "the relevance of no match", text.Relevance(test), 0)
		check(t, "a plain word as an identifier", text.Of(once).Identifiers, 0)

		text = search(t, s, ask("Keep alive\nIt breaks `refund`."))
		check(t, "a word of the prose", text.Of(once).Body, inTwoOfFour)
		check(t, "a word of the prose, for the title", text.Of(once).BodyTitle, 0)
		check(t, "a word in backticks as an identifier", text.Of(once).Identifiers, inTwoOfFour)
		check(t, "two words of the title run together", text.Of(once).Compounds, inOneOfFour)

		text = search(t, s, ask("Coupon"))
		check(t, "the best text when only an unwanted file matches", text.Best.Body, inOneOfFour/2)
		text = search(t, s, ask("Add tests for coupon"))
		check(t, "the best text when that file is wanted", text.Best.Body, inOneOfFour)
		text = search(t, s, query.New(goal.Read("Refund"), "", "once.py", nil))
		check(t, "the best text in a scope", text.Best.Body, inTwoOfFour)
		return nil
	})
}

func TestALongerFileScoresLess(t *testing.T) {
	repotest.New(t, "-- short.py --\n# refund red\n-- long.py --\n# refund red green blue pink grey\n").View(func(s *index.Snapshot) error {
		text, inBoth := search(t, s, ask("Refund")), math.Log(1+0.5/2.5)
		for path, length := range map[string]float64{"short.py": 0.5, "long.py": 1.5} {
			check(t, path, text.Of(repotest.File(t, s, path)).Body, inBoth*2.2/(1+1.2*(0.4+0.6*length)))
		}
		return nil
	})
}

func TestAReleasedSearchLeavesNothingToTheNext(t *testing.T) {
	repotest.New(t, equalLengths).View(func(s *index.Snapshot) error {
		first, err := Search(t.Context(), s, ask("Refund"))
		if err != nil {
			return err
		}
		first.Release()
		next := search(t, s, ask("Coupon"))
		if got := next.Of(repotest.File(t, s, "twice.py")); len(next.Files) != 1 || got != (Scores{}) {
			t.Errorf("%d files match, and one without the word scores %+v", len(next.Files), got)
		}
		return nil
	})
}

// askAt returns the query for a goal that is written in a file.
func askAt(r *repotest.Repo, s *index.Snapshot, path, text string) *query.Query {
	start := strings.Index(r.Read(path), text)
	return query.New(goal.Read(text), "", "", query.Locate(s, path, start, start+len(text)))
}

func TestAGoalDoesNotMatchItsOwnText(t *testing.T) {
	r := repotest.New(t, equalLengths)
	r.View(func(s *index.Snapshot) error {
		once, twice := repotest.File(t, s, "once.py"), repotest.File(t, s, "twice.py")

		q := askAt(r, s, "once.py", "refund")
		text := search(t, s, q)
		check(t, "a file whose only use is the goal", text.Of(once).Body, 0)
		check(t, "the inside of that file", NewReader(s, q, text, Vectors{}).Read(once).BestUnit.Body, 0)
		check(t, "the IDF without that file", text.Terms[0].IDF, inOneOfFour)

		text = search(t, s, askAt(r, s, "twice.py", "refund"))
		check(t, "a file with one more use", text.Of(twice).Body, inTwoOfFour)
		return nil
	})
}
