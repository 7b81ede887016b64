package index

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"sextant/index/files"
)

// A source is where a workspace's files come from: the disk, or a commit.
type source interface {
	list(ctx context.Context) (files.Listing, error)
	stat(path string) (files.Info, files.Reason)
	read(path string) ([]byte, files.Reason)
	// reader is read for many files in a row.
	reader() fileReader
	// revision names the commit that the history ends in.
	revision() string
}

// A fileReader returns bytes that are good until its next call.
type fileReader interface {
	Read(path string) ([]byte, files.Reason)
	Close()
}

// A readFunc is a fileReader that keeps nothing between calls.
type readFunc func(path string) ([]byte, files.Reason)

func (read readFunc) Read(path string) ([]byte, files.Reason) { return read(path) }
func (readFunc) Close()                                       {}

// A workTree is the source for the files on disk.
type workTree struct {
	root     files.Root
	opts     Options
	cacheDir string
}

func (t *workTree) list(ctx context.Context) (files.Listing, error) {
	listing, err := files.List(ctx, t.root, t.opts.Exclude)
	// A cache inside the workspace would otherwise index itself for ever.
	if rel, err := filepath.Rel(t.root.Dir, t.cacheDir); err == nil && filepath.IsLocal(rel) {
		prefix := filepath.ToSlash(rel) + "/"
		listing.Paths = slices.DeleteFunc(listing.Paths, func(path string) bool { return strings.HasPrefix(path, prefix) })
	}
	return listing, err
}

func (t *workTree) stat(path string) (files.Info, files.Reason) {
	return files.Stat(t.root, path, t.opts.MaxFileSize)
}

func (t *workTree) read(path string) ([]byte, files.Reason) {
	return files.Read(t.root, path, t.opts.MaxFileSize)
}

func (t *workTree) reader() fileReader {
	return &files.Reader{Root: t.root, MaxSize: t.opts.MaxFileSize}
}

func (t *workTree) revision() string { return "HEAD" }
