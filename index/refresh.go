package index

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"sextant/index/files"
	"sextant/index/internal/segment"
	"sextant/index/internal/store"
)

// A refreshMode says how much a refresh takes on trust.
type refreshMode int

const (
	checkStale  refreshMode = iota // looks only at the files that were reported as changed
	checkAll                       // looks at every file
	repairCache                    // also checks every block of the cache
	rebuild                        // uses nothing of the cache
)

// A refresher builds the disk index that follows old. It lists the files, makes
// live the stored ones whose stamps still hold, reads the rest into new segments,
// and merges segments if there are too many.
type refresher struct {
	*Workspace
	mode refreshMode
	old  *diskIndex
	// next is private to the refresher until it is done. Its history is set by one
	// goroutine, and its segments and skipped files by another, whose parallel
	// readers of files take mu to change them.
	next *diskIndex

	// mu guards opened and stats, and keeps calls of Options.Progress apart.
	mu sync.Mutex
	// opened are the cache files to which the refresher holds a reference. When it
	// releases them, those that next does not use are unmapped.
	opened []*store.File
	stats  Stats
}

// A listedFile is a file of the workspace, and what stat said of it.
type listedFile struct {
	path   string
	info   files.Info
	reason files.Reason // why it cannot be read, or ""
	stored bool         // whether a segment has it as it is now
}

// refresh returns the index that follows old, with one reference for the caller.
// The stale paths are sorted. It may look at more files than the mode asks for,
// since only a listing can tell whether a new path belongs in the index.
func (w *Workspace) refresh(ctx context.Context, old *diskIndex, mode refreshMode, stale []string) (*diskIndex, Stats, error) {
	r := &refresher{Workspace: w, old: old, mode: mode, next: &diskIndex{listed: true}}
	defer func() {
		for _, file := range r.opened {
			file.Release()
		}
	}()
	var err error
	if listed, ok := r.statStale(stale); ok {
		err = r.refreshSome(ctx, listed)
	} else {
		err = r.refreshAll(ctx)
	}
	if err == nil {
		err = store.Guard(func() error { return r.compact(ctx) })
	}
	if err != nil {
		return nil, Stats{}, w.blame(err, slices.Values(slices.AppendSeq(slices.Clone(r.opened), old.cacheFiles())))
	}
	for _, seg := range r.next.segments {
		r.stats.Files += int(seg.files)
	}
	slices.Sort(r.stats.Warnings)
	r.stats.Warnings = slices.Compact(r.stats.Warnings)
	return r.next.retain(), r.stats, nil
}

// statStale describes the stale paths, and reports whether it is enough to look
// at those. It is not if one is new, is or was a folder, or is an ignore file.
func (r *refresher) statStale(paths []string) (listed []listedFile, enough bool) {
	if r.mode != checkStale {
		return nil, false
	}
	for _, name := range paths {
		f := listedFile{path: name}
		f.info, f.reason = r.source.stat(name)
		affectsOthers := f.reason == files.NotRegular // it may have become a folder
		if !r.old.knows(name) {
			affectsOthers = f.reason != files.Vanished || r.old.mayHaveFolder(name)
		}
		if affectsOthers || path.Base(name) == ".gitignore" {
			return nil, false
		}
		listed = append(listed, f)
	}
	return listed, true
}

// refreshSome makes next a copy of old that differs only in the listed files.
func (r *refresher) refreshSome(ctx context.Context, listed []listedFile) error {
	r.next.history, r.next.skipped = r.old.history, maps.Clone(r.old.skipped)
	for _, seg := range r.old.segments {
		r.next.segments = append(r.next.segments, seg.clone())
	}
	for _, f := range listed {
		delete(r.next.skipped, f.path)
		if seg, file, ok := r.next.find(f.path); ok {
			r.next.segments[seg].setLive(file, false)
		}
	}
	return r.reconcile(ctx, listed)
}

// refreshAll makes next from a new listing, and reads the history meanwhile.
func (r *refresher) refreshAll(ctx context.Context) error {
	if r.mode == rebuild {
		r.cache.giveUp(r.cache.id, slices.Concat(r.cache.list(segmentSuffix), r.cache.list(historySuffix))...)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.refreshHistory(ctx) })
	group.Go(func() error {
		listed, err := r.listAll(ctx)
		if err != nil {
			return err
		}
		return r.reconcile(ctx, listed)
	})
	defer r.cache.tidy()
	if err := group.Wait(); err != nil {
		return err
	}
	r.cache.tidyClaims() // only now, so that this work tree inherits from a deleted one
	return nil
}

// listAll opens the stored segments, and describes every file of the workspace.
func (r *refresher) listAll(ctx context.Context) ([]listedFile, error) {
	// While git lists the files, stat the stored ones, which it will most likely list.
	var likely []listedFile
	var meanwhile errgroup.Group
	meanwhile.Go(func() (err error) {
		r.openSegments()
		if !r.cache.keepAll { // a commit's files cannot be described before they are listed
			likely, err = r.statAll(ctx, storedPaths(r.next.segments), nil)
		}
		return err
	})
	listing, err := r.source.list(ctx)
	if err := cmp.Or(err, meanwhile.Wait()); err != nil {
		return nil, err
	}
	r.warn(listing.Warnings...)
	r.next.skipped = map[string]files.Reason{}
	for _, skip := range listing.Skipped {
		r.next.skipped[skip.Path] = skip.Reason
	}
	return r.statAll(ctx, listing.Paths, likely)
}

