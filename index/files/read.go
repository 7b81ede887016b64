package files

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"syscall"
	"time"

	"github.com/zeebo/xxh3"
)

// A Skip is a file or folder that is not indexed.
type Skip struct {
	Path   string `json:"path"`
	Reason Reason `json:"reason"`
}

// A Reason says why something is not indexed.
type Reason string

// The reasons for a [Skip].
const (
	Binary          Reason = "binary"
	MinifiedText    Reason = "minified"
	TooLarge        Reason = "too large"
	Unreadable      Reason = "unreadable"
	NotRegular      Reason = "not a regular file"
	Symlink         Reason = "symbolic link"
	Vanished        Reason = "vanished"
	OtherRepository Reason = "another repository"
)

// Info is what can be known of a file without reading it.
type Info struct {
	Size    int64
	ModTime time.Time
	// Stamp changes whenever the file does. It is 0 while the file is so new
	// that a second write could leave its times as they are.
	Stamp uint64
}

// metadata is the part of the system's answer to lstat that matters here.
type metadata struct {
	kind              fs.FileMode // the type bits
	size              int64
	modified, changed time.Time
	identity          uint64 // tells a file from the one that it replaced
}

// NoSizeLimit, as a greatest size, lets a file of any size be read.
const NoSizeLimit = 0

// Stat describes a file with one system call, and does not follow a link. The
// reason is "" if the file may be read. The greatest size is in bytes, or [NoSizeLimit].
func Stat(root Root, path string, maxSize int64) (Info, Reason) {
	m, err := lstat(root.Dir + string(filepath.Separator) + filepath.FromSlash(path))
	if err != nil {
		return Info{}, reasonFor(err)
	}
	return Info{Size: m.size, ModTime: m.modified, Stamp: m.stamp(time.Now())}, refusal(path, m.kind, m.size, maxSize)
}

// refusal returns why a file of that kind and size may not be read, or "".
func refusal(file string, kind fs.FileMode, size, maxSize int64) Reason {
	switch {
	case kind&fs.ModeSymlink != 0:
		return Symlink
	case kind != 0:
		return NotRegular
	case maxSize != NoSizeLimit && size > maxSize && size > SizeLimit(file, maxSize):
		return TooLarge
	}
	return ""
}

// stamp returns [Info.Stamp]. A file system's clock moves in ticks, and two writes
// within one tick get the same times, so the times cannot be trusted until it has passed.
func (m metadata) stamp(now time.Time) uint64 {
	tick := 50 * time.Millisecond // chosen by eye, above the timer ticks of Linux and Windows
	if m.changed.Nanosecond() == 0 {
		tick = 2 * time.Second // a file system that keeps whole seconds; FAT keeps even ones
	}
	if now.Sub(m.changed) < tick || now.Sub(m.modified).Abs() < tick {
		return 0
	}
	var fields [32]byte
	binary.LittleEndian.PutUint64(fields[0:], uint64(m.size))
	binary.LittleEndian.PutUint64(fields[8:], uint64(m.modified.UnixNano()))
	binary.LittleEndian.PutUint64(fields[16:], uint64(m.changed.UnixNano()))
	binary.LittleEndian.PutUint64(fields[24:], m.identity)
	return max(xxh3.Hash(fields[:]), 1)
}

// Read returns the bytes of a regular file of at most maxSize bytes. It never
// waits on a pipe or a device, and never reads outside the root.
func Read(root Root, path string, maxSize int64) ([]byte, Reason) {
	r := Reader{Root: root, MaxSize: maxSize}
	defer r.Close()
	return r.Read(path)
}

// A Reader is [Read] for many files in a row. It keeps its buffer, and keeps the
// last folder open, so it is fastest in the order of paths. It is not safe for
// concurrent use.
type Reader struct {
	Root    Root
	MaxSize int64

	top     *os.Root // open at Root, or nil
	prefix  string   // of the last file: "" or "dir/"
	folder  *os.Root // open at prefix, or nil
	content bytes.Buffer
}

// Read returns bytes that are good until the next call.
func (r *Reader) Read(file string) ([]byte, Reason) {
	if content, ok := r.readPlain(file); ok {
		return content, ""
	}
	prefix, name := path.Split(file)
	if err := r.enter(prefix); err != nil {
		if behindLink(r.Root, file) {
			return nil, Symlink
		}
		return nil, reasonFor(err)
	}
	info, err := r.folder.Lstat(name)
	if err != nil {
		return nil, reasonFor(err)
	}
	if reason := refusal(file, info.Mode().Type(), info.Size(), r.MaxSize); reason != "" {
		return nil, reason
	}

	// The file may have been replaced or have grown since Lstat.
	opened, err := r.folder.OpenFile(name, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, reasonFor(err)
	}
	defer func() { _ = opened.Close() }()
	if now, err := opened.Stat(); err != nil || !now.Mode().IsRegular() {
		return nil, NotRegular
	}
	var source io.Reader = opened
	if r.MaxSize != NoSizeLimit {
		source = io.LimitReader(opened, SizeLimit(file, r.MaxSize)+1)
	}
	r.content.Reset()
	r.content.Grow(int(info.Size()) + bytes.MinRead)
	if _, err := r.content.ReadFrom(source); err != nil {
		return nil, Unreadable
	}
	if reason := refusal(file, 0, int64(r.content.Len()), r.MaxSize); reason != "" {
		return nil, reason
	}
	return r.content.Bytes(), ""
}

// enter makes the folder at prefix the open one. An [os.Root] refuses any link
// that leads out of it.
func (r *Reader) enter(prefix string) (err error) {
	if r.folder != nil && r.prefix == prefix {
		return nil
	}
	closeFolder(&r.folder)
	if r.top == nil {
		if r.top, err = os.OpenRoot(r.Root.Dir); err != nil {
			return err
		}
	}
	// Without the dot, OpenRoot would wait on a pipe that has the folder's name.
	r.folder, err = r.top.OpenRoot(filepath.FromSlash(prefix) + ".")
	r.prefix = prefix
	return err
}

// Close closes the folders. The Reader can be used again.
func (r *Reader) Close() {
	closeFolder(&r.folder)
	closeFolder(&r.top)
}

func closeFolder(folder **os.Root) {
	if *folder != nil {
		_ = (*folder).Close() // nothing was written
		*folder = nil
	}
}

// behindLink reports whether a folder on the way to file is a symbolic link.
func behindLink(root Root, file string) bool {
	for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if _, reason := Stat(root, dir, NoSizeLimit); reason == Symlink {
			return true
		}
	}
	return false
}

func reasonFor(err error) Reason {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return Vanished
	}
	return Unreadable
}

// A Sighting is the part of an [Info] that is stored. It says how a file looked when
// a work tree last found it to have a certain text, so it differs between work trees.
type Sighting struct {
	Stamp   uint64
	ModTime int64 // in Unix seconds
}

// Sighting returns the part of i that is stored.
func (i Info) Sighting() Sighting { return Sighting{i.Stamp, i.ModTime.Unix()} }
