package files

import (
	"os"
	"path/filepath"
)

// PathOf returns the path in the workspace of a name of the operating system's,
// however either spells its symbolic links. The root's own path is "". A link that
// leaves the workspace is not inside it.
func (r Root) PathOf(name string) (path string, inside bool) {
	if r.Dir == "" {
		return "", false
	}
	rel, err := filepath.Rel(Physical(r.Dir), Physical(name))
	if err != nil || !filepath.IsLocal(rel) {
		return "", false
	}
	if rel == "." {
		return "", true
	}
	return filepath.ToSlash(rel), true
}

// Physical returns the absolute form of name, with the symbolic links resolved in
// as much of it as exists.
func Physical(name string) string {
	resolved, err := filepath.EvalSymlinks(name)
	if dir := filepath.Dir(name); err != nil && dir != name {
		return filepath.Join(Physical(dir), filepath.Base(name))
	} else if err != nil {
		return name
	}
	if filepath.IsAbs(resolved) {
		return resolved
	}
	// filepath.Abs would apply ".." to the shell's spelling of the current folder.
	cwd, err := os.Getwd()
	if err != nil {
		return resolved
	}
	return filepath.Join(Physical(cwd), resolved)
}
