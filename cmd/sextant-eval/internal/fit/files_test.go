package fit

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"sextant/engine/eval"
)

// In these examples the path signal marks the right files, and the rest is noise.
func synthetic() []*Example {
	random := rand.New(rand.NewPCG(1, 2))
	var examples []*Example
	for n := range 60 {
		e := new(Example)
		e.Profile.Long = n%2 == 0
		for i := range 8 {
			f := eval.SampleFile{Path: fmt.Sprint(random.Int()), TypeRelevance: 1}
			f.Signals[bias], f.Signals[fileSignal("text")], f.Signals[age] = 1, random.Float32(), random.Float32()
			if i < n%3 { // none is right in a third of them, which are off topic
				f.Signals[fileSignal("path")], e.Case.Files = 1, append(e.Case.Files, f.Path)
			}
			e.Sample.Files = append(e.Sample.Files, f)
		}
		examples = append(examples, e)
	}
	return examples
}

func TestGradientMatchesLoss(t *testing.T) {
	p := NewProblem(synthetic(), Options{Profile: eval.Profile{History: true}})
	random := rand.New(rand.NewPCG(3, 4))
	x := make([]float64, 2*len(p.params))
	for i := range x {
		x[i] = random.NormFloat64() / 2
	}
	loss := func(gradient []float64) float64 { return p.loss(p.groups, x, gradient) + p.penalty(x, gradient) }
	gradient, unused := make([]float64, len(x)), make([]float64, len(x))
	before := loss(gradient)
	const step = 1e-6
	for i := range x {
		x[i] += step
		if slope := (loss(unused) - before) / step; math.Abs(slope-gradient[i]) > 1e-4 {
			t.Errorf("weight %d: gradient %g, but the loss has slope %g", i, gradient[i], slope)
		}
		x[i] -= step
	}
}

func TestFitFindsTheSignal(t *testing.T) {
	examples := synthetic()
	wrong := func(opts Options) (n int) {
		pair, err := NewProblem(examples, opts).Fit(t.Context(), func(string) bool { return true })
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range examples {
			if o := Evaluate(e, pair.For(e)); !o.AccurateAt(2) || o.Kept != len(e.Case.Files) {
				n++
			}
		}
		return n
	}
	if with, without := wrong(Options{}), wrong(Options{Without: "path"}); with > 0 || without < 30 {
		t.Errorf("%d examples are wrong with the signal, and %d without", with, without)
	}
}

func TestCancellationStopsAFit(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	const stopAt = 3
	calls := 0
	_, err := minimise(ctx, []float64{50}, func(x, gradient []float64) float64 {
		if calls++; calls == stopAt {
			cancel()
		}
		gradient[0] = 4 * x[0] * x[0] * x[0]
		return math.Pow(x[0], 4)
	})
	if !errors.Is(err, context.Canceled) || calls > stopAt+1 {
		t.Errorf("cancelled in call %d, but it made %d and gave the error %v", stopAt, calls, err)
	}
}
