package session

import (
	"context"
	"encoding/json"

	"sextant/engine/config"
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
	// Resident is for a program that keeps running, writes files, and asks about them
	// before a watcher could have noticed. The session starts to index at once, as with
	// Watch, but uses no watcher: each question begins by checking the settings and every
	// file. Watch is then ignored.
	Resident bool
	// Settings, if set, returns JSON settings that win over .sextant.toml. It is
	// called at the start and for each [Session.Reload].
	Settings func(context.Context) json.RawMessage
	// AllowBroad accepts the home folder, or the top of a file system, as a
	// workspace. Indexing either is seldom meant.
	AllowBroad bool
	Listener   Listener
}

// keepsRunning reports whether the session indexes in the background, and treats bad
// settings as a warning rather than an error.
func (o Options) keepsRunning() bool { return o.Watch || o.Resident }

// A Listener is told of progress, warnings and changes. Any of its functions may be nil.
// They are called on any goroutine, and must not call the session.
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
	// Changed is called when the files on disk, the last commit or the settings have
	// changed, so that answers which are on show may be out of date.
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

// A Session is one or more open folders. It is safe for concurrent use.
//
// The methods that concern one folder, such as [Session.Root], [Session.SetBuffer]
// and [Session.Status], apply to the first. [Session.Folders] leads to the others.
type Session struct {
	// members are the folders that questions are put to. There is at least one.
	members []member
	// opened are the folders that Close closes. They include those that Join left
	// out of members because they repeat another.
	opened []*folder
}

// Open returns a session on the workspace around dir. That is the git work tree
// that holds dir, or dir itself outside git and where git ignores it. The
// caller must close the session.
func Open(dir string, opts Options) (*Session, error) {
	root, err := FindRoot(dir, opts)
	if err != nil {
		return nil, err
	}
	return open(files.Root(root), root.Dir, opts)
}

// OpenEmpty returns a session that reads no folder, and holds only the buffers
// that it is given. Their paths start at dir.
func OpenEmpty(dir string, opts Options) (*Session, error) {
	return open(files.Root{}, dir, opts)
}

func open(root files.Root, base string, opts Options) (*Session, error) {
	f, err := openFolder(root, base, opts)
	if err != nil {
		return nil, err
	}
	return &Session{[]member{{folder: f}}, []*folder{f}}, nil
}

func (s *Session) first() member { return s.members[0] }

// Root returns the folder at which paths start.
func (s *Session) Root() Root { return s.first().root() }

// Close stops all work and releases the index of each folder. Questions that are
// under way, and later ones, fail with [ErrClosed].
func (s *Session) Close() {
	for _, f := range s.opened {
		f.close()
	}
}
