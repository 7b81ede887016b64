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
	"sextant/index/internal/store"
)

// A refresher makes the state that follows old.
type refresher struct {
	*Workspace
	old   *state
	scope scope
	next  *state

	mu     sync.Mutex // guards what follows, and next's layers and skipped
	opened []*mapping
	stats  Stats
}

// An entry is a listed file, and what stat said of it.
type entry struct {
	path   string
	info   files.Info
	reason files.Reason
	found  bool // whether a layer has it as it is now
}

// refresh returns a retained state. The scope may widen: only git can tell
// whether a path that is new belongs in the index.
func (w *Workspace) refresh(ctx context.Context, old *state, scope scope, stale []string) (*state, Stats, error) {
	r := &refresher{Workspace: w, old: old, scope: scope, next: &state{listed: true}}
	defer func() {
		for _, m := range r.opened {
			m.release()
		}
	}()
	var err error
	if entries, ok := r.restat(stale); ok {
		err = r.refreshSome(ctx, entries)
	} else {
		err = r.refreshAll(ctx)
	}
	if err == nil {
		err = store.Guard(r.compact)
	}
	if err != nil {
		return nil, Stats{}, err
	}
	for _, l := range r.next.layers {
		r.stats.Files += int(l.files)
	}
	slices.Sort(r.stats.Warnings)
	r.stats.Warnings = slices.Compact(r.stats.Warnings)
	return r.next.retain(), r.stats, nil
}

// restat returns the entries of paths, if no other file can be affected.
func (r *refresher) restat(paths []string) ([]entry, bool) {
	if r.scope != staleOnly {
		return nil, false
	}
	entries := make([]entry, len(paths))
	for i, name := range paths {
		e := entry{path: name}
		e.info, e.reason = r.source.stat(name)
		local := e.reason != files.NotRegular // or it may have become a folder
		if !r.old.knows(name) {
			local = e.reason == files.Vanished && !r.old.hasFolder(name)
		}
		if !local || path.Base(name) == ".gitignore" {
			return nil, false
		}
		entries[i] = e
	}
	return entries, true
}

// hasFolder may also be true of a folder that used to hold files.
func (s *state) hasFolder(dir string) bool {
	return slices.ContainsFunc(s.layers, func(l layer) bool {
		i, _ := l.Find(dir + "/")
		return i < len(l.Files) && strings.HasPrefix(l.Files[i].Path, dir+"/")
	})
}

func (r *refresher) refreshSome(ctx context.Context, entries []entry) error {
	r.next.past, r.next.skipped = r.old.past, maps.Clone(r.old.skipped)
	for _, l := range r.old.layers {
		r.next.layers = append(r.next.layers, l.clone())
	}
	for _, e := range entries {
		delete(r.next.skipped, e.path)
		if layer, file, ok := r.next.find(e.path); ok {
			r.next.layers[layer].setLive(file, false)
		}
	}
	return r.reconcile(ctx, entries)
}

func (r *refresher) refreshAll(ctx context.Context) error {
	if r.scope == fromScratch {
		for _, name := range slices.Concat(r.cache.names(segmentSuffix), r.cache.names(historySuffix)) {
			r.cache.remove(name)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return r.refreshHistory(ctx) })
	group.Go(func() error {
		// While git lists the files, stat the ones that it will most likely list.
		var known []entry
		var opening sync.WaitGroup
		opening.Go(func() { known = r.openLayers() })
		listing, err := r.source.list(ctx)
		opening.Wait()
		if err != nil {
			return err
		}
		r.warn(listing.Warnings...)
		r.next.skipped = map[string]files.Reason{}
		for _, skip := range listing.Skipped {
			r.next.skipped[skip.Path] = skip.Reason
		}
		return r.reconcile(ctx, r.statAll(listing.Paths, known))
	})
	defer r.cache.tidy()
	return group.Wait()
}

// openLayers starts next with every segment that this process or the cache has,
// and nothing live. For a work tree it returns the entries of their files.
func (r *refresher) openLayers() []entry {
	have := map[string]bool{}
	for _, l := range r.old.layers {
		if r.trusts(l.mapping) {
			have[l.name] = true
			r.next.layers = append(r.next.layers, newLayer(l.shard))
		}
	}
	for _, name := range r.cache.names(segmentSuffix) {
		if have[name] || r.scope == fromScratch {
			continue
		}
		if m := r.open(name); m != nil {
			if s, err := openShard(m, r.opts); err == nil {
				r.next.layers = append(r.next.layers, newLayer(s))
			} else {
				r.cache.remove(name)
			}
		}
	}
	// All processes prefer the same copy of a file, so all drop the same others.
	slices.SortStableFunc(r.next.layers, func(a, b layer) int { return cmp.Compare(b.name, a.name) })
	if r.cache.keepAll {
		return nil
	}
	var paths []string
	for _, l := range slices.Backward(r.next.layers) { // mostly in order, then
		for i := range l.Files {
			paths = append(paths, l.Files[i].Path)
		}
	}
	slices.Sort(paths)
	return r.statAll(slices.Compact(paths), nil)
}

