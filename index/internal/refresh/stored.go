package refresh

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sextant/index/internal/live"
	"sextant/index/internal/segment"
	"sextant/index/internal/store"
)

// openSegments gives next every segment that this process has open or that this work tree
// has claimed. None of their files is live yet.
func (r *run) openSegments() {
	isOpen := map[string]bool{}
	for _, seg := range r.old.Segments {
		if r.mayReuse(seg.Stored) {
			isOpen[seg.Stored.Path()] = true
			r.next.Segments = append(r.next.Segments, live.None(seg.Segment, seg.Seen))
		}
	}
	for _, name := range r.Cache.Segments() {
		if isOpen[name] || r.mode == Rebuild {
			continue
		}
		seen, ok := r.Cache.Claimed(name)
		if !ok {
			continue
		}
		if seg := r.openSegment(name); seg != nil && (seen == nil || len(seen) == len(seg.Files)) {
			r.next.Segments = append(r.next.Segments, live.None(seg, seen))
		}
	}
	// Where two segments have one version of a file, the first gets it. With one
	// order for all processes, none merges away the copy that another relies on.
	slices.SortStableFunc(r.next.Segments, func(a, b live.Segment) int { return cmp.Compare(b.Stored.Path(), a.Stored.Path()) })
}

// mayReuse reports whether the mode allows an open cache file to be used. It
// removes one that it finds damaged.
func (r *run) mayReuse(file *store.File) bool {
	if r.mode == RepairCache {
		return r.Cache.Passes(file)
	}
	return r.mode != Rebuild
}

// open returns nil for a cache file that is gone or cannot be used.
func (r *run) open(name string) *store.File {
	file, err := r.Cache.Open(name)
	if err != nil {
		return nil
	}
	r.locked(func() { r.opened = append(r.opened, file) })
	if !r.mayReuse(file) {
		return nil
	}
	return file
}

// openSegment returns nil for a segment that is gone or cannot be used.
func (r *run) openSegment(name string) *segment.Segment {
	stored := r.open(name)
	if stored == nil {
		return nil
	}
	seg, err := r.Tests.Open(stored)
	if err != nil {
		r.Cache.Discard(name, err)
		return nil
	}
	return seg
}

// save stores image in the cache, or else warns and keeps it in memory.
func (r *run) save(name string, image store.Image) *store.File {
	file, err := r.Cache.Save(name, image)
	if err != nil {
		// Only the last part of the error is shown. The rest names a temporary file,
		// which would make each warning a new one, and not all of bbolt's errors can
		// be unwrapped.
		parts := strings.Split(err.Error(), ": ")
		r.warn(fmt.Sprintf("cannot write the cache in %s (%s); indexing in memory", r.Cache.Dir(), parts[len(parts)-1]))
	}
	r.locked(func() { r.opened = append(r.opened, file) })
	return file
}
