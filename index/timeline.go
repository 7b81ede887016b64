package index

import (
	"context"
	"errors"

	"sextant/index/files"
	"sextant/index/internal/cache"
	"sextant/index/internal/source"
)

// A Timeline indexes commits of a repository straight from git's objects, with
// no later history and no change to the work tree. Its cache keeps every commit
// that it has visited, so a second visit parses nothing. It is for measuring
// accuracy, and is not safe for concurrent use.
type Timeline struct {
	workspace *Workspace
	commit    *source.Commit
}

// OpenTimeline returns the timeline of the repository at root.
func OpenTimeline(root files.Root, opts Options) *Timeline {
	opts = opts.withDefaults()
	cacheOpts := opts.cache()
	cacheOpts.KeepAll = true
	commit := source.NewCommit(root.Dir, opts.limits())
	return &Timeline{newWorkspace(origin{root: root, opts: opts, source: commit}, cache.New(root, cacheOpts)), commit}
}

// View is Workspace.View for the tree of a commit.
func (t *Timeline) View(ctx context.Context, commit string, read func(*Snapshot) error) error {
	t.commit.Select(commit)
	if _, err := t.workspace.Refresh(ctx); err != nil {
		return err
	}
	return t.workspace.View(ctx, read)
}

// Close releases the cache and git.
func (t *Timeline) Close() error { return errors.Join(t.workspace.Close(), t.commit.Close()) }
