//go:build unix

package files

import (
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

// lstat avoids os.Lstat, whose result is allocated and differs between Linux
// and macOS in the fields that are needed.
func lstat(name string) (metadata, error) {
	var st unix.Stat_t
	err := unix.Lstat(name, &st)
	for err == unix.EINTR {
		err = unix.Lstat(name, &st)
	}
	if err != nil {
		return metadata{}, err
	}
	m := metadata{
		size:     st.Size,
		modified: time.Unix(st.Mtim.Unix()),
		changed:  time.Unix(st.Ctim.Unix()),
		identity: st.Ino,
	}
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFLNK:
		m.kind = fs.ModeSymlink
	default:
		m.kind = fs.ModeIrregular
	}
	return m, nil
}
