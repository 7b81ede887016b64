//go:build !linux && !darwin

package files

// keepsFolderTimes is false where a folder's times have not been shown to follow its entries.
func keepsFolderTimes(string) bool { return false }
