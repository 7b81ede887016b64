package session

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"sextant/engine/config"
	"sextant/engine/internal/indexing"
	"sextant/index"
	"sextant/index/watch"
)

// An indexer builds a session's index and keeps it fresh, for as long as the
// settings that decide what is indexed stay the same.
type indexer struct {
	folder  *folder
	exclude []string
	ws      *index.Workspace

	// ctx ends when the indexer is replaced or the session is closed. Both happen
	// under folder.mu, as does adding a user, so no user is added after the end.
	ctx   context.Context
	stop  func()
	users sync.WaitGroup // the questions under way
	idle  *time.Timer    // releases memory; nil unless the session keeps running

	started   time.Time
	hadCache  bool          // whether anything was cached at the start
	manyFiles chan struct{} // closed when a scan finds more than fewFiles to read
	scanned   chan struct{} // closed when the first background scan ends, well or not
	firstErr  error         // of that scan; may be read once scanned is closed

	// touched says that a file was reported as changed since the listener was last told.
	touched atomic.Bool

	// scanning is held during a scan, and guards the rest. It is a lock that a waiter
	// can give up on: sending takes it.
	scanning    chan struct{}
	fingerprint uint64 // of what the last scan found
	warned      map[string]bool
}

func newIndexer(f *folder, cfg config.Config) *indexer {
	x := &indexer{
		folder:    f,
		exclude:   cfg.Files.Exclude,
		started:   time.Now(),
		manyFiles: make(chan struct{}),
		scanned:   make(chan struct{}),
		scanning:  make(chan struct{}, 1),
		warned:    map[string]bool{},
	}
	x.ctx, x.stop = context.WithCancel(f.ctx)
	opts, warnings := indexing.Options(cfg)
	opts.Progress, opts.Log = x.progress, f.opts.Listener.Log
	x.ws = index.Open(f.disk(), opts)
	x.warnOnce(warnings...)
	if f.opts.keepsRunning() {
		_, size := x.ws.Cache()
		x.hadCache = size > 0
		x.idle = time.AfterFunc(idleAfter, x.releaseMemory)
	}
	return x
}

// progress is called by the index, one call at a time, as it reads files.
func (x *indexer) progress(done, total int) {
	if total > fewFiles && !isClosed(x.manyFiles) {
		close(x.manyFiles)
	}
	x.folder.opts.Listener.Progress(done, total)
	// A question reads the files that it knows to have changed, outside any scan.
	if done == total && isClosed(x.scanned) {
		x.folder.opts.Listener.ProgressEnd()
	}
}

// run returns once the indexer is stopped and no question uses it.
func (x *indexer) run() {
	if x.folder.opts.Watch {
		x.watch()
	} else if x.folder.opts.Resident {
		if _, x.firstErr = x.scan(x.ctx, x.ws.Refresh); x.ctx.Err() == nil {
			close(x.scanned)
		}
	}
	<-x.ctx.Done()
	x.users.Wait()
	x.release()
}

func (x *indexer) release() {
	if x.idle != nil {
		x.idle.Stop()
	}
	if err := x.ws.Close(); err != nil {
		x.folder.opts.Listener.Log("closing the index: " + err.Error())
	}
}

// watch builds the index, and follows the disk until the indexer is stopped.
func (x *indexer) watch() {
	f := x.folder
	watcher := watch.New(f.disk(), watch.Listener{Touched: f.changedOnDisk, Warn: f.opts.Listener.Warn})
	defer watcher.Close()
	rescan := func() error {
		_, err := x.scan(x.ctx, func(ctx context.Context) (index.Stats, error) {
			if f.dir != "" {
				if err := watcher.Sync(ctx, x.exclude, config.FileName); err != nil {
					return index.Stats{}, err
				}
			}
			return x.ws.Refresh(ctx)
		})
		if err != nil && x.ctx.Err() == nil {
			x.scanning <- struct{}{}
			defer func() { <-x.scanning }()
			x.warnOnce(err.Error())
		}
		return err
	}

	if f.dir != "" {
		f.opts.Listener.Progress(0, 0)
	}
	if x.firstErr = rescan(); x.ctx.Err() == nil {
		close(x.scanned)
		f.opts.Listener.Changed()
		f.applySettings(false) // the file was not yet watched when it was first read
	}
	for x.ctx.Err() == nil {
		if watcher.Next(x.ctx) {
			f.applySettings(false)
			_ = rescan() // rescan has already warned the user of any error
			if f.gitHasChanged() {
				f.applySettings(false) // "git init" ran before the watcher knew of the .git folder
			}
		} else if x.touched.Swap(false) {
			f.opts.Listener.Changed() // the next question reads those files, with no scan
		}
	}
}

// scan runs one update of the index, and tells the listener what came of it.
func (x *indexer) scan(ctx context.Context, update func(context.Context) (index.Stats, error)) (index.Stats, error) {
	select {
	case x.scanning <- struct{}{}:
		defer func() { <-x.scanning }()
	case <-ctx.Done():
		return index.Stats{}, ctx.Err()
	}
	defer x.worked()
	listener := x.folder.opts.Listener

	stats, err := x.survive(ctx, update)
	listener.ProgressEnd()
	x.warnOnce(stats.Warnings...)
	if err != nil {
		return stats, err
	}
	x.folder.forgetSearches()
	if x.folder.opts.keepsRunning() {
		// Most scans of a disk that is polled find nothing. A touched file counts even if
		// it is as the last scan found it, since a question may have seen it otherwise.
		earlier, touched := x.fingerprint, x.touched.Swap(false)
		x.fingerprint = x.ws.Fingerprint()
		if isClosed(x.scanned) && (touched || stats.Parsed > 0 || x.fingerprint != earlier) {
			listener.Changed()
		}
	}
	return stats, nil
}

// survive turns a panic in update into an error. A scan in the background has no caller
// that could recover from it.
func (x *indexer) survive(ctx context.Context, update func(context.Context) (index.Stats, error)) (_ index.Stats, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			x.folder.opts.Listener.Log(fmt.Sprintf("indexing: panic: %v\n%s", cause, debug.Stack()))
			err = fmt.Errorf("indexing failed: %v", cause)
		}
	}()
	if err := ctx.Err(); err != nil {
		return index.Stats{}, err
	}
	return update(ctx)
}

func (x *indexer) warnOnce(warnings ...string) {
	for _, warning := range warnings {
		if !x.warned[warning] {
			x.warned[warning] = true
			x.folder.opts.Listener.Warn(warning)
		}
	}
}
