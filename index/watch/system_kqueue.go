//go:build unix && !linux

package watch

// canWatch is false on macOS and the BSDs, which poll. Their kqueue needs a descriptor
// for every file, and reading files or running git would fail for want of one.
const canWatch = false

func isRemote(string) bool { return false }
