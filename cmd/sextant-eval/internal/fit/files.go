package fit

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"sextant/engine/eval"
)

// The shape of the loss. It was chosen by accuracy on held-out repositories, as
// docs/dev/accuracy.md says.
const (
	// sharpness turns a difference in confidence into one of log odds.
	sharpness = 16
	// forgiveness bounds the loss of a right file that lies far down. No signal points
	// to most of those, and chasing them spoils the first places. Near 0 it is the log loss.
	forgiveness = 0.25
	// thresholdOdds are the odds of being right that the threshold should mean.
	thresholdOdds = 0.16
	// How much each aim counts against putting the right files first: giving
	// confidences their meaning, and telling off-topic goals from real ones.
	calibration = 0.15
	abstention  = 0.3
	// The penalties on a weight's squared distance from its prior, from its twin
	// for the other length of goal, and from 0 when it has the wrong sign.
	shrinkage     = 5e-4
	twinShrinkage = 1e-3
	wrongSign     = 0.02
	// modelShrinkage takes the place of shrinkage where a fit starts from fitted weights.
	modelShrinkage = 0.05
	iterations     = 120
)

// Options say which signals a fit may use.
type Options struct {
	Profile eval.Profile
	// Without names a group of signals to leave out.
	Without string
	// Only, if set, names the groups of signals to fit. The others keep their built-in weights.
	Only []string
}

// fits reports whether a signal's weights are to be found.
func (o Options) fits(spec eval.Spec) bool {
	return spec.Fixed == 0 && o.Profile.Has(spec.Needs) && (o.Without == "" || spec.Group != o.Without) &&
		(o.Only == nil || slices.Contains(o.Only, spec.Group))
}

// held returns the weights that a fit leaves as they are.
func (o Options) held(long bool) *eval.Weights {
	w, profile := new(eval.Weights), o.Profile
	if profile.Long = long; o.Only != nil {
		*w = *eval.Fitted()[profile]
	}
	for s, spec := range eval.FileSpecs {
		if spec.Fixed != 0 {
			w.Files[spec.Factors[0]][s] = spec.Fixed
		}
		for _, f := range spec.Factors {
			if o.fits(spec) || o.Without != "" && spec.Group == o.Without {
				w.Files[f][s] = 0
			}
		}
	}
	return w
}

// A parameter is the weight of one signal in one factor.
type parameter struct {
	factor eval.Factor
	signal eval.Signal
}

func parameters(opts Options) []parameter {
	var all []parameter
	for f := range eval.NumFactors {
		for s, spec := range eval.FileSpecs {
			if slices.Contains(spec.Factors, f) && opts.fits(spec) {
				all = append(all, parameter{f, eval.Signal(s)})
			}
		}
	}
	return all
}

// A row is a candidate, as the parameters whose signals are not 0.
type row struct {
	terms [eval.NumFactors][]term
	held  [eval.NumFactors]float64 // what the weights that are not fitted add to each factor's sum
	fixed float64                  // the part of the confidence that is not fitted
	right bool
}

type term struct {
	parameter int32
	value     float32
}

// A group is the candidates of one case.
type group struct {
	repo     string
	rows     []row
	weight   float64
	offTopic bool
	long     bool
}

// A Problem is examples laid out for fitting.
type Problem struct {
	opts     Options
	params   []parameter
	examples []*Example
	groups   []group
}

// NewProblem prepares examples. Sets count by the root of their size, so that a
// large one does not drown the others.
func NewProblem(examples []*Example, opts Options) *Problem {
	p := &Problem{opts: opts, params: parameters(opts), examples: examples}
	sizes := map[string]float64{}
	for _, e := range examples {
		sizes[e.Set]++
	}
	for n, e := range examples {
		g := group{repo: e.Repo, weight: 1 / math.Sqrt(sizes[e.Set]), offTopic: len(e.Case.Files) == 0, long: e.Profile.Long}
		held := opts.held(g.long)
		for _, f := range e.Sample.Files {
			// Without git, ages come from modification times. So every second case is treated
			// as a folder that has just been unpacked, in which all files are new.
			if !opts.Profile.History && n%2 == 0 {
				f.Signals[age] = 1
			}
			r := row{fixed: defaults.Weights.TypeRelevance * f.TypeRelevance, right: e.isRight(f.Path)}
			for factor := range r.held {
				for s, x := range f.Signals {
					r.held[factor] += held.Files[factor][s] * float64(x)
				}
			}
			for i, param := range p.params {
				if x := f.Signals[param.signal]; x != 0 {
					r.terms[param.factor] = append(r.terms[param.factor], term{int32(i), x})
				}
			}
			g.rows = append(g.rows, r)
		}
		if slices.ContainsFunc(g.rows, func(r row) bool { return r.right }) || g.offTopic && len(g.rows) > 0 {
			p.groups = append(p.groups, g)
		}
	}
	return p
}

