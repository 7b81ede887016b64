package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sextant/engine"
	"sextant/engine/config"
	"sextant/index"
	"sextant/index/files"
)

// A workspace is what -C and --scope select, with its settings.
type workspace struct {
	root  files.Root
	cfg   config.Config
	scope string // relative to the root; "" for all of it

	// The root and the current folder with links resolved, as ".." resolves them.
	physicalRoot, physicalCwd string
}

// findWorkspace checks the common flags and the settings. It indexes nothing.
func (a *app) findWorkspace() (*workspace, error) {
	root, err := files.FindRoot(cmp.Or(a.dir, "."))
	if err != nil {
		return nil, badInput("%w", err)
	}
	if a.dir == "" && root.TooBroad() {
		return nil, badInput("%s is too broad to be a workspace: go into a project, or insist with -C", root.Dir)
	}
	w := &workspace{root: root, physicalRoot: physical(root.Dir), physicalCwd: physical(".")}
	if w.cfg, err = config.Load(root.Dir, nil); err != nil {
		return nil, badInput("%w", err)
	}
	if a.scope != "" {
		if w.scope, err = w.findScope(a.dir, a.scope); err != nil {
			return nil, err
		}
	}
	return w, nil
}

func physical(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		name = resolved
	}
	if cwd, err := os.Getwd(); err == nil && !filepath.IsAbs(name) {
		return filepath.Join(physical(cwd), name)
	}
	return name
}

// findScope looks for the folder from dir, as a shell would, and then from the
// root, as results spell it.
func (w *workspace) findScope(dir, scope string) (string, error) {
	candidates := []string{filepath.Join(dir, scope), filepath.Join(w.root.Dir, scope)}
	if filepath.IsAbs(scope) {
		candidates = []string{scope}
	}
	problem := "no such folder in"
	for _, candidate := range candidates {
		if info, err := os.Stat(candidate); err != nil || !info.IsDir() {
			continue
		}
		if path, ok := w.pathOf(candidate); ok {
			return path, nil
		}
		problem = "the folder is outside"
	}
	return "", badInput("--scope %s: %s the workspace %s", scope, problem, w.root.Dir)
}

// pathOf returns the workspace's path for a name of the operating system's.
func (w *workspace) pathOf(name string) (path string, inside bool) {
	rel, err := filepath.Rel(w.physicalRoot, physical(name))
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	if rel == "." {
		return "", true
	}
	return filepath.ToSlash(rel), true
}

// location returns a "path:line" that opens from the current folder. A line of
// 0 is left out.
func (w *workspace) location(path string, line int) string {
	name := w.root.Abs(path)
	if rel, err := filepath.Rel(w.physicalCwd, filepath.Join(w.physicalRoot, path)); err == nil {
		_, inside := w.pathOf(w.physicalCwd)
		if inside || !strings.HasPrefix(rel, "..") || len(rel) < len(name) {
			name = rel
		}
	}
	if line == 0 {
		return name
	}
	return fmt.Sprintf("%s:%d", name, line)
}

// A freshIndex is a workspace's index, just brought up to date.
type freshIndex struct {
	*index.Workspace
	stats index.Stats
}

// openIndex refreshes or rebuilds the index, with a progress bar on a terminal.
// The caller closes it.
func (a *app) openIndex(ctx context.Context, w *workspace, rebuild bool) (freshIndex, error) {
	bar := newProgressBar(a.log)
	ws, warnings := engine.Open(w.root, w.cfg, bar.update)
	update := ws.Refresh
	if rebuild {
		update = ws.Rebuild
	}
	stats, err := update(ctx)
	bar.clear()
	a.warn(warnings...)
	a.warn(stats.Warnings...)
	if err != nil {
		_ = ws.Close() // the first error is the one to report
		return freshIndex{}, err
	}
	return freshIndex{ws, stats}, nil
}

// close releases the index. The answer is already known, so a failure is only
// worth a warning.
func (a *app) close(ix freshIndex) {
	if err := ix.Close(); err != nil {
		a.warn(err.Error())
	}
}

// ask puts a question to the up-to-date index. The question is put again if
// the cache proves damaged, so it should compute and not print.
func ask[T any](ctx context.Context, a *app, w *workspace, question func(*index.Snapshot) (T, error)) (answer T, stats index.Stats, err error) {
	ix, err := a.openIndex(ctx, w, false)
	if err != nil {
		return answer, stats, err
	}
	defer a.close(ix)
	err = ix.View(ctx, func(s *index.Snapshot) (err error) {
		answer, err = question(s)
		return err
	})
	return answer, ix.stats, err
}
