package index

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"sextant/index/internal/coding"
	"sextant/index/internal/store"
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
	// seen has an entry for each file of a segment, or none if the segment's own hold.
	seen []sighting
}

// A sighting is what stat said of a file when a work tree last found it to have
// the stored text. Unlike the text, it differs between work trees.
type sighting struct {
	stamp   uint64
	modTime int64
}

func (c claim) encode() []byte {
	var e coding.Encoder
	e.String(c.workTree)
	for _, s := range c.seen {
		e.Uint64(s.stamp)
		e.Uint64(uint64(s.modTime))
	}
	return binary.LittleEndian.AppendUint64(e, xxh3.Hash(e))
}

// readClaim reports false for a claim that is gone or damaged.
func readClaim(name string) (c claim, ok bool) {
	data, err := os.ReadFile(name)
	end := len(data) - 8
	if err != nil || end < 0 || xxh3.Hash(data[:end]) != binary.LittleEndian.Uint64(data[end:]) {
		return claim{}, false
	}
	d := coding.Decoder(data[:end])
	for c.workTree = d.String(); len(d) > 0; {
		c.seen = append(c.seen, sighting{d.Uint64(), int64(d.Uint64())})
	}
	return c, true
}

func (c *cache) claimName(name string) string { return name + "." + c.id + claimSuffix }

// claim says that this work tree uses the named file, and how it has seen the
// files in it.
func (c *cache) claim(name string, seen []sighting) error {
	if c.keepAll || name == "" {
		return nil
	}
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(c.dir, "*"+store.TempSuffix)
	if err != nil {
		return err
	}
	_, err = temp.Write(claim{c.workTree, seen}.encode())
	if err = errors.Join(err, temp.Close()); err == nil {
		err = os.Rename(temp.Name(), c.claimName(name))
	}
	if err != nil {
		c.remove(temp.Name())
	}
	return err
}

// claimed returns this work tree's claim on the named file, if it has one.
func (c *cache) claimed(name string) (claim, bool) {
	if c.keepAll {
		return claim{}, true // a commit's stamps are blob ids, which hold in any work tree
	}
	return readClaim(c.claimName(name))
}

// claimants returns, for each file with a claim, the ids of the work trees that
// have one.
func (c *cache) claimants() map[string][]string {
	ids := map[string][]string{}
	for _, name := range c.list(claimSuffix) {
		name = strings.TrimSuffix(name, claimSuffix)
		id := filepath.Ext(name)
		name = strings.TrimSuffix(name, id)
		ids[name] = append(ids[name], strings.TrimPrefix(id, "."))
	}
	return ids
}

// sharedFiles returns the files on which another work tree has a claim.
func (c *cache) sharedFiles() map[string]bool {
	shared := map[string]bool{}
	for name, ids := range c.claimants() {
		shared[name] = slices.ContainsFunc(ids, func(id string) bool { return id != c.id })
	}
	return shared
}

// giveUp withdraws the claims of the work tree with the given id on the named files,
// and removes those files that no other has claimed.
func (c *cache) giveUp(id string, names ...string) {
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

// tidyClaims gives up the claims of deleted work trees. It also removes what a crash
// or a race has left: files with no claim, and claims with no file.
func (c *cache) tidyClaims() {
	if c.keepAll {
		return
	}
	claimants := c.claimants()
	stored := slices.Concat(c.list(segmentSuffix), c.list(historySuffix))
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
	return true // no claim can be read, so none is of use to it
}
