package mcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"sync"
	"sync/atomic"

	"sextant/engine/session"
)

// A workspace holds the session that calls are put to. It opens another if the
// client moves to another folder.
type workspace struct {
	fixedDir string // Options.Dir
	log      *log.Logger

	rootsFailed            atomic.Bool // whether the client did not answer when asked for its roots
	filesRead, filesToRead atomic.Int64

	// opening guards the next three fields. It is taken before mu.
	opening sync.Mutex
	dir     string
	current *session.Session // open on dir, or nil
	closed  bool

	mu       sync.Mutex
	warnings []string // those that no answer has had yet
}

// session returns the session for a client with the given roots, which are folders.
func (w *workspace) session(ctx context.Context, roots []string) (*session.Session, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s, err := w.open(cmp.Or(w.fixedDir, chooseRoot(roots), "."))
	if _, ok := errors.AsType[*session.InputError](err); ok {
		err = fmt.Errorf("%w: start the server as \"sextant mcp -C FOLDER\"", err)
	}
	return s, err
}

// open starts to index dir in the background, unless it is open already.
func (w *workspace) open(dir string) (*session.Session, error) {
	w.opening.Lock()
	defer w.opening.Unlock()
	if w.closed {
		return nil, session.ErrClosed
	}
	if w.current != nil && w.dir == dir {
		return w.current, nil
	}
	s, err := session.Open(dir, session.Options{
		Resident:   true,
		AllowBroad: w.fixedDir != "",
		Listener: session.Listener{
			Warn: w.warn,
			Log:  func(message string) { w.log.Print(message) },
			Progress: func(done, total int) {
				w.filesToRead.Store(int64(total))
				w.filesRead.Store(int64(done))
			},
			ProgressEnd: func() { w.filesRead.Store(0) },
		},
	})
	if err != nil {
		return nil, err
	}
	if w.current != nil {
		w.current.Close()
	}
	w.dir, w.current = dir, s
	return s, nil
}

func (w *workspace) close() {
	w.opening.Lock()
	defer w.opening.Unlock()
	if w.closed = true; w.current != nil {
		w.current.Close()
	}
}

// warn keeps a warning for the next answer, since an agent does not see the log.
func (w *workspace) warn(message string) {
	w.log.Print("warning: ", oneLine(message))
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.warnings, message) {
		w.warnings = append(w.warnings, message)
	}
}

func (w *workspace) takeWarnings() (warnings []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	warnings, w.warnings = w.warnings, nil
	return warnings
}
