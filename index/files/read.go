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

// Stat describes a file with one system call, and does not follow a link. The
// reason is "" if the file may be read. A maxSize of 0 sets no limit.
func Stat(root Root, path string, maxSize int64) (Info, Reason) {
	m, err := lstat(root.Dir + string(filepath.Separator) + filepath.FromSlash(path))
	if err != nil {
		return Info{}, reasonFor(err)
	}
	info := Info{Size: m.size, ModTime: m.modified, Stamp: m.stamp(time.Now())}
	switch {
	case m.kind&fs.ModeSymlink != 0:
		return info, Symlink
	case m.kind != 0:
		return info, NotRegular
	case maxSize > 0 && m.size > maxSize:
		return info, TooLarge
	}
	return info, ""
}

func (m metadata) stamp(now time.Time) uint64 {
	tick := 50 * time.Millisecond
	if m.changed.Nanosecond() == 0 {
		tick = 2 * time.Second // a file system that keeps whole seconds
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
	info, reason := Stat(root, path, maxSize)
	if reason != "" {
		return nil, reason
	}
	dir, err := os.OpenRoot(root.Dir)
	if err != nil {
		return nil, reasonFor(err)
	}
	defer func() { _ = dir.Close() }()

	// The file may have been replaced or have grown since Stat.
	file, err := dir.OpenFile(filepath.FromSlash(path), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		if behindLink(root, path) {
			return nil, Symlink
		}
		return nil, reasonFor(err)
	}
	defer func() { _ = file.Close() }()
	if opened, err := file.Stat(); err != nil || !opened.Mode().IsRegular() {
		return nil, NotRegular
	}
	var source io.Reader = file
	if maxSize > 0 {
		source = io.LimitReader(file, maxSize+1)
	}
	content := bytes.NewBuffer(make([]byte, 0, info.Size+bytes.MinRead))
	if _, err := content.ReadFrom(source); err != nil {
		return nil, Unreadable
	}
	if maxSize > 0 && int64(content.Len()) > maxSize {
		return nil, TooLarge
	}
	return content.Bytes(), ""
}

// behindLink reports whether a folder on the way to file is a symbolic link.
func behindLink(root Root, file string) bool {
	for dir := path.Dir(file); dir != "." && dir != "/"; dir = path.Dir(dir) {
		if _, reason := Stat(root, dir, 0); reason == Symlink {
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
