package halves

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"sextant/engine/eval"
	"sextant/engine/session"
)

// An Outcome is an example's first ten files under some weights.
type Outcome struct {
	*Example
	First       []string
	Confidences []float64
}

// Evaluate ranks an example's candidates.
func Evaluate(e *Example, w *eval.ImpactWeights) Outcome {
	m := &w.Companions
	if e.ForTests {
		m = &w.Tests
	}
	var paths []string
	var confidences []float64
	for _, own := range e.Own {
		paths, confidences = append(paths, own.Path), append(confidences, own.Confidence)
	}
	for i, confidence := range m.Confidences(e.Features) {
		if e.Unlisted == nil || !e.Unlisted[i] {
			paths, confidences = append(paths, e.Paths[i]), append(confidences, confidence)
		}
	}
	o := Outcome{Example: e}
	for _, i := range best(confidences, session.DefaultImpactLimit) {
		o.First, o.Confidences = append(o.First, paths[i]), append(o.Confidences, confidences[i])
	}
	return o
}

// best returns the indexes of the highest values, with ties going to the first.
func best(values []float64, limit int) []int {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(values[j], values[i]) })
	return order[:min(len(order), limit)]
}

// recall returns the part of the right files that are among some paths.
func (o Outcome) recall(paths []string) float64 {
	found := 0
	for _, path := range o.Right {
		if slices.Contains(paths, path) {
			found++
		}
	}
	return float64(found) / float64(max(len(o.Right), 1))
}

// Report prints a row for each set and variant and, if asked, for each repository.
func Report(out io.Writer, outcomes []Outcome, threshold float64, perRepo bool) error {
	groups := map[string][]Outcome{}
	for _, o := range outcomes {
		kind := "companions"
		if o.ForTests {
			kind = "tests"
		}
		name := fmt.Sprintf("%s\t%s\t%s", o.Set, kind, o.Variant)
		groups[name] = append(groups[name], o)
		if name += ": " + o.Repo; perRepo && o.Variant == AsGiven {
			groups[name] = append(groups[name], o)
		}
	}
	var text strings.Builder
	text.WriteString("cases\tsought\tvariant\tn\tfirst right\tin 5\tin 10\tall files in 5\tin 10\tcandidates\tprecision\trecall\tanswered\n")
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		text.WriteString(name + "\t" + row(groups[name], threshold) + "\n")
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if _, err := io.WriteString(table, text.String()); err != nil {
		return err
	}
	return table.Flush()
}

func row(outcomes []Outcome, threshold float64) string {
	var first, in5, in10, pooled5, pooled10, candidates, right, listed, listedRight, answered float64
	for _, o := range outcomes {
		count := float64(len(o.Right))
		right += count
		if o.recall(o.First[:min(1, len(o.First))]) > 0 {
			first++
		}
		five, ten := o.recall(o.First[:min(5, len(o.First))]), o.recall(o.First)
		in5, in10, pooled5, pooled10 = in5+five, in10+ten, pooled5+five*count, pooled10+ten*count
		candidates += o.recall(o.Paths)
		passed := 0
		for passed < len(o.First) && o.Confidences[passed] >= threshold {
			passed++
		}
		listed, listedRight = listed+float64(passed), listedRight+o.recall(o.First[:passed])*count
		answered += float64(min(passed, 1))
	}
	n := float64(len(outcomes))
	cells := []string{fmt.Sprint(len(outcomes))}
	for _, share := range [][2]float64{
		{first, n}, {in5, n}, {in10, n}, {pooled5, right}, {pooled10, right}, {candidates, n}, {listedRight, listed}, {listedRight, right},
	} {
		if right == 0 || share[1] == 0 {
			cells = append(cells, "-")
		} else {
			cells = append(cells, fmt.Sprintf("%.1f", 100*share[0]/share[1]))
		}
	}
	return strings.Join(append(cells, fmt.Sprintf("%.1f", 100*answered/n)), "\t")
}
