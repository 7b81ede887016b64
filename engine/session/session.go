package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"sextant/engine/config"
	"sextant/engine/sparse"
	"sextant/index/files"
)

// Options adjust [Open]. The zero value suits a program that asks a few
// questions and ends.
type Options struct {
	// Watch is for a program that keeps running. The session then starts to index
	// at once, follows changes to files and to .sextant.toml, and returns memory
	// to the system when it is idle. Bad settings give a warning rather than an
	// error, and the last good ones stay.
	Watch bool
	// Resident is Watch for a program that writes files and asks at once, sooner than
	// a watcher would hear of it. No watcher is used: each question begins by looking
	// at the settings and at every file. Watch is then ignored.
	Resident bool
	// Settings, if set, returns JSON settings that win over .sextant.toml. It is
	// called at the start and for each [Session.Reload].
	Settings func(context.Context) json.RawMessage
	// AllowBroad accepts the home folder, or the top of a file system, as a
	// workspace. Indexing either is seldom meant.
	AllowBroad bool
	Listener   Listener
}

// keepsRunning reports whether the session indexes before it is asked to, and puts
// up with bad settings.
func (o Options) keepsRunning() bool { return o.Watch || o.Resident }

// A Listener hears what a session does besides answering. Any of its functions
// may be nil. They are called on any goroutine, and must not call the session.
type Listener struct {
	// Warn is given something that the user should know.
	Warn func(message string)
	// Log is given something that only a maintainer needs.
	Log func(message string)
	// Progress is told how many of the changed files have been read. The total is
	// 0 at the start of a first index or a rebuild, when it is not yet known.
	Progress func(done, total int)
	// ProgressEnd is called when the work that Progress told of is over.
	ProgressEnd func()
	// Changed is called when the files on disk or the settings have changed, so
	// that answers which are on show may be out of date.
	Changed func()
	// Problems is given all that is wrong with the settings, whenever that changes.
	// Warn is given each new one too.
	Problems func([]config.Problem)
}

// filled returns l with a function that does nothing in place of each nil.
func (l Listener) filled() Listener {
	if l.Warn == nil {
		l.Warn = func(string) {}
	}
	if l.Log == nil {
		l.Log = func(string) {}
	}
	if l.Progress == nil {
		l.Progress = func(int, int) {}
	}
	if l.ProgressEnd == nil {
		l.ProgressEnd = func() {}
	}
	if l.Changed == nil {
		l.Changed = func() {}
	}
	if l.Problems == nil {
		l.Problems = func([]config.Problem) {}
	}
	return l
}

// A Session is an open workspace. It is safe for concurrent use.
type Session struct {
	opts Options
	// dir is what is read from disk. It is "" if only buffers are indexed.
	dir string
	// base is where paths start. It is dir, unless that is "".
	base string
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

// Open returns a session on the workspace around dir. That is the git work tree
// that holds dir, or dir itself outside git and where git ignores it. The
// caller must close the session.
func Open(dir string, opts Options) (*Session, error) {
	root, err := files.FindRoot(dir)
	if err != nil {
		return nil, badInput("", err)
	}
	if root.TooBroad() && !opts.AllowBroad {
		return nil, badInput("", fmt.Errorf("%s is %w", root.Dir, ErrTooBroad))
	}
	return open(root, root.Dir, opts)
}

// OpenEmpty returns a session that reads no folder, and holds only the buffers
// that it is given. Their paths start at dir.
func OpenEmpty(dir string, opts Options) (*Session, error) {
	return open(files.Root{}, dir, opts)
}

func open(root files.Root, base string, opts Options) (*Session, error) {
	opts.Listener, opts.Watch = opts.Listener.filled(), opts.Watch && !opts.Resident
	s := &Session{opts: opts, dir: root.Dir, base: base, cfg: config.Default(), buffers: map[string][]byte{}}
	s.inGit.Store(root.Git)
	s.ctx, s.cancel = context.WithCancel(context.Background())
	if opts.keepsRunning() {
		s.Reload()
		return s, nil
	}

	s.fetchOverrides()
	cfg, problems := s.loader.Load(root.Dir, s.overrides)
	if len(problems) > 0 {
		s.cancel()
		return nil, badInput("", errors.New(problems[0].Message))
	}
	s.cfg, s.searcher, s.reloaded = cfg, sparse.New(root, cfg), make(chan struct{})
	close(s.reloaded)
	return s, nil
}

// Root returns the folder at which paths start.
func (s *Session) Root() files.Root { return files.Root{Dir: s.base, Git: s.inGit.Load()} }

// disk returns the folder that is read, which is zero if there is none.
func (s *Session) disk() files.Root { return files.Root{Dir: s.dir, Git: s.inGit.Load()} }

// gitHasChanged reports whether the folder has become, or ceased to be, a work tree.
func (s *Session) gitHasChanged() bool {
	return s.dir != "" && files.IsWorkTree(s.dir) != s.inGit.Load()
}

// Close stops all work and releases the index. Questions that are under way, and
// later ones, fail with [ErrClosed].
func (s *Session) Close() {
	// Goroutines are added under mu, and only while ctx is live, so none can be
	// added once the wait has begun.
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.background.Wait()
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
