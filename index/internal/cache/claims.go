package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sextant/index/files"
	"sextant/index/internal/coding"
)

// The work trees of a repository share one cache. Each has a claim on every segment
// and history that it uses: a small file named "<that file>.<work tree>.claim". A
// claim is made before its file is, and the file is removed with its last claim.
//
// Nothing is locked, so a file can go just as a work tree claims it. That costs
// a parse, and never a wrong answer.
const claimSuffix = ".claim"

// A claim is the content of such a file.
type claim struct {
	workTree string // the root, by which others can tell that it was deleted
	// seen has an entry for each file of a segment. It is empty if the stamps and times
	// in the segment itself are right for this work tree.
	seen []files.Sighting
}

func (c claim) encode() []byte {
	var e coding.Encoder
	e.String(c.workTree)
	for _, s := range c.seen {
		e.Uint64(s.Stamp)
		e.Uint64(uint64(s.ModTime))
	}
	return e
}

// readClaim reports false for a claim that is gone or damaged.
func readClaim(name string) (c claim, ok bool) {
	data, ok := readSealed(name)
	if !ok {
		return claim{}, false
	}
	d := coding.Decoder(data)
	for c.workTree = d.String(); len(d) > 0; {
		c.seen = append(c.seen, files.Sighting{Stamp: d.Uint64(), ModTime: int64(d.Uint64())})
	}
	return c, true
}

func (c *Cache) claimName(name string) string { return name + "." + c.id + claimSuffix }

// Claim records that this work tree uses the named file. For a segment, seen may give
// the stamps and times that its files have in this work tree.
func (c *Cache) Claim(name string, seen []files.Sighting) error {
	if c.keepAll || name == "" {
		return nil
	}
	return c.writeSealed(c.claimName(name), claim{c.workTree, seen}.encode())
}

// Claimed reports whether this work tree has claimed the named file, and returns what
// was given to [Cache.Claim].
func (c *Cache) Claimed(name string) (seen []files.Sighting, ok bool) {
	if c.keepAll {
		return nil, true // a commit's stamps are blob ids, which hold in any work tree
	}
	claim, ok := readClaim(c.claimName(name))
	return claim.seen, ok
}

// claimants returns, for each file with a claim, the ids of the work trees that
// have one.
func (c *Cache) claimants() map[string][]string {
	ids := map[string][]string{}
	for _, name := range c.list(claimSuffix) {
		name = strings.TrimSuffix(name, claimSuffix)
		id := filepath.Ext(name)
		name = strings.TrimSuffix(name, id)
		ids[name] = append(ids[name], strings.TrimPrefix(id, "."))
	}
	return ids
}

// SharedFiles returns the files on which another work tree has a claim.
func (c *Cache) SharedFiles() map[string]bool {
	shared := map[string]bool{}
	for name, ids := range c.claimants() {
		shared[name] = slices.ContainsFunc(ids, func(id string) bool { return id != c.id })
	}
	return shared
}

// GiveUp withdraws this work tree's claims on the named files, and removes those files
// that no other has claimed.
func (c *Cache) GiveUp(names ...string) { c.giveUp(c.id, names...) }

// giveUp is GiveUp for the work tree with the given id.
func (c *Cache) giveUp(id string, names ...string) {
	if len(names) == 0 {
		return
	}
	claimants := c.claimants()
	for _, name := range names {
		if !slices.Contains(claimants[name], id) {
			continue
		}
		if len(claimants[name]) == 1 {
			c.remove(name)
		}
		c.remove(name + "." + id + claimSuffix)
	}
}

// TidyClaims gives up the claims of deleted work trees. It also removes what a crash
// or a race has left: files with no claim, and claims with no file.
func (c *Cache) TidyClaims() {
	if c.keepAll {
		return
	}
	claimants := c.claimants()
	stored := slices.Concat(c.Segments(), c.Histories(), c.list(surveySuffix))
	for _, name := range stored {
		if claimants[name] == nil && olderThan(name, keepTemp) {
			c.remove(name)
		}
	}
	namesOf := map[string][]string{}
	for name, ids := range claimants {
		for _, id := range ids {
			if file := name + "." + id + claimSuffix; !slices.Contains(stored, name) && olderThan(file, keepTemp) {
				c.remove(file)
			} else if id != c.id {
				namesOf[id] = append(namesOf[id], name)
			}
		}
	}
	for id, names := range namesOf {
		if wasDeleted(id, names) {
			c.giveUp(id, names...)
		}
	}
}

// wasDeleted reports whether the work tree that has claimed the named files is gone.
func wasDeleted(id string, names []string) bool {
	for _, name := range names {
		if c, ok := readClaim(name + "." + id + claimSuffix); ok {
			_, err := os.Stat(c.workTree)
			return errors.Is(err, fs.ErrNotExist)
		}
	}
	return true // its claims are all damaged, so it could not use them even if it exists
}
