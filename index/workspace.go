// Package index keeps the facts about a workspace fresh, and hands them out as
// immutable snapshots. It ranks nothing and resolves no name.
//
// Facts are kept in segments, each of which holds some files and never changes.
// A changed file goes into a new segment, and an unsaved buffer into one that is
// only in memory. A [Snapshot] is a list of segments that knows which version of
// each file is the live one.
//
// This package holds the snapshot's questions, and the [Workspace] that decides when a new
// snapshot is due. The rest is done by internal packages: cache and segment store the
// facts, refresh keeps them fresh, and live says which of them are current.
package index

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"sextant/index/files"
	"sextant/index/internal/cache"
	"sextant/index/internal/live"
	"sextant/index/internal/refresh"
	"sextant/index/internal/source"
	"sextant/index/internal/store"
)

// Stats say how many files a refresh has indexed, parsed and reused, and what went wrong.
type Stats = refresh.Stats

// A Workspace is the index of one folder. It is safe for concurrent use.
type Workspace struct {
	// These are set before the workspace is used, and never change.
	origin
	cache     *cache.Cache
	refresher refresh.Refresher
	ready     chan struct{} // closed, under mu, by the first update that succeeds

	// updating is a lock that a waiter can give up on: sending takes it. It is held
	// while the next disk index is made, and is taken before mu. A View takes it
	// only if there are stale paths.
	updating chan struct{}

	// mu guards the fields below. It is never held while files are read or parsed.
	mu sync.Mutex
	// disk is the latest disk index, to which the workspace holds a reference. It is
	// nil after Close. Replacing it takes updating as well as mu.
	disk *live.Index
	// buffers holds the editor's latest text for each open path.
	buffers map[string]*buffer
	// stale holds the paths that may have changed since disk was made, each with the
	// number of the last report that named it. An update removes a path only if the
	// number is still the one that it started with, so a later report is not lost.
	stale map[string]int
	// reports counts the calls of markStale.
	reports int
	// snapshot returns the snapshot of disk and buffers, and makes it on its first
	// call. Whatever changes either of them sets it to nil.
	snapshot func() *Snapshot
}

var errClosed = errors.New("the workspace is closed")

// Open returns the workspace at root, without reading anything yet. With a zero
// root it holds only buffers, whose paths can then be any slash-separated names.
func Open(root files.Root, opts Options) *Workspace {
	opts = opts.withDefaults()
	c := cache.New(root, opts.cache())
	return newWorkspace(origin{root, opts, source.WorkTree(root, opts.limits(), c.Home()), files.NewFolderReader(root)}, c)
}

func newWorkspace(o origin, c *cache.Cache) *Workspace {
	return &Workspace{
		origin: o,
		cache:  c,
		refresher: refresh.Refresher{
			Root: o.root, Source: o.source, Cache: c, Formats: o.opts.Formats,
			Tests: o.opts.testPatterns(), Embedder: o.opts.Embedder, Progress: o.opts.Progress,
		},
		ready:    make(chan struct{}),
		updating: make(chan struct{}, 1),
		disk:     new(live.Index).Retain(),
		buffers:  map[string]*buffer{},
		stale:    map[string]int{},
	}
}

// Root returns the folder that is indexed.
func (w *Workspace) Root() files.Root { return w.root }

// Cache returns the folder that holds this workspace's cache, and its size. The work
// trees of a repository share one.
func (w *Workspace) Cache() (dir string, bytes int64) { return w.cache.Dir(), w.cache.Size() }

// Ready is closed after the first Refresh. Until then a View has only buffers.
func (w *Workspace) Ready() <-chan struct{} { return w.ready }

func (w *Workspace) isReady() bool {
	select {
	case <-w.ready:
		return true
	default:
		return false
	}
}

// Refresh looks at every file, parses those that changed, and reads new commits.
func (w *Workspace) Refresh(ctx context.Context) (Stats, error) {
	return w.update(ctx, refresh.CheckAll)
}

// Rebuild is Refresh with nothing taken from the cache.
func (w *Workspace) Rebuild(ctx context.Context) (Stats, error) {
	return w.update(ctx, refresh.Rebuild)
}

// Fingerprint identifies the last commit and the files on disk, as the latest refresh saw them.
func (w *Workspace) Fingerprint() uint64 {
	w.mu.Lock()
	disk := w.disk
	if disk == nil {
		w.mu.Unlock()
		return 0
	}
	defer disk.Retain().Release()
	w.mu.Unlock()
	return disk.Fingerprint()
}

