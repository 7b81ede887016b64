package mcp

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"sextant/engine/session"
)

// This file decides which work trees a call is about.

// A tree is a root, with the name by which it can be compared with others.
type tree struct {
	session.Root
	physical string
}

func treeOf(root session.Root) tree { return tree{root, session.Physical(root.Dir)} }

func (t tree) is(other tree) bool { return t.physical == other.physical }

func has(trees []tree, t tree) bool { return slices.ContainsFunc(trees, t.is) }

// siblings returns the work trees of a tree's repository, the main one first.
func (t tree) siblings() (all []tree) {
	for _, root := range t.WorkTrees() {
		all = append(all, treeOf(root))
	}
	return all
}

// A home is where a client works: the folders that it has named, and the roots of those.
type home struct {
	dirs  []string
	roots []tree
}

// homeOf returns the home of a client that has some roots, which may be none. It is made of the
// first of these that has a usable folder: -C, those roots, the project's folder, the current one.
func (w *workspace) homeOf(roots []string) (*home, error) {
	w.mu.Lock()
	known := w.home
	sameRoots := slices.Equal(w.homeFor, roots)
	w.mu.Unlock()
	if known != nil && sameRoots {
		return known, nil
	}

	h := &home{}
	var faults []error
	for _, dirs := range [][]string{w.opts.Dirs, roots, {w.opts.ProjectDir}, {"."}} {
		for _, dir := range dirs {
			if dir == "" {
				continue
			}
			root, err := session.FindRoot(dir, session.Options{AllowBroad: len(w.opts.Dirs) > 0})
			if err != nil && len(w.opts.Dirs) > 0 {
				return nil, err
			} else if err != nil {
				faults = append(faults, err)
			} else {
				h.dirs, h.roots = append(h.dirs, dir), append(h.roots, treeOf(root))
			}
		}
		if h.roots != nil {
			break
		}
	}
	if h.roots == nil {
		return nil, fmt.Errorf("%w: start the server as \"sextant mcp -C FOLDER\"", faults[0])
	}
	for _, fault := range faults {
		w.warn("left out a folder of the client's: " + fault.Error())
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.home, w.homeFor = h, roots
	return h, nil
}

// allowed returns the roots and all their work trees. Work trees come and go, so they are listed for each call.
func (h *home) allowed() []tree {
	all := slices.Clone(h.roots)
	for _, root := range h.roots {
		all = append(all, slices.DeleteFunc(root.siblings(), func(t tree) bool { return has(all, t) })...)
	}
	return all
}

// innermost returns the tree that a name lies in. One work tree may be inside another.
func innermost(trees []tree, name string) (found tree, ok bool) {
	name = session.Physical(name)
	for _, t := range trees {
		if rel, err := filepath.Rel(t.physical, name); err == nil && filepath.IsLocal(rel) && len(t.physical) > len(found.physical) {
			found, ok = t, true
		}
	}
	return found, ok
}

// usual returns the trees of a call that names none. Those of -C are taken as they are. Otherwise
// the root around the current folder comes first, and each repository is asked once.
func (w *workspace) usual(h *home, allowed []tree) (trees []tree) {
	if len(w.opts.Dirs) > 0 {
		return h.roots
	}
	candidates := h.roots
	if around, ok := innermost(allowed, "."); ok {
		// A client may start the server in a work tree, and still name the main one as its root.
		if siblings := around.siblings(); has(h.roots, around) || len(siblings) > 0 && has(h.roots, siblings[0]) {
			candidates = append([]tree{around}, h.roots...)
		}
	}
	var covered []tree
	for _, t := range candidates {
		if !has(covered, t) {
			trees, covered = append(trees, t), append(append(covered, t), t.siblings()...)
		}
	}
	return trees
}

// treesFor returns the trees that a call is about, and whether other work trees could have been meant.
// A call picks one by its folder, or by giving an absolute name that lies in it.
func (w *workspace) treesFor(h *home, args arguments) (trees []tree, othersExist bool, _ error) {
	allowed := h.allowed()
	var named []tree
	if args.folder != "" {
		t, err := h.treeCalled(args.folder, allowed)
		if err != nil {
			return nil, false, err
		}
		named = append(named, t)
	}
	for _, name := range args.absoluteNames {
		if t, ok := innermost(allowed, name); ok && !has(named, t) {
			named = append(named, t)
		}
	}
	usual := w.usual(h, allowed)
	switch {
	case args.folder == "" && !slices.ContainsFunc(named, func(t tree) bool { return !has(usual, t) }):
		return usual, named == nil && len(allowed) > len(usual), nil
	case len(named) > 1:
		return nil, false, badArgument(folderName, "the call is about both %s and %s: ask about one at a time", named[0].Dir, named[1].Dir)
	}
	return named, false, nil
}

// treeCalled returns the tree that a folder argument means. That is an absolute name, a path
// from a root, or the last elements of a root's name.
func (h *home) treeCalled(folder string, allowed []tree) (tree, error) {
	names := []string{folder}
	if !filepath.IsAbs(folder) {
		names = nil
		for _, root := range h.roots {
			if strings.HasSuffix(root.Dir, string(filepath.Separator)+filepath.Clean(folder)) {
				names = append(names, root.Dir)
			}
			names = append(names, root.Abs(folder))
		}
	}
	for _, name := range names {
		name = session.Physical(name)
		if i := slices.IndexFunc(allowed, func(t tree) bool { return t.physical == name }); i >= 0 {
			return allowed[i], nil
		}
		// A client's root may be a folder inside its work tree.
		if i := slices.IndexFunc(h.dirs, func(dir string) bool { return session.Physical(dir) == name }); i >= 0 {
			return h.roots[i], nil
		}
	}
	const mostListed = 5
	var dirs []string
	for _, t := range allowed[:min(len(allowed), mostListed)] {
		dirs = append(dirs, t.Dir)
	}
	if more := len(allowed) - len(dirs); more > 0 {
		dirs = append(dirs, fmt.Sprintf("or %d more", more))
	}
	return tree{}, badArgument(folderName, "folder %s is neither a root of the client's nor a worktree of one: use %s", folder, strings.Join(dirs, ", "))
}

// describeSource names the trees and branches that an answer came from.
func describeSource(ctx context.Context, p *page, s *session.Session, othersExist bool) {
	for _, folder := range s.Folders() {
		const shortID = 12
		state, prefix := "not in git", ""
		if branch, commit := folder.Root().Head(ctx); branch != "" {
			state = "branch " + branch
		} else if commit != "" {
			state = "no branch, at " + commit[:min(len(commit), shortID)]
		}
		if folder.Name() != "" {
			prefix = ", as " + folder.Name() + "/"
		}
		p.line("From %s (%s)%s.", folder.Root().Dir, state, prefix)
	}
	if othersExist {
		p.line("If you work in another worktree, call again with that as folder.")
	}
}
