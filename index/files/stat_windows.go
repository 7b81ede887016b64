package files

import (
	"io/fs"
	"os"
	"syscall"
)

// lstat uses the time of the last write for the change time, and the time of
// creation for the identity. The real ones would cost opening the file.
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
