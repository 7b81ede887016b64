package files

import (
	"context"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	"sextant/index/internal/git"
)

// WorkTrees returns the work trees of the root's repository, the main one first. Outside git there
// are none. A folder counts only if the repository lists it, and it leads back to the repository.
func (r Root) WorkTrees() (trees []Root) {
	repository := gitDir(r.Dir)
	if repository == "" {
		return nil
	}
	common := commonDir(repository)
	dirs := []string{filepath.Dir(Physical(common))}
	if sameFile(repository, common) {
		dirs[0] = r.Dir // a submodule's repository is not beside it
	}
	linked, _ := os.ReadDir(filepath.Join(common, "worktrees")) // most repositories have none
	for _, entry := range linked {
		own := filepath.Join(common, "worktrees", entry.Name())
		dirs = append(dirs, filepath.Dir(relativeTo(own, readGitFile(filepath.Join(own, "gitdir")))))
	}
	for _, dir := range dirs {
		if back := gitDir(dir); back != "" && sameFile(commonDir(back), common) {
			trees = append(trees, Root{Dir: dir, Git: true})
		}
	}
	return trees
}

// HeadCommit returns the commit that is checked out, if git's files say so plainly and the clone has
// all its history. Otherwise it returns "", and only git can tell. Starting git takes as long as
// a third of a ranking.
func (r Root) HeadCommit() string {
	repository := gitDir(r.Dir)
	if repository == "" || exists(filepath.Join(commonDir(repository), "shallow")) {
		return ""
	}
	head := strings.TrimSpace(readGitFile(filepath.Join(repository, "HEAD")))
	if branch, ok := strings.CutPrefix(head, "ref: refs/heads/"); ok && filepath.IsLocal(branch) {
		head = strings.TrimSpace(readGitFile(filepath.Join(commonDir(repository), "refs", "heads", branch)))
	}
	if _, err := hex.DecodeString(head); err != nil {
		return ""
	}
	return head
}

// Head returns the branch that is checked out or, if none is, the commit. Both are "" outside git.
func (r Root) Head(ctx context.Context) (branch, commit string) {
	repository := gitDir(r.Dir)
	if repository == "" {
		return "", ""
	}
	head := strings.TrimSpace(readGitFile(filepath.Join(repository, "HEAD")))
	// A repository that keeps its references in a table has only a stand-in in that file.
	if head == "ref: refs/heads/.invalid" {
		out, err := git.Output(ctx, r.Dir, "symbolic-ref", "-q", "HEAD")
		if head = "ref: " + strings.TrimSpace(string(out)); err != nil {
			out, _ = git.Output(ctx, r.Dir, "rev-parse", "HEAD") // with no answer, nothing is claimed
			head = strings.TrimSpace(string(out))
		}
	}
	if reference, ok := strings.CutPrefix(head, "ref: "); ok {
		return strings.TrimPrefix(reference, "refs/heads/"), ""
	}
	return "", head
}
