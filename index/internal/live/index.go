// Package live says which of the stored files are current. A stored file is live if it
// has the text that the workspace has now, and is not a copy of one that is live elsewhere.
//
// Package refresh builds an [Index], and snapshots read it. Neither knows the other.
package live

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/zeebo/xxh3"

	"sextant/index/files"
	"sextant/index/internal/history"
	"sextant/index/internal/store"
)

// An Index is the index of what was on disk at one moment. A refresh builds
// one, and it never changes after that, so it is read without a lock.
type Index struct {
	// Segments are newest first. A path is live in at most one of them.
	Segments []Segment
	// Skipped holds the listed files that are live in no segment.
	Skipped map[string]files.Reason
	// History is nil outside git, and before the first commit.
	History *History
	// Survey spares the next refresh a listing, if it still holds. It may be nil. Only a
	// refresh reads it, and one that finds nothing else changed may replace it.
	Survey *files.Survey
	// Listed is false only in the empty index that a Workspace starts with.
	Listed bool

	memo sync.Map // see Memo
	// refs counts the users: the Workspace while this is its latest index, and
	// each View that is reading it. While there are any, it holds one reference
	// to each of its cache files.
	refs atomic.Int32
}

// A History is a history, and the cache file that it is read from.
type History struct {
	*history.History
	Stored *store.File
	Tip    history.Tip
}

// Memo returns the value that build gives for key, building it once for this index. It is for
// what should outlast the snapshots that typing makes. Goroutines that race may each build it.
func Memo[T any](x *Index, key any, build func() T) T {
	value, ok := x.memo.Load(key)
	if !ok {
		value, _ = x.memo.LoadOrStore(key, build())
	}
	return value.(T)
}

// Fingerprint is a hash of the last commit, and of the path and the text of each live
// file. It does not depend on how the files are spread over segments.
func (x *Index) Fingerprint() (sum uint64) {
	if x.History != nil {
		sum = xxh3.HashString(x.History.Head)
	}
	for _, seg := range x.Segments {
		for i := range seg.Files {
			if f := &seg.Files[i]; seg.IsLive(i) {
				sum += xxh3.HashStringSeed(f.Path, f.Hash)
			}
		}
	}
	return sum
}

// SameAs reports whether two indexes give the same answers, from the same cache files.
func (x *Index) SameAs(other *Index) bool {
	return x.Listed == other.Listed && x.History == other.History && maps.Equal(x.Skipped, other.Skipped) &&
		slices.EqualFunc(x.Segments, other.Segments, func(a, b Segment) bool {
			return a.Segment == b.Segment && slices.Equal(a.live, b.live) && slices.Equal(a.Seen, b.Seen)
		})
}

// Retain takes a reference, which keeps the cache files mapped, and returns x.
func (x *Index) Retain() *Index {
	if x.refs.Add(1) == 1 {
		for file := range x.CacheFiles() {
			file.Retain()
		}
	}
	return x
}

// Release gives a reference up.
func (x *Index) Release() {
	if x.refs.Add(-1) == 0 {
		for file := range x.CacheFiles() {
			file.Release()
		}
	}
}

// CacheFiles yields the files that the segments and the history are read from.
func (x *Index) CacheFiles() iter.Seq[*store.File] {
	return func(yield func(*store.File) bool) {
		for _, seg := range x.Segments {
			if !yield(seg.Stored) {
				return
			}
		}
		if x.History != nil {
			yield(x.History.Stored)
		}
	}
}

// Find returns the index of the segment in which a path is live, and of the file
// within that. The file may be one that was skipped for its content.
func (x *Index) Find(path string) (seg, file int, ok bool) {
	for i, seg := range x.Segments {
		if file, ok := seg.Find(path); ok && seg.IsLive(file) {
			return i, file, true
		}
	}
	return 0, 0, false
}

// Knows reports whether path was listed and exists, whether or not it could be read.
func (x *Index) Knows(path string) bool {
	_, _, ok := x.Find(path)
	return ok || x.Skipped[path] != ""
}

// MayHaveFolder reports whether any stored file, live or not, is below dir.
func (x *Index) MayHaveFolder(dir string) bool {
	return slices.ContainsFunc(x.Segments, func(seg Segment) bool {
		i, _ := seg.Find(dir + "/")
		return i < len(seg.Files) && strings.HasPrefix(seg.Files[i].Path, dir+"/")
	})
}
