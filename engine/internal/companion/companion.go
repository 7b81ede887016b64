// Package companion leads from some parts of a change to the other files that may
// belong to it. It measures signals and says what they rest on. It knows nothing of
// diffs or of what a signal is worth, and reads only the index.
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
	// Weight scales all that the source leads to. It is from 0 to 1.
	Weight float64
	// Defs are the definitions concerned, as indexes into the file's.
	Defs []int
	// Edit is what was done to the file. If it is nil, Defs stand in for that.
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
	// Keep, if set, says which files are wanted. A source is never its own companion,
	// but may be another's.
	Keep func(index.FileID) bool
	// Also, if set, gives files to measure even if no signal reaches them. It is called
	// late, so that the caller can look for them meanwhile.
	Also func() []index.FileID
	// Common is how many files may have a word, or be in a folder, for it to lead to them.
	Common int
	// Hub is how many files may be bound to find the users of one definition or file,
	// and Budget how many for all of them together.
	Hub, Budget int
	// Commits is how many of a source's latest commits are read.
	Commits int
	// TwoCores lets some signals be measured on a second goroutine. It changes no reading,
	// as long as Keep is safe for concurrent use and keeps to its answers.
	TwoCores bool
}

// A Companion is a file that some signal has reached.
type Companion struct {
	File index.FileID
	Path string
	// Readings has an entry for each of Options.Signals.
	Readings []Reading
}

// A Reading is one signal's value for one file. It is the sum over all that led
// there, and its Clue is that of the largest part.
type Reading struct {
	Value   float64
	largest float64
	Clue    *Clue // nil if there is nothing to show
}

// A Clue is something that a reader can check. It is put into words only on demand.
type Clue struct {
	// Word is what to look for in the companion's text, or "".
	Word   string
	format string
	args   []any
}

func clue(word, format string, args ...any) *Clue { return &Clue{word, format, args} }

func (c *Clue) String() string { return fmt.Sprintf(c.format, c.args...) }

// A Signal is one reason to think that a file belongs with the sources. Its value is
// never negative, and is about 1 for one strong reason. It has one of two functions.
type Signal struct {
	Name string
	// NeedsHistory says that it is 0 outside git, and NeedsEdit for a Source without an Edit.
	NeedsHistory, NeedsEdit bool
	// aside marks those for the second core. All that spend the Budget must be among them.
	aside bool
	// reach goes from a source to other files, and so makes them companions.
	reach func(*search, *source, emit)
	// describe says something of the files that other signals have reached.
	describe func(*search, []*Companion, emit)
}

// An emit adds to a signal's value for a file. The clue may be nil.
type emit func(f index.FileID, value float64, c *Clue)

// Find returns the companions of some sources, by path.
func Find(ctx context.Context, s *index.Snapshot, sources []Source, opts Options) ([]*Companion, error) {
	q := newSearch(ctx, s, sources, opts)
	aside := q
	if opts.TwoCores {
		aside = newSearch(ctx, s, sources, opts)
	}
	q.share(aside, (*search).reach)
	q.absorb(aside)
	if opts.Also != nil {
		for _, f := range opts.Also() {
			q.companion(f)
		}
	}
	slices.SortFunc(q.found, func(a, b *Companion) int { return strings.Compare(a.Path, b.Path) })
	q.share(aside, func(by *search, i int) {
		// Every file has its companion by now, so each core writes only its signals' readings.
		if describe := opts.Signals[i].describe; describe != nil {
			describe(by, q.found, func(f index.FileID, value float64, c *Clue) { q.add(f, i, value, c) })
		}
	})
	return q.found, ctx.Err()
}

// share calls measure for each signal that can be measured. If aside is another search,
// that takes the signals which are marked for it, on a second core.
func (q *search) share(aside *search, measure func(by *search, signal int)) {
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

// absorb adds what the search on the second core has reached.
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
	// byFile holds nil for a file that is not wanted.
	byFile  map[index.FileID]*Companion
	defs    map[index.FileID][]lang.Def
	commits map[index.FileID][]int
	passing map[index.FileID]*source // the files that passOn has gone through
	users   map[index.DefRef][]graph.Edge

	paths        map[index.FileID]*weighedPath
	pathRarities map[terms.Term]float64
	parts        map[string][]terms.Term // of each word of a path or a name
	postings     []index.Posting         // scratch space
}

// A source is a Source with what several signals need to know of it. The functions
// that fill in the last fields do so on their first call.
type source struct {
	Source
	path, base string
	language   *lang.Language

	// share is its part of the changed text, against the source that has most.
	share float64

	words    []word
	mentions []graph.Mention
	partners []partner
	weighed  *weighedPath
}

func newSearch(ctx context.Context, s *index.Snapshot, sources []Source, opts Options) *search {
	q := &search{
		Options: opts, ctx: ctx, s: s, graph: graph.Of(s).WithContext(ctx),
		byFile: map[index.FileID]*Companion{}, defs: map[index.FileID][]lang.Def{},
		commits: map[index.FileID][]int{}, users: map[index.DefRef][]graph.Edge{}, passing: map[index.FileID]*source{},
		paths: map[index.FileID]*weighedPath{}, pathRarities: map[terms.Term]float64{},
		parts: map[string][]terms.Term{},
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

// companion returns the companion for a file, or nil if it is not wanted.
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
	defs, ok := q.defs[ref.File]
	if !ok {
		defs = q.s.Defs(ref.File)
		q.defs[ref.File] = defs
	}
	return &defs[ref.Def]
}

func (from *source) ref(def int) index.DefRef { return index.DefRef{File: from.File, Def: def} }
