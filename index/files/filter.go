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

	// mu guards folders, which holds the rules of every folder asked about so far.
	// Its keys are prefixes: "" for the root, which is always there, or "dir/".
	mu      sync.Mutex
	folders map[string]folderRules
}

// folderRules say what List does in one folder.
type folderRules struct {
	entered    bool // whether List looks inside; if not, the rest is zero
	inWorkTree bool // whether the folder is in a git work tree
	rules      ignoreRules
}

// NewFilter returns the filter for a workspace.
func NewFilter(ctx context.Context, root Root, exclude []string) *Filter {
	rules := repositoryRules(root.Dir, "")
	if root.Git {
		rules = configuredRules(ctx, root.Dir, "")
	}
	rules = rules.enter(root, "")
	return &Filter{root: root, exclude: exclude, folders: map[string]folderRules{"": {true, root.Git, rules}}}
}

// AdmitsFile reports whether the file would be listed.
func (f *Filter) AdmitsFile(file string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	prefix, name := path.Split(file)
	parent := f.folder(prefix)
	return parent.entered && name != ".git" && !parent.rules.ignores(file, false) && !MatchAny(f.exclude, file)
}

// AdmitsFolder reports whether new files in the folder could be listed.
func (f *Filter) AdmitsFolder(dir string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.folder(dir + "/").entered
}

// folder returns the rules for a prefix, and remembers them. The caller holds mu.
func (f *Filter) folder(prefix string) folderRules {
	known, ok := f.folders[prefix]
	if !ok {
		known = f.enter(prefix)
		f.folders[prefix] = known
	}
	return known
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
	return folderRules{true, true, configuredRules(context.Background(), abs, prefix).enter(f.root, prefix)}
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
