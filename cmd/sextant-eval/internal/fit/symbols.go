package fit

import (
	"context"
	"math"
	"slices"

	"sextant/engine/eval"
)

// FitSymbols sets the symbol weights of a pair, given its file weights.
func (p *Problem) FitSymbols(ctx context.Context, pair Pair, use func(repo string) bool) error {
	type list struct {
		functions []function
		right     []bool
		rights    float64
	}
	var lists []list
	for _, e := range p.examples {
		if len(e.Functions) == 0 || !use(e.Repo) {
			continue
		}
		l := list{functions: contenders(symbols(e.Rank(pair.For(e))))}
		for i, f := range l.functions {
			for s, spec := range &eval.SymbolSpecs {
				if !p.opts.Profile.Has(spec.Needs) {
					l.functions[i].signals[s] = 0
				}
			}
			right := slices.ContainsFunc(e.Functions, func(around []Function) bool { return slices.Contains(around, f.Function) })
			if l.right = append(l.right, right); right {
				l.rights++
			}
		}
		if l.rights > 0 {
			lists = append(lists, l)
		}
	}
	if len(lists) == 0 {
		pair.setSymbols(eval.Fitted()[p.opts.Profile].Symbols[:])
		return nil
	}

	var odds []float64
	x, err := minimise(ctx, make([]float64, eval.NumSymbolSignals), func(x, gradient []float64) (loss float64) {
		for _, l := range lists {
			odds = odds[:0]
			var total float64
			for i := range l.functions {
				var sum float64
				for s, value := range l.functions[i].signals {
					sum += x[s] * float64(value)
				}
				odds = append(odds, math.Exp(min(max(sum, -50), 50)))
				total += odds[i]
			}
			// A softmax orders the list. The second term sets the bias, so that
			// the odds add up to about one.
			scale := math.Log(total)
			loss += (scale + 0.05*scale*scale) / float64(len(lists))
			for i, o := range odds {
				slope := o / total * (1 + 0.1*scale)
				if l.right[i] {
					loss -= math.Log(o) / l.rights / float64(len(lists))
					slope -= 1 / l.rights
				}
				for s, value := range l.functions[i].signals {
					gradient[s] += slope * float64(value) / float64(len(lists))
				}
			}
		}
		for s := range x[1:] { // all but the bias
			loss += symbolShrinkage * x[s+1] * x[s+1]
			gradient[s+1] += 2 * symbolShrinkage * x[s+1]
		}
		return loss
	})
	if err != nil {
		return err
	}
	pair.setSymbols(x)
	return nil
}

func (p Pair) setSymbols(weights []float64) {
	copy(p.Short.Symbols[:], weights)
	copy(p.Long.Symbols[:], weights)
}

// symbolShrinkage is the penalty on the square of each weight, as shrinkage is for files.
const symbolShrinkage = 5e-4

// contenders drops the definitions of files that are far behind the best one.
func contenders(all []function) []function {
	if len(all) == 0 {
		return nil
	}
	least := all[0].signals[symbolConfidence] - 0.3
	return slices.DeleteFunc(all, func(f function) bool { return f.signals[symbolConfidence] < least })
}
