package fit

import (
	"cmp"
	"slices"

	"sextant/engine/eval"
)

// An Outcome is how one example fares under some weights.
type Outcome struct {
	*Example
	Ranked []Ranked
	// Places holds where each right file that is a candidate ranks, from 1, ascending.
	Places []int
	// Kept is how many files the default settings return as confident.
	Kept int
	// FunctionsHeld says whether the best functions hold every changed one.
	FunctionsHeld bool
}

// BestFunctions is how many functions FunctionsHeld looks at.
const BestFunctions = 10

// Evaluate ranks an example with w.
func Evaluate(e *Example, w *eval.Weights) Outcome {
	o := Outcome{Example: e, Ranked: e.Rank(w)}
	confidences := make([]float64, len(o.Ranked))
	for i, f := range o.Ranked {
		if confidences[i] = f.Confidence; e.isRight(f.Path) {
			o.Places = append(o.Places, i+1)
		}
	}
	if n, bestEffort := eval.Keep(confidences, defaults); !bestEffort {
		o.Kept = n
	}

	type scored struct {
		Function
		score float64
	}
	var best []scored
	for _, f := range symbols(o.Ranked) {
		if f.signals[symbolNotFunction] == 0 {
			best = append(best, scored{f.Function, w.Symbol(&f.signals)})
		}
	}
	slices.SortStableFunc(best, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	best = best[:min(len(best), BestFunctions)]
	o.FunctionsHeld = !slices.ContainsFunc(e.Functions, func(around []Function) bool {
		return !slices.ContainsFunc(best, func(s scored) bool { return slices.Contains(around, s.Function) })
	})
	return o
}

// RightWithin returns how many right files are among the first k.
func (o Outcome) RightWithin(k int) int {
	n, _ := slices.BinarySearch(o.Places, k+1)
	return n
}

// AccurateAt reports whether the first k files hold all the right ones, or k of
// them if there are more.
func (o Outcome) AccurateAt(k int) bool { return o.RightWithin(k) >= min(k, len(o.Case.Files)) }
