// Package cache keeps the folder in which a repository's segments and histories are
// stored. It names, opens, shares and removes those files, and does not know what
// they hold or which of their contents are current.
package cache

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
	"sextant/index/internal/store"
)

// FormatVersion changes with anything that changes what is stored for the same
// input. Each version has a folder of its own, so none ever reads another's.
const FormatVersion = 13

const (
	segmentSuffix = ".segment"
	historySuffix = ".history"
)

// DefaultDir returns $SEXTANT_CACHE_DIR, or a folder in the user's cache.
func DefaultDir() (string, error) {
	if dir := os.Getenv("SEXTANT_CACHE_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	return standardDir()
}

// standardDir returns the folder that Sextant chooses when the user names none.
func standardDir() (string, error) {
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "sextant"), err
}

// Options say where a cache is, and what it is for.
type Options struct {
	// Base holds the caches of all repositories. The default is [DefaultDir].
	Base string
	// Model identifies the embedding model whose vectors are stored, or is "".
	Model string
	// Formats decide what a file's text and facts are, so each choice has a cache of its own.
	Formats files.Formats
	// KeepAll makes a separate cache for visiting old commits. Nothing in it is claimed,
	// merged or removed, so that a second visit to a commit parses nothing.
	KeepAll bool
	// Log, if set, is told of damaged files and of internal errors.
	Log func(message string)
}

// A Cache is a folder of write-once files that any number of processes share, in all
// the work trees of one repository.
//
// It has no manifest and no lock. Every file in a segment carries the stamp that it
// was read with, so a work tree can trust any of its segments wherever that stamp
// still holds, whichever process wrote it. A missing segment only costs a parse.
// The comment in claims.go explains which segments belong to a work tree.
type Cache struct {
	home       string // the folder that holds the caches of all repositories
	dir        string // the folder of this repository, format and model, or ""
	repository string // files.Root.Repository
	workTree   string // the workspace's root, with links resolved
	id         string // a hash of workTree, used in the names of its claims
	err        error  // why dir is "", if the workspace has a root
	keepAll    bool
	log        func(string)
	unlink     func(string) error // replaced in tests

	// undeleted has a key for each file that remove has failed to delete.
	undeleted sync.Map
}

// New returns the cache of the work tree at root. It creates nothing on disk.
func New(root files.Root, opts Options) *Cache {
	c := &Cache{keepAll: opts.KeepAll, log: opts.Log, unlink: os.Remove}
	if c.log == nil {
		c.log = func(string) {}
	}
	base := opts.Base
	if base == "" {
		base, c.err = DefaultDir()
	}
	if root.Dir == "" || c.err != nil {
		return c
	}
	c.repository, c.workTree = root.Repository(), files.Physical(root.Dir)
	c.id = hashName(c.workTree)
	variant := fmt.Sprintf("v%d", FormatVersion)
	if choices := opts.Model + opts.Formats.String(); choices != "" {
		variant += "-" + hashName(choices)
	}
	if opts.KeepAll {
		variant = "commits-" + variant
	}
	c.home = filepath.Join(base, "workspaces")
	c.dir = filepath.Join(c.home, hashName(c.repository), variant)
	return c
}

// hashName turns any text into 16 hexadecimal digits, for use in a file's name.
func hashName(text string) string { return fmt.Sprintf("%016x", xxh3.HashString(text)) }

// Home returns the folder that holds the caches of all repositories.
func (c *Cache) Home() string { return c.home }

// Dir returns the folder of this cache, or "" if it has none.
func (c *Cache) Dir() string { return c.dir }

// KeepsAll reports whether the cache was made with [Options.KeepAll].
func (c *Cache) KeepsAll() bool { return c.keepAll }

// Segments returns the full names of the stored segments, newest first.
func (c *Cache) Segments() []string { return c.list(segmentSuffix) }

// Histories returns the full names of the stored histories.
func (c *Cache) Histories() []string { return c.list(historySuffix) }

// list returns the full names of the files that end in suffix, in descending
// order, which for segments is newest first.
func (c *Cache) list(suffix string) []string {
	entries, _ := os.ReadDir(c.dir) // no folder is an empty cache
	var names []string
	for _, entry := range slices.Backward(entries) {
		if strings.HasSuffix(entry.Name(), suffix) {
			names = append(names, filepath.Join(c.dir, entry.Name()))
		}
	}
	return names
}

// Open maps a file, and removes it if it is damaged.
func (c *Cache) Open(name string) (*store.File, error) {
	file, err := store.Open(name)
	if errors.Is(err, store.ErrDamaged) {
		c.Discard(name, err)
	} else if err == nil {
		file.AfterClose(func() {
			if _, waiting := c.undeleted.LoadAndDelete(name); waiting {
				c.remove(name)
			}
		})
	}
	return file, err
}

// Save claims and stores image, and opens it. If it cannot, it returns both the reason
// and a file that is only in memory.
func (c *Cache) Save(name string, image store.Image) (*store.File, error) {
	err := c.err
	if err == nil {
		err = c.Claim(name, nil)
	}
	if err == nil {
		err = store.Write(name, image)
	}
	if err == nil {
		c.undeleted.Delete(name) // the name now stands for a file that is wanted
		var file *store.File
		if file, err = c.Open(name); err == nil {
			return file, nil
		} else if errors.Is(err, fs.ErrNotExist) {
			err = nil // another process has already tidied it away
		}
	}
	return store.InMemory(image), err
}

// remove deletes a file. A file that is only in memory has the name "", and is ignored.
// Windows refuses to delete a file while it is mapped. Such a file is deleted when this
// process closes it, or by a later refresh if another process still has it.
func (c *Cache) remove(name string) {
	if name == "" {
		return
	}
	if err := c.unlink(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.undeleted.Store(name, true)
	}
}

// NewSegmentName returns a name that sorts after those of older segments.
func (c *Cache) NewSegmentName() string {
	return filepath.Join(c.dir, fmt.Sprintf("%016x-%s%s", time.Now().UnixNano(), rand.Text()[:8], segmentSuffix))
}

// HistoryName returns the name of the history that ends in a commit. Shallow tells apart
// the places where a shallow clone may be cut off.
func (c *Cache) HistoryName(commit string, shallow uint64) string {
	return filepath.Join(c.dir, fmt.Sprintf("%s-%x%s", commit, shallow, historySuffix))
}

// Size returns how much space the files of the cache take.
func (c *Cache) Size() (bytes int64) {
	for _, name := range c.list("") {
		if info, err := os.Stat(name); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}
