package source

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"sextant/index/files"
)

// WorkTree returns the source of the files on disk. It lists nothing in cacheDir, since a
// cache inside the workspace would otherwise index itself for ever.
func WorkTree(root files.Root, limits Limits, cacheDir string) Source {
	return &workTree{root, limits, cacheDir}
}

type workTree struct {
	root     files.Root
	limits   Limits
	cacheDir string
}

func (t *workTree) List(ctx context.Context) (files.Listing, error) {
	listing, err := files.List(ctx, t.root, t.limits.Exclude)
	return t.withoutCache(listing), err
}

func (t *workTree) Relist(ctx context.Context, earlier *files.Survey) (files.Listing, *files.Survey, error) {
	survey, err := files.Relist(ctx, t.root, t.limits.Exclude, earlier)
	if err != nil {
		return files.Listing{}, nil, err
	}
	return t.withoutCache(survey.Listing), survey, nil
}

func (t *workTree) withoutCache(listing files.Listing) files.Listing {
	if rel, err := filepath.Rel(t.root.Dir, t.cacheDir); err == nil && filepath.IsLocal(rel) {
		prefix := filepath.ToSlash(rel) + "/"
		listing.Paths = slices.DeleteFunc(slices.Clone(listing.Paths), func(path string) bool { return strings.HasPrefix(path, prefix) })
	}
	return listing
}

func (t *workTree) Stat(path string) (files.Info, files.Reason) {
	return files.Stat(t.root, path, t.limits.MaxFileSize)
}

func (t *workTree) Read(path string) ([]byte, files.Reason) {
	return files.Read(t.root, path, t.limits.MaxFileSize)
}

func (t *workTree) NewReader() Reader {
	return &files.Reader{Root: t.root, MaxSize: t.limits.MaxFileSize}
}

func (t *workTree) Revision() string { return "HEAD" }

func (t *workTree) IsDisk() bool { return t.root.Dir != "" }
