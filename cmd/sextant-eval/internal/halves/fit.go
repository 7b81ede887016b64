package halves

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/optimize"

	"sextant/engine/eval"
	"sextant/engine/session"
)

// shrinkage draws weights towards 0. It was chosen by the held-out scores.
const shrinkage = 2.0

// Fit finds the weights for companions and for tests. If only names some signals, all else stays
// as it is built in, and so does a list that has no examples.
func Fit(ctx context.Context, all []*Example, only []string) (*eval.ImpactWeights, error) {
	for _, signal := range only {
		if !slices.Contains(eval.ImpactFeatures(), signal) {
			return nil, fmt.Errorf("there is no signal %q", signal)
		}
	}
	w := new(*eval.ImpactFitted())
	for forTests, m := range map[bool]*eval.ImpactModel{false: &w.Companions, true: &w.Tests} {
		examples := slices.DeleteFunc(slices.Clone(all), func(e *Example) bool { return e.ForTests != forTests })
		if len(only) > 0 && len(examples) == 0 {
			continue
		}
		if err := fitOrder(ctx, m, examples, only); err != nil {
			return nil, err
		}
		if len(only) > 0 {
			continue
		}
		if err := calibrate(ctx, m, examples); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// fitOrder finds the weights of the features. Its loss is a softmax of each right file
// against all the wrong ones, so right files do not compete with each other. Each
// weight is a square, so that no evidence counts against a file.
func fitOrder(ctx context.Context, m *eval.ImpactModel, examples []*Example, only []string) error {
	names := eval.ImpactFeatures()
	start, isKept := slices.Repeat([]float64{0.5}, len(names)), make([]bool, len(names))
	for i, name := range names {
		signal, _, _ := strings.Cut(name, "/")
		if isKept[i] = len(only) > 0 && !slices.Contains(only, signal); isKept[i] {
			start[i] = math.Sqrt(m.Features[name])
		}
	}
	var odds []float64
	x := make([]float64, len(names))
	roots, err := minimize(ctx, start, func(roots, gradient []float64) (loss float64) {
		for i, root := range roots {
			x[i] = root * root
			loss, gradient[i] = loss+shrinkage*x[i]*x[i]/2, shrinkage*x[i]
		}
		for _, e := range examples {
			right := e.rightIndexes()
			if len(right) == 0 {
				continue
			}
			odds = odds[:0]
			for _, row := range e.Features {
				var score float64
				for j, value := range row {
					score += x[j] * float64(value)
				}
				odds = append(odds, score)
			}
			best, wrong := slices.Max(odds), 0.0
			for i := range odds {
				if odds[i] = math.Exp(max(odds[i]-best, -500)); !slices.Contains(right, i) {
					wrong += odds[i]
				}
			}
			weight, push := variantWeight/float64(len(right)), 0.0
			for _, i := range right {
				loss -= weight * math.Log(odds[i]/(odds[i]+wrong))
				push += weight / (odds[i] + wrong)
			}
			for i, row := range e.Features {
				slope := push * odds[i]
				if slices.Contains(right, i) {
					slope = -weight * wrong / (odds[i] + wrong)
				}
				for j, value := range row {
					gradient[j] += slope * float64(value)
				}
			}
		}
		for i, root := range roots {
			if gradient[i] *= 2 * root; isKept[i] {
				gradient[i] = 0
			}
		}
		return loss
	})
	m.Features = map[string]float64{}
	for i, root := range roots {
		m.Features[names[i]] = round(root * root)
	}
	return err
}

// variantWeight lowers the weight of a case's variants, so that they do not count as
// that many independent cases.
const variantWeight = 0.5

func (e *Example) rightIndexes() []int {
	var indexes []int
	for _, path := range e.Right {
		if i, ok := slices.BinarySearchFunc(e.Paths, path, strings.Compare); ok {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// calibrate makes confidences into chances, by logistic regression over the files that
// could be listed. Finished changes take part, and teach it when to say nothing.
func calibrate(ctx context.Context, m *eval.ImpactModel, examples []*Example) error {
	type point struct{ score, share, right float64 }
	var points []point
	for _, e := range examples {
		scores, shares := m.Scores(e.Features)
		right := e.rightIndexes()
		for _, i := range best(scores, session.DefaultImpactLimit) {
			p := point{scores[i], shares[i], 0}
			if slices.Contains(right, i) {
				p.right = 1
			}
			points = append(points, p)
		}
	}
	// The slopes are squares, so that a better score never gives a lower confidence.
	x, err := minimize(ctx, []float64{0, 0.5, 0.5}, func(x, gradient []float64) (loss float64) {
		const slight = 0.01 // keeps the numbers finite when there are few cases
		for i, w := range x {
			loss, gradient[i] = loss+slight*w*w/2, slight*w
		}
		for _, p := range points {
			logOdds := x[0] + x[1]*x[1]*p.score + x[2]*x[2]*p.share
			loss += max(logOdds, 0) + math.Log1p(math.Exp(-math.Abs(logOdds))) - p.right*logOdds
			slope := 1/(1+math.Exp(-logOdds)) - p.right
			gradient[0] += slope
			gradient[1] += slope * 2 * x[1] * p.score
			gradient[2] += slope * 2 * x[2] * p.share
		}
		return loss
	})
	if err == nil {
		m.Bias, m.Score, m.Share = round(x[0]), round(x[1]*x[1]), round(x[2]*x[2])
	}
	return err
}

func minimize(ctx context.Context, start []float64, loss func(x, gradient []float64) float64) ([]float64, error) {
	var at []float64
	var value float64
	gradient := make([]float64, len(start))
	evaluate := func(x []float64) float64 {
		if !slices.Equal(at, x) {
			at, value = append(at[:0], x...), loss(x, gradient)
		}
		return value
	}
	result, _ := optimize.Minimize(optimize.Problem{
		Func:   evaluate,
		Grad:   func(into, x []float64) { evaluate(x); copy(into, gradient) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}, start, &optimize.Settings{MajorIterations: 60, GradientThreshold: 0.05}, &optimize.LBFGS{Store: 30})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Any other error only says that the line search could not do better than result.
	return result.X, nil
}

func round(x float64) float64 { return math.Round(x*1000) / 1000 }
