package sparse

import (
	"slices"
	"sync"
	"time"

	"sextant/index/files"
)

// A cache holds a listing of the workspace, and the hits of recent keywords in
// it. They expire together, because hits refer to the listing by position.
type cache struct {
	files.Listing
	expires  time.Time
	capacity int

	mu      sync.Mutex
	entries []cacheEntry // the least recently used first
}

type cacheEntry struct {
	keyword string
	hits    []hit
}

func (c *cache) get(keyword string) ([]hit, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entry, ok := c.remove(keyword)
	if ok {
		c.entries = append(c.entries, entry)
	}
	return entry.hits, ok
}

func (c *cache) put(keyword string, hits []hit) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.remove(keyword)
	if c.entries = append(c.entries, cacheEntry{keyword, hits}); len(c.entries) > c.capacity {
		c.entries = slices.Delete(c.entries, 0, 1)
	}
}

func (c *cache) remove(keyword string) (cacheEntry, bool) {
	i := slices.IndexFunc(c.entries, func(e cacheEntry) bool { return e.keyword == keyword })
	if i < 0 {
		return cacheEntry{}, false
	}
	entry := c.entries[i]
	c.entries = slices.Delete(c.entries, i, i+1)
	return entry, true
}
