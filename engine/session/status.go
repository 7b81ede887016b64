package session

import (
	"context"

	"sextant/engine/answer"
	"sextant/engine/internal/query"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
)

// A StatusRequest asks what is indexed.
type StatusRequest struct {
	Scope Scope
}

// Status counts the indexed files, and lists the skipped ones with their reasons.
func (s *Session) Status(ctx context.Context, req StatusRequest) (answer.Status, error) {
	return respond(ctx, s, s.status, req)
}

func (s *Session) status(ctx context.Context, req StatusRequest) (answer.Status, error) {
	areas, err := s.first().alone().areas(req.Scope)
	if err != nil {
		return answer.Status{}, err
	}
	return ask(ctx, s.first(), wholeIndex, func(q *question) (answer.Status, error) {
		return read(q, func(snapshot *index.Snapshot) (answer.Status, error) {
			return statusOf(q.indexer.ws, snapshot, areas[0].scope), nil
		})
	})
}

const unreadSettings = "some of its aliases cannot be read without running it, so imports that use those are not followed; searched as code"

// statusOf describes a snapshot. It counts and lists only the files in scope.
func statusOf(ws *index.Workspace, s *index.Snapshot, scope string) answer.Status {
	status := answer.Status{
		Root: ws.Root().Dir, Git: ws.Root().Git,
		Languages: map[string]int{}, Roles: map[string]int{}, Skipped: []answer.SkippedFile{},
	}
	status.Cache.Dir, status.Cache.Bytes = ws.Cache()
	switch model := s.Embedder().(type) {
	case interface{ Name() string }:
		status.Model = model.Name()
	case index.Embedder:
		status.Model = model.ID()
	}
	for f := range s.Files() {
		if query.InScope(scope, s.Path(f)) {
			status.Files++
			status.Languages[s.Language(f).Name]++
			status.Roles[s.Role(f).String()]++
		}
	}
	skipped := s.Skipped()
	for _, f := range graph.Of(s).UnreadSettings() {
		skipped = append(skipped, files.Skip{Path: s.Path(f), Reason: unreadSettings})
	}
	for _, skip := range skipped {
		if query.InScope(scope, skip.Path) {
			status.Skipped = append(status.Skipped, answer.SkippedFile{Path: skip.Path, Reason: string(skip.Reason)})
		}
	}
	for _, path := range s.Garbled() {
		if query.InScope(scope, path) {
			status.Garbled = append(status.Garbled, answer.SkippedFile{Path: path, Reason: s.Formats().WhyGarbled(path)})
		}
	}
	return status
}

// An IndexRequest asks for the index to be brought up to date.
type IndexRequest struct {
	// Rebuild takes nothing from the cache.
	Rebuild bool
}

// Index brings the index up to date. Every question does so as needed, so this
// serves only to do the work ahead of time, or to rebuild.
func (s *Session) Index(ctx context.Context, req IndexRequest) (answer.Indexing, error) {
	return respond(ctx, s, s.index, req)
}

func (s *Session) index(ctx context.Context, req IndexRequest) (answer.Indexing, error) {
	return ask(ctx, s.first(), ownScan, func(q *question) (answer.Indexing, error) {
		update := q.indexer.ws.Refresh
		if req.Rebuild {
			update = q.indexer.ws.Rebuild
			s.first().opts.Listener.Progress(0, 0)
		}
		stats, err := q.indexer.scan(q.ctx, update)
		return indexingOf(stats), err
	})
}

func indexingOf(stats index.Stats) answer.Indexing {
	return answer.Indexing{Files: stats.Files, Parsed: stats.Parsed, Reused: stats.Reused, Commits: stats.Commits}
}
