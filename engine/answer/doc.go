// Package answer holds what the questions of [sextant/engine/session] return.
//
// An answer is plain data. It refers to no index or snapshot, so it stays valid
// after its session is closed, and the caller may change it. The JSON keys are
// those that the command line prints.
//
// A Path starts at the root of its folder and uses "/". The Folder beside it names
// that folder if the session has several, and is "" if it has one. Lines count from
// 1, and offsets count bytes.
package answer

// InFolder returns a path as a reader is shown it: after the name of its folder,
// if that has one.
func InFolder(folder, path string) string {
	if folder == "" {
		return path
	}
	return folder + "/" + path
}
