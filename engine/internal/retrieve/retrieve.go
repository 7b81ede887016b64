// Package retrieve is the first stage of a ranking. It finds the few hundred files that
// are worth measuring, and records what led to each. It knows nothing of signals or
// their weights.
//
// It first takes the files that the goal leads to directly, by its words, its names, its
// strings and similar commits. The best few source files among those are the seeds. It then takes
// the files around the seeds, in the graph and in history. Last comes the "second
// pass", which supposes that the seeds change and asks what else would.
//
// No constant here is fitted. Those that name no source were chosen by eye.
package retrieve

import (
	"context"

	"sextant/engine/answer"
	"sextant/engine/internal/companion"
	"sextant/engine/internal/match"
	"sextant/engine/internal/query"
	"sextant/engine/internal/trail"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// Options are the settings that bear on retrieval.
type Options struct {
	// Graph says that imports, calls, tests and keys may be followed.
	Graph bool
}

// A Pool is the result of retrieval. Later stages only read it.
type Pool struct {
	Snapshot *index.Snapshot
	Query    *query.Query
	// Candidates are in the order in which they were found. The first ByText were
	// found by their words or their embeddings.
	Candidates []*Candidate
	ByText     int
	// Seeds are the source files with the highest FirstGuess, best first.
	Seeds []*Candidate
	// UsesGraph says that the settings and the type of change allow the graph.
	UsesGraph bool

	Text *match.Text
	// BestUnit holds the reference that each definition's scores are divided by. See
	// [match.UnwantedShare].
	BestUnit match.UnitScores
	// Commits and all of Votes are nil without history.
	Commits *match.Commits
	Votes   struct {
		// ByTitle is from the commits whose subjects are like the goal's title.
		ByTitle Votes
		// WithTests is from the commits of the tests and documents that match best.
		WithTests Votes
	}
}

// A Candidate is a file that is worth measuring.
type Candidate struct {
	Index   int // in Pool.Candidates
	File    index.FileID
	Path    string
	Role    files.Role
	Content match.Content
	Changes index.Changes
	Mentions
	// Hops lead to it from the seeds and from matching tests, in the order found.
	Hops []Hop

	// Indirect says that it was found only after the seeds were chosen.
	Indirect bool
	// FirstGuess is the rough score by which the seeds were chosen. It is 0 if Indirect
	// is set.
	FirstGuess float32
	// Chance is FirstGuess as a probability: the softmax over the source files that
	// were found directly. It is 0 for every other file.
	Chance float64

	companion []companion.Reading // parallel to companionSignals, or nil
}

// Candidates returns the pool for a query.
func Candidates(ctx context.Context, s *index.Snapshot, q *query.Query, opts Options) (*Pool, error) {
	text, err := match.Search(ctx, s, q)
	if err != nil {
		return nil, err
	}
	p := &Pool{Snapshot: s, Query: q, Text: text, UsesGraph: opts.Graph && q.Goal.Type != answer.Documentation}
	history, vectors := s.History(), match.Embed(s, q)
	var readers [index.Lanes]*match.Reader
	for lane := range readers {
		readers[lane] = match.NewReader(s, q, text, vectors)
	}
	var trails trail.List
	waitForTrails := s.Meanwhile(func() {
		if opts.Graph {
			trails = trail.Follow(ctx, s, q, text)
		}
	})
	defer waitForTrails()

	// The functions that add to the set return early once ctx has ended, and
	// readNew then reports it.
	found := newSet(s, q)
	tests, docs := addByText(found, text)
	addByMeaning(ctx, found, vectors)
	p.ByText = len(found.list)
	addMentioned(ctx, found)
	if history != nil {
		if p.Commits, err = match.SearchCommits(ctx, history, q); err != nil {
			return nil, err
		}
	}
	if err := found.readNew(ctx, &readers); err != nil { // now, since the trails may take long
		return nil, err
	}
	waitForTrails()
	addTrails(found, trails)
	if history != nil {
		addBySimilarCommits(found, p.Commits.Goal)
		p.Votes.ByTitle = addBySimilarCommits(found, p.Commits.Title)
		addByNamedCommits(ctx, found)
	}
	if err := found.readNew(ctx, &readers); err != nil {
		return nil, err
	}

	direct := len(found.list)
	p.Seeds = pickSeeds(s, text, found.list)
	var companions []*companion.Companion
	waitForCompanions := s.Meanwhile(func() { companions = findCompanions(ctx, s, p.Seeds, p.UsesGraph) })
	defer waitForCompanions()
	if p.UsesGraph {
		addGraphNeighbours(ctx, found, text, p.Seeds, tests)
	}
	if history != nil {
		p.Votes.WithTests = addChangedWith(found, append(tests, docs...))
	}
	// Without a seed the goal matches no source, and files that merely change often
	// would be returned in place of "nothing found".
	if history != nil && len(p.Seeds) > 0 {
		addOftenChanged(found, text)
	}
	if err := found.readNew(ctx, &readers); err != nil {
		return nil, err
	}
	waitForCompanions()
	addCompanions(found, text, companions)
	if err := found.readNew(ctx, &readers); err != nil {
		return nil, err
	}
	for _, c := range found.list[direct:] {
		c.Indirect = true
	}
	p.Candidates, p.BestUnit = found.list, bestUnit(q, found.list)
	return p, nil
}

// Defs returns the definitions to which a candidate's units belong. They must not be changed.
func (p *Pool) Defs(c *Candidate) []lang.Def {
	return p.Snapshot.KeptDefs(c.File)[:len(c.Content.Units)-1]
}

// Release lets a later ranking use the pool's memory. Calling it is optional,
// and the pool must not be used afterwards.
func (p *Pool) Release() { p.Text.Release() }

func bestUnit(q *query.Query, candidates []*Candidate) (best match.UnitScores) {
	for _, c := range candidates {
		if q.Wants(c.Role) {
			best.Raise(&c.Content.BestUnit, 1)
		} else {
			best.Raise(&c.Content.BestUnit, match.UnwantedShare)
		}
	}
	return best
}
