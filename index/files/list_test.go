package files

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// sandbox returns an empty folder, under a home folder of its own.
func sandbox(t *testing.T) string {
	t.Helper()
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(home, ".config"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	dir := filepath.Join(home, "work")
	must(t, os.Mkdir(dir, 0o755))
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write creates files, each given as "path" or "path=content".
func write(t *testing.T, dir string, entries ...string) {
	t.Helper()
	for _, entry := range entries {
		name, content, _ := strings.Cut(entry, "=")
		name = filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(content), 0o644))
	}
}

func link(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
}

func runGit(t *testing.T, dir string, args ...string) string {
	t.Helper()
	options := []string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"}
	out, err := exec.Command("git", append(options, args...)...).CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return string(out)
}

func commit(t *testing.T, dir string, entries ...string) {
	t.Helper()
	write(t, dir, entries...)
	runGit(t, dir, "init", "-q")
	runGit(t, dir, "add", "-f", ".")
	runGit(t, dir, "commit", "-qm", "Add files")
}

func list(t *testing.T, dir string, exclude ...string) Listing {
	t.Helper()
	root, err := FindRoot(dir)
	must(t, err)
	listing, err := List(t.Context(), root, exclude)
	must(t, err)
	return listing
}

func wantPaths(t *testing.T, got Listing, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got.Paths); diff != "" {
		t.Errorf("paths (-want +got):\n%s", diff)
	}
}

func wantRoot(t *testing.T, dir string, want Root) {
	t.Helper()
	if got, err := FindRoot(dir); err != nil || got != want {
		t.Errorf("FindRoot(%s) = %v, %v; want %v", dir, got, err, want)
	}
}

func TestIgnoreRulesAgreeWithGit(t *testing.T) {
	dir := sandbox(t)
	write(t, dir,
		"../.config/git/ignore=*.swp\n",
		".gitignore=\ufeff*.log\r\n!keep.log\n/top\nout/\n# note\n\\#hash\nspace  \ndocs/**/draft\ncache/**\n!cache/kept\n{a,b}\nv[[:digit:]]\n*.[!c]x\nonly/*\n!only/src/\n[\n",
		"sub/.gitignore=!*.log\n/local\n", "out/.gitignore=!*\n",
		"a.log", "keep.log", "sub/b.log", "top", "sub/top", "out/x", "sub/out", "#hash", "space", "local", "sub/local",
		"docs/draft", "docs/x/y/draft", "docs/final", "cache/kept", "cache/lost", "{a,b}", "a", "v1", "vx", "f.cx", "f.dx",
		"only/x", "only/src/y", "only/lib/z", "x.swp", "a b/#%+.py", "文档/说明.md", "-rf",
	)
	outsideGit := list(t, dir)

	runGit(t, dir, "init", "-q")
	want := strings.Split(strings.TrimSuffix(runGit(t, dir, "ls-files", "-zo", "--exclude-standard"), "\x00"), "\x00")
	if !slices.Contains(want, "sub/b.log") || slices.Contains(want, "x.swp") {
		t.Fatalf("the ignore files had no effect on git: %q", want)
	}
	wantPaths(t, outsideGit, want...)
	wantPaths(t, list(t, dir), want...)

	write(t, dir, ".git/info/exclude=private\n", "private")
	t.Setenv("PATH", "")
	withoutGit := list(t, dir)
	wantPaths(t, withoutGit, want...)
	if len(withoutGit.Warnings) != 1 {
		t.Errorf("warnings without git = %q, want one", withoutGit.Warnings)
	}
}

func TestToolOutputIsListedOnlyIfTracked(t *testing.T) {
	dir := sandbox(t)
	junk := []string{"node_modules/a/x.js", "web/node_modules/x.js", ".venv/x.py", "p/__pycache__/x.pyc", "target/x.rs", "crate/target/x.rs"}
	write(t, dir, "crate/Cargo.toml", "drivers/target/core.c")
	write(t, dir, junk...)
	wantPaths(t, list(t, dir), "crate/Cargo.toml", "drivers/target/core.c")

	dir = sandbox(t)
	commit(t, dir, "build/a.py", "crate/Cargo.toml", "deploy/run.sh", "dist/b.js", "drivers/target/core.c", "node_modules/kept.js")
	write(t, dir, append(junk, "drivers/target/new.c")...)
	wantPaths(t, list(t, dir),
		"build/a.py", "crate/Cargo.toml", "deploy/run.sh", "dist/b.js", "drivers/target/core.c", "drivers/target/new.c", "node_modules/kept.js")
}