// trusts reports whether an open file may be used again, and removes it if it
// is damaged.
func (r *refresher) trusts(m *mapping) bool {
	if r.scope == repair && m.file.Verify() != nil {
		r.cache.remove(m.name)
		return false
	}
	return r.scope != fromScratch
}

// open returns nil for a cache file that is gone or cannot be used.
func (r *refresher) open(name string) *mapping {
	m, err := r.cache.open(name)
	if err != nil {
		return nil
	}
	if !r.trusts(r.hold(m)) {
		return nil
	}
	return m
}

func (r *refresher) save(name string, image store.Image) *mapping {
	m, err := r.cache.save(name, image)
	if err != nil {
		// Without the temporary file's name it is the same warning each time. Not
		// all of bbolt's errors can be unwrapped.
		parts := strings.Split(err.Error(), ": ")
		r.warn(fmt.Sprintf("cannot write the cache in %s (%s); indexing in memory", r.cache.dir, parts[len(parts)-1]))
	}
	return r.hold(m)
}

// hold keeps m open until the refresh ends. The next state may hold it longer.
func (r *refresher) hold(m *mapping) *mapping {
	r.locked(func() { r.opened = append(r.opened, m) })
	return m
}

func (r *refresher) warn(warnings ...string) {
	r.locked(func() { r.stats.Warnings = append(r.stats.Warnings, warnings...) })
}

// statAll returns the entries of sorted paths, taking those it can from known.
func (r *refresher) statAll(paths []string, known []entry) []entry {
	entries := make([]entry, len(paths))
	var missing []int
	for i, name := range paths {
		for len(known) > 0 && known[0].path < name {
			known = known[1:]
		}
		if len(known) > 0 && known[0].path == name {
			entries[i] = known[0]
		} else {
			missing = append(missing, i)
		}
	}
	_ = inParallel(context.Background(), len(missing), func(n int) { // it reads no cache, so it cannot fail
		e := &entries[missing[n]]
		e.path = paths[missing[n]]
		e.info, e.reason = r.source.stat(e.path)
	})
	return entries
}

// reconcile makes live the stored version of each entry whose stamp still
// holds, and reads the rest. Entries are sorted by path.
func (r *refresher) reconcile(ctx context.Context, entries []entry) error {
	for i := range r.next.layers {
		l := &r.next.layers[i]
		match := func(e *entry, file int) {
			if !e.found && e.reason == "" && e.info.Stamp != 0 && e.info.Stamp == l.Files[file].Stamp {
				e.found = true
				l.setLive(file, true)
			}
		}
		// Walk the shorter list, and search the longer.
		if len(entries) < len(l.Files) {
			for i := range entries {
				if file, ok := l.Find(entries[i].path); ok {
					match(&entries[i], file)
				}
			}
			continue
		}
		for file, rest := 0, entries; file < len(l.Files) && len(rest) > 0; file++ {
			if name := l.Files[file].Path; rest[0].path != name {
				i, ok := slices.BinarySearchFunc(rest, name, func(e entry, name string) int { return strings.Compare(e.path, name) })
				if rest = rest[i:]; !ok {
					continue
				}
			}
			match(&rest[0], file)
			rest = rest[1:]
		}
	}
	var changed []entry
	for _, e := range entries {
		switch {
		case e.reason == files.Vanished: // git still lists a file that was deleted
		case e.reason != "":
			r.skip(e.path, e.reason)
		case !e.found:
			changed = append(changed, e)
		}
	}
	return r.ingest(ctx, changed)
}

func (r *refresher) skip(path string, reason files.Reason) {
	r.locked(func() { r.next.skipped[path] = reason })
}

// inParallel calls do for each number below n, on every core and under store.Guard.
func inParallel(ctx context.Context, n int, do func(i int)) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() error {
			return store.Guard(func() error {
				for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
					do(i)
				}
				return ctx.Err()
			})
		})
	}
	return group.Wait()
}
