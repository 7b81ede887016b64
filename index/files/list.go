package files

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"sextant/index/internal/git"
)

// A Listing holds the files of a workspace.
type Listing struct {
	// Paths is sorted and unique. It may name deleted files and symbolic links, which
	// [Stat] tells apart from regular files.
	Paths []string
	// Skipped holds the folders that were not entered, sorted.
	Skipped  []Skip
	Warnings []string
}

// List returns what git tracks or would add, in submodules too, less the paths
// that match exclude and the untracked output of tools. Where git cannot be
// asked, it walks the folders and reads the ignore files itself.
func List(ctx context.Context, root Root, exclude []string) (Listing, error) {
	if root.Dir == "" {
		return Listing{}, nil
	}
	l, err := runLister(ctx, root, exclude)
	if err != nil {
		return Listing{}, err
	}
	return l.Listing, nil
}

func runLister(ctx context.Context, root Root, exclude []string) (*lister, error) {
	if _, err := os.ReadDir(root.Dir); err != nil {
		return nil, fmt.Errorf("cannot list the workspace: %w", err)
	}
	l := &lister{root: root, exclude: exclude}
	if root.Git {
		l.workTree(ctx, "")
	} else {
		l.walk(ctx, "", repositoryRules(root.Dir, ""), false)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	slices.Sort(l.Paths)
	l.Paths = slices.Compact(l.Paths) // a file in conflict has several entries
	slices.SortFunc(l.Skipped, func(a, b Skip) int { return strings.Compare(a.Path, b.Path) })
	l.Skipped = slices.Compact(l.Skipped)
	return l, nil
}

// A lister gathers a Listing. Its methods name a folder by a prefix, which is
// "" for the root and "dir/" otherwise.
type lister struct {
	Listing
	root    Root
	exclude []string
	// hasSubmodules says that git tracks one, whether or not it is checked out.
	hasSubmodules bool
}

func (l *lister) add(path string) {
	if !MatchAny(l.exclude, path) {
		l.Paths = append(l.Paths, path)
	}
}

func (l *lister) skip(prefix string, reason Reason) {
	if !MatchAny(l.exclude, prefix) {
		l.Skipped = append(l.Skipped, Skip{strings.TrimSuffix(prefix, "/"), reason})
	}
}

// workTree lists the git work tree whose top is prefix.
func (l *lister) workTree(ctx context.Context, prefix string) {
	dir := l.root.Abs(prefix)
	found, err := l.askGit(ctx, prefix)
	if err != nil {
		warning := fmt.Sprintf("listing %s without git: %v", dir, err)
		if errors.Is(err, exec.ErrNotFound) {
			warning = "git is not installed: files are listed by their ignore files alone"
		}
		if !slices.Contains(l.Warnings, warning) {
			l.Warnings = append(l.Warnings, warning)
		}
		l.walk(ctx, prefix, repositoryRules(dir, prefix), true)
		return
	}

	l.hasSubmodules = l.hasSubmodules || len(found.submodules) > 0
	l.Paths = slices.Grow(l.Paths, len(found.tracked)+len(found.untracked))
	for _, path := range found.untracked {
		if strings.HasSuffix(path, "/") {
			l.skip(prefix+path, OtherRepository)
			continue
		}
		l.add(prefix + path)
		// A file or a link has taken the place of a tracked folder.
		found.tracked = withoutFolder(found.tracked, path)
		found.submodules = withoutFolder(found.submodules, path)
	}
	for _, path := range found.tracked {
		l.add(prefix + path)
	}
	for _, path := range slices.Compact(found.submodules) {
		sub := prefix + path + "/"
		if gitDir(l.root.Abs(sub)) != "" && !behindLink(l.root, sub) && !MatchAny(l.exclude, sub) {
			l.workTree(ctx, sub)
		}
	}
}

// withoutFolder removes what lies under dir from the sorted paths.
func withoutFolder(paths []string, dir string) []string {
	start, _ := slices.BinarySearch(paths, dir+"/")
	end, _ := slices.BinarySearch(paths, dir+"0") // '0' follows '/'
	return slices.Delete(paths, start, end)
}

// gitFiles is git's view of one work tree, in paths relative to its top.
type gitFiles struct {
	tracked, submodules []string // sorted
	untracked           []string // another repository is one entry, "dir/"
}

// askGit lists a work tree without the untracked files in folders named [buildFolder]. If
// the tracked files show that such a folder holds source, it runs git a second time to
// list the untracked files there.
func (l *lister) askGit(ctx context.Context, prefix string) (gitFiles, error) {
	var found gitFiles
	dir := l.root.Abs(prefix)
	if err := found.read(ctx, dir, "--stage", "--exclude="+buildFolder+"/"); err != nil {
		return found, err
	}

	var sourceFolders []string
	previous := ""
	for _, path := range found.tracked {
		parent, _, ok := strings.Cut(path, "/"+buildFolder+"/")
		if !ok || parent == previous {
			continue
		}
		previous = parent
		if folder := parent + "/" + buildFolder; !IsToolOutput(l.root, prefix+folder) {
			sourceFolders = append(sourceFolders, ":(literal)"+folder)
		}
	}
	if len(sourceFolders) == 0 {
		return found, nil
	}
	err := found.read(ctx, dir, append([]string{"--"}, sourceFolders...)...)
	return found, err
}

// read adds the output of one "git ls-files".
func (g *gitFiles) read(ctx context.Context, dir string, extra ...string) error {
	args := []string{"ls-files", "-z", "-t", "--others", "--exclude-standard"}
	for _, name := range toolFolders() {
		args = append(args, "--exclude="+name+"/")
	}
	out, err := git.Output(ctx, dir, append(args, extra...)...)
	if err != nil {
		return err
	}
	// An entry is "? path", or "H mode object stage\tpath" with any other tag.
	for entry := range strings.SplitSeq(string(out), "\x00") {
		if path, ok := strings.CutPrefix(entry, "? "); ok {
			g.untracked = append(g.untracked, path)
		} else if header, path, ok := strings.Cut(entry, "\t"); ok {
			if strings.HasPrefix(header[1:], " 160000 ") { // the mode of a submodule
				g.submodules = append(g.submodules, path)
			} else {
				g.tracked = append(g.tracked, path)
			}
		}
	}
	return nil
}

// walk lists the folder prefix without git.
func (l *lister) walk(ctx context.Context, prefix string, rules ignoreRules, inWorkTree bool) {
	if ctx.Err() != nil {
		return
	}
	entries, err := os.ReadDir(l.root.Abs(prefix))
	if err != nil {
		l.skip(prefix, reasonFor(err))
		return
	}
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() == ".gitignore" }) {
		rules = rules.enter(l.root, prefix)
	}
	for _, entry := range entries {
		path := prefix + entry.Name()
		switch {
		case entry.Name() == ".git" || rules.ignores(path, entry.IsDir()):
		case !entry.IsDir():
			l.add(path)
		case IsToolOutput(l.root, path) || MatchAny(l.exclude, path+"/"):
		case gitDir(l.root.Abs(path)) == "":
			l.walk(ctx, path+"/", rules, inWorkTree)
		case inWorkTree && !isSubmodule(l.root.Abs(path)):
			l.skip(path+"/", OtherRepository)
		default:
			// A plain folder of checkouts is one workspace.
			l.workTree(ctx, path+"/")
		}
	}
}

// isSubmodule reports whether the work tree at dir is a submodule. A clone differs in having
// its repository inside it, and a linked work tree in sharing its repository with another.
func isSubmodule(dir string) bool {
	repository := gitDir(dir)
	return !sameFile(repository, Root{Dir: dir}.Abs(".git")) && sameFile(repository, commonDir(repository))
}
