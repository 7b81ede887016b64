package files

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestHeadCommitIsGitsOrUnknown(t *testing.T) {
	dir := sandbox(t)
	root := Root{Dir: dir, Git: true}
	commit(t, dir, "a.py")
	linked, shallow := filepath.Join(t.TempDir(), "linked"), filepath.Join(t.TempDir(), "shallow")
	for _, step := range []struct {
		git   []string
		root  Root
		known bool
	}{
		{[]string{"status"}, root, true},
		{[]string{"worktree", "add", "-b", "topic/one", linked}, Root{Dir: linked, Git: true}, true},
		{[]string{"-C", linked, "commit", "--allow-empty", "-m", "more"}, Root{Dir: linked, Git: true}, true},
		{[]string{"clone", "--depth=1", "--branch=topic/one", "file://" + filepath.ToSlash(dir), shallow}, Root{Dir: shallow, Git: true}, false},
		{[]string{"pack-refs", "--all"}, root, false},
		{[]string{"checkout", "--detach"}, root, true},
		{[]string{"checkout", "--orphan", "unborn"}, root, false},
	} {
		runGit(t, dir, step.git...)
		want := ""
		if step.known {
			want = strings.TrimSpace(runGit(t, step.root.Dir, "rev-parse", "HEAD"))
		}
		if got := step.root.HeadCommit(); got != want {
			t.Errorf("after git %v: got %q, want %q", step.git, got, want)
		}
	}
}
