// Package measure is the second stage of a ranking. It defines the signals, which turn
// what retrieval found into numbers and into evidence that a reader can check. It does
// not know their fitted weights.
//
// A signal is a function of the pool and one candidate. It cannot read or change
// another signal's value, so any of them can be added or removed alone. Each is defined
// by one variable, whose comment says what it measures, and is listed in [Signals].
// Signals of definitions are in [SymbolSignals]. The scripts in testdata give worked
// examples of all of them.
//
// The comments use three phrases throughout. A file is "wanted" if it has the role that
// the goal's type of change is about. The "seeds" are the few source files that
// retrieval guessed to be best. A score "relative to the best" is divided by the
// highest such score, as [match.UnwantedShare] describes.
//
// No constant in this package is fitted. Those that name no source were chosen by eye,
// mostly to bring a signal to about the range 0 to 1, so that a prior means the same
// for every signal.
package measure

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"sextant/engine/internal/match"
	"sextant/engine/internal/retrieve"
	"sextant/index"
)

// A Signal is one thing that is measured about a file and a goal.
type Signal struct {
	// Name is its key in a weights file.
	Name string
	// Group names the signals that sextant-eval turns off together, to measure what
	// they are worth.
	Group string
	// Factors are the parts of a confidence that it may count in.
	Factors Factors
	// Prior is the weight that a fit starts from and is drawn back to. Unless it is
	// 0, the weight keeps its sign.
	Prior float64
	// Fixed, if not 0, is used in place of a fitted weight. It is for a signal of which
	// the cases say too little, as when it is 0 in all of them.
	Fixed float64
	// NeedsHistory and NeedsModel say that the signal is not measured, and is 0,
	// outside git or without an embedding model.
	NeedsHistory, NeedsModel bool
	// AlwaysShown says that its evidence is shown even when a file already has the most
	// lines allowed, so that a penalty is never hidden.
	AlwaysShown bool

	about   theme
	measure func(p *pool, c *candidate) reading
}

// canMeasure reports whether a snapshot has the inputs that the signal needs.
func (sig *Signal) canMeasure(s *index.Snapshot) bool {
	return (!sig.NeedsHistory || s.History() != nil) && (!sig.NeedsModel || s.Embedder() != nil)
}

// Factors is a set of the fitted parts of a confidence.
type Factors uint8

// These are the factors. Their bits are in the order of the factors of package score.
const (
	Semantic Factors = 1 << iota
	Structural
	Recency

	everyFactor = Semantic | Structural | Recency
)

// These are the usual values of Signal.Prior. A prior matters where the cases say
// little: between signals that rise and fall together, and for inputs that few cases
// have, such as stack traces.
const (
	slight   = 0.15
	fair     = 0.6
	strong   = 1.5
	decisive = 3
	penalty  = -1.2
)

// A theme is what a signal's evidence is about. It orders the facts that move a score
// equally.
type theme uint8

// A fact with a higher theme is shown first.
const (
	anythingElse theme = iota
	itsHops
	itsWords
	itsPath
	howFound // what made the file a candidate
)

// Values holds a value for each of Signals.
type Values = [len(Signals)]float32

// A File is a candidate with its signals.
type File struct {
	*retrieve.Candidate
	Values Values
	facts  [index.Lanes][]Fact // by the lane that has measured their signals
}

// Files measures every signal of every candidate.
func Files(ctx context.Context, from *retrieve.Pool) ([]File, error) {
	p := newPool(ctx, from)
	files := make([]File, len(p.Candidates))
	for _, c := range p.Candidates {
		files[c.Index].Candidate = c
	}
	p.Snapshot.Share(len(Signals), func(lane, i int) {
		if signal := Signals[i]; signal.canMeasure(p.Snapshot) && ctx.Err() == nil {
			for f := range files {
				files[f].record(lane, i, signal.measure(p, files[f].Candidate))
			}
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return files, nil
}

func (f *File) record(lane, signal int, r reading) {
	f.Values[signal] = r.value
	for _, fact := range r.facts {
		fact.Signal, fact.about = signal, Signals[signal].about
		if fact.about == itsHops && f.Indirect {
			fact.about = howFound
		}
		f.facts[lane] = append(f.facts[lane], fact)
	}
}

// Facts returns the evidence for the file's signals, ordered by theme.
func (f *File) Facts() []Fact {
	return slices.SortedStableFunc(slices.Values(slices.Concat(f.facts[:]...)), func(a, b Fact) int {
		return cmp.Or(cmp.Compare(b.about, a.about), cmp.Compare(a.hop, b.hop), cmp.Compare(a.Signal, b.Signal))
	})
}

// A Fact is one line of evidence. Most are never shown, so it is formatted late.
type Fact struct {
	Signal int     // an index into Signals
	Value  float32 // what it adds to that signal

	format string
	args   []any
	about  theme
	hop    int // for a fact about a hop, its index among the candidate's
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

// shownIf is a reading with a line of evidence if worth is true, and otherwise with
// none.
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
	ctx context.Context
	// memo holds, for each function that perPool has made, one that computes its result once.
	memo sync.Map
}

func newPool(ctx context.Context, from *retrieve.Pool) *pool {
	return &pool{Pool: from, ctx: ctx}
}

// perPool returns a function that calls compute once for each pool. It serves
// work that all candidates, or several signals, have in common.
func perPool[T any](compute func(*pool) T) func(*pool) T {
	key := new(byte) // its address is unique to this call
	return func(p *pool) T {
		result, ok := p.memo.Load(key)
		if !ok {
			result, _ = p.memo.LoadOrStore(key, sync.OnceValue(func() T { return compute(p) }))
		}
		return result.(func() T)()
	}
}

// relativeToBest divides each candidate's score by the best, in place, and returns the
// slice. See [match.UnwantedShare].
func relativeToBest(p *pool, scores []float64) []float64 {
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
