package match

import (
	"math"
	"testing"

	"sextant/engine/internal/goal"
	"sextant/engine/internal/query"
	"sextant/index"
)

// check fails the test unless got is want, to the precision of a float32.
func check[N float32 | float64](t *testing.T, what string, got N, want float64) {
	t.Helper()
	if !(math.Abs(float64(got)-want) < 1e-5) {
		t.Errorf("%s is %.5f, want %.5f", what, got, want)
	}
}

func ask(text string) *query.Query { return query.New(goal.Read(text), "", "", nil) }

func search(t *testing.T, s *index.Snapshot, q *query.Query) *Text {
	t.Helper()
	text, err := Search(t.Context(), s, q)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(text.Release)
	return text
}

func TestFormulas(t *testing.T) {
	check(t, "the IDF of a term in half of the documents", idf(5, 10), math.Ln2)
	check(t, "the IDF of a term in every document", idf(10, 10), math.Log(11/10.5))
	check(t, "the bounded IDF of a common term", boundedIDF(10, 10), 1)
	check(t, "the bounded IDF of an unknown term", boundedIDF(0, 10_000), 5)

	check(t, "one use in a text of mean length", saturate(1, 0.5, 1), 1)
	check(t, "two uses", saturate(2, 0.5, 1), 2*2.2/(2+1.2))
	check(t, "endless uses", saturate(1e8, 0.5, 1), 2.2)
	check(t, "one use in a text three times as long", saturate(1, 0.5, 3), 2.2/(1+1.2*2))
	check(t, "the same with b = 0", saturate(1, 0, 3), 1)

	check(t, "a ratio", Ratio(1, 4), 0.25)
	check(t, "a ratio over the cap", Ratio(8, 4), 1.5)
	check(t, "a ratio to nothing", Ratio(1, 0), 0)
}

func TestFileStem(t *testing.T) {
	for file, want := range map[string]string{
		"shop/cart.py": "cart", "web/cart.test.ts": "cart", ".eslintrc.json": "eslintrc", "Makefile": "Makefile",
		"shop/__init__.py": "shop", "web/cart/index.ts": "cart", "index.ts": "index",
	} {
		if got := FileStem(file); got != want {
			t.Errorf("FileStem(%q) = %q, want %q", file, got, want)
		}
	}
}
