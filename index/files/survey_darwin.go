package files

import "golang.org/x/sys/unix"

// keepsFolderTimes reports whether dir is on a file system that is known to change a folder's
// times whenever an entry comes or goes.
func keepsFolderTimes(dir string) bool {
	var fs unix.Statfs_t
	return unix.Statfs(dir, &fs) == nil && unix.ByteSliceToString(fs.Fstypename[:]) == "apfs"
}
