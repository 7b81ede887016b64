package cache

import (
	"os"
	"path/filepath"
	"slices"

	"sextant/index/internal/private"
)

// Protect takes away other users' access to a cache that already exists. Sextant creates
// its files for the user alone, but an older release left the outermost folder open, and
// so may a copy or an archive that was unpacked.
//
// The folder that the user has named may hold anything, even a "workspaces" of the user's
// own. So a folder is changed only if Sextant is sure to have made it.
func (c *Cache) Protect() {
	if c.dir == "" {
		return
	}
	if standard, err := standardDir(); err == nil && standard == filepath.Dir(c.home) {
		private.Restrict(standard)
	}
	if private.IsExposed(c.home) {
		entries, _ := os.ReadDir(c.home)
		ours := slices.DeleteFunc(slices.Clone(entries), func(e os.DirEntry) bool { return !isRepositoryFolder(c.home, e.Name()) })
		if len(ours) > 0 && len(ours) == len(entries) {
			private.Restrict(c.home)
		}
		for _, entry := range ours {
			private.Restrict(filepath.Join(c.home, entry.Name()))
		}
	}
	private.Restrict(filepath.Dir(c.dir))
	private.Restrict(c.dir)
}

// isRepositoryFolder reports whether name, in home, holds the caches of a repository. Such
// a folder is named after the hash of the path that its root file holds.
func isRepositoryFolder(home, name string) bool {
	repository, err := os.ReadFile(filepath.Join(home, name, rootName))
	return err == nil && hashName(string(repository)) == name
}
