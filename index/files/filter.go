package files

import (
	"context"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// A Filter predicts whether [List] would take an untracked file or enter a
// folder, even one that does not exist yet. It reads each ignore file once, and
// is safe for concurrent use.
type Filter struct {
	root    Root
	exclude []string
	// workTreeRules asks git for the rules that hold in the work tree at a prefix.
	workTreeRules func(prefix string) ignoreRules

	// folders has, for each folder asked about so far, a function that works out its
	// rules once. So a slow folder holds up only the questions about what is in it.
	// The keys are prefixes: "" for the root, which is always there, or "dir/".
	folders sync.Map
}

// folderRules say what List does in one folder.
type folderRules struct {
	entered    bool // whether List looks inside; if not, the rest is zero
	inWorkTree bool // whether the folder is in a git work tree
	rules      ignoreRules
}

// NewFilter returns the filter for a workspace. Its calls to git end with ctx: after
// that, a repository that it meets for the first time is taken to set no core.excludesFile.
func NewFilter(ctx context.Context, root Root, exclude []string) *Filter {
	f := &Filter{root: root, exclude: exclude, workTreeRules: func(prefix string) ignoreRules {
		return configuredRules(ctx, root.Abs(prefix), prefix)
	}}
	var rules ignoreRules
	if root.Git {
		rules = f.workTreeRules("")
	} else {
		rules = repositoryRules(root.Dir, "")
	}
	top := folderRules{true, root.Git, rules.enter(root, "")}
	f.folders.Store("", func() folderRules { return top })
	return f
}

// AdmitsFile reports whether the file would be listed.
func (f *Filter) AdmitsFile(file string) bool {
	prefix, name := path.Split(file)
	parent := f.folder(prefix)
	return parent.entered && name != ".git" && !parent.rules.ignores(file, false) && !MatchAny(f.exclude, file)
}

// AdmitsFolder reports whether new files in the folder could be listed.
func (f *Filter) AdmitsFolder(dir string) bool { return f.folder(dir + "/").entered }

// folder returns the rules for a prefix, and remembers them.
func (f *Filter) folder(prefix string) folderRules {
	rules, ok := f.folders.Load(prefix)
	if !ok {
		rules, _ = f.folders.LoadOrStore(prefix, sync.OnceValue(func() folderRules { return f.enter(prefix) }))
	}
	return rules.(func() folderRules)()
}

// enter works out the rules of a folder from those of its parent, as
// [lister.walk] does.
func (f *Filter) enter(prefix string) folderRules {
	dir := strings.TrimSuffix(prefix, "/")
	above, _ := path.Split(dir)
	parent, abs := f.folder(above), f.root.Abs(dir)
	switch {
	case !parent.entered || parent.rules.ignores(dir, true) || IsToolOutput(f.root, dir) || MatchAny(f.exclude, prefix):
		return folderRules{}
	case gitDir(abs) == "":
		return folderRules{true, parent.inWorkTree, parent.rules.enter(f.root, prefix)}
	case parent.inWorkTree && !isSubmodule(abs):
		return folderRules{}
	}
	return folderRules{true, true, f.workTreeRules(prefix).enter(f.root, prefix)}
}

// GitState returns the absolute names of git's own files that change with a
// commit, a checkout, or what is tracked or ignored. Some may not exist.
func (r Root) GitState() []string {
	repository := gitDir(r.Dir)
	if repository == "" {
		return []string{r.Abs(".git/HEAD")} // "git init" writes it a moment after the folder
	}
	common := commonDir(repository)
	if sameFile(common, repository) {
		common = repository // one spelling for one folder
	}
	head := filepath.Join(repository, "HEAD")
	names := []string{
		head,
		filepath.Join(repository, "index"),
		filepath.Join(repository, "logs", "HEAD"),
		filepath.Join(common, "info", "exclude"),
		filepath.Join(common, "shallow"),
		filepath.Join(common, "reftable", "tables.list"),
	}
	if ref, ok := strings.CutPrefix(strings.TrimSpace(readGitFile(head)), "ref: "); ok && filepath.IsLocal(ref) {
		names = append(names, filepath.Join(common, ref))
	}
	return names
}
