package session

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"sextant/engine"
	"sextant/engine/config"
	"sextant/index"
	"sextant/index/watch"
)

// An indexer builds a session's index and keeps it fresh, for as long as the
// settings that decide what is indexed stay the same.
type indexer struct {
	session *Session
	exclude []string
	ws      *index.Workspace

	// ctx ends when the indexer is replaced or the session is closed. Both happen
	// under Session.mu, as does adding a user, so no user is added after the end.
	ctx   context.Context
	stop  func()
	users sync.WaitGroup // the questions under way
	idle  *time.Timer    // releases memory; nil unless the session keeps running

	started   time.Time
	hadCache  bool          // whether anything was cached at the start
	manyFiles chan struct{} // closed when a scan finds more than fewFiles to read
	scanned   chan struct{} // closed when the first background scan ends, well or not
	firstErr  error         // of that scan; may be read once scanned is closed

	// scanning is held during a scan, and guards the rest. It is a lock that a waiter
	// can give up on: sending takes it.
	scanning chan struct{}
	last     index.Stats
	warned   map[string]bool
}

func newIndexer(s *Session, cfg config.Config) *indexer {
	x := &indexer{
		session:   s,
		exclude:   cfg.Files.Exclude,
		started:   time.Now(),
		manyFiles: make(chan struct{}),
		scanned:   make(chan struct{}),
		scanning:  make(chan struct{}, 1),
		warned:    map[string]bool{},
	}
	x.ctx, x.stop = context.WithCancel(s.ctx)
	opts, warnings := engine.IndexOptions(cfg)
	opts.Progress, opts.Log = x.progress, s.opts.Listener.Log
	x.ws = index.Open(s.disk(), opts)
	x.warnOnce(warnings...)
	if s.opts.keepsRunning() {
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
	x.session.opts.Listener.Progress(done, total)
	// A question reads the files that it knows to have changed, outside any scan.
	if done == total && isClosed(x.scanned) {
		x.session.opts.Listener.ProgressEnd()
	}
}

// run returns once the indexer is stopped and no question uses it.
func (x *indexer) run() {
	if x.session.opts.Watch {
		x.watch()
	} else if x.session.opts.Resident {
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
		x.session.opts.Listener.Log("closing the index: " + err.Error())
	}
}

// watch builds the index, and follows the disk until the indexer is stopped.
func (x *indexer) watch() {
	s := x.session
	watcher := watch.New(s.disk(), watch.Listener{Touched: s.ChangedOnDisk, Warn: s.opts.Listener.Warn})
	defer watcher.Close()
	rescan := func() error {
		_, err := x.scan(x.ctx, func(ctx context.Context) (index.Stats, error) {
			if s.dir != "" {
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

	if s.dir != "" {
		s.opts.Listener.Progress(0, 0)
	}
	if x.firstErr = rescan(); x.ctx.Err() == nil {
		close(x.scanned)
		s.opts.Listener.Changed()
		s.applySettings(false) // the file was not yet watched when it was first read
	}
	for x.ctx.Err() == nil {
		if watcher.Next(x.ctx) {
			s.applySettings(false)
			_ = rescan() // it has told the user
			if s.gitHasChanged() {
				s.applySettings(false) // it did so before its folder was watched
			}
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
	listener := x.session.opts.Listener

	stats, err := x.survive(ctx, update)
	listener.ProgressEnd()
	x.warnOnce(stats.Warnings...)
	if err != nil {
		return stats, err
	}
	x.session.forgetSearches()
	if isClosed(x.scanned) && (stats.Parsed > 0 || stats.Files != x.last.Files) {
		listener.Changed()
	}
	x.last = stats
	return stats, nil
}

// survive turns a panic in update into an error, since a scan in the background
// has no caller to catch it.
func (x *indexer) survive(ctx context.Context, update func(context.Context) (index.Stats, error)) (_ index.Stats, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			x.session.opts.Listener.Log(fmt.Sprintf("indexing: panic: %v\n%s", cause, debug.Stack()))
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
			x.session.opts.Listener.Warn(warning)
		}
	}
}
