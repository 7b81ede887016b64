package watch

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/fsnotify/fsnotify"

	"sextant/index/files"
)

// A scope is the set of paths that belong in a workspace's index, as of one
// listing. It is safe for concurrent use.
type scope struct {
	root     files.Root
	paths    []string // sorted
	filter   *files.Filter
	gitState []string // absolute names; see [files.Root.GitState]
	settings []string // paths of the files that say what is indexed
}

func newScope(ctx context.Context, root files.Root, exclude, settings []string) (*scope, error) {
	listing, err := files.List(ctx, root, exclude)
	if err != nil {
		return nil, err
	}
	return &scope{
		root:     root,
		paths:    listing.Paths,
		filter:   files.NewFilter(ctx, root, exclude),
		gitState: root.GitState(),
		settings: settings,
	}, nil
}

// contains reports whether the file is listed, or would be once it is saved.
func (s *scope) contains(file string) bool {
	return s.listed(file) || s.filter.AdmitsFile(file)
}

func (s *scope) listed(file string) bool {
	_, ok := slices.BinarySearch(s.paths, file)
	return ok
}

// holdsFiles reports whether a listed file lies under dir.
func (s *scope) holdsFiles(dir string) bool {
	i, _ := slices.BinarySearch(s.paths, dir+"/")
	return i < len(s.paths) && s.paths[i] < dir+"0" // '0' follows '/'
}

// hasFolder reports whether a folder holds listed files, or could come to.
func (s *scope) hasFolder(dir string) bool {
	return s.holdsFiles(dir) || s.filter.AdmitsFolder(dir)
}

// An effect is what an event means for the index.
type effect int

const (
	changesNothing effect = iota
	changesFile           // one file must be read again
	changesListing        // the workspace must be listed again
)

// effectOf judges an event, and returns the path of its file if it changes one.
func (s *scope) effectOf(event fsnotify.Event) (string, effect) {
	if slices.ContainsFunc(s.gitState, func(name string) bool {
		return name == event.Name || event.Has(fsnotify.Create) && filepath.Dir(name) == event.Name
	}) {
		return "", changesListing
	}
	rel, err := filepath.Rel(s.root.Dir, event.Name)
	if err != nil || !filepath.IsLocal(rel) {
		return "", changesNothing
	}

	file := filepath.ToSlash(rel)
	if name := path.Base(file); name == ".gitignore" || name == ".git" && !event.Has(fsnotify.Write) || slices.Contains(s.settings, file) {
		return "", changesListing
	}
	if info, err := os.Lstat(event.Name); err == nil && info.IsDir() {
		// Windows reports a write to a folder whenever a file in it changes.
		if event.Op != fsnotify.Write && (file == "." || s.hasFolder(file)) {
			return "", changesListing
		}
		if !s.listed(file) {
			return "", changesNothing
		}
	}
	if s.contains(file) {
		return file, changesFile
	}
	return "", changesNothing
}