// Invalidate says that files were written, created or deleted. The next View
// sees that.
func (w *Workspace) Invalidate(paths ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.markStale(paths...)
}

// markStale records a report of changed paths. The caller holds mu.
func (w *Workspace) markStale(paths ...string) {
	w.reports++
	for _, path := range paths {
		w.stale[path] = w.reports
	}
}

// SetBuffer puts an editor's text in the place of a file. The workspace keeps
// text, which must not change afterwards. It is parsed when a View needs it.
func (w *Workspace) SetBuffer(path string, text []byte) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.buffers[path] == nil {
		w.markStale(path) // the editor may know of the file before the watcher does
	}
	w.buffers[path] = newBuffer(path, text, w.opts)
	w.snapshot = nil
}

// DropBuffer goes back to the file on disk.
func (w *Workspace) DropBuffer(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.buffers, path)
	w.markStale(path)
	w.snapshot = nil
}

// Forget drops what has been worked out and kept with [Snapshot.Memo] and, of
// the files on disk, with [Snapshot.FileMemo]. It changes no answer.
func (w *Workspace) Forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.disk != nil { // or else the workspace is closed
		for _, seg := range w.disk.Segments {
			seg.Memo.Clear()
		}
	}
	w.snapshot = nil
}

// View calls read with a snapshot that has every change made before the call.
// The snapshot may be used only on that goroutine, and only until read returns.
// If the cache turns out to be damaged, View repairs it and calls read again.
func (w *Workspace) View(ctx context.Context, read func(*Snapshot) error) error {
	const attempts = 3 // the first repair is enough, unless something keeps harming the cache
	for attempt := 1; ; attempt++ {
		err := w.view(ctx, read)
		if !errors.Is(err, store.ErrDamaged) || attempt == attempts {
			return err
		}
		if _, err := w.update(ctx, refresh.RepairCache); err != nil {
			return err
		}
	}
}

func (w *Workspace) view(ctx context.Context, read func(*Snapshot) error) error {
	w.mu.Lock()
	behind := len(w.stale) > 0
	w.mu.Unlock()
	if behind && w.isReady() {
		if _, err := w.update(ctx, refresh.CheckStale); err != nil {
			return err
		}
	}

	w.mu.Lock()
	disk := w.disk
	if disk == nil {
		w.mu.Unlock()
		return errClosed
	}
	if w.snapshot == nil {
		buffers := maps.Clone(w.buffers)
		w.snapshot = sync.OnceValue(func() *Snapshot { return newSnapshot(&w.origin, disk, buffers) })
	}
	snapshot := w.snapshot
	defer disk.Retain().Release()
	w.mu.Unlock()
	return w.cache.Diagnose(store.Guard(func() error { return read(snapshot()) }), disk.CacheFiles())
}

// update replaces the disk index with a refreshed one.
func (w *Workspace) update(ctx context.Context, mode refresh.Mode) (Stats, error) {
	if err := ctx.Err(); err != nil {
		return Stats{}, err
	}
	select {
	case w.updating <- struct{}{}:
		defer func() { <-w.updating }()
	case <-ctx.Done():
		return Stats{}, ctx.Err()
	}
	w.mu.Lock()
	old, stale := w.disk, maps.Clone(w.stale)
	w.mu.Unlock()
	if old == nil {
		return Stats{}, errClosed
	}

	next, stats := old, Stats{}
	if w.root.Dir != "" && (mode != refresh.CheckStale || len(stale) > 0) {
		var err error
		paths := slices.Sorted(maps.Keys(stale))
		next, stats, err = w.refresher.Run(ctx, old, mode, paths)
		if errors.Is(err, store.ErrDamaged) {
			next, stats, err = w.refresher.Run(ctx, old, refresh.RepairCache, paths)
		}
		if err != nil {
			return stats, err
		}
		defer old.Release()
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if next != old || len(stale) > 0 { // whether a buffer is admitted also depends on the disk
		w.disk, w.snapshot = next, nil
	}
	maps.DeleteFunc(w.stale, func(path string, report int) bool { return stale[path] == report })
	if !w.isReady() {
		close(w.ready)
	}
	return stats, nil
}

// Close waits for a running update, and unmaps the cache once no View uses it.
func (w *Workspace) Close() error {
	w.updating <- struct{}{}
	defer func() { <-w.updating }()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.disk != nil {
		w.disk.Release()
		w.disk, w.snapshot = nil, nil
	}
	return nil
}
