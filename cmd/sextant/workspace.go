package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sextant/engine/session"
)

// A workspace is the folders that -C selects, and the scope that --scope does.
type workspace struct {
	*session.Session
	scope session.Scope
	// bases are where a relative name on the command line may start: the folders of -C,
	// or else the current one.
	bases []string

	roots       map[string]root // by the name that answers give each folder
	physicalCwd string          // with links resolved, as ".." resolves them
}

// A root is where the paths of one folder start.
type root struct {
	session.Root
	physical string
	holdsCwd bool
}

// openWorkspace checks the common flags and the settings. It indexes nothing. The
// sessions are closed when the command ends.
func (a *app) openWorkspace() (*workspace, error) {
	w := &workspace{bases: a.bases(), roots: map[string]root{}, physicalCwd: session.Physical(".")}
	for _, dir := range w.bases {
		if _, err := a.openSession(dir, len(a.dirs) > 0); errors.Is(err, session.ErrTooBroad) {
			return nil, fmt.Errorf("%w: go into a project, or insist with -C", err)
		} else if err != nil && len(w.bases) > 1 {
			return nil, fmt.Errorf("-C %s: %w", dir, err)
		} else if err != nil {
			return nil, err
		}
	}
	w.Session = session.Join(a.sessions[0], a.sessions[1:]...)
	for _, folder := range w.Folders() {
		_, holdsCwd := folder.Root().PathOf(w.physicalCwd)
		w.roots[folder.Name()] = root{folder.Root(), session.Physical(folder.Root().Dir), holdsCwd}
	}
	var err error
	w.scope, err = w.findScope(a.scope)
	return w, err
}

func (a *app) bases() []string {
	if len(a.dirs) == 0 {
		return []string{"."}
	}
	return a.dirs
}

func (a *app) openSession(dir string, allowBroad bool) (*session.Session, error) {
	bar, label := newProgressBar(a.log), ""
	if len(a.dirs) > 1 {
		label = dir + ": "
	}
	s, err := session.Open(dir, session.Options{
		AllowBroad: allowBroad,
		Listener: session.Listener{
			Warn:        func(message string) { a.warn(label + message) },
			Log:         func(message string) { fmt.Fprintln(os.Stderr, "sextant:", label+message) },
			Progress:    bar.update,
			ProgressEnd: bar.clear,
		},
	})
	if err == nil {
		a.sessions = append(a.sessions, s)
	}
	return s, err
}

// hasSeveral reports whether -C named more than one workspace.
func (w *workspace) hasSeveral() bool { return len(w.roots) > 1 }

// shellBase returns the folder from which a shell would read a relative name. With
// several workspaces that is the current one, which is also where the printed
// locations start.
func (w *workspace) shellBase() string {
	if w.hasSeveral() {
		return "."
	}
	return w.bases[0]
}

// findScope looks for the folder as a shell would, and then from each root, as
// results spell it.
func (w *workspace) findScope(given string) (session.Scope, error) {
	candidates := []session.Scope{session.Scope(given)}
	if given != "" && !filepath.IsAbs(given) {
		candidates = slices.Insert(candidates, 0, session.Scope(session.Physical(filepath.Join(w.shellBase(), given))))
	}
	var err error
	for _, scope := range candidates {
		var path string
		if path, err = w.ScopePath(scope); err == nil && w.hasSeveral() {
			return scope, nil // a path alone would not say which folder it is in
		} else if err == nil {
			return session.Scope(path), nil
		}
	}
	return "", err
}

// location returns a "path:line" that opens from the current folder. A line of
// 0 is left out.
func (w *workspace) location(folder, path string, line int) string {
	root := w.roots[folder]
	name := root.Abs(path)
	if rel, err := filepath.Rel(w.physicalCwd, filepath.Join(root.physical, path)); err == nil {
		if root.holdsCwd || !strings.HasPrefix(rel, "..") || len(rel) < len(name) {
			name = rel
		}
	}
	name = filepath.ToSlash(name) // Windows opens this form too, and the evidence uses it
	if line == 0 {
		return name
	}
	return fmt.Sprintf("%s:%d", name, line)
}
