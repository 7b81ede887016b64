package files

import (
	"io/fs"
	"os"
	"syscall"
)

// lstat makes do with the time of the last write and of creation: a change
// time and a file number would each cost an open handle.
func lstat(name string) (metadata, error) {
	info, err := os.Lstat(name)
	if err != nil {
		return metadata{}, err
	}
	m := metadata{kind: info.Mode() & fs.ModeType, size: info.Size(), modified: info.ModTime(), changed: info.ModTime()}
	if attributes, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		m.identity = uint64(attributes.CreationTime.Nanoseconds())
	}
	return m, nil
}
