// Package companion finds the files that are likely to change together with some given
// ones. The given files are called sources, and the files found are their companions.
// It measures signals for each companion and keeps the evidence for them. It knows
// nothing of diffs or of what a signal is worth. It reads the index, and beyond
// that only catalogs of keys and a bounded amount of text.
//
// No constant here is fitted. Those that name no source were chosen by eye.
package companion

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
	"sextant/index/terms"
)

// A Source is a file that is, or may be, part of a change.
type Source struct {
	File index.FileID
	// Weight, from 0 to 1, multiplies every value that this source contributes.
	Weight float64
	// Defs are the definitions concerned, as indexes into the file's.
	Defs []int
	// Edit is what was done to the file. If it is nil, the whole text of Defs is
	// treated as changed.
	Edit *Edit
}

// An Edit is the text that changed in a source.
type Edit struct {
	// Added and Removed are whole lines.
	Added, Removed string
	// Around is the unchanged lines next to them.
	Around string
	// Spans are where Added is in the file.
	Spans []Span
	// OldPath is what history calls the file, if it was moved.
	OldPath string
}

// A Span is a range of bytes.
type Span struct{ Start, End int }

// Options say what to measure, and bound the work.
type Options struct {
	// Signals are measured in this order, which is that of a Companion's Readings.
	Signals []*Signal
	// Keep, if set, says which files may be companions. A source is never its own
	// companion, but may be another source's.
	Keep func(index.FileID) bool
	// Also, if set, gives files to measure even if no signal reaches them. It is called
	// late, so that the caller can look for them meanwhile.
	Also func() []index.FileID
	// Common is the most files that may share a word or a folder for it to count as a
	// tie between them.
	Common int
	// Hub is the most files whose names may be bound to find the users of one
	// definition or file. Budget is the most for all such searches together. A search
	// that would exceed either is skipped.
	Hub, Budget int
	// Commits is how many of a source's latest commits are read.
	Commits int
	// TwoCores lets some signals be measured on a second goroutine. The readings are
	// the same, provided that Keep is safe for concurrent use and always gives the same
	// answer for a file.
	TwoCores bool
	// Lane is the [graph.Graph.Lane] that binds names. The second goroutine takes the other.
	Lane int
}

// A Companion is a file that some signal has reached.
type Companion struct {
	File index.FileID
	Path string
	// Readings has an entry for each of Options.Signals.
	Readings []Reading
}

// A Reading is one signal's value for one file. Value is the sum of all contributions,
// and Clue is the evidence for the largest of them.
type Reading struct {
	Value   float64
	largest float64
	Clue    *Clue // nil if there is nothing to show
}

// A Clue is a line of evidence that a reader can check. Most are never shown, so it is
// formatted only on demand.
type Clue struct {
	// Word is what to look for in the companion's text, or "".
	Word   string
	format string
	args   []any
}

func clue(word, format string, args ...any) *Clue { return &Clue{word, format, args} }

func (c *Clue) String() string { return fmt.Sprintf(c.format, c.args...) }

// A Signal is one reason to think that a file belongs with the sources. Its value is
// never negative, and is about 1 for one strong reason. Exactly one of reach and
// describe is set.
type Signal struct {
	Name string
	// NeedsHistory says that it is 0 outside git, and NeedsEdit for a Source without an Edit.
	NeedsHistory, NeedsEdit bool
	// aside says that the signal runs on the second goroutine under Options.TwoCores.
	// Every signal that spends Options.Budget must set it, because each goroutine has
	// its own copy of the budget.
	aside bool
	// reach finds files from one source. Each file that it emits becomes a companion.
	reach func(*search, *source, emit)
	// describe measures the companions that other signals have found, and adds none.
	describe func(*search, []*Companion, emit)
}

// An emit adds to a signal's value for a file. The clue may be nil.
type emit func(f index.FileID, value float64, c *Clue)

// Find returns the companions of some sources, by path.
func Find(ctx context.Context, s *index.Snapshot, sources []Source, opts Options) ([]*Companion, error) {
	q := newSearch(ctx, s, sources, opts)
	aside := q
	if opts.TwoCores {
		opts.Lane = 1 - opts.Lane
		aside = newSearch(ctx, s, sources, opts)
	}
	q.eachSignal(aside, (*search).reach)
	q.absorb(aside)
	if opts.Also != nil {
		for _, f := range opts.Also() {
			q.companion(f)
		}
	}
	slices.SortFunc(q.found, func(a, b *Companion) int { return strings.Compare(a.Path, b.Path) })
	q.eachSignal(aside, func(by *search, i int) {
		// No companion is added from here on, and each goroutine writes only the
		// readings of its own signals, so they need no lock.
		if describe := opts.Signals[i].describe; describe != nil {
			describe(by, q.found, func(f index.FileID, value float64, c *Clue) { q.add(f, i, value, c) })
		}
	})
	return q.found, ctx.Err()
}

