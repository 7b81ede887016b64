// Package refresh keeps an index fresh. It lists a workspace's files, makes live the stored
// ones whose stamps still hold, reads the rest into new segments, merges segments if there
// are too many, and brings the history up to date. It knows nothing of unsaved buffers, or
// of the questions that are asked of the index.
package refresh

import (
	"cmp"
	"context"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"sextant/index/files"
	"sextant/index/internal/cache"
	"sextant/index/internal/live"
	"sextant/index/internal/segment"
	"sextant/index/internal/source"
	"sextant/index/internal/store"
)

// A Mode says how much a refresh takes on trust.
type Mode int

// The modes, from the most trusting to the least.
const (
	CheckStale  Mode = iota // looks only at the files that were reported as changed
	CheckAll                // looks at every file
	RepairCache             // also checks every block of the cache
	Rebuild                 // uses nothing of the cache
)

// A Refresher brings the index of one workspace up to date. Its fields do not change.
type Refresher struct {
	Root   files.Root
	Source source.Source
	Cache  *cache.Cache
	Tests  segment.TestPatterns
	// Formats must be those that Cache was made for.
	Formats files.Formats
	// Embedder, if set, gives each definition a vector.
	Embedder segment.Embedder
	// Progress, if set, is told how many of the changed files have been read.
	// Calls do not overlap.
	Progress func(done, total int)
}

// Stats say what a refresh did.
type Stats struct {
	Files    int // files that are indexed now
	Parsed   int // files whose facts were extracted
	Reused   int // files that looked changed, but whose text was already in the cache
	Commits  int // commits that were read from git
	Warnings []string
}

// A run is one refresh. It builds the index that follows old.
type run struct {
	*Refresher
	mode Mode
	old  *live.Index
	// next is private to the run until it is done. One goroutine sets its history, and
	// another its segments. The goroutines that read files take mu to add to Skipped.
	next *live.Index
	// hasRead says that some file's stamp did not vouch for it.
	hasRead bool

	// mu guards opened and stats, and keeps calls of Progress apart.
	mu sync.Mutex
	// opened are the cache files to which the run holds a reference. When it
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

// Run returns the index that follows old, with one reference for the caller. Stale holds,
// sorted, the paths that were reported as changed. Run may look at more files than the mode
// asks for, since only a listing can tell whether a new path belongs in the index. If nothing
// has changed, the result is old itself.
func (f *Refresher) Run(ctx context.Context, old *live.Index, mode Mode, stale []string) (*live.Index, Stats, error) {
	r := &run{Refresher: f, old: old, mode: mode, next: &live.Index{Listed: true}}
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
		return nil, Stats{}, r.Cache.Diagnose(err, slices.Values(slices.AppendSeq(slices.Clone(r.opened), old.CacheFiles())))
	}
	for _, seg := range r.next.Segments {
		r.stats.Files += int(seg.Totals.Files)
	}
	slices.Sort(r.stats.Warnings)
	r.stats.Warnings = slices.Compact(r.stats.Warnings)
	if !r.hasRead && r.next.SameAs(old) {
		// What questions have worked out about the old index stays good.
		old.Survey, r.next = r.next.Survey, old
	}
	return r.next.Retain(), r.stats, nil
}

// statStale describes the stale paths, and reports whether it is enough to look
// at those. It is not if one is new, is or was a folder, or is an ignore file.
func (r *run) statStale(paths []string) (listed []listedFile, enough bool) {
	if r.mode != CheckStale {
		return nil, false
	}
	for _, name := range paths {
		f := listedFile{path: name}
		f.info, f.reason = r.Source.Stat(name)
		affectsOthers := f.reason == files.NotRegular // it may have become a folder
		if !r.old.Knows(name) {
			affectsOthers = f.reason != files.Vanished || r.old.MayHaveFolder(name)
		}
		if affectsOthers || path.Base(name) == ".gitignore" {
			return nil, false
		}
		listed = append(listed, f)
	}
	return listed, true
}

