package files

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// readPlain reads a regular file that has no link on its way, with five system calls where an
// [os.Root] makes several for each folder. It reports false for anything else, and on a kernel
// older than 5.6.
func (r *Reader) readPlain(file string) (content []byte, ok bool) {
	if r.Root.Dir == "" || !filepath.IsLocal(file) {
		return nil, false
	}
	name := r.Root.Dir + "/" + file
	var st unix.Stat_t
	isPlain := func() bool { return st.Mode&unix.S_IFMT == unix.S_IFREG && refusal(file, 0, st.Size, r.MaxSize) == "" }
	if unix.Lstat(name, &st) != nil || !isPlain() { // since opening a device may have an effect
		return nil, false
	}
	fd, err := unix.Openat2(unix.AT_FDCWD, name, &unix.OpenHow{Flags: unix.O_RDONLY | unix.O_NONBLOCK | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err != nil {
		return nil, false
	}
	defer func() { _ = unix.Close(fd) }()
	if unix.Fstat(fd, &st) != nil || !isPlain() {
		return nil, false
	}
	// One byte more is asked for, to see whether the file has grown.
	r.content.Reset()
	r.content.Grow(int(st.Size) + 1)
	content = r.content.AvailableBuffer()[:st.Size+1]
	size, err := unix.Read(fd, content)
	return content[:st.Size], err == nil && int64(size) == st.Size
}
