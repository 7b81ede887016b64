// Package watch reports what changes on disk in a workspace.
//
// It watches only the folders that hold indexed files or could come to. Where
// the system cannot watch them all, or may miss a change, it asks for a rescan from time to time.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"sextant/index/files"
)

// These numbers were all chosen by eye.
const (
	// A burst of events is taken as one change once it has been quiet for
	// quietTime, or has lasted for maxBurst.
	quietTime = 20 * time.Millisecond
	maxBurst  = time.Second
	// Up to maxPaths files of one burst are reported one by one. Any more are left
	// to a rescan.
	maxPaths = 64
	// Polling waits pollFactor times as long as a listing takes, and at least
	// minPollInterval, so that it uses a small share of a core at any size.
	pollFactor      = 50
	minPollInterval = 2 * time.Second
)

// A Listener hears from a watcher, on any goroutine. It must not block.
type Listener struct {
	// Touched is called at once for a file that was written or removed. The
	// files of a large burst are left to a rescan.
	Touched func(file string)
	// Warn is called at most once for each kind of trouble.
	Warn func(message string)
}

// A Watcher watches one workspace. Its methods are for one goroutine.
type Watcher struct {
	root     files.Root
	listener Listener
	add      func(notifier, string) error // replaced in tests
	// pending holds a value when something has changed that Next has not seen.
	pending chan struct{}

	// These belong to the goroutine that calls the methods, and need no lock.
	notify  notifier    // nil while nothing is watched
	polling bool        // set for good if the system cannot watch, or refuses to
	remote  bool        // whether to poll as well as watch
	poll    *time.Timer // asks for the next rescan

	// mu guards the fields below, which that goroutine shares with the one that
	// collects events and with the timer. Listener.Touched is called with mu held.
	mu sync.Mutex
	// scope is that of the last listing. It is set before any event can arrive.
	scope *scope
	// folders is true for the absolute name of each watched folder.
	folders map[string]bool
	// touched holds the files that were reported since Next last returned.
	touched map[string]bool
	// rescan says that more has changed than the touched files. Next clears it.
	rescan bool
	// rewatch says that the watches cannot be trusted, since a folder has moved or
	// events were lost. Sync clears it, and makes all of them anew.
	rewatch bool
	// warnedOfLoss says that the listener has been told of lost events.
	warnedOfLoss bool
}

// New returns a watcher that starts with the first Sync.
func New(root files.Root, listener Listener) *Watcher {
	return &Watcher{
		root:     root,
		listener: listener,
		pending:  make(chan struct{}, 1),
		add:      notifier.Add,
		polling:  !canWatch,
		remote:   isRemote(root.Dir),
		folders:  map[string]bool{},
		touched:  map[string]bool{},
	}
}

// Next waits for a burst of changes to end, or for ctx. It reports whether
// more has changed than the files that were touched: the set of files, the
// history or the settings. If so, call Sync and then refresh the index.
func (w *Watcher) Next(ctx context.Context) (rescan bool) {
	select {
	case <-w.pending:
	case <-ctx.Done():
		return false
	}
	limit := time.After(maxBurst)
	for busy := true; busy; {
		select {
		case <-w.pending:
		case <-time.After(quietTime):
			busy = false
		case <-limit:
			busy = false
		case <-ctx.Done():
			busy = false
		}
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	rescan, w.rescan = w.rescan, false
	for file := range w.touched {
		// Only a listing can tell whether a new file belongs in the index. An
		// editor's temporary file has gone again by now, and needs none.
		if !w.scope.listed(file) {
			_, err := os.Lstat(w.root.Abs(file))
			rescan = rescan || err == nil
		}
	}
	clear(w.touched)
	return rescan
}

// Sync lists the workspace and watches what it finds. A change made before it
// returns may go unreported, so refresh the index after it, not before.
// Besides git's files, a change to one of the paths in settings asks for a rescan.
func (w *Watcher) Sync(ctx context.Context, exclude []string, settings ...string) error {
	start := time.Now()
	next, err := newScope(ctx, w.root, exclude, settings)
	if err == nil {
		w.mu.Lock()
		w.scope = next
		rewatch := w.rewatch
		w.rewatch = false
		w.mu.Unlock()
		if rewatch {
			w.stopWatching()
		}
		err = w.watchOrPoll(ctx, next)
	}
	if w.poll != nil {
		w.poll.Stop()
	}
	// A workspace that cannot be listed now is polled too, since it may become readable again.
	if w.polling || w.remote || err != nil {
		w.poll = time.AfterFunc(max(minPollInterval, pollFactor*time.Since(start)), func() {
			w.record(func() { w.rescan = true })
		})
	}
	return err
}

// Close stops the watcher.
func (w *Watcher) Close() {
	if w.poll != nil {
		w.poll.Stop()
	}
	w.stopWatching()
}

func (w *Watcher) stopWatching() {
	if w.notify != nil {
		_ = w.notify.Close() // nothing was written, so nothing can be lost
		w.notify = nil
	}
}

// watchOrPoll watches the scope, and turns to polling if the system refuses. It
// fails only when it is cancelled.
func (w *Watcher) watchOrPoll(ctx context.Context, scope *scope) error {
	if w.polling {
		return nil
	}
	if err := w.watch(ctx, scope); err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		// Give the watches back: the user's other programs share the limit.
		w.stopWatching()
		w.polling = true
		w.listener.Warn(fmt.Sprintf("cannot watch every folder of %s, probably because of a system limit (%v): checking for changes every few seconds instead", w.root.Dir, err))
	}
	return nil
}

