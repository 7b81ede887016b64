package index

import (
	"sextant/index/files"
	"sextant/index/internal/cache"
	"sextant/index/internal/segment"
	"sextant/index/internal/source"
)

// Options say what is indexed and where it is kept.
type Options struct {
	// CacheDir holds the caches of all workspaces. The default is DefaultCacheDir.
	CacheDir string
	// MaxFileSize is in bytes. The default is 1 MiB.
	MaxFileSize int64
	// Exclude, Tests and NotTests are globs, as files.MatchAny reads them.
	Exclude, Tests, NotTests []string
	// Formats name the languages and the encodings of some files.
	Formats files.Formats
	// Embedder, if set, gives each definition a vector.
	Embedder Embedder
	// Progress, if set, is told how many of the changed files have been read.
	// Calls do not overlap.
	Progress func(done, total int)
	// Log, if set, is told of each damaged cache file that is replaced, and is given
	// the stack of an internal error. It is called on any goroutine.
	Log func(message string)
}

// An Embedder maps text to a vector of unit length, or to nil if it knows none
// of the words. It is called concurrently.
type Embedder interface {
	// ID changes whenever the vectors would.
	ID() string
	Dim() int
	Embed(text string) []float32
}

// withDefaults fills in what the caller has left out.
func (o Options) withDefaults() Options {
	if o.MaxFileSize <= 0 {
		o.MaxFileSize = 1 << 20
	}
	return o
}

func (o Options) cache() cache.Options {
	opts := cache.Options{Base: o.CacheDir, Log: o.Log, Formats: o.Formats}
	if o.Embedder != nil {
		opts.Model = o.Embedder.ID()
	}
	return opts
}

func (o Options) limits() source.Limits {
	return source.Limits{Exclude: o.Exclude, MaxFileSize: o.MaxFileSize}
}

func (o Options) testPatterns() segment.TestPatterns {
	return segment.TestPatterns{Tests: o.Tests, NotTests: o.NotTests}
}

// DefaultCacheDir returns $SEXTANT_CACHE_DIR, or a folder in the user's cache.
func DefaultCacheDir() (string, error) { return cache.DefaultDir() }
