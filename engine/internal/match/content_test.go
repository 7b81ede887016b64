package match

import (
	"math"
	"slices"
	"testing"

	"sextant/engine/internal/query"
	"sextant/engine/internal/repotest"
	"sextant/index"
	"sextant/index/embed"
	"sextant/index/embed/embedtest"
)

const withDefinitions = `
-- cart.py --
def total(order):
    return order.price

def cancel(order):
    return order.refund

def refund(order):
    return order.price
-- coupon.rs --
fn apply() {}

#[cfg(test)]
mod tests {
    #[test]
    fn check() { voucher(); }
}
`

func readFile(t *testing.T, s *index.Snapshot, q *query.Query, path string) Content {
	t.Helper()
	return NewReader(s, q, search(t, s, q), Embed(s, q)).Read(repotest.File(t, s, path))
}

func TestRead(t *testing.T) {
	repotest.New(t, withDefinitions).View(func(s *index.Snapshot) error {
		const total, cancel, refund = 0, 1, 2 // the definitions of cart.py
		const inOneOfTwo = math.Ln2

		cart := readFile(t, s, ask("Refund"), "cart.py")
		check(t, "a function without the word", cart.Units[total+1].Body, 0)
		check(t, "a function of six tokens that uses it", cart.Units[cancel+1].Body, inOneOfTwo*2.2/(1+1.2*(0.4+0.6*6/120)))
		check(t, "the name of that function", cart.Units[cancel+1].Name, 0)
		check(t, "the name of a function that is named for it", cart.Units[refund+1].Name, inOneOfTwo)
		if got := cart.BestDefs(5); !slices.Equal(got, []int{refund, cancel}) {
			t.Errorf("the best definitions are %v, want refund and then cancel", got)
		}
		if got := cart.BestDefs(1); !slices.Equal(got, []int{refund}) {
			t.Errorf("the one best definition is %v, want refund", got)
		}

		// In two files, a word that one has gets the lowest bounded IDF, which is 1.
		check(t, "the title's weight in a file with two of its words", readFile(t, s, ask("Refund price voucher"), "cart.py").TitleWeight, 2)

		coupon := readFile(t, s, ask("Voucher"), "coupon.rs")
		check(t, "the best unit where only a test matches", coupon.BestUnit.Body, 0)
		if got := readFile(t, s, ask("Add tests for voucher"), "coupon.rs"); got.BestUnit.Body <= 0 {
			t.Error("a test inside a source file does not count for a goal about tests")
		}
		if !coupon.HasTests() || cart.HasTests() {
			t.Errorf("coupon.rs has tests: %t, cart.py: %t; want only the first", coupon.HasTests(), cart.HasTests())
		}
		return nil
	})
}

func TestVectors(t *testing.T) {
	r := repotest.New(t, "-- cart.py --\ndef undo():\n    # repay\n    pass\n-- post.py --\ndef send():\n    return parcel\n")
	r.View(func(s *index.Snapshot) error {
		check(t, "a cosine without a model", readFile(t, s, ask("Refund"), "cart.py").TitleCosine, 0)
		return nil
	})

	model, err := embed.Load(embedtest.Write(t, []string{"refund", "repay"}, []string{"parcel"}))
	if err != nil {
		t.Fatal(err)
	}
	r.Embedder = model
	r.View(func(s *index.Snapshot) error {
		for _, test := range []struct {
			rule         string
			q            *query.Query
			title, whole float64
		}{
			{"a synonym matches", ask("Refund"), 1, 1},
			{"another word does not", ask("Parcel"), 0, 0},
			{"the body counts only for the whole goal", ask("Parcel\nIt needs a refund."), 0, math.Sqrt(0.5)},
			{"a stack trace does not count", ask("Parcel\n  File \"app.py\", line 3, in refund"), 0, 0},
			{"a goal does not match its own text", askAt(r, s, "cart.py", "repay"), 0, 0},
		} {
			// The index stores vectors with little precision.
			cart := readFile(t, s, test.q, "cart.py")
			if math.Abs(float64(cart.TitleCosine)-test.title) > 0.02 || math.Abs(float64(cart.GoalCosine)-test.whole) > 0.02 {
				t.Errorf("%s: the cosines are %.2f and %.2f, want %.2f and %.2f", test.rule, cart.TitleCosine, cart.GoalCosine, test.title, test.whole)
			}
		}
		return nil
	})
}

func TestAllFieldsSaturatesTheSumOfTheFields(t *testing.T) {
	r := repotest.New(t, equalLengths)
	r.Touch("once.py")
	r.Commit("Coupon")
	r.View(func(s *index.Snapshot) error {
		for _, test := range []struct {
			rule, goal, path string
			idf, frequency   float64
		}{
			{"a use in the text counts 1", "Refund", "once.py", inTwoOfFour, 1},
			{"uses add up", "Refund", "twice.py", inTwoOfFour, 2},
			{"the path counts 8", "Refund", "refund/refund.py", inTwoOfFour, 8},
			{"a subject counts 3, over the length of the file's two commits", "Coupon", "once.py", inOneOfFour, 3 / (0.5 + 2.0/60)},
			{"another file's commit does not count", "Coupon", "twice.py", inOneOfFour, 0},
		} {
			q := ask(test.goal)
			content := readFile(t, s, q, test.path)
			whole, title := AllFields(search(t, s, q), &content, searchCommits(t, s, q), s.Changes(repotest.File(t, s, test.path)).Commits)
			want := test.idf * test.frequency / (test.frequency + 6)
			check(t, test.rule+": the whole goal", whole, want)
			check(t, test.rule+": the title", title, want)
		}
		return nil
	})
}