func TestRepositoriesInsideARepository(t *testing.T) {
	dir := sandbox(t)
	library := filepath.Join(dir, "..", "library")
	commit(t, library, "lib.go")
	commit(t, dir, "main.go")
	runGit(t, dir, "worktree", "add", "-q", "--detach", "trees/fix")
	runGit(t, dir, "submodule", "add", "-q", library, "lib")
	runGit(t, dir, "clone", "-q", "--depth=1", "file://"+filepath.ToSlash(library), "clone")
	write(t, dir, "lib/new.go")

	check := func() {
		t.Helper()
		got := list(t, dir)
		wantPaths(t, got, ".gitmodules", "lib/lib.go", "lib/new.go", "main.go")
		if diff := cmp.Diff([]Skip{{"clone", OtherRepository}, {"trees/fix", OtherRepository}}, got.Skipped); diff != "" {
			t.Errorf("skipped (-want +got):\n%s", diff)
		}
		for _, inner := range []string{"trees/fix", "lib", "clone"} {
			wantRoot(t, filepath.Join(dir, inner), Root{Dir: filepath.Join(dir, inner), Git: true})
		}
		wantPaths(t, list(t, filepath.Join(dir, "trees/fix")), "main.go")
		wantPaths(t, list(t, filepath.Join(dir, "clone")), "lib.go")
	}
	check()
	t.Setenv("PATH", "")
	check()
}

func TestFolderOfCheckouts(t *testing.T) {
	dir := sandbox(t)
	commit(t, filepath.Join(dir, "api"), ".gitignore=*.gen\n", "tracked.gen")
	write(t, dir, "api/untracked.gen", "notes.md")
	wantPaths(t, list(t, dir), "api/.gitignore", "api/tracked.gen", "notes.md")
}

func TestDamagedRepositoryIsWalked(t *testing.T) {
	dir := sandbox(t)
	commit(t, dir, "a.go")
	write(t, dir, ".git/index=not an index")
	got := list(t, dir)
	wantPaths(t, got, "a.go")
	if len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0], "index") {
		t.Errorf("warnings = %q, want git's complaint", got.Warnings)
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	dir := sandbox(t)
	commit(t, dir, "pkg/a.go", "pkg.go", "pkg0/b.go")
	outside := filepath.Join(dir, "..", "outside")
	must(t, os.Rename(filepath.Join(dir, "pkg"), outside))
	link(t, outside, filepath.Join(dir, "pkg"))
	link(t, ".", filepath.Join(dir, "loop"))
	link(t, filepath.Join(outside, "a.go"), filepath.Join(dir, "leak.go"))

	want := []string{"leak.go", "loop", "pkg", "pkg.go", "pkg0/b.go"}
	wantPaths(t, list(t, dir), want...)
	for _, path := range []string{"pkg/a.go", "leak.go", "loop"} {
		if _, reason := Read(Root{Dir: dir}, path, 0); reason != Symlink {
			t.Errorf("Read(%s): reason %q, want %q", path, reason, Symlink)
		}
	}
	if _, reason := Read(Root{Dir: dir}, "../outside/a.go", 0); reason == "" {
		t.Error("Read left the root through ..")
	}
	must(t, os.RemoveAll(filepath.Join(dir, ".git")))
	wantPaths(t, list(t, dir), want...)
}

