package files

import (
	"os"
	"path/filepath"
)

// InheritedIndex returns the file that GIT_INDEX_FILE names, if that is an index of this
// work tree, and otherwise "".
//
// Under "git commit -a" or "git commit PATH", a hook finds what is being committed only in
// that file. But the variable also reaches programs that work on another repository, and
// those that outlive the commit, such as an editor.
func (r Root) InheritedIndex() string {
	name := os.Getenv("GIT_INDEX_FILE")
	if name == "" {
		return ""
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(r.Dir, name) // git reads it from the top of the work tree
	}
	var isOurs bool
	if folder := filepath.Dir(name); exists(filepath.Join(folder, "HEAD")) {
		isOurs = sameFile(folder, gitDir(r.Dir))
	} else { // it is in no repository's folder, so it is meant for the one that we were started in
		top, _ := findUp(Physical("."), IsWorkTree)
		isOurs = sameFile(top, r.Dir)
	}
	if !isOurs || !exists(name) {
		return ""
	}
	return name
}

// MayBeSparse reports whether the work tree has the patterns of a sparse checkout. Git keeps
// them after the checkout is made whole again, so only false is certain.
func (r Root) MayBeSparse() bool {
	return r.Git && exists(filepath.Join(gitDir(r.Dir), "info", "sparse-checkout"))
}
