package files

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func relist(t *testing.T, root Root, earlier *Survey) *Survey {
	t.Helper()
	s, err := Relist(t.Context(), root, nil, earlier)
	must(t, err)
	if diff := cmp.Diff(list(t, root.Dir), s.Listing, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("the survey differs from a new listing (-want +got):\n%s", diff)
	}
	return s
}

// settled waits until the last change is old enough for a proof, and returns the survey as
// another process would read it.
func settled(t *testing.T, root Root, earlier *Survey) *Survey {
	t.Helper()
	for range 100 {
		time.Sleep(55 * time.Millisecond)
		s, err := Relist(t.Context(), root, nil, earlier)
		if must(t, err); s.IsProved() {
			return DecodeSurvey(s.Encode())
		}
	}
	t.Fatal("a work tree at rest gives no proof")
	return nil
}

func TestSurveyHoldsOnlyWhileTheListingDoes(t *testing.T) {
	dir := sandbox(t)
	if !keepsFolderTimes(dir) {
		t.Skip("this file system gives no proof")
	}
	root, home := Root{Dir: dir, Git: true}, filepath.Dir(dir)
	commit(t, dir, "a.py", "src/b.py", "src/target/kept.py", ".gitignore=*.log\nout/\n", "out/forced.py")
	write(t, dir, "logs/deep/a.log", "out/built.py", "hidden/.gitignore=*", "hidden/c.py", "d.py", "e.py", "f.py", "g.py", "src/target/h.py")
	must(t, os.MkdirAll(filepath.Join(dir, "empty", "too"), 0o755))
	writes := func(entries ...string) func() { return func() { write(t, dir, entries...) } }
	git := func(args ...string) func() { return func() { runGit(t, dir, args...) } }
	rename := func(from, to string) { must(t, os.Rename(filepath.Join(dir, from), filepath.Join(dir, to))) }

	survey := settled(t, root, nil)
	for _, step := range []struct {
		name   string
		change func()
		holds  bool
	}{
		{"a file is written", writes("src/b.py=new"), true},
		{"a file is saved by a rename", func() { write(t, dir, "src/b.tmp"); rename("src/b.tmp", "src/b.py") }, true},
		{"an ignored folder gets a file", writes("out/more.py"), true},
		{"an empty folder gets a file", writes("empty/too/new.py"), false},
		{"a folder of ignored files gets another", writes("logs/deep/new.py"), false},
		{"an ignore file that ignores itself is emptied", writes("hidden/.gitignore="), false},
		{"a folder is no longer ignored", writes(".gitignore=*.log\n"), false},
		{"that folder gets a file", writes("out/last.py"), false},
		{"the repository's ignore file changes", writes(".git/info/exclude=d.py"), false},
		{"the user's ignore file appears", func() { write(t, home, ".config/git/ignore=e.py") }, false},
		{"a setting names another", func() { write(t, home, "mine=f.py"); git("config", "core.excludesFile", "~/mine")() }, false},
		{"that one changes", func() { write(t, home, "mine=g.py") }, false},
		{"an ignored file is added", git("add", "-f", "logs/deep/a.log"), false},
		{"a folder becomes a build's output", writes("src/target/CACHEDIR.TAG"), false},
		{"and ceases to be", func() { rename("src/target/CACHEDIR.TAG", "src/target/notes.txt") }, false},
		{"a folder becomes a repository", git("init", "-q", "empty"), false},
		{"that one gets a file", writes("empty/too/its.py"), true},
		{"and ceases to be one", func() { rename("empty/.git/HEAD", "empty/.git/LOST") }, false},
	} {
		t.Log(step.name)
		survey = settled(t, root, survey)
		step.change()
		if holds := relist(t, root, survey) == survey; holds != step.holds {
			t.Errorf("%s: the survey holds: %v, want %v", step.name, holds, step.holds)
		}
	}
}

func TestSurveyOfSubmodulesProvesNothing(t *testing.T) {
	dir := sandbox(t)
	commit(t, filepath.Join(dir, "ignored", "sub"), "inner.py")
	commit(t, dir, ".gitignore=ignored/")
	time.Sleep(55 * time.Millisecond)
	if relist(t, Root{Dir: dir, Git: true}, nil).IsProved() {
		t.Error("the survey has a proof, but no witness of the submodule's files")
	}
}