// eachSignal calls measure for each signal whose inputs are there. If aside is not q
// itself, it measures the signals that are marked aside, on a second goroutine.
func (q *search) eachSignal(aside *search, measure func(by *search, signal int)) {
	take := func(by *search) {
		for i, signal := range q.Signals {
			if (aside == q || signal.aside == (by == aside)) && q.can(signal) && q.ctx.Err() == nil {
				measure(by, i)
			}
		}
	}
	if aside != q {
		defer q.s.Meanwhile(func() { take(aside) })()
	}
	take(q)
}

// reach follows one signal from every source.
func (q *search) reach(i int) {
	signal := q.Signals[i]
	for _, from := range q.sources {
		if signal.reach == nil || signal.NeedsEdit && from.Edit == nil || q.ctx.Err() != nil {
			continue
		}
		signal.reach(q, from, func(f index.FileID, value float64, c *Clue) {
			if f != from.File {
				q.add(f, i, from.Weight*value, c)
			}
		})
	}
}

// absorb copies into q the readings that the second goroutine's search has made.
func (q *search) absorb(aside *search) {
	if aside == q {
		return
	}
	for _, other := range aside.found {
		for i, c := 0, q.companion(other.File); i < len(q.Signals); i++ {
			if q.Signals[i].aside {
				c.Readings[i] = other.Readings[i]
			}
		}
	}
}

// A search is the state of one Find.
type search struct {
	Options
	ctx     context.Context
	s       *index.Snapshot
	graph   *graph.Graph
	sources []*source
	found   []*Companion
	// byFile holds nil for a file that Keep has refused.
	byFile  map[index.FileID]*Companion
	commits map[index.FileID][]int
	passing map[index.FileID]*source // the files that passOn has gone through
	users   map[index.DefRef][]graph.Edge

	keyUsers  map[string]map[index.DefRef][]graph.BoundKey // by the word of the keys
	hyphens   map[index.FileID]map[string]string
	bytesRead int // for hyphens

	paths        map[index.FileID]*weighedPath
	pathRarities map[terms.Term]float64
	parts        map[string][]terms.Term // of each word of a path or a name
	postings     []index.Posting         // scratch space
}

// A source is a Source with what several signals need to know about it.
type source struct {
	Source
	path, base string
	language   *lang.Language

	// share is the size of its changed text, divided by that of the source with the
	// most.
	share float64

	// These are computed on first use.
	words    []word
	mentions []graph.Mention
	partners []partner
	weighed  *weighedPath
}

func newSearch(ctx context.Context, s *index.Snapshot, sources []Source, opts Options) *search {
	q := &search{
		Options: opts, ctx: ctx, s: s, graph: graph.Of(s).WithContext(ctx).Lane(opts.Lane),
		byFile:  map[index.FileID]*Companion{},
		commits: map[index.FileID][]int{}, users: map[index.DefRef][]graph.Edge{}, passing: map[index.FileID]*source{},
		paths: map[index.FileID]*weighedPath{}, pathRarities: map[terms.Term]float64{},
		parts:    map[string][]terms.Term{},
		keyUsers: map[string]map[index.DefRef][]graph.BoundKey{}, hyphens: map[index.FileID]map[string]string{},
	}
	for _, from := range sources {
		path := s.Path(from.File)
		q.sources = append(q.sources, &source{Source: from, path: path, base: path[strings.LastIndexByte(path, '/')+1:], language: s.Language(from.File)})
	}
	most := 1.0
	for _, from := range q.sources {
		if from.share = 1; from.Edit != nil {
			from.share += from.Weight * float64(len(from.Edit.Added)+len(from.Edit.Removed))
		}
		most = max(most, from.share)
	}
	for _, from := range q.sources {
		from.share /= most
	}
	return q
}

func (q *search) can(signal *Signal) bool { return !signal.NeedsHistory || q.s.History() != nil }

// companion returns the companion for a file, which it adds if it is new. It returns
// nil if Keep refuses the file.
func (q *search) companion(f index.FileID) *Companion {
	c, met := q.byFile[f]
	if !met {
		if q.Keep == nil || q.Keep(f) {
			c = &Companion{f, q.s.Path(f), make([]Reading, len(q.Signals))}
			q.found = append(q.found, c)
		}
		q.byFile[f] = c
	}
	return c
}

func (q *search) add(f index.FileID, signal int, value float64, c *Clue) {
	if value <= 0 {
		return
	}
	if to := q.companion(f); to != nil {
		r := &to.Readings[signal]
		if r.Value += value; value > r.largest {
			r.largest, r.Clue = value, c
		}
	}
}

func (q *search) def(ref index.DefRef) *lang.Def {
	return &q.s.KeptDefs(ref.File)[ref.Def]
}

func (from *source) ref(def int) index.DefRef { return index.DefRef{File: from.File, Def: def} }
