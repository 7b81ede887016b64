package speed

import (
	"strings"
	"testing"
)

func TestEachMeasureIsFromItsOwnMedianRun(t *testing.T) {
	var runs [][]line
	for _, ratios := range [][2]float64{{3, 0.1}, {1, 0.3}, {2, 0.2}, {5, 0.5}, {0.5, 0.4}} {
		b := bench{out: new(strings.Builder)}
		for i, name := range []string{"Cold", "Warm"} {
			if err := b.printRatio(name, "", ratios[i], "it", 2); err != nil {
				t.Fatal(err)
			}
		}
		runs = append(runs, b.lines)
	}
	var out strings.Builder
	const want = "| Cold |  | 2.00 × it | 2 × | met in 3 of 5 |\n| Warm |  | 0.30 × it | 2 × | met |\n"
	if err := writeMedians(&out, runs); err != nil || !strings.HasSuffix(out.String(), want) {
		t.Errorf("got %v and\n%s\nwant it to end in\n%s", err, &out, want)
	}
}
