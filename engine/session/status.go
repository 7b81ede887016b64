package session

import (
	"context"

	"sextant/engine"
	"sextant/index"
)

// A StatusRequest asks what is indexed.
type StatusRequest struct {
	Scope Scope
}

// Status counts the indexed files, and lists the skipped ones with their reasons.
func (s *Session) Status(ctx context.Context, req StatusRequest) (engine.Status, error) {
	scope, err := s.ScopePath(req.Scope)
	if err != nil {
		return engine.Status{}, err
	}
	return ask(ctx, s, wholeIndex, func(q *question) (engine.Status, error) {
		return read(q, func(snapshot *index.Snapshot) (engine.Status, error) {
			return engine.StatusOf(q.indexer.ws, snapshot, scope), nil
		})
	})
}

// An IndexRequest asks for the index to be brought up to date.
type IndexRequest struct {
	// Rebuild takes nothing from the cache.
	Rebuild bool
}

// An IndexResult says how much work it took to bring the index up to date.
type IndexResult struct {
	// Files is the number that are indexed now.
	Files int `json:"files"`
	// Parsed counts the files whose text was new.
	Parsed int `json:"parsed"`
	// Reused counts those that looked changed, but whose text the cache had met.
	Reused int `json:"reused"`
	// Commits is the number that were read from git.
	Commits int `json:"commits"`
}

func indexResult(stats index.Stats) IndexResult {
	return IndexResult{Files: stats.Files, Parsed: stats.Parsed, Reused: stats.Reused, Commits: stats.Commits}
}

// Index brings the index up to date. Every question does so as needed, so this
// serves only to do the work ahead of time, or to rebuild.
func (s *Session) Index(ctx context.Context, req IndexRequest) (IndexResult, error) {
	return ask(ctx, s, ownScan, func(q *question) (IndexResult, error) {
		update := q.indexer.ws.Refresh
		if req.Rebuild {
			update = q.indexer.ws.Rebuild
			s.opts.Listener.Progress(0, 0)
		}
		stats, err := q.indexer.scan(q.ctx, update)
		return indexResult(stats), err
	})
}
