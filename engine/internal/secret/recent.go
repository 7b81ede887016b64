package secret

import (
	"hash/maphash"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// Both limits were chosen by eye. A shorter text is searched in no time.
const (
	shortestRemembered = 1 << 10
	mostRemembered     = 1024
)

// A textKey stands for a file's text, so that none is kept.
type textKey struct {
	path string
	size int
	hash uint64
}

// A memory holds where the secrets of recent texts are. A server's answers name the same
// files again and again.
type memory struct {
	// seed is drawn by each process, so that nobody can make a text that passes for another.
	seed  maphash.Seed
	spans *lru.Cache[textKey, []Span]
}

var recent = sync.OnceValue(func() memory {
	spans, _ := lru.New[textKey, []Span](mostRemembered) // it fails only for a size below 1
	return memory{maphash.MakeSeed(), spans}
})

func (m memory) find(path, text string) []Span {
	key := textKey{path, len(text), maphash.String(m.seed, text)}
	spans, ok := m.spans.Get(key)
	if !ok {
		spans = find(path, text)
		m.spans.Add(key, spans)
	}
	return slices.Clone(spans)
}
