package sparse

import (
	"context"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"sextant/index/files"
)

// A cache holds a listing of the workspace, and the hits of recent keywords in
// it. They expire together, because hits refer to the listing by position.
type cache struct {
	files.Listing
	expires time.Time
	hits    *lru.Cache[string, []hit] // by needle
}

// Invalidate forgets all that is cached. Call it when files change.
func (s *Searcher) Invalidate() {
	s.cache.Store(new(cache)) // a new value, so that a search under way cannot store its stale cache over it
}

// currentCache returns the cache, or a new one with a fresh listing if it has expired.
func (s *Searcher) currentCache(ctx context.Context) (*cache, error) {
	old, now := s.cache.Load(), time.Now()
	if now.Before(old.expires) {
		return old, nil
	}
	listing, err := files.List(ctx, s.root, s.cfg.Files.Exclude)
	if err != nil {
		return nil, err
	}
	// With a size of 0 the cache has expired from the start, and serves one search.
	c, size := &cache{Listing: listing}, s.cfg.Search.CacheSize
	if size > 0 {
		c.expires = now.Add(seconds(s.cfg.Search.CacheSeconds))
	}
	if c.hits, err = lru.New[string, []hit](max(size, 1)); err != nil {
		return nil, err
	}
	s.cache.CompareAndSwap(old, c) // unless files have changed meanwhile
	return c, nil
}
