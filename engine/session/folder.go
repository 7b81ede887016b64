package session

import (
	"context"
	"encoding/json"
	"errors"
	"sync"
	"sync/atomic"

	"sextant/engine/config"
	"sextant/engine/internal/sparse"
	"sextant/index/files"
)

// A folder is one open workspace: its settings, its index and its buffers. It is safe
// for concurrent use.
type folder struct {
	opts Options
	// dir is the folder that is indexed. It is "" if only buffers are.
	dir string
	// base is where paths start. It is dir, unless that is "".
	base string
	// physical is base with its symbolic links resolved.
	physical string
	// inGit says that dir is the top of a work tree. "git init" can change it.
	inGit atomic.Bool

	ctx        context.Context // ends at Close
	cancel     func()
	background sync.WaitGroup // the goroutines that Close waits for

	// applying is held while settings are applied, and guards the next three fields.
	// It is taken before mu.
	applying  sync.Mutex
	overrides json.RawMessage // what Options.Settings last returned
	loader    config.Loader
	problems  []config.Problem // those that were last reported

	// mu guards the rest. Writing cfg or indexer needs applying as well, so either
	// lock is enough to read those two.
	mu       sync.Mutex
	reloaded chan struct{} // closed once the latest Reload has been applied
	cfg      config.Config
	searcher *sparse.Searcher
	indexer  *indexer // nil until one is needed
	buffers  map[string][]byte
}

func openFolder(root files.Root, base string, opts Options) (*folder, error) {
	opts.Listener, opts.Watch = opts.Listener.filled().gated(), opts.Watch && !opts.Resident
	f := &folder{opts: opts, dir: root.Dir, base: base, physical: files.Physical(base), cfg: config.Default(), buffers: map[string][]byte{}}
	f.inGit.Store(root.Git)
	f.ctx, f.cancel = context.WithCancel(context.Background())
	if opts.keepsRunning() {
		f.reload()
		return f, nil
	}

	f.fetchOverrides()
	cfg, problems := f.loader.Load(root.Dir, f.overrides)
	if len(problems) > 0 {
		f.cancel()
		return nil, badInput("", errors.New(gatedMessage(problems[0].Message)))
	}
	f.cfg, f.searcher, f.reloaded = cfg, sparse.New(root, cfg), make(chan struct{})
	close(f.reloaded)
	return f, nil
}

// root returns the folder at which paths start.
func (f *folder) root() Root { return Root{Dir: f.base, Git: f.inGit.Load()} }

// disk returns the folder that is read, which is zero if there is none.
func (f *folder) disk() files.Root { return files.Root{Dir: f.dir, Git: f.inGit.Load()} }

// gitHasChanged reports whether the folder has become, or ceased to be, a work tree.
func (f *folder) gitHasChanged() bool {
	return f.dir != "" && files.IsWorkTree(f.dir) != f.inGit.Load()
}

// close stops all work and releases the index.
func (f *folder) close() {
	// Goroutines are added under mu, and only while ctx is live, so none can be
	// added once the wait has begun.
	f.mu.Lock()
	f.cancel()
	f.mu.Unlock()
	f.background.Wait()
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