// A Pair is the weights for short goals and for long ones.
type Pair struct{ Short, Long *eval.Weights }

// For returns the weights that apply to an example.
func (p Pair) For(e *Example) *eval.Weights {
	if e.Profile.Long {
		return p.Long
	}
	return p.Short
}

// Fit returns the best weights for the examples of the repositories that use
// accepts. Those for short and for long goals are held close to each other, so
// that each learns from both kinds.
func (p *Problem) Fit(ctx context.Context, use func(repo string) bool) (Pair, error) {
	groups := slices.DeleteFunc(slices.Clone(p.groups), func(g group) bool { return !use(g.repo) })
	n := len(p.params)
	const startingBias = -2 // most candidates are wrong, so every factor starts low
	start := make([]float64, 2*n)
	for i := range start {
		if start[i], _ = p.prior(i); p.params[i%n].signal == bias && !p.opts.Profile.Model {
			start[i] = startingBias
		}
	}
	x, err := minimise(ctx, start, func(x, gradient []float64) float64 {
		return p.loss(groups, x, gradient) + p.penalty(x, gradient)
	})
	if err != nil {
		return Pair{}, err
	}
	return Pair{p.weights(x[:n], false), p.weights(x[n:], true)}, nil
}

// weights puts fitted parameters in their places. One with the wrong sign becomes 0.
func (p *Problem) weights(x []float64, long bool) *eval.Weights {
	w := p.opts.held(long)
	for i, param := range p.params {
		if x[i]*eval.FileSpecs[param.signal].Prior >= 0 {
			w.Files[param.factor][param.signal] = x[i]
		}
	}
	return w
}

// Lend returns other weights with the fitted ones of w in their places.
func (p *Problem) Lend(w, other *eval.Weights) *eval.Weights {
	lent := *other
	for _, param := range p.params {
		lent.Files[param.factor][param.signal] = w.Files[param.factor][param.signal]
	}
	return &lent
}

// minimise runs L-BFGS on a loss that adds its gradient to a zeroed slice.
// It fails only if ctx ends.
func minimise(ctx context.Context, start []float64, loss func(x, gradient []float64) float64) ([]float64, error) {
	// The optimiser asks for a value and then its gradient; one pass gives both.
	at, gradient, value := []float64(nil), make([]float64, len(start)), 0.0
	evaluate := func(x []float64) float64 {
		if !slices.Equal(x, at) {
			clear(gradient)
			at, value = slices.Clone(x), loss(x, gradient)
		}
		return value
	}
	result, _ := optimize.Minimize(optimize.Problem{
		Func:   evaluate,
		Grad:   func(into, x []float64) { evaluate(x); copy(into, gradient) },
		Status: func() (optimize.Status, error) { return optimize.NotTerminated, ctx.Err() },
	}, start, &optimize.Settings{MajorIterations: iterations, GradientThreshold: 1e-4}, &optimize.LBFGS{Store: 30})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Any other error only says that the line search could not do better than result.
	return result.X, nil
}

