// Package private makes files and folders that only the user can read. The cache holds
// words of the user's files, so all that Sextant stores there is made through it.
//
// On Windows it changes nothing: a file there inherits the access rules of its folder, and
// the user's cache folder is already closed to others.
package private

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// FileMode is the mode of a new file. [os.CreateTemp] uses it too.
const FileMode fs.FileMode = 0o600

// othersAccess has the permission bits of the group and of everyone else.
const othersAccess fs.FileMode = 0o077

// MkdirAll creates a folder, and those above it that are missing. It leaves the mode of
// an existing folder as it is.
func MkdirAll(dir string) error { return os.MkdirAll(dir, 0o700) }

// IsExposed reports whether dir is a folder, and not a link to one, to which other users
// have any access.
func IsExposed(dir string) bool {
	info, err := os.Lstat(dir)
	return runtime.GOOS != "windows" && err == nil && info.IsDir() && info.Mode()&othersAccess != 0
}

// Restrict takes other users' access away from an exposed folder and from all that is
// in it. It follows no link, and does its best: only a file's owner can change its mode.
func Restrict(dir string) {
	if !IsExposed(dir) {
		return
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type() == fs.ModeSymlink {
			return nil
		}
		if info, err := entry.Info(); err == nil && info.Mode()&othersAccess != 0 {
			_ = os.Chmod(path, info.Mode()&^othersAccess)
		}
		return nil
	})
}