// watch makes the watched folders those of the scope.
func (w *Watcher) watch(ctx context.Context, scope *scope) error {
	if w.notify == nil {
		notify, err := newNotifier(sink{w.note, w.lostEvents})
		if err != nil {
			return err
		}
		w.notify = notify
	}

	// Every folder that is watched is a key, and is true once it is found to be needed.
	wanted := map[string]bool{}
	for _, dir := range w.notify.WatchList() {
		wanted[dir] = false
	}
	add := func(dir string) error {
		_, watched := wanted[dir]
		wanted[dir] = true
		if watched {
			return nil
		}
		w.mu.Lock()
		w.folders[dir] = true
		w.mu.Unlock()
		// A folder that has gone, or cannot be read, is no reason to stop watching.
		if err := w.add(w.notify, dir); !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) && isDir(dir) {
			return err
		}
		return nil
	}

	// A folder is watched before it is read, so that a subfolder made in between is not missed.
	var visit func(dir string) error
	visit = func(dir string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := add(w.root.Abs(dir)); err != nil {
			return err
		}
		entries, _ := os.ReadDir(w.root.Abs(dir)) // the listing reports an unreadable folder
		for _, entry := range entries {
			if !entry.IsDir() {
				continue
			}
			if sub := path.Join(dir, entry.Name()); scope.hasFolder(sub) {
				if err := visit(sub); err != nil {
					return err
				}
			}
		}
		return nil
	}
	if err := visit(""); err != nil {
		return err
	}
	for _, name := range scope.gitState {
		if err := add(filepath.Dir(name)); err != nil {
			return err
		}
	}
	for dir, keep := range wanted {
		if !keep {
			_ = w.notify.Remove(dir) // it fails if the folder has gone, and so has its watch
		}
	}
	w.mu.Lock()
	w.folders = wanted
	w.mu.Unlock()
	return nil
}

// note records what one event means for the index.
func (w *Watcher) note(event fsnotify.Event) {
	w.mu.Lock()
	scope, watched := w.scope, w.folders[event.Name]
	w.mu.Unlock()

	if watched && event.Has(fsnotify.Remove|fsnotify.Rename) {
		w.record(func() { w.rescan, w.rewatch = true, true })
		return
	}
	switch file, effect := scope.effectOf(event); effect {
	case changesFile:
		w.record(func() {
			if len(w.touched) < maxPaths || w.touched[file] {
				w.touched[file] = true
				w.listener.Touched(file)
			} else {
				w.rescan = true
			}
		})
	case changesListing:
		w.record(func() { w.rescan = true })
	}
}

func (w *Watcher) lostEvents(err error) {
	first := false
	w.record(func() {
		first, w.warnedOfLoss = !w.warnedOfLoss, true
		w.rescan, w.rewatch = true, true
	})
	if first {
		w.listener.Warn(fmt.Sprintf("missed some changes in %s (%v): scanning it again", w.root.Dir, err))
	}
}

// record calls update with mu held, and wakes Next.
func (w *Watcher) record(update func()) {
	w.mu.Lock()
	update()
	w.mu.Unlock()
	select {
	case w.pending <- struct{}{}:
	default:
	}
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}
