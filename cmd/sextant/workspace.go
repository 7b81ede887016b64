package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sextant/engine/session"
	"sextant/index/files"
)

// A workspace is the session that -C selects, and the scope that --scope does.
type workspace struct {
	*session.Session
	scope session.Scope

	// The root and the current folder with links resolved, as ".." resolves them.
	physicalRoot, physicalCwd string
	holdsCwd                  bool
}

// openWorkspace checks the common flags and the settings. It indexes nothing. The
// session is closed when the command ends.
func (a *app) openWorkspace() (*workspace, error) {
	s, err := a.openSession(a.dir != "")
	if errors.Is(err, session.ErrTooBroad) {
		return nil, fmt.Errorf("%w: go into a project, or insist with -C", err)
	} else if err != nil {
		return nil, err
	}
	w := &workspace{Session: s, physicalRoot: files.Physical(s.Root().Dir), physicalCwd: files.Physical(".")}
	_, w.holdsCwd = s.Root().PathOf(w.physicalCwd)
	w.scope, err = w.findScope(a.dir, a.scope)
	return w, err
}

func (a *app) openSession(allowBroad bool) (*session.Session, error) {
	bar := newProgressBar(a.log)
	s, err := session.Open(cmp.Or(a.dir, "."), session.Options{
		AllowBroad: allowBroad,
		Listener: session.Listener{
			Warn:        func(message string) { a.warn(message) },
			Log:         func(message string) { fmt.Fprintln(os.Stderr, "sextant:", message) },
			Progress:    bar.update,
			ProgressEnd: bar.clear,
		},
	})
	a.session = s
	return s, err
}

// findScope looks for the folder from dir, as a shell would, and then from the
// root, as results spell it.
func (w *workspace) findScope(dir, scope string) (session.Scope, error) {
	if scope != "" && !filepath.IsAbs(scope) {
		if path, err := w.ScopePath(session.Scope(files.Physical(filepath.Join(dir, scope)))); err == nil {
			return session.Scope(path), nil
		}
	}
	path, err := w.ScopePath(session.Scope(scope))
	return session.Scope(path), err
}

// location returns a "path:line" that opens from the current folder. A line of
// 0 is left out.
func (w *workspace) location(path string, line int) string {
	name := w.Root().Abs(path)
	if rel, err := filepath.Rel(w.physicalCwd, filepath.Join(w.physicalRoot, path)); err == nil {
		if w.holdsCwd || !strings.HasPrefix(rel, "..") || len(rel) < len(name) {
			name = rel
		}
	}
	name = filepath.ToSlash(name) // Windows opens it too, and reasons spell paths so
	if line == 0 {
		return name
	}
	return fmt.Sprintf("%s:%d", name, line)
}