// loss returns the weighted mean of the groups' losses, and adds its gradient. x
// holds the weights for short goals, and then those for long ones.
func (p *Problem) loss(groups []group, x, gradient []float64) (loss float64) {
	outer := [eval.NumFactors]float64{defaults.Weights.Semantic, defaults.Weights.Structural, defaults.Weights.Recency}
	var total float64
	for _, g := range groups {
		if !g.offTopic {
			total += g.weight
		}
	}
	var factors [][eval.NumFactors]float64
	var odds, slopes []float64
	for _, g := range groups {
		x, gradient := x, gradient
		if g.long {
			x, gradient = x[len(p.params):], gradient[len(p.params):]
		}
		factors, odds = factors[:0], odds[:0]
		for i := range g.rows {
			r := &g.rows[i]
			var values [eval.NumFactors]float64
			confidence := r.fixed
			for f, terms := range r.terms {
				sum := r.held[f]
				for _, t := range terms {
					sum += x[t.parameter] * float64(t.value)
				}
				values[f] = eval.Sigmoid(sum)
				confidence += outer[f] * values[f]
			}
			factors, odds = append(factors, values), append(odds, math.Exp(sharpness*(confidence-defaults.MinConfidence)))
		}
		slopes = append(slopes[:0], make([]float64, len(odds))...)
		weight := g.weight / total
		loss += weight * g.loss(odds, slopes)
		for i, slope := range slopes {
			if math.Abs(slope) < 1e-5 {
				continue
			}
			for f, terms := range g.rows[i].terms {
				step := weight * slope * sharpness * outer[f] * factors[i][f] * (1 - factors[i][f])
				for _, t := range terms {
					gradient[t.parameter] += step * float64(t.value)
				}
			}
		}
	}
	return loss
}

// prior returns the value that the weight at an index of x is drawn to, and how strongly.
// Embedding every case is slow, so a fit with a model has few. It learns the model's
// own signals from them, and keeps the rest near the built-in weights for no model.
func (p *Problem) prior(i int) (value, strength float64) {
	param := p.params[i%len(p.params)]
	spec := &eval.FileSpecs[param.signal]
	value, strength = spec.Prior, shrinkage
	if p.opts.Profile.Model && !spec.Needs.Model {
		plain := eval.Profile{History: p.opts.Profile.History, Long: i >= len(p.params)}
		value, strength = eval.Fitted()[plain].Files[param.factor][param.signal], modelShrinkage
	}
	if param.signal == bias {
		strength = shrinkage / 10
	}
	return value, strength
}

// penalty returns the L2 regularisation of x, and adds its gradient.
func (p *Problem) penalty(x, gradient []float64) (loss float64) {
	n := len(p.params)
	for i, w := range x {
		prior, strength := p.prior(i)
		gap := w - x[(i+n)%len(x)]
		loss += strength*(w-prior)*(w-prior)/2 + twinShrinkage*gap*gap/2
		gradient[i] += strength*(w-prior) + 2*twinShrinkage*gap
		if w*eval.FileSpecs[p.params[i%n].signal].Prior < 0 {
			loss += wrongSign * w * w
			gradient[i] += 2 * wrongSign * w
		}
	}
	return loss
}

// loss returns one case's loss, given e^z for each row, where z is its distance
// above the threshold times sharpness. It sets slopes to the derivatives by z.
func (g *group) loss(odds, slopes []float64) (loss float64) {
	// The best file of a real goal should pass the threshold, and no file of an
	// off-topic one. The root of the sum of squares stands in for the best.
	var squares, wrong float64
	for i, o := range odds {
		if squares += o * o; !g.rows[i].right {
			wrong += o
		}
	}
	top := math.Sqrt(squares)
	miss, direction := 1/top, -1.0
	if g.offTopic {
		miss, direction = top, 1
	}
	loss = abstention * math.Log1p(miss)
	for i, o := range odds {
		slopes[i] = abstention * direction * miss / (1 + miss) * o * o / squares
	}
	if g.offTopic {
		return loss
	}

	// Each right file competes with the wrong ones, not with the other right ones,
	// and counts in full: a change needs all of its files.
	var pressure float64
	for i, o := range odds {
		if g.rows[i].right {
			care := math.Pow(o/(o+wrong), forgiveness)
			loss += (1 - care) / forgiveness
			slopes[i] -= care * wrong / (wrong + o)
			pressure += care / (wrong + o)
		}
	}
	for i, o := range odds {
		chance := o * thresholdOdds
		if g.rows[i].right {
			loss += calibration * math.Log1p(1/chance)
			slopes[i] -= calibration / (1 + chance)
		} else {
			loss += calibration * math.Log1p(chance)
			slopes[i] += o*pressure + calibration*chance/(1+chance)
		}
	}
	return loss
}
