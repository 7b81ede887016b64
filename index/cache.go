package index

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/zeebo/xxh3"

	"sextant/index/files"
	"sextant/index/internal/history"
	"sextant/index/internal/store"
)

// formatVersion changes with anything that changes what is stored for the same
// input. Each version has a folder of its own, so none ever reads another's.
const formatVersion = 10

const (
	segmentSuffix = ".segment"
	historySuffix = ".history"
	// rootName is the file that says which repository a folder of caches is for.
	rootName = "root"
	// usedName is the file whose time says when a cache was last used, to a day.
	usedName = "used"

	// These three times were chosen by eye.
	sweepEvery = 24 * time.Hour
	keepUnused = 7 * 24 * time.Hour // for a cache of another version or model
	keepTemp   = 10 * time.Minute   // after which a half-written file counts as abandoned
)

// DefaultCacheDir returns $SEXTANT_CACHE_DIR, or a folder in the user's cache.
func DefaultCacheDir() (string, error) {
	if dir := os.Getenv("SEXTANT_CACHE_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "sextant"), err
}

// A cache is a folder of write-once files that any number of processes share, in all
// the work trees of one repository.
//
// It has no manifest and no lock. Every file in a segment carries the stamp it
// was read with, so a work tree can believe any of its segments wherever that stamp
// still holds, whichever process wrote it; and a missing segment only costs a parse.
// See claims.go for which segments are a work tree's.
type cache struct {
	home       string // the folder that holds the caches of all repositories
	dir        string // the folder of this repository, format and model, or ""
	repository string // files.Root.Repository
	workTree   string // the workspace's root, with links resolved
	id         string // stands for workTree in the names of its claims
	err        error  // why dir is "", if the workspace has a root
	keepAll    bool   // whether all facts and histories stay, unclaimed, as a Timeline needs
	log        func(string)
	unlink     func(string) error // replaced in tests

	// undeleted has a key for each file that remove has failed to delete.
	undeleted sync.Map
}

func newCache(root files.Root, opts Options) *cache {
	c := &cache{log: opts.Log, unlink: os.Remove}
	if c.log == nil {
		c.log = func(string) {}
	}
	base := opts.CacheDir
	if base == "" {
		base, c.err = DefaultCacheDir()
	}
	if root.Dir == "" || c.err != nil {
		return c
	}
	c.repository, c.workTree = root.Repository(), files.Physical(root.Dir)
	c.id = fmt.Sprintf("%016x", xxh3.HashString(c.workTree))
	variant := fmt.Sprintf("v%d", formatVersion)
	if opts.Embedder != nil {
		variant += fmt.Sprintf("-%016x", xxh3.HashString(opts.Embedder.ID()))
	}
	c.home = filepath.Join(base, "workspaces")
	c.dir = filepath.Join(c.home, fmt.Sprintf("%016x", xxh3.HashString(c.repository)), variant)
	return c
}

// list returns the full names of the files that end in suffix, in descending
// order, which for segments is newest first.
func (c *cache) list(suffix string) []string {
	entries, _ := os.ReadDir(c.dir) // no folder is an empty cache
	var names []string
	for _, entry := range slices.Backward(entries) {
		if strings.HasSuffix(entry.Name(), suffix) {
			names = append(names, filepath.Join(c.dir, entry.Name()))
		}
	}
	return names
}

// open maps a file, and removes it if it is damaged.
func (c *cache) open(name string) (*store.File, error) {
	file, err := store.Open(name)
	if errors.Is(err, store.ErrDamaged) {
		c.discard(name, err)
	} else if err == nil {
		file.AfterClose(func() {
			if _, waiting := c.undeleted.LoadAndDelete(name); waiting {
				c.remove(name)
			}
		})
	}
	return file, err
}

// save claims and stores image, and opens it. If it cannot, it returns both the reason
// and a file that is only in memory.
func (c *cache) save(name string, image store.Image) (*store.File, error) {
	err := c.err
	if err == nil {
		err = c.claim(name, nil)
	}
	if err == nil {
		err = store.Write(name, image)
	}
	if err == nil {
		c.undeleted.Delete(name) // the name now stands for a file that is wanted
		var file *store.File
		if file, err = c.open(name); err == nil {
			return file, nil
		} else if errors.Is(err, fs.ErrNotExist) {
			err = nil // another process has already tidied it away
		}
	}
	return store.InMemory(image), err
}

// remove deletes a file, unless the name is "", as that of a file in memory is.
// Windows refuses while the file is mapped. It is then deleted when this process
// closes it, or by a later refresh if another process still has it.
func (c *cache) remove(name string) {
	if name == "" {
		return
	}
	if err := c.unlink(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.undeleted.Store(name, true)
	}
}

// newSegmentName returns a name that sorts after those of older segments.
func (c *cache) newSegmentName() string {
	return filepath.Join(c.dir, fmt.Sprintf("%016x-%s%s", time.Now().UnixNano(), rand.Text()[:8], segmentSuffix))
}

func (c *cache) historyName(tip history.Tip) string {
	return filepath.Join(c.dir, fmt.Sprintf("%s-%x%s", tip.Commit, tip.Shallow, historySuffix))
}

func (c *cache) size() (bytes int64) {
	for _, name := range c.list("") {
		if info, err := os.Stat(name); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}

// tidy marks the cache as in use and removes what nobody will read again. It
// does its best: a cache that cannot be tidied still works.
func (c *cache) tidy() {
	for _, name := range c.list(store.TempSuffix) {
		if olderThan(name, keepTemp) {
			c.remove(name)
		}
	}
	used := filepath.Join(c.dir, usedName)
	if c.dir == "" || !olderThan(used, sweepEvery) || os.MkdirAll(c.dir, 0o700) != nil {
		return
	}
	_ = os.WriteFile(filepath.Join(filepath.Dir(c.dir), rootName), []byte(c.repository), 0o600)
	if os.WriteFile(used, []byte{'\n'}, 0o600) == nil {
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
			continue // not ours, or being made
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
