package lsp

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"sextant/engine/session"
)

// acrossArgs is the key of the commands that can look in every workspace folder.
type acrossArgs struct {
	AllFolders bool `json:"allFolders,omitzero"`
}

// everywhere reports whether to look in every folder. A scope lies in one.
func (a acrossArgs) everywhere(scope string) bool { return a.AllFolders && scope == "" }

// inEveryFolder returns c, and then a call in each folder that has other files.
// Folders in one work tree all index the whole of it.
func (c call) inEveryFolder() []call {
	calls := []call{c}
	for _, f := range c.folders {
		if !slices.ContainsFunc(calls, func(other call) bool { return other.folder.Root().Dir == f.Root().Dir }) {
			calls = append(calls, call{c.state, f})
		}
	}
	return calls
}

// gather returns the answer of c's folder, and then those of the others if they
// are wanted too.
func gather[T any](c call, everywhere bool, ask func(call) (T, error)) ([]T, error) {
	own, err := ask(c)
	answers := []T{own}
	if err != nil || !everywhere {
		return answers, err
	}
	for _, other := range c.inEveryFolder()[1:] {
		answer, err := ask(other)
		if err == nil {
			answers = append(answers, answer)
		} else if !errors.Is(err, session.ErrClosed) { // the folder was removed meanwhile
			return nil, fmt.Errorf("in %s: %w", other.folderName(), err)
		}
	}
	return answers, nil
}

// folderName tells the root of c's paths from the other roots, by as many of its
// last names as that takes. It is "" if there is no other.
func (c call) folderName() string {
	others := c.inEveryFolder()[1:]
	if len(others) == 0 {
		return ""
	}
	root := c.folder.Root().Dir
	for names := 1; ; names++ {
		name := lastNames(root, names)
		if name == filepath.ToSlash(root) ||
			!slices.ContainsFunc(others, func(other call) bool { return lastNames(other.folder.Root().Dir, names) == name }) {
			return name
		}
	}
}

func lastNames(dir string, n int) string {
	above := dir
	for range n {
		if above == filepath.Dir(above) {
			return filepath.ToSlash(dir)
		}
		above = filepath.Dir(above)
	}
	rel, _ := filepath.Rel(above, dir) // one holds the other
	return filepath.ToSlash(rel)
}

// inFolder returns a path as the user is shown it.
func inFolder(folder, path string) string {
	if folder == "" {
		return path
	}
	return folder + "/" + path
}

// noFolderWarnings tells why little or nothing is found, if no folder is open.
func (c call) noFolderWarnings() []string {
	if !c.folder.isStandIn() {
		return []string{}
	}
	return []string{"no project folder is open, so only the open files were searched"}
}

// distinctBy drops the elements whose key an earlier one has. Folders can overlap.
func distinctBy[T any, K comparable](list []T, key func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(list, func(element T) bool {
		defer func() { seen[key(element)] = true }()
		return seen[key(element)]
	})
}
