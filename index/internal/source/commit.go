package source

import (
	"context"
	"maps"
	"slices"

	"github.com/zeebo/xxh3"

	"sextant/index/files"
	"sextant/index/internal/git"
	"sextant/index/internal/history"
)

// A Commit is the source of the files of one commit at a time, read from git's objects.
type Commit struct {
	dir    string
	limits Limits
	blobs  *git.Blobs

	// Select sets revision, and List sets entries, before any file is read.
	revision string
	entries  map[string]history.TreeEntry
}

// NewCommit returns a source for the repository at dir, which the caller must close.
func NewCommit(dir string, limits Limits) *Commit {
	return &Commit{dir: dir, limits: limits, blobs: git.NewBlobs(dir)}
}

// Select chooses the commit that the next List describes. Nothing else may use c meanwhile.
func (c *Commit) Select(revision string) { c.revision = revision }

// Revision returns what was given to Select.
func (c *Commit) Revision() string { return c.revision }

// IsDisk is false.
func (c *Commit) IsDisk() bool { return false }

// List returns the files of the selected commit. Stat and Read know only those.
func (c *Commit) List(ctx context.Context) (files.Listing, error) {
	tree, err := history.Tree(ctx, c.dir, c.revision)
	c.entries = make(map[string]history.TreeEntry, len(tree))
	for _, entry := range tree {
		if entry.Entry == history.Blob && !files.MatchAny(c.limits.Exclude, entry.Path) {
			c.entries[entry.Path] = entry
		}
	}
	return files.Listing{Paths: slices.Sorted(maps.Keys(c.entries))}, err
}

// Relist is List, since a commit is listed only once.
func (c *Commit) Relist(ctx context.Context, _ *files.Survey) (files.Listing, *files.Survey, error) {
	listing, err := c.List(ctx)
	return listing, nil, err
}

// Stat gives a file a stamp that is made from its blob id.
func (c *Commit) Stat(path string) (files.Info, files.Reason) {
	entry := c.entries[path]
	if entry.Link {
		return files.Info{}, files.Symlink
	}
	return files.Info{Stamp: xxh3.HashString(entry.ID)}, ""
}

// Read returns the bytes of a listed file.
func (c *Commit) Read(path string) ([]byte, files.Reason) {
	blob, err := c.blobs.Read(context.Background(), c.entries[path].ID)
	switch {
	case err != nil:
		return nil, files.Unreadable
	case int64(len(blob)) > files.SizeLimit(path, c.limits.MaxFileSize):
		return nil, files.TooLarge
	}
	return blob, ""
}

// NewReader returns a reader that calls Read.
func (c *Commit) NewReader() Reader { return ReadFunc(c.Read) }

// Close ends the process of git.
func (c *Commit) Close() error { return c.blobs.Close() }