// refreshSome makes next a copy of old that differs only in the listed files.
func (r *run) refreshSome(ctx context.Context, listed []listedFile) error {
	r.next.History, r.next.Survey, r.next.Skipped = r.old.History, r.old.Survey, maps.Clone(r.old.Skipped)
	for _, seg := range r.old.Segments {
		r.next.Segments = append(r.next.Segments, seg.Clone())
	}
	for _, f := range listed {
		delete(r.next.Skipped, f.path)
		if seg, file, ok := r.next.Find(f.path); ok {
			r.next.Segments[seg].SetLive(file, false)
		}
	}
	return r.reconcile(ctx, listed)
}

// refreshAll makes next from a new listing, and reads the history meanwhile.
func (r *run) refreshAll(ctx context.Context) error {
	r.Cache.Protect()
	if r.mode == Rebuild {
		r.Cache.GiveUp(slices.Concat(r.Cache.Segments(), r.Cache.Histories(), []string{r.Cache.SurveyName()})...)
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
	defer r.Cache.Tidy()
	if err := group.Wait(); err != nil {
		return err
	}
	r.Cache.TidyClaims() // last, so that this work tree has first taken what it needs from a deleted one
	return nil
}

// listAll opens the stored segments, and describes every file of the workspace.
func (r *run) listAll(ctx context.Context) ([]listedFile, error) {
	// While git lists the files, stat the stored ones, which it will most likely list.
	var likely []listedFile
	var meanwhile errgroup.Group
	meanwhile.Go(func() (err error) {
		r.openSegments()
		if !r.Cache.KeepsAll() { // a commit's files cannot be described before they are listed
			likely, err = r.statAll(ctx, storedPaths(r.next.Segments), nil)
		}
		return err
	})
	listing, err := r.list(ctx)
	if err := cmp.Or(err, meanwhile.Wait()); err != nil {
		return nil, err
	}
	r.warn(listing.Warnings...)
	r.next.Skipped = map[string]files.Reason{}
	for _, skip := range listing.Skipped {
		r.next.Skipped[skip.Path] = skip.Reason
	}
	return r.statAll(ctx, listing.Paths, likely)
}

// storedPaths returns the distinct paths in segments, sorted.
func storedPaths(segments []live.Segment) (paths []string) {
	// A first index writes paths in order, so oldest first leaves little to sort.
	for _, seg := range slices.Backward(segments) {
		for i := range seg.Files {
			paths = append(paths, seg.Files[i].Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// statAll describes sorted paths. It does not stat again those that are in known, which is
// sorted too.
func (r *run) statAll(ctx context.Context, paths []string, known []listedFile) ([]listedFile, error) {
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
		f.info, f.reason = r.Source.Stat(f.path)
	})
}

// reconcile makes live the stored version of each listed file whose stamp still
// holds, and reads the rest. The files are sorted by path.
func (r *run) reconcile(ctx context.Context, listed []listedFile) error {
	for i := range r.next.Segments {
		matchStamps(&r.next.Segments[i], listed)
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
	r.hasRead = len(changed) > 0
	return r.ingest(ctx, changed)
}

// matchStamps makes live the files of seg that have the stamp of a listed file,
// unless an earlier segment has supplied that file.
func matchStamps(seg *live.Segment, listed []listedFile) {
	match := func(f *listedFile, file int) {
		if !f.stored && f.reason == "" && f.info.Stamp != 0 && f.info.Stamp == seg.Sighting(file).Stamp {
			f.stored = true
			seg.SetLive(file, true)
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

func (r *run) warn(warnings ...string) {
	r.locked(func() { r.stats.Warnings = append(r.stats.Warnings, warnings...) })
}

func (r *run) skip(path string, reason files.Reason) {
	r.locked(func() { r.next.Skipped[path] = reason })
}

func (r *run) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}
