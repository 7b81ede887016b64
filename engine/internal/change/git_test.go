package change

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sextant/engine/internal/repotest"
	"sextant/index"
)

// A question reads a change from a snapshot.
type question func(t *testing.T, s *index.Snapshot) (*Change, error)

func staged(t *testing.T, s *index.Snapshot) (*Change, error) { return Staged(t.Context(), s, nil) }

func since(base string) question {
	return func(t *testing.T, s *index.Snapshot) (*Change, error) { return Uncommitted(t.Context(), s, base, nil) }
}

var uncommitted = since("")

// want checks a change's files, and that it has a warning with each of the given parts.
func want(t *testing.T, r *repotest.Repo, ask question, files string, warnings ...string) {
	t.Helper()
	r.View(func(s *index.Snapshot) error {
		t.Helper()
		c, err := ask(t, s)
		if err != nil {
			return err
		}
		if got := describe(c); got != files {
			t.Errorf("got\n%s\nwant\n%s", got, files)
		}
		for i := range max(len(warnings), len(c.Warnings)) {
			if len(warnings) != len(c.Warnings) || !strings.Contains(c.Warnings[i], warnings[i]) {
				t.Fatalf("got the warnings %q, want %q", c.Warnings, warnings)
			}
		}
		return nil
	})
}

func wantBadInput(t *testing.T, r *repotest.Repo, ask question, part string) {
	t.Helper()
	r.View(func(s *index.Snapshot) error {
		t.Helper()
		_, err := ask(t, s)
		if _, ok := errors.AsType[*InputError](err); !ok || !strings.Contains(err.Error(), part) {
			t.Errorf("got %v, want bad input with %q", err, part)
		}
		return nil
	})
}

// at returns r as it would be if its work tree were dir.
func at(r *repotest.Repo, dir string) *repotest.Repo {
	other := *r
	other.Dir = dir
	return &other
}

func clone(t *testing.T, r *repotest.Repo, flags ...string) *repotest.Repo {
	r.Git("config", "uploadpack.allowFilter", "true")
	copied := at(r, t.TempDir())
	copied.Git(append([]string{"clone", "-q", "file://" + filepath.ToSlash(r.Dir), "."}, flags...)...)
	return copied
}

const (
	small  = "-- a.py --\none\n-- far/b.py --\nfar\n-- near/c.py --\nnear\n"
	aIsTwo = `a.py>a.py "one\n">"two\n"`
)

// onTopic returns a repository whose branch has changed a.py since main.
func onTopic(t *testing.T) *repotest.Repo {
	r := repotest.New(t, small)
	r.Git("checkout", "-qb", "topic")
	r.Write("a.py", "two\n")
	r.Commit("Two")
	return r
}

func TestAnInheritedIndexCountsOnlyForItsOwnWorkTree(t *testing.T) {
	main := repotest.New(t, small)
	linked, other := at(main, filepath.Join(t.TempDir(), "linked")), repotest.New(t, small)
	main.Git("worktree", "add", "-q", "--detach", linked.Dir)
	all := []*repotest.Repo{main, linked, other}
	for _, r := range all {
		r.Write("a.py", "two\n")
	}
	// stageIn stages a.py in another index than the usual one, as "git commit -a" does.
	stageIn := func(t *testing.T, r *repotest.Repo, name string) {
		t.Setenv("GIT_INDEX_FILE", name)
		r.Git("read-tree", "HEAD")
		r.Git("add", "a.py")
	}
	wantOnlyIn := func(t *testing.T, owner *repotest.Repo) {
		for _, r := range all {
			if r == owner {
				want(t, r, staged, aIsTwo)
			} else {
				want(t, r, staged, "")
			}
		}
	}
	t.Run("relative", func(t *testing.T) {
		stageIn(t, main, ".git/next-index")
		wantOnlyIn(t, main)
	})
	t.Run("linked", func(t *testing.T) {
		gitDir := strings.TrimSpace(linked.Git("rev-parse", "--absolute-git-dir"))
		t.Setenv("GIT_DIR", gitDir)
		stageIn(t, linked, filepath.Join(gitDir, "next-index"))
		wantOnlyIn(t, linked)
	})
	t.Run("elsewhere", func(t *testing.T) {
		t.Chdir(filepath.Join(other.Dir, "near"))
		stageIn(t, other, filepath.Join(t.TempDir(), "index"))
		wantOnlyIn(t, other)
	})
	t.Run("gone", func(t *testing.T) {
		t.Setenv("GIT_INDEX_FILE", filepath.Join(main.Dir, ".git", "index.lock"))
		wantOnlyIn(t, nil)
	})
}

