// Package measure is the second stage of a ranking. It defines the signals, which
// turn what retrieval found into numbers and into evidence that a reader can
// check. It does not know their fitted weights.
//
// A signal is a function of the pool and one candidate. It cannot read or change
// another signal's value, so any of them can be added or removed alone. Each is
// defined by one variable, whose comment says what it measures, and is listed in
// [Signals]. Signals of definitions are in [SymbolSignals].
//
// The constants in the signals bring their values to about the range 0 to 1, in
// which the priors mean the same for all. They were chosen by eye unless they
// name a source.
package measure

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"sextant/engine/internal/match"
	"sextant/engine/internal/retrieve"
)

// A Signal is one thing that is measured about a file and a goal.
type Signal struct {
	// Name is its key in a weights file.
	Name string
	// Group names the signals that an ablation removes together.
	Group string
	// Factors are the parts of a confidence that it may count in.
	Factors Factors
	// Prior is the weight that a fit starts from and is drawn back to. Unless it is
	// 0, the weight keeps its sign.
	Prior float64
	// Fixed, if not 0, is the weight of a signal that no case has.
	Fixed float64
	// Without an input that it needs, it is not measured and is 0.
	NeedsHistory, NeedsModel bool
	// AlwaysShown exempts its evidence from the limit on lines.
	AlwaysShown bool

	about   subject
	measure func(p *pool, c *candidate) reading
}

// Factors is a set of the fitted parts of a confidence.
type Factors uint8

// The factors, in the order of package score's.
const (
	Semantic Factors = 1 << iota
	Structural
	Recency

	everyFactor = Semantic | Structural | Recency
)

// Priors decide among signals that the cases cannot tell apart, and stand in for
// data where an input is rare in the cases, as stack traces are.
const (
	slight  = 0.15
	fair    = 0.6
	strong  = 1.5
	penalty = -1.2
)

// A subject is what a signal's evidence is about. Facts that move a score equally
// are shown in the order of their subjects, and any others after those.
type subject int8

const (
	howFound subject = iota - 4 // what made the file a candidate
	itsPath
	itsWords
	itsLinks
)

// Values holds a value for each of Signals.
type Values = [len(Signals)]float32

// A File is a candidate with its signals.
type File struct {
	*retrieve.Candidate
	Values Values
	facts  []Fact
}

// Files measures every signal of every candidate.
func Files(ctx context.Context, from *retrieve.Pool) ([]File, error) {
	p := &pool{Pool: from, ctx: ctx, memo: map[*byte]any{}}
	files := make([]File, len(p.Candidates))
	hasHistory, hasModel := p.Snapshot.History() != nil, p.Snapshot.Embedder() != nil
	for _, c := range p.Candidates {
		f := &files[c.Index]
		f.Candidate = c
		for i, signal := range &Signals {
			if signal == nil || signal.NeedsHistory && !hasHistory || signal.NeedsModel && !hasModel {
				continue
			}
			r := signal.measure(p, c)
			f.Values[i] = r.value
			for _, fact := range r.facts {
				fact.Signal, fact.about = i, signal.about
				if fact.about == itsLinks && c.Indirect {
					fact.about = howFound
				}
				f.facts = append(f.facts, fact)
			}
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// Facts returns the evidence for the file's signals, ordered by subject.
func (f *File) Facts() []Fact {
	return slices.SortedStableFunc(slices.Values(f.facts), func(a, b Fact) int {
		return cmp.Or(cmp.Compare(a.about, b.about), cmp.Compare(a.link, b.link))
	})
}

// A Fact is one line of evidence. Most are never shown, so it is formatted late.
type Fact struct {
	Signal int     // an index into Signals
	Value  float32 // what it adds to that signal

	format string
	args   []any
	about  subject
	link   int // for a fact about a link, its index among the candidate's
}

func newFact(value float32, format string, args ...any) Fact {
	return Fact{Value: value, format: format, args: args}
}

// Text returns the line. It calls the arguments' String methods itself, because
// they may read the cache, and fmt would print a panic that reports damage there
// instead of passing it on.
func (f Fact) Text() string {
	args := slices.Clone(f.args)
	for i, arg := range args {
		if lazy, ok := arg.(fmt.Stringer); ok {
			args[i] = lazy.String()
		}
	}
	return fmt.Sprintf(f.format, args...)
}

// A reading is a signal's value for one file together with its evidence, so that
// the two cannot drift apart.
type reading struct {
	value float32
	facts []Fact
}

type number interface{ float32 | float64 | int }

// plain is a reading with no evidence.
func plain[N number](x N) reading { return reading{value: float32(x)} }

// shown is a reading with a line of evidence, unless it is 0.
func shown[N number](x N, format string, args ...any) reading {
	return shownIf(x != 0, x, format, args...)
}

// shownIf is a reading whose evidence is given only if it is worth the space.
func shownIf[N number](worth bool, x N, format string, args ...any) reading {
	if !worth {
		return plain(x)
	}
	// The copy keeps args off the heap in the many calls that show nothing.
	return reading{float32(x), []Fact{newFact(float32(x), format, slices.Clone(args)...)}}
}

// flag is 1 for true and 0 for false.
func flag(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

type candidate = retrieve.Candidate

// A pool is what the signals read.
type pool struct {
	*retrieve.Pool
	// ctx lets long work stop early. What it then returns is thrown away.
	ctx  context.Context
	memo map[*byte]any
}

// perPool returns a function that calls compute once for each pool. It serves
// work that all candidates, or several signals, have in common.
func perPool[T any](compute func(*pool) T) func(*pool) T {
	key := new(byte)
	return func(p *pool) T {
		result, ok := p.memo[key]
		if !ok {
			result = compute(p)
			p.memo[key] = result
		}
		return result.(T)
	}
}

// againstBest turns a score for each candidate into its ratio to the best one.
func againstBest(p *pool, scores []float64) []float64 {
	var best float64
	for i, c := range p.Candidates {
		if p.Query.Wants(c.Role) {
			best = max(best, scores[i])
		} else {
			best = max(best, scores[i]*match.UnwantedShare)
		}
	}
	for i, x := range scores {
		scores[i] = match.Ratio(float32(x), float32(best))
	}
	return scores
}
