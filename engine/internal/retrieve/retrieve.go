// Package retrieve is the first stage of a ranking. It finds the few hundred
// files that are worth measuring, and records what led to each. It knows nothing
// of signals or their weights.
//
// Its limits and weights were chosen by eye.
package retrieve

import (
	"context"

	"sextant/engine/goal"
	"sextant/engine/internal/companion"
	"sextant/engine/internal/match"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/files"
)

// Options are the settings that bear on retrieval.
type Options struct {
	// Graph says that imports, calls and tests may be followed.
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
	// Seeds are the best few source files by their first guess. The graph and the
	// history are followed from them.
	Seeds []*Candidate
	// UsesGraph says that the settings and the type of change allow the graph.
	UsesGraph bool

	Text *match.Text
	// BestUnit holds the scores that each definition's are compared with.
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
	// Links lead to it from the seeds and from matching tests, in the order found.
	Links []Link

	// Indirect says that it was found only after the seeds were chosen.
	Indirect bool
	// FirstGuess is the rough score by which they were. It is 0 if Indirect is set.
	FirstGuess float32
	// Share is its part of the chances of all source, by that score.
	Share float64

	companion []companion.Reading // parallel to companionSignals, or nil
}

// Candidates returns the pool for a query. It first takes the files that the
// goal leads to directly, picks seeds among them, and then takes the files
// around those.
func Candidates(ctx context.Context, s *index.Snapshot, q *query.Query, opts Options) (*Pool, error) {
	text, err := match.Search(ctx, s, q)
	if err != nil {
		return nil, err
	}
	p := &Pool{Snapshot: s, Query: q, Text: text, UsesGraph: opts.Graph && q.Goal.Type != goal.Documentation}
	history, vectors := s.History(), match.Embed(s, q)
	reader := match.NewReader(s, q, text, vectors)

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
		addBySimilarCommits(found, p.Commits.Goal)
		p.Votes.ByTitle = addBySimilarCommits(found, p.Commits.Title)
		addByNamedCommits(ctx, found)
	}
	if err := found.readNew(ctx, reader); err != nil {
		return nil, err
	}

	direct := len(found.list)
	p.Seeds = pickSeeds(s, text, found.list)
	if p.UsesGraph {
		addLinked(ctx, found, text, p.Seeds, tests)
	}
	if history != nil {
		p.Votes.WithTests = addChangedWith(found, append(tests, docs...))
	}
	if history != nil && len(p.Seeds) > 0 { // being busy is no answer to a goal that matches no source
		addLikely(found, text)
	}
	if err := addCompanions(ctx, found, text, p.Seeds, p.UsesGraph); err != nil {
		return nil, err
	}
	if err := found.readNew(ctx, reader); err != nil {
		return nil, err
	}
	for _, c := range found.list[direct:] {
		c.Indirect = true
	}
	p.Candidates, p.BestUnit = found.list, bestUnit(q, found.list)
	return p, nil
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