func TestAStagedChangeIsSurroundedByWhatWouldBeCommitted(t *testing.T) {
	r := repotest.New(t, small+"-- d.py --\nmoved\n")
	r.Write("a.py", "two\n")
	r.Git("add", "a.py")
	r.Write("a.py", "three\n")
	r.Write("far/b.py", "not staged\n")
	r.Write("untracked.py", "new\n")
	r.Write("announced.py", "new too\n")
	r.Git("add", "-N", "announced.py")
	if err := errors.Join(os.Remove(filepath.Join(r.Dir, "near/c.py")), os.Rename(filepath.Join(r.Dir, "d.py"), filepath.Join(r.Dir, "e.py"))); err != nil {
		t.Fatal(err)
	}
	want(t, r, staged, aIsTwo)
	r.View(func(s *index.Snapshot) error {
		c, err := staged(t, s)
		if err != nil {
			return err
		}
		got, next := "", c.Surroundings(s)
		for _, f := range next.Under("") {
			text, _ := next.Text(f)
			got += fmt.Sprintf("%s: %s", next.Path(f), text)
		}
		if got != "a.py: two\nd.py: moved\nfar/b.py: far\nnear/c.py: near\n" {
			t.Errorf("the next commit would hold\n%s", got)
		}
		return nil
	})
}

func TestAFileInConflictIsNotRemoved(t *testing.T) {
	r := onTopic(t)
	r.Write("both.py", "topic\n")
	r.Write("near/c.py", "merged\n")
	r.Commit("Add")
	r.Git("checkout", "-q", "main")
	r.Write("a.py", "three\n")
	r.Write("both.py", "main\n")
	r.Commit("Three")
	r.Git("read-tree", "-m", "-u", "main~", "main", "topic") // a merge, which stops at its conflicts
	want(t, r, staged, `a.py>a.py "">"" in conflict
both.py>both.py "">"" in conflict
near/c.py>near/c.py "near\n">"merged\n"`)
	r.Write("a.py", "<<<<<<< main\n")
	want(t, r, uncommitted, `a.py>a.py "three\n">"<<<<<<< main\n"
near/c.py>near/c.py "near\n">"merged\n"`)
}

func TestABadBaseIsBlamedWithItsRemedy(t *testing.T) {
	r := onTopic(t)
	for base, part := range map[string]string{
		"mian": "check its spelling", "--all": "unknown revision", "^main": "unknown revision", "@{upstream}": "unknown revision",
		"HEAD:a.py": "unknown revision", "main...HEAD": "is a range",
	} {
		wantBadInput(t, r, since(base), part)
	}
	wantBadInput(t, clone(t, r), since("main"), "did you mean origin/main?")
	wantBadInput(t, clone(t, r, "--depth=1"), since("origin/main"), "git fetch --unshallow")
	wantBadInput(t, clone(t, r, "--depth=1"), since("HEAD~"), "git fetch --unshallow")
	wantBadInput(t, clone(t, r, "--depth=1", "--no-single-branch"), since("origin/main"), "no commit in common in this shallow clone")
	want(t, clone(t, r, "--depth=2", "--no-single-branch"), since("origin/main"), aIsTwo)

	r.Git("checkout", "-q", "--orphan", "unrelated")
	wantBadInput(t, r, since("main"), "does this branch have a commit?")
	r.Commit("Start again")
	wantBadInput(t, r, since("main"), "no commit in common: give a revision")
}