func TestFindRoot(t *testing.T) {
	dir := sandbox(t)
	home := filepath.Dir(dir)
	commit(t, dir, ".gitignore=scratch/\nforced/\n", "src/deep/a.go", "forced/b.go")
	write(t, dir, "scratch/try/c.go")
	wantRoot(t, filepath.Join(dir, "forced"), Root{Dir: dir, Git: true})

	link(t, dir, filepath.Join(home, "alias"))
	link(t, filepath.Join(dir, "src"), filepath.Join(home, "shortcut"))
	physical, err := filepath.EvalSymlinks(dir)
	must(t, err)
	runGit(t, home, "init", "-q")
	write(t, home, "plain/x")

	check := func() {
		t.Helper()
		wantRoot(t, filepath.Join(dir, "src", "deep"), Root{Dir: dir, Git: true})
		wantRoot(t, filepath.Join(dir, "scratch", "try"), Root{Dir: filepath.Join(dir, "scratch", "try")})
		wantRoot(t, filepath.Join(home, "alias", "src"), Root{Dir: filepath.Join(home, "alias"), Git: true})
		wantRoot(t, filepath.Join(home, "shortcut"), Root{Dir: physical, Git: true})
		wantRoot(t, filepath.Join(home, "plain"), Root{Dir: filepath.Join(home, "plain")})
	}
	check()
	t.Setenv("PATH", "")
	check()

	for name, want := range map[string]bool{home: true, string(filepath.Separator): true, dir: false} {
		if got := (Root{Dir: name}).TooBroad(); got != want {
			t.Errorf("TooBroad(%s) = %v", name, got)
		}
	}
	for name, want := range map[string]string{"missing": "does not exist", ".gitignore": "is not a folder"} {
		if _, err := FindRoot(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("FindRoot(%s): %v, want %q", name, err, want)
		}
	}
}

func TestExclude(t *testing.T) {
	dir := sandbox(t)
	write(t, dir, "a.go", "a.sql", "gen/b.go", "src/gen/c.go")
	wantPaths(t, list(t, dir, "/gen", "*.sql"), "a.go", "src/gen/c.go")
	commit(t, dir)
	wantPaths(t, list(t, dir, "/gen", "*.sql"), "a.go", "src/gen/c.go")
}

func TestMatchAny(t *testing.T) {
	for _, c := range []struct {
		glob, path string
		want       bool
	}{
		{"*.snap", "a/b/c.snap", true},
		{"legacy", "src/legacy/a.py", true},
		{"legacy", "src/legacy.py", false},
		{"legacy/", "legacy", false},
		{"src/*.py", "src/a.py", true},
		{"src/*.py", "lib/src/a.py", false},
		{"./src", "src/a/b.py", true},
		{"./src", "lib/src/b.py", false},
		{"src/**", "src/a/b.py", true},
		{"**/fakes/**", "fakes/a.cs", true},
		{"**", "a.go", true},
		{"*.{js,ts}", "a/b.ts", true},
	} {
		if got := MatchAny([]string{c.glob}, c.path); got != c.want {
			t.Errorf("MatchAny(%q, %q) = %v", c.glob, c.path, got)
		}
	}
}

func TestExcludesFileReplacesTheUsersIgnoreFile(t *testing.T) {
	dir := sandbox(t)
	write(t, dir, "../.config/git/ignore=*.a\n", "../other=*.b\n", "x.a", "x.b")
	runGit(t, dir, "init", "-q")
	runGit(t, dir, "config", "core.excludesFile", filepath.Join(dir, "..", "other"))
	wantPaths(t, list(t, dir), "x.a")
	if filter := NewFilter(t.Context(), Root{Dir: dir, Git: true}, nil); !filter.AdmitsFile("y.a") || filter.AdmitsFile("y.b") {
		t.Error("the filter disagrees with git")
	}
}

func TestFilterAsksAnInnerRepositoryUntilItsContextEnds(t *testing.T) {
	dir := sandbox(t)
	write(t, dir, "../other=*.b\n")
	for _, name := range []string{"early", "late"} {
		runGit(t, dir, "init", "-q", name)
		runGit(t, filepath.Join(dir, name), "config", "core.excludesFile", filepath.Join(dir, "..", "other"))
	}
	ctx, cancel := context.WithCancel(t.Context())
	filter := NewFilter(ctx, Root{Dir: dir}, nil)
	asked := !filter.AdmitsFile("early/x.b")
	cancel()
	if remembered, askedLate := !filter.AdmitsFile("early/y.b"), !filter.AdmitsFile("late/x.b"); !asked || !remembered || askedLate {
		t.Errorf("git was asked: %v; its answer was remembered: %v; it was asked after the end: %v", asked, remembered, askedLate)
	}
}

func TestASlowRepositoryHoldsUpNoOtherFolder(t *testing.T) {
	dir := sandbox(t)
	runGit(t, dir, "init", "-q", "slow")
	filter := NewFilter(t.Context(), Root{Dir: dir}, nil)
	admitted := false
	filter.workTreeRules = func(string) ignoreRules {
		admitted = filter.AdmitsFile("other/a.go") // which would never return under one lock
		return nil
	}
	if !filter.AdmitsFolder("slow") || !admitted {
		t.Error("a folder was refused")
	}
}
