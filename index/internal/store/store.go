// Package store keeps named byte sections in write-once bbolt files.
//
// A file is written under a temporary name, renamed, and from then on only
// opened for reading, so no process ever waits for another's lock. Sections are
// read in place from the mapping. Each block has a checksum that is verified
// when the block is first touched, so that opening a file reads almost nothing.
package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/zeebo/xxh3"
	bolt "go.etcd.io/bbolt"

	"sextant/index/internal/coding"
	"sextant/index/internal/private"
)

// TempSuffix ends the name of a file that is still being written, or whose
// writer died.
const TempSuffix = ".tmp"

// lockTimeout keeps bbolt from waiting for ever on a file's lock. No Sextant
// process holds one that excludes another, so any short time will do.
const lockTimeout = time.Second

var (
	bucketName  = []byte("sections")
	contentsKey = []byte("\x00contents")
	// anchorKey names an empty bucket inside the bucket of sections. Without it, bbolt would
	// store a small bucket of sections in its parent's page, where checkTree cannot check it.
	anchorKey = []byte("\x00anchor")
)

// An Image is the content of a file, by section name.
type Image map[string][]byte

// A File is an open set of sections, mapped from disk or held in memory. It is
// safe for concurrent use. Its users share it by counting references: whoever
// opens or retains it must release it, and the last release unmaps it.
type File struct {
	path     string
	sections map[string]*Section
	refs     atomic.Int32
	closed   func() // see AfterClose

	// The sections point into the memory of db, which stays mapped while tx is
	// open. Both are nil for a file in memory.
	db *bolt.DB
	tx *bolt.Tx
}

func newFile(path string) *File {
	f := &File{path: path, sections: map[string]*Section{}}
	f.Retain()
	return f
}

// InMemory returns a File that reads straight from image.
func InMemory(image Image) *File {
	f := newFile("")
	for name, data := range image {
		f.sections[name] = &Section{data: data}
	}
	return f
}

// Write stores image at path. The file appears whole or not at all. It is not
// synced: a torn file fails its checksums and is rebuilt.
func Write(path string, image Image) (err error) {
	if err := private.MkdirAll(filepath.Dir(path)); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "*"+TempSuffix)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temp.Name())
		}
	}()
	if err := temp.Close(); err != nil {
		return err
	}
	// Growing the mapping in mid-transaction would copy every value, so it starts
	// with room for the data and a generous guess at bbolt's own pages.
	size := 1 << 16
	for _, data := range image {
		size += len(data) + len(data)/8
	}
	db, err := bolt.Open(temp.Name(), private.FileMode, &bolt.Options{
		Timeout: lockTimeout, NoSync: true, NoGrowSync: true, InitialMmapSize: size,
	})
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error { return put(tx, image) })
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

// put writes the sections, and a table of contents that holds each one's name,
// length and block checksums and ends in a checksum of its own.
func put(tx *bolt.Tx, image Image) error {
	bucket, err := tx.CreateBucket(bucketName)
	if err != nil {
		return err
	}
	if _, err := bucket.CreateBucket(anchorKey); err != nil {
		return err
	}
	var contents coding.Encoder
	for _, name := range slices.Sorted(maps.Keys(image)) {
		contents.String(name)
		contents.Int(len(image[name]))
		contents.Bytes(blockSums(image[name]))
		if err := bucket.Put([]byte(name), image[name]); err != nil {
			return err
		}
	}
	return bucket.Put(contentsKey, binary.LittleEndian.AppendUint64(contents, xxh3.Hash(contents)))
}

// Open maps the file at path. The error is ErrDamaged if the file is there but
// cannot be trusted.
func Open(path string) (*File, error) {
	handle, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := newFile(path)
	if err := f.load(handle); err != nil {
		f.Release()
		_ = handle.Close() // bbolt leaves it open, and locked, when it panics
		return nil, fmt.Errorf("%w: %v", ErrDamaged, err)
	}
	return f, nil
}

// load maps the file and reads its table of contents.
func (f *File) load(handle *os.File) (err error) {
	defer panicOnFault()()
	defer func() {
		if r := recover(); r != nil { // bbolt panics on a page that makes no sense
			err = fmt.Errorf("%v", r)
		}
	}()
	info, err := handle.Stat()
	if err != nil {
		return err
	}
	f.db, err = bolt.Open(handle.Name(), 0, &bolt.Options{
		ReadOnly: true,
		Timeout:  lockTimeout,
		OpenFile: func(string, int, os.FileMode) (*os.File, error) { return handle, nil },
	})
	if err != nil {
		return err
	}
	if f.tx, err = f.db.Begin(false); err != nil {
		return err
	}
	if f.tx.Size() > info.Size() {
		return errors.New("truncated")
	}
	pageSize := uint64(f.db.Info().PageSize)
	tree := pages{handle, pageSize, uint64(f.tx.Size()) / pageSize}
	if err := tree.checkTree(uint64(f.tx.Cursor().Bucket().Root())); err != nil {
		return err
	}
	bucket := f.tx.Bucket(bucketName)
	if bucket == nil {
		return errors.New("no sections")
	}
	if err := tree.checkTree(uint64(bucket.Root())); err != nil {
		return err
	}
	contents := bucket.Get(contentsKey)
	end := len(contents) - 8
	if end < 0 || int64(end) > info.Size() || xxh3.Hash(contents[:end]) != binary.LittleEndian.Uint64(contents[end:]) {
		return errors.New("bad table of contents")
	}
	for d := coding.Decoder(bytes.Clone(contents[:end])); len(d) > 0; {
		name, size, sums := d.String(), d.Int(), d.Bytes()
		data := bucket.Get([]byte(name))
		if len(data) != size {
			return fmt.Errorf("section %s has %d bytes, not %d", name, len(data), size)
		}
		f.sections[name] = newCheckedSection(data, sums)
	}
	return nil
}

// Section returns the named section. Call it under Guard.
func (f *File) Section(name string) *Section {
	s, ok := f.sections[name]
	if !ok {
		panic(coding.Damage("no section " + name))
	}
	return s
}

// Verify checks every block, those that have passed before included.
func (f *File) Verify() error {
	return Guard(func() error {
		for _, s := range f.sections {
			for block := range len(s.verified) {
				s.verify(block)
			}
		}
		return nil
	})
}

// Path returns where the file was opened, or "" if it is only in memory.
func (f *File) Path() string { return f.path }

// AfterClose sets a function that the last Release calls once the file is unmapped.
// Set it before the file is shared.
func (f *File) AfterClose(do func()) { f.closed = do }

// Retain takes another reference. The caller must know that one is still held.
func (f *File) Retain() { f.refs.Add(1) }

// Release gives a reference up. After the last one, no slice of the file's
// sections may be used.
func (f *File) Release() {
	if f.refs.Add(-1) > 0 || f.db == nil {
		return
	}
	// Nothing was written, so a failure loses nothing.
	if f.tx != nil {
		_ = f.tx.Rollback()
	}
	_ = f.db.Close()
	if f.closed != nil {
		f.closed()
	}
}
