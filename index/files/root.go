// Package files finds a workspace, lists its files as git would, and reads
// them without following links, blocking, or leaving the workspace.
package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"sextant/index/internal/git"
)

// A Root is the top folder of a workspace.
type Root struct {
	// Dir is absolute, and keeps the caller's spelling of symbolic links.
	Dir string
	// Git says that Dir is the top of a git work tree.
	Git bool
}

// Abs returns the operating system's name for a path in the workspace.
func (r Root) Abs(path string) string {
	return filepath.Join(r.Dir, filepath.FromSlash(path))
}

// Repository returns a folder that all work trees of one repository have in common,
// with links resolved: the main work tree, or else git's own folder. Outside git it
// is the root.
func (r Root) Repository() string {
	repository := gitDir(r.Dir)
	if !r.Git || repository == "" {
		return Physical(r.Dir)
	}
	common := Physical(commonDir(repository))
	if filepath.Base(common) == ".git" {
		return filepath.Dir(common)
	}
	return common
}

// TooBroad reports whether the root is the home folder or the top of a file
// system, which should be indexed only when the user asks for it by name.
func (r Root) TooBroad() bool {
	home, err := os.UserHomeDir()
	return sameFile(r.Dir, r.Dir+string(filepath.Separator)+"..") || err == nil && sameFile(r.Dir, home)
}

// FindRoot returns the git work tree around dir. It returns dir itself outside
// git, where git ignores dir, and where that work tree is [Root.TooBroad], as a
// repository of dotfiles is. It starts git only for a dir below the top.
func FindRoot(dir string) (Root, error) {
	abs, err := filepath.Abs(dir)
	if err != nil {
		return Root{}, fmt.Errorf("cannot locate folder %s: %w", dir, err)
	}
	info, err := os.Stat(abs)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Root{}, fmt.Errorf("folder %s does not exist", dir)
	case err != nil:
		return Root{}, fmt.Errorf("cannot open folder %s: %w", dir, errors.Unwrap(err))
	case !info.IsDir():
		return Root{}, fmt.Errorf("%s is not a folder", dir)
	}
	if IsWorkTree(abs) {
		return Root{Dir: abs, Git: true}, nil
	}

	// Like git, look above the folder itself, not above a link to it.
	physical, err := filepath.EvalSymlinks(abs)
	if err != nil {
		physical = abs
	}
	top, ok := findUp(physical, IsWorkTree)
	if !ok || (Root{Dir: top}).TooBroad() || ignoredByGit(top, physical) {
		return Root{Dir: abs}, nil
	}
	if spelled, ok := findUp(abs, func(dir string) bool { return sameFile(dir, top) }); ok {
		top = spelled
	}
	return Root{Dir: top, Git: true}, nil
}

// findUp returns the nearest of dir and its ancestors that satisfies found.
func findUp(dir string, found func(string) bool) (string, bool) {
	for !found(dir) {
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
	return dir, true
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// IsWorkTree reports whether dir is the top of a git work tree.
func IsWorkTree(dir string) bool { return gitDir(dir) != "" }

// gitDir returns the repository of the work tree whose top is dir, or "".
func gitDir(dir string) string {
	repository := filepath.Join(dir, ".git")
	if link, ok := strings.CutPrefix(readGitFile(repository), "gitdir:"); ok {
		repository = relativeTo(dir, link)
	}
	if !exists(filepath.Join(repository, "HEAD")) {
		return ""
	}
	return repository
}

// commonDir returns the repository that a linked work tree shares with the
// main one. For any other work tree that is its own repository.
func commonDir(repository string) string {
	return relativeTo(repository, readGitFile(filepath.Join(repository, "commondir")))
}

// relativeTo resolves a name that git wrote in a file of dir.
func relativeTo(dir, name string) string {
	name = filepath.FromSlash(strings.TrimSpace(name))
	if filepath.IsAbs(name) {
		return name
	}
	if physical, err := filepath.EvalSymlinks(dir); err == nil {
		dir = physical // so that ".." means what it means to git
	}
	return filepath.Join(dir, name)
}

// maxGitFileSize bounds what is read of an ignore file, or of another of git's
// text files. It was chosen by eye, far above any real one.
const maxGitFileSize = 16 << 20

// readGitFile returns the text of one of git's own files, or "".
func readGitFile(name string) string {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() > maxGitFileSize {
		return ""
	}
	raw, _ := os.ReadFile(name) // git also carries on without an unreadable one
	return strings.TrimPrefix(string(raw), "\ufeff")
}

// ignoredByGit reports whether the work tree at top ignores the folder dir.
func ignoredByGit(top, dir string) bool {
	rel, err := filepath.Rel(top, dir)
	if err != nil {
		return false
	}
	rel = filepath.ToSlash(rel)
	_, err = git.Output(context.Background(), top, "check-ignore", "-q", "--", "./"+rel)
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.ExitCode() == 1 {
		return err == nil
	}

	// Git gave no answer, so read the ignore files on the way down.
	root, parent := Root{Dir: top}, ""
	rules := repositoryRules(top, "")
	for name := range strings.SplitSeq(rel, "/") {
		rules = rules.enter(root, parent)
		if rules.ignores(parent+name, true) {
			return true
		}
		parent += name + "/"
	}
	return false
}
