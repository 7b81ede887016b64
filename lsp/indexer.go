package lsp

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"sextant/engine"
	"sextant/engine/config"
	"sextant/index"
	"sextant/index/watch"
)

// quietRescan is how many files a rescan may read without showing progress.
const quietRescan = 100

// An indexer builds a folder's index and keeps it fresh, for as long as the
// settings that decide what is indexed stay the same.
type indexer struct {
	ctx      context.Context
	stop     func()
	folder   *folder
	exclude  []string
	ws       *index.Workspace
	progress progress
	users    sync.WaitGroup
	idle     *time.Timer // calls rest
	retired  bool        // takes no more users; guarded by folder.mu

	started  time.Time
	tried    chan struct{} // closed when the first scan has ended, well or not
	firstErr error
	cached   bool          // whether there was a cache at the start
	busy     chan struct{} // closed when a scan finds many files to read

	scanning sync.Mutex
	last     index.Stats
	warned   map[string]bool
}

func newIndexer(f *folder, cfg config.Config) *indexer {
	x := &indexer{
		folder:   f,
		exclude:  cfg.Files.Exclude,
		progress: progress{client: f.client},
		started:  time.Now(),
		tried:    make(chan struct{}),
		busy:     make(chan struct{}),
		warned:   map[string]bool{},
	}
	x.ctx, x.stop = context.WithCancel(f.ctx)
	var warnings []string
	x.ws, warnings = engine.Open(f.root, cfg, func(done, total int) {
		if total > quietRescan {
			if !isClosed(x.busy) {
				close(x.busy)
			}
			x.progress.report(fmt.Sprintf("%s: %d of %d files", x.activity(), done, total), int64(done), int64(total))
		}
		// A request can bring the index up to date too, outside any scan.
		if done == total && x.ready() {
			x.progress.end()
		}
	})
	_, size := x.ws.Cache()
	x.cached = size > 0
	x.idle = time.AfterFunc(idleAfter, x.rest)
	x.warnOnce(warnings...)
	return x
}

func (x *indexer) activity() string { return "Indexing " + filepath.Base(x.folder.base) }

// run returns once the indexer is stopped and no request uses it.
func (x *indexer) run() {
	f := x.folder
	watcher := watch.New(f.root, watch.Listener{Touched: x.touched, Warn: f.client.warn})
	scan := func(ctx context.Context) (index.Stats, error) {
		if !f.loose() {
			if err := watcher.Sync(ctx, x.exclude, config.FileName); err != nil {
				return index.Stats{}, err
			}
		}
		return x.ws.Refresh(ctx)
	}

	if !f.loose() {
		x.progress.report(x.activity(), 0, 0)
	}
	if x.firstErr = x.scan(x.ctx, scan); x.ctx.Err() == nil {
		close(x.tried)
		x.progress.end()
		f.client.refreshLenses()
		f.reload(false) // the file was not watched when it was first read
	}
	for x.ctx.Err() == nil {
		if watcher.Next(x.ctx) {
			f.reload(false)
			_ = x.scan(x.ctx, scan) // scan has told the user
			x.progress.end()
		}
	}

	x.progress.end()
	watcher.Close()
	f.mu.Lock()
	x.retired = true
	f.mu.Unlock()
	x.users.Wait()
	f.client.logError("closing the index", x.ws.Close())
}

// scan runs one update of the index, and passes on what came of it.
func (x *indexer) scan(ctx context.Context, update func(context.Context) (index.Stats, error)) (err error) {
	x.scanning.Lock()
	defer x.scanning.Unlock()
	defer x.worked()
	defer func() {
		if r := recover(); r != nil {
			x.folder.client.log.Printf("indexing: panic: %v\n%s", r, debug.Stack())
			err = fmt.Errorf("indexing failed: %v", r)
		}
		if err != nil && ctx.Err() == nil {
			x.warnOnce(err.Error())
		}
	}()
	if err := ctx.Err(); err != nil {
		return err
	}

	stats, err := update(ctx)
	if err != nil {
		return err
	}
	x.warnOnce(stats.Warnings...)
	x.folder.dropSearches()
	if x.ready() && (stats.Parsed > 0 || stats.Files != x.last.Files) {
		x.folder.client.refreshLenses()
	}
	x.last = stats
	return nil
}

func (x *indexer) warnOnce(warnings ...string) {
	for _, w := range warnings {
		if !x.warned[w] {
			x.warned[w] = true
			x.folder.client.warn(w)
		}
	}
}

// ready reports whether the first scan has ended.
func (x *indexer) ready() bool { return isClosed(x.tried) }

// failure returns why there is no index, once the first scan has ended.
func (x *indexer) failure() error {
	if isClosed(x.ws.Ready()) {
		return nil
	}
	return x.firstErr
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func (x *indexer) touched(path string) {
	x.ws.Invalidate(path)
	x.folder.dropSearches()
}
