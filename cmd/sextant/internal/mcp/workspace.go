package mcp

import (
	"log"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"sextant/engine/session"
)

// A workspace holds the sessions that calls are put to: one for each work tree that has been
// asked about lately.
type workspace struct {
	opts Options
	log  *log.Logger

	rootsFailed            atomic.Bool // whether the client did not answer when asked for its roots
	filesRead, filesToRead atomic.Int64

	// opening guards the next two fields, and each openTree's calls. It is taken before mu.
	opening sync.Mutex
	open    []*openTree // the one that was used last comes last
	closed  bool

	mu sync.Mutex
	// warnings are those that no answer has had yet.
	warnings []warning
	// home is the latest, and homeFor are the client's roots that it was made for.
	home    *home
	homeFor []string
}

type openTree struct {
	*session.Session
	physical string
	calls    int // those that are using it
}

// A warning is for the next answer from the tree at dir or, if that is "", from any.
type warning struct{ dir, message string }

// maxIdle is how many sessions stay open besides those in use. An agent may make a worktree for
// each task, and each session keeps an index in memory. The number was chosen by eye.
const maxIdle = 4

// acquire returns a session on some trees, which start to index if they were not open. The
// caller must release it, and must not close it.
func (w *workspace) acquire(trees []tree) (_ *session.Session, release func(), _ error) {
	w.opening.Lock()
	defer w.opening.Unlock()
	if w.closed {
		return nil, nil, session.ErrClosed
	}
	var used []*openTree
	for _, wanted := range trees {
		i := slices.IndexFunc(w.open, func(t *openTree) bool { return t.physical == wanted.physical })
		if i < 0 {
			s, err := session.Open(wanted.Dir, w.options(wanted.Dir))
			if err != nil {
				return nil, nil, err
			}
			i, w.open = len(w.open), append(w.open, &openTree{Session: s, physical: wanted.physical})
		}
		t := w.open[i]
		w.open, used = append(slices.Delete(w.open, i, i+1), t), append(used, t)
	}
	sessions := make([]*session.Session, len(used))
	for i, t := range used {
		t.calls++
		sessions[i] = t.Session
	}
	w.closeIdle()
	return session.Join(sessions[0], sessions[1:]...), func() {
		w.opening.Lock()
		defer w.opening.Unlock()
		for _, t := range used {
			t.calls--
		}
	}, nil
}

// closeIdle closes the sessions whose folders are gone, and those that have gone longest unused.
func (w *workspace) closeIdle() {
	idle := 0
	for i, t := range slices.Backward(w.open) {
		if t.calls > 0 {
			continue
		}
		if _, err := os.Stat(t.Root().Dir); err == nil && idle < maxIdle {
			idle++
			continue
		}
		t.Close()
		w.takeWarningsOf(t.Root().Dir)
		w.open = slices.Delete(w.open, i, i+1)
	}
}

func (w *workspace) options(dir string) session.Options {
	return session.Options{
		Resident:   true,
		AllowBroad: len(w.opts.Dirs) > 0,
		Listener: session.Listener{
			Warn: func(message string) { w.keep(warning{dir, message}) },
			Log:  func(message string) { w.log.Print(dir, ": ", message) },
			Progress: func(done, total int) {
				w.filesToRead.Store(int64(total))
				w.filesRead.Store(int64(done))
			},
			ProgressEnd: func() { w.filesRead.Store(0) },
		},
	}
}

func (w *workspace) close() {
	w.opening.Lock()
	defer w.opening.Unlock()
	w.closed = true
	for _, t := range w.open {
		t.Close()
	}
}

// warn keeps a warning for the next answer, since an agent does not see the log.
func (w *workspace) warn(message string) { w.keep(warning{"", message}) }

func (w *workspace) keep(about warning) {
	w.log.Print("warning: ", oneLine(about.message))
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.warnings, about) {
		w.warnings = append(w.warnings, about)
	}
}

// takeWarnings returns those that an answer from a session is to have.
func (w *workspace) takeWarnings(s *session.Session) []string {
	messages := w.takeWarningsOf("")
	for _, folder := range s.Folders() {
		for _, message := range w.takeWarningsOf(folder.Root().Dir) {
			if folder.Name() != "" {
				message = folder.Name() + ": " + message
			}
			messages = append(messages, message)
		}
	}
	return messages
}

func (w *workspace) takeWarningsOf(dir string) (messages []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.warnings = slices.DeleteFunc(w.warnings, func(about warning) bool {
		if about.dir == dir {
			messages = append(messages, about.message)
		}
		return about.dir == dir
	})
	return messages
}