func TestAPartialCloneSaysWhatItLacks(t *testing.T) {
	r := onTopic(t)
	r.Git("mv", "far/b.py", "far/moved.py")
	r.Write("near/c.py", "edited\n")
	r.Commit("Move")
	const moved = `far/b.py>far/moved.py "far\n">"far\n"`
	const whole = aIsTwo + "\n" + moved + "\n" + `near/c.py>near/c.py "near\n">"edited\n"`

	blobless := clone(t, r, "--filter=blob:none")
	want(t, blobless, since("origin/main"), `a.py>a.py "">"" `+notFetched+"\n"+moved+"\n"+`near/c.py>near/c.py "">"" `+notFetched, "git diff")
	blobless.Git("diff", "origin/main")
	want(t, blobless, since("origin/main"), whole)

	treeless := clone(t, r, "--filter=tree:0") // whose history cannot be read
	want(t, treeless, uncommitted, "")
	wantBadInput(t, treeless, since("origin/main"), `run "git diff`)
	treeless.Git("diff", "origin/main")
	want(t, treeless, since("origin/main"), whole)
}

func TestFilesAreAddedOnlyIfHeadLacksThem(t *testing.T) {
	r := repotest.New(t, small)
	r.Write("new.py", "new\n")
	r.View(func(s *index.Snapshot) error {
		r.Commit("Commit what the snapshot takes for new")
		c, err := uncommitted(t, s)
		if err == nil && len(c.Files) > 0 {
			t.Errorf("after the commit: %s", describe(c))
		}
		return err
	})

	r.Write(".git/refs/heads/main", "")
	r.View(func(s *index.Snapshot) error {
		if _, err := uncommitted(t, s); err == nil || !strings.Contains(err.Error(), "cannot read HEAD") {
			t.Errorf("with a damaged branch: %v", err)
		}
		return nil
	})
}

func TestWhatASparseCheckoutLeavesOutIsNotRemoved(t *testing.T) {
	r := onTopic(t)
	r.Write("far/b.py", "farther\n")
	r.Write("far/new.py", "new\n")
	r.Commit("Go far")
	r.Git("sparse-checkout", "set", "--cone", "near")
	want(t, r, uncommitted, "")
	const whole = aIsTwo + "\n" + `far/b.py>far/b.py "far\n">"farther\n"` + "\n" + `far/new.py>far/new.py "">"new\n"`
	want(t, r, since("main"), whole, "leaves out 2 ")
	r.Git("sparse-checkout", "set", "--cone", "--sparse-index", "near")
	want(t, r, since("main"), whole, "leaves out 2 ")
	r.Git("sparse-checkout", "disable")
	want(t, r, since("main"), whole)
}

func TestTheFilesOfSubmodulesArePartOfTheChange(t *testing.T) {
	addSubmodule := func(r *repotest.Repo, from *repotest.Repo, name string) {
		r.Git("-c", "protocol.file.allow=always", "submodule", "-q", "add", from.Dir, name)
		r.Git("-c", "protocol.file.allow=always", "submodule", "-q", "update", "--init", "--recursive")
	}
	r, library := repotest.New(t, small), repotest.New(t, small)
	addSubmodule(library, repotest.New(t, small), "inner")
	library.Commit("Add a submodule")
	addSubmodule(r, library, "sub")
	r.Git("commit", "-qm", "Describe a submodule", ".gitmodules")
	want(t, r, uncommitted, `sub>sub "">"" a submodule`)
	want(t, r, staged, `sub>sub "">"" a submodule`)
	r.Commit("Add a submodule")
	want(t, r, uncommitted, "")

	sub := at(r, filepath.Join(r.Dir, "sub"))
	sub.Write("a.py", "two\n")
	sub.Write("new.py", "new\n")
	sub.Write("inner/a.py", "deep\n")
	const edit, deep, added = `sub/a.py>sub/a.py "one\n">"two\n"`, `sub/inner/a.py>sub/inner/a.py "one\n">"deep\n"`, `sub/new.py>sub/new.py "">"new\n"`
	want(t, r, uncommitted, edit+"\n"+deep+"\n"+added)
	sub.Commit("Two")
	want(t, r, uncommitted, edit+"\n"+deep+"\n"+added)
	want(t, r, staged, "")
	r.Git("add", "sub")
	want(t, r, staged, edit+"\n"+added)
	r.Commit("Move the submodule on")
	want(t, r, since("HEAD~"), edit+"\n"+deep+"\n"+added)
	want(t, clone(t, r), since("HEAD~"), `sub>sub "">"" a submodule that is not checked out: run "git submodule update --init"`)
}
