package index

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"sextant/index/files"
	"sextant/index/internal/history"
	"sextant/index/internal/store"
)

// A diskIndex is the index of what was on disk at one moment. A refresh builds
// one, and it never changes after that, so it is read without a lock.
type diskIndex struct {
	// segments are newest first. A path is live in at most one of them.
	segments []liveSegment
	// skipped holds the listed files that are live in no segment.
	skipped map[string]files.Reason
	// history is nil outside git, and before the first commit.
	history *storedHistory
	// listed is false only in the empty index that a Workspace starts with.
	listed bool
	// lfsPointers remembers, by path, the blob ids that Snapshot.isInLFS has worked out.
	// It is here so that it outlasts the snapshots that typing makes.
	lfsPointers sync.Map
	// unlikeHead remembers the answer of Snapshot.UnlikeHead.
	unlikeHead atomic.Pointer[[]string]
	// refs counts the users: the Workspace while this is its latest index, and
	// each View that is reading it. While there are any, it holds one reference
	// to each of its cache files.
	refs atomic.Int32
}

// A storedHistory is a history, and the cache file that it is read from.
type storedHistory struct {
	*history.History
	stored *store.File
	tip    history.Tip
}

func (d *diskIndex) retain() *diskIndex {
	if d.refs.Add(1) == 1 {
		for file := range d.cacheFiles() {
			file.Retain()
		}
	}
	return d
}

func (d *diskIndex) release() {
	if d.refs.Add(-1) == 0 {
		for file := range d.cacheFiles() {
			file.Release()
		}
	}
}

func (d *diskIndex) cacheFiles() iter.Seq[*store.File] {
	return func(yield func(*store.File) bool) {
		for _, seg := range d.segments {
			if !yield(seg.Stored) {
				return
			}
		}
		if d.history != nil {
			yield(d.history.stored)
		}
	}
}

// find returns the index of the segment in which a path is live, and of the file
// within that. The file may be one that was skipped for its content.
func (d *diskIndex) find(path string) (seg, file int, ok bool) {
	for i, seg := range d.segments {
		if file, ok := seg.Find(path); ok && seg.live.has(file) {
			return i, file, true
		}
	}
	return 0, 0, false
}

// knows reports whether path was listed and is there.
func (d *diskIndex) knows(path string) bool {
	_, _, ok := d.find(path)
	return ok || d.skipped[path] != ""
}

// mayHaveFolder reports whether any stored file, live or not, is below dir.
func (d *diskIndex) mayHaveFolder(dir string) bool {
	return slices.ContainsFunc(d.segments, func(seg liveSegment) bool {
		i, _ := seg.Find(dir + "/")
		return i < len(seg.Files) && strings.HasPrefix(seg.Files[i].Path, dir+"/")
	})
}
