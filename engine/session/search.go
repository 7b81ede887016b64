package session

import (
	"cmp"
	"context"

	"sextant/engine/answer"
	"sextant/engine/internal/sparse"
)

// A SearchRequest asks for the files that hold a goal's keywords.
type SearchRequest struct {
	Goal Goal
	// Limit is the most files to list. If it is nil, the settings decide.
	Limit *int
}

// Search finds files by a goal's keywords. It needs no index and builds none. It
// reads the disk, and so does not see buffers.
func (s *Session) Search(ctx context.Context, req SearchRequest) (*answer.Search, error) {
	return respond(ctx, s, s.search, req)
}

func (s *Session) search(ctx context.Context, req SearchRequest) (*answer.Search, error) {
	areas, err := s.check(req.Goal)
	if err := cmp.Or(checkCount("limit", req.Limit), err); err != nil {
		return nil, err
	}
	parts, err := gather(areas, func(a area) (*sparse.Result, error) {
		return untilClosed(ctx, a.member, func(ctx context.Context) (*sparse.Result, error) {
			cfg, err := a.settings(ctx)
			if err != nil {
				return nil, err
			}
			override(&cfg.Search.MaxResults, req.Limit)
			req.Limit = &cfg.Search.MaxResults // the first folder's holds for all
			return sparse.New(a.disk(), cfg).Search(ctx, s.request(req.Goal, a))
		})
	})
	if err != nil {
		return nil, err
	}
	found := s.mergeSearches(parts, *req.Limit)
	return found, s.checkSteering(req.Goal, found.Steering, &found.Warnings)
}