// openSegments gives next every segment that this process has, or this work tree
// has claimed, with no file live.
func (r *refresher) openSegments() {
	isOpen := map[string]bool{}
	for _, seg := range r.old.segments {
		if r.mayReuse(seg.Stored) {
			isOpen[seg.Stored.Path()] = true
			r.next.segments = append(r.next.segments, noneLive(seg.Segment, seg.seen))
		}
	}
	for _, name := range r.cache.list(segmentSuffix) {
		if isOpen[name] || r.mode == rebuild {
			continue
		}
		claim, ok := r.cache.claimed(name)
		if !ok {
			continue
		}
		if seg := r.openSegment(name); seg != nil && (claim.seen == nil || len(claim.seen) == len(seg.Files)) {
			r.next.segments = append(r.next.segments, noneLive(seg, claim.seen))
		}
	}
	// Where two segments have one version of a file, the first gets it. With one
	// order for all processes, none merges away the copy that another relies on.
	slices.SortStableFunc(r.next.segments, func(a, b liveSegment) int { return cmp.Compare(b.Stored.Path(), a.Stored.Path()) })
}

// storedPaths returns the distinct paths in segments, sorted.
func storedPaths(segments []liveSegment) (paths []string) {
	// A first index writes paths in order, so oldest first leaves little to sort.
	for _, seg := range slices.Backward(segments) {
		for i := range seg.Files {
			paths = append(paths, seg.Files[i].Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// statAll describes sorted paths, taking those that it can from known, which is
// sorted too.
func (r *refresher) statAll(ctx context.Context, paths []string, known []listedFile) ([]listedFile, error) {
	listed := make([]listedFile, len(paths))
	var missing []int
	for i, name := range paths {
		for len(known) > 0 && known[0].path < name {
			known = known[1:]
		}
		if len(known) > 0 && known[0].path == name {
			listed[i] = known[0]
		} else {
			missing = append(missing, i)
		}
	}
	return listed, inParallel(ctx, runtime.GOMAXPROCS(0), len(missing), func(_, n int) {
		f := &listed[missing[n]]
		f.path = paths[missing[n]]
		f.info, f.reason = r.source.stat(f.path)
	})
}

// reconcile makes live the stored version of each listed file whose stamp still
// holds, and reads the rest. The files are sorted by path.
func (r *refresher) reconcile(ctx context.Context, listed []listedFile) error {
	for i := range r.next.segments {
		matchStamps(&r.next.segments[i], listed)
	}
	var changed []listedFile
	for _, f := range listed {
		switch {
		case f.reason == files.Vanished: // git still lists a file that was deleted
		case f.reason != "":
			r.skip(f.path, f.reason)
		case !f.stored:
			changed = append(changed, f)
		}
	}
	return r.ingest(ctx, changed)
}

// matchStamps makes live the files of seg that have the stamp of a listed file,
// unless an earlier segment has supplied that file.
func matchStamps(seg *liveSegment, listed []listedFile) {
	match := func(f *listedFile, file int) {
		if !f.stored && f.reason == "" && f.info.Stamp != 0 && f.info.Stamp == seg.sighting(file).stamp {
			f.stored = true
			seg.setLive(file, true)
		}
	}
	// Walk the shorter list, and search the longer.
	if len(listed) < len(seg.Files) {
		for i := range listed {
			if file, ok := seg.Find(listed[i].path); ok {
				match(&listed[i], file)
			}
		}
		return
	}
	for file, rest := 0, listed; file < len(seg.Files) && len(rest) > 0; file++ {
		if name := seg.Files[file].Path; rest[0].path != name {
			i, ok := slices.BinarySearchFunc(rest, name, func(f listedFile, name string) int { return strings.Compare(f.path, name) })
			if rest = rest[i:]; !ok {
				continue
			}
		}
		match(&rest[0], file)
		rest = rest[1:]
	}
}

// mayReuse reports whether the mode allows an open cache file to be used. It
// removes one that it finds damaged.
func (r *refresher) mayReuse(file *store.File) bool {
	if r.mode == repairCache {
		return r.cache.passes(file)
	}
	return r.mode != rebuild
}

// open returns nil for a cache file that is gone or cannot be used.
func (r *refresher) open(name string) *store.File {
	file, err := r.cache.open(name)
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
func (r *refresher) openSegment(name string) *segment.Segment {
	stored := r.open(name)
	if stored == nil {
		return nil
	}
	seg, err := openSegment(stored, r.opts)
	if err != nil {
		r.cache.discard(name, err)
		return nil
	}
	return seg
}

// save stores image in the cache, or else warns and keeps it in memory.
func (r *refresher) save(name string, image store.Image) *store.File {
	file, err := r.cache.save(name, image)
	if err != nil {
		// Only the last part of the error is shown. The rest names a temporary file,
		// which would make each warning a new one, and not all of bbolt's errors can
		// be unwrapped.
		parts := strings.Split(err.Error(), ": ")
		r.warn(fmt.Sprintf("cannot write the cache in %s (%s); indexing in memory", r.cache.dir, parts[len(parts)-1]))
	}
	r.locked(func() { r.opened = append(r.opened, file) })
	return file
}

func (r *refresher) warn(warnings ...string) {
	r.locked(func() { r.stats.Warnings = append(r.stats.Warnings, warnings...) })
}

func (r *refresher) skip(path string, reason files.Reason) {
	r.locked(func() { r.next.skipped[path] = reason })
}

func (r *refresher) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

// inParallel calls do for each number below n, under store.Guard, and tells it
// which of the workers is calling. It stops early if ctx is cancelled.
func inParallel(ctx context.Context, workers, n int, do func(worker, i int)) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for worker := range min(n, workers) {
		group.Go(func() error {
			return store.Guard(func() error {
				for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
					do(worker, i)
				}
				return ctx.Err()
			})
		})
	}
	return group.Wait()
}
