package index

import (
	"context"

	"sextant/index/files"
	"sextant/index/internal/git"
)

// Git returns the output of a git command in dir, with the care that the index
// takes: none of the programs in the repository's configuration is run.
func Git(ctx context.Context, dir string, args ...string) ([]byte, error) {
	return git.Output(ctx, dir, args...)
}

// GitStaged is [Git] for a question about what is staged. Inside a hook, git then reads the
// index that is being committed: see [files.Root.InheritedIndex].
func GitStaged(ctx context.Context, root files.Root, args ...string) ([]byte, error) {
	return git.OutputWithIndex(ctx, root.Dir, root.InheritedIndex(), args...)
}

// A Blobs reads files out of git's objects. It is safe for concurrent use.
type Blobs = git.Blobs

// NewBlobs returns a reader of the repository at dir, which the caller must close.
func NewBlobs(dir string) *Blobs { return git.NewBlobs(dir) }
