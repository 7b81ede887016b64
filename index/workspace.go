// Package index keeps the facts about a workspace fresh, and hands them out as
// immutable snapshots. It ranks nothing and resolves no name.
package index

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"sextant/index/files"
	"sextant/index/internal/store"
)

// Options say what is indexed and where it is kept.
type Options struct {
	// CacheDir holds the caches of all workspaces. The default is DefaultCacheDir.
	CacheDir string
	// MaxFileSize is in bytes. The default is 1 MiB.
	MaxFileSize int64
	// Exclude, Tests and NotTests are globs, as files.MatchAny reads them.
	Exclude, Tests, NotTests []string
	// Embedder, if set, gives each definition a vector.
	Embedder Embedder
	// Progress, if set, is told how many of the changed files have been read.
	// Calls do not overlap.
	Progress func(done, total int)
}

// An Embedder maps text to a vector of unit length, or to nil if it knows none
// of the words. It is called concurrently.
type Embedder interface {
	// ID changes whenever the vectors would.
	ID() string
	Dim() int
	Embed(text string) []float32
}

// Stats say what a refresh did.
type Stats struct {
	Files    int // indexed now
	Parsed   int // whose facts were extracted
	Reused   int // that looked changed, but whose text the cache had met
	Commits  int // read from git
	Warnings []string
}

// A Workspace is the index of one folder. It is safe for concurrent use.
type Workspace struct {
	root   files.Root
	opts   Options
	source source
	cache  *cache
	ready  chan struct{}

	// updating is held while the next state is made. Readers do not take it,
	// unless they have been told of a change that is not in the state yet.
	updating chan struct{}

	mu      sync.Mutex
	state   *state // nil after Close
	buffers map[string]*buffer
	stale   map[string]int // paths that changed on disk, with the clock of the news
	clock   int
	current func() *Snapshot // of state and buffers; nil until it is asked for
}

var errClosed = errors.New("the workspace is closed")

// Open returns the workspace at root, without reading anything yet. With a zero
// root it holds only buffers, whose paths can then be any slash-separated names.
func Open(root files.Root, opts Options) *Workspace {
	if opts.MaxFileSize <= 0 {
		opts.MaxFileSize = 1 << 20
	}
	w := &Workspace{
		root: root, opts: opts,
		cache:    newCache(root, opts),
		ready:    make(chan struct{}),
		updating: make(chan struct{}, 1),
		state:    new(state).retain(),
		buffers:  map[string]*buffer{},
		stale:    map[string]int{},
	}
	w.source = &workTree{root: root, opts: opts, cacheDir: w.cache.home}
	return w
}

// Root returns the folder that is indexed.
func (w *Workspace) Root() files.Root { return w.root }

// Cache returns the folder that holds this workspace's cache, and its size.
func (w *Workspace) Cache() (dir string, bytes int64) { return w.cache.dir, w.cache.size() }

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
func (w *Workspace) Refresh(ctx context.Context) (Stats, error) { return w.update(ctx, everything) }

// Rebuild is Refresh with nothing taken from the cache.
func (w *Workspace) Rebuild(ctx context.Context) (Stats, error) { return w.update(ctx, fromScratch) }

// Invalidate says that files were written, created or deleted. The next View
// sees that.
func (w *Workspace) Invalidate(paths ...string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.markStale(paths...)
}

func (w *Workspace) markStale(paths ...string) {
	w.clock++
	for _, path := range paths {
		w.stale[path] = w.clock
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
	w.current = nil
}

// DropBuffer goes back to the file on disk.
func (w *Workspace) DropBuffer(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.buffers, path)
	w.markStale(path)
	w.current = nil
}

// Forget drops what has been worked out from the current snapshot and kept with
// [Snapshot.Memo]. It changes no answer.
func (w *Workspace) Forget() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.current = nil
}

// View calls read with a snapshot that has every change made before the call.
// The snapshot may be used only on that goroutine, and only until read returns.
// If the cache turns out to be damaged, View repairs it and calls read again.
func (w *Workspace) View(ctx context.Context, read func(*Snapshot) error) error {
	const attempts = 3
	for attempt := 1; ; attempt++ {
		err := w.view(ctx, read)
		if !errors.Is(err, store.ErrDamaged) || attempt == attempts {
			return err
		}
		if _, err := w.update(ctx, repair); err != nil {
			return err
		}
	}
}

func (w *Workspace) view(ctx context.Context, read func(*Snapshot) error) error {
	w.mu.Lock()
	behind := len(w.stale) > 0
	w.mu.Unlock()
	if behind && w.isReady() {
		if _, err := w.update(ctx, staleOnly); err != nil {
			return err
		}
	}

	w.mu.Lock()
	disk := w.state
	if disk == nil {
		w.mu.Unlock()
		return errClosed
	}
	if w.current == nil {
		buffers := maps.Clone(w.buffers)
		w.current = sync.OnceValue(func() *Snapshot { return w.newSnapshot(disk, buffers) })
	}
	current := w.current
	defer disk.retain().release()
	w.mu.Unlock()
	return store.Guard(func() error { return read(current()) })
}

// A scope is how much an update distrusts.
type scope int

const (
	staleOnly   scope = iota // the files named to Invalidate
	everything               // every file
	repair                   // every file, and the cache's checksums
	fromScratch              // the whole cache
)

func (w *Workspace) update(ctx context.Context, scope scope) (Stats, error) {
	select {
	case w.updating <- struct{}{}:
		defer func() { <-w.updating }()
	case <-ctx.Done():
		return Stats{}, ctx.Err()
	}
	w.mu.Lock()
	old, stale := w.state, maps.Clone(w.stale)
	w.mu.Unlock()
	if old == nil {
		return Stats{}, errClosed
	}

	next, stats := old, Stats{}
	if w.root.Dir != "" && (scope != staleOnly || len(stale) > 0) {
		var err error
		paths := slices.Sorted(maps.Keys(stale))
		next, stats, err = w.refresh(ctx, old, scope, paths)
		if errors.Is(err, store.ErrDamaged) {
			next, stats, err = w.refresh(ctx, old, repair, paths)
		}
		if err != nil {
			return stats, err
		}
		defer old.release()
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if next != old {
		w.state, w.current = next, nil
	}
	maps.DeleteFunc(w.stale, func(path string, clock int) bool { return stale[path] == clock })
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
	if w.state != nil {
		w.state.release()
		w.state, w.current = nil, nil
	}
	return nil
}
