//go:build unix

package index

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

// exposed returns the files and folders at or below dir to which other users have access.
func (f *fixture) exposed(dir string) (paths []string) {
	f.must(filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode()&0o077 != 0 && info.Mode().Type() != fs.ModeSymlink {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

// expose opens all at or below dir to everyone, as unpacking an archive may.
func (f *fixture) expose(dir string) {
	f.must(filepath.Walk(dir, func(path string, info fs.FileInfo, err error) error {
		if err != nil {
			return err
		}
		return os.Chmod(path, info.Mode()|0o055)
	}))
}

func (f *fixture) wantExposed(dir string, want ...string) {
	f.Helper()
	if got := f.exposed(dir); !slices.Equal(got, want) {
		f.Errorf("other users have access to %q, want only %q", got, want)
	}
}

func TestANewCacheIsPrivateUnderAnyUmask(t *testing.T) {
	f := newRepository(t)
	linked := f.addWorkTree()
	base := filepath.Join(f.cache, "not", "yet")
	defer syscall.Umask(syscall.Umask(0))
	t.Setenv("SEXTANT_CACHE_DIR", base)
	f.cache, linked.cache = "", ""
	w, _ := f.open(Options{})
	linked.open(Options{})
	timeline := OpenTimeline(f.root(), Options{})
	f.must(timeline.View(t.Context(), "HEAD", func(*Snapshot) error { return nil }))
	f.must(timeline.Close())

	for _, suffix := range []string{".segment", ".history", ".claim", "used"} {
		if len(f.cacheFiles(w, suffix)) == 0 {
			t.Errorf("the cache has no %s file to check", suffix)
		}
	}
	f.wantExposed(filepath.Dir(base))
}

func TestAnExposedCacheIsMadePrivate(t *testing.T) {
	f, other := newRepository(t), newRepository(t)
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CACHE_HOME", home)
	t.Setenv("SEXTANT_CACHE_DIR", "")
	standard, err := DefaultCacheDir()
	f.must(err)
	named := f.cache

	// Sextant chose the standard folder, so that is its own. A named one is the user's.
	for base, want := range map[string][]string{standard: nil, named: {named}} {
		f.cache, other.cache = base, base
		f.open(Options{})
		other.open(Options{})
		f.expose(base)
		f.wantNoWork()
		f.wantExposed(base, want...)
	}
}

func TestTheUsersOwnFoldersKeepTheirModes(t *testing.T) {
	f := newRepository(t)
	workspaces := filepath.Join(f.cache, "workspaces")
	project := filepath.Join(workspaces, "project")
	f.must(os.MkdirAll(project, 0o755))
	w, _ := f.open(Options{})
	f.expose(f.cache)
	f.must(os.Symlink(project, filepath.Join(w.cache.Dir(), "link")))
	f.open(Options{})
	f.wantExposed(f.cache, f.cache, workspaces, project)
}
