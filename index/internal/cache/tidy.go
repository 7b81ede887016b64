package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"sextant/index/internal/private"
	"sextant/index/internal/store"
)

const (
	// rootName is the file that says which repository a folder of caches is for.
	rootName = "root"
	// usedName is the file whose time says when a cache was last used, to a day.
	usedName = "used"

	// These three times were chosen by eye.
	sweepEvery = 24 * time.Hour
	keepUnused = 7 * 24 * time.Hour // for a cache of another version or model
	keepTemp   = 10 * time.Minute   // after which a half-written file counts as abandoned
)

// Tidy marks the cache as in use and removes what nobody will read again. It
// does its best: a cache that cannot be tidied still works.
func (c *Cache) Tidy() {
	for _, name := range c.list(store.TempSuffix) {
		if olderThan(name, keepTemp) {
			c.remove(name)
		}
	}
	used := filepath.Join(c.dir, usedName)
	if c.dir == "" || !olderThan(used, sweepEvery) || private.MkdirAll(c.dir) != nil {
		return
	}
	_ = os.WriteFile(filepath.Join(filepath.Dir(c.dir), rootName), []byte(c.repository), private.FileMode)
	if os.WriteFile(used, []byte{'\n'}, private.FileMode) == nil {
		sweep(c.home)
	}
}

// sweep removes the caches of deleted repositories, and of each repository those
// that have been replaced by a cache of another version or model.
func sweep(home string) {
	workspaces, _ := os.ReadDir(home)
	for _, entry := range workspaces {
		dir := filepath.Join(home, entry.Name())
		root, err := os.ReadFile(filepath.Join(dir, rootName))
		if err != nil || len(root) == 0 {
			continue // the folder is not a cache, or is still being made
		}
		if _, err := os.Stat(string(root)); errors.Is(err, fs.ErrNotExist) {
			_ = os.RemoveAll(dir)
			continue
		}
		variants, _ := os.ReadDir(dir)
		var unused []string
		anyInUse := false
		for _, variant := range variants {
			if path := filepath.Join(dir, variant.Name()); !variant.IsDir() {
				continue
			} else if olderThan(path, keepUnused) && olderThan(filepath.Join(path, usedName), keepUnused) {
				unused = append(unused, path)
			} else {
				anyInUse = true
			}
		}
		for _, path := range unused {
			if anyInUse {
				_ = os.RemoveAll(path)
			}
		}
	}
}

// olderThan reports whether a file was last written more than age ago, or does
// not exist.
func olderThan(path string, age time.Duration) bool {
	info, err := os.Stat(path)
	return err != nil || time.Since(info.ModTime()) > age
}
