package session

import (
	"context"
	"fmt"

	"sextant/index/files"
)

// FindRoot returns the root that [Open] would take for dir, and fails as that would. It opens nothing.
func FindRoot(dir string, opts Options) (Root, error) {
	root, err := files.FindRoot(dir)
	if err == nil && root.TooBroad() && !opts.AllowBroad {
		err = fmt.Errorf("%s is %w", root.Dir, ErrTooBroad)
	}
	return Root(root), badInput("", err)
}

// WorkTrees returns the work trees of the root's repository, the main one first. Outside git there are none.
func (r Root) WorkTrees() (trees []Root) {
	for _, tree := range files.Root(r).WorkTrees() {
		trees = append(trees, Root(tree))
	}
	return trees
}

// Head returns the branch that is checked out or, if none is, the commit. Both are "" outside git.
func (r Root) Head(ctx context.Context) (branch, commit string) {
	branch, commit = files.Root(r).Head(ctx)
	return gatedMessage(branch), commit
}
