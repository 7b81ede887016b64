package watch

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/google/go-cmp/cmp"

	"sextant/index/files"
)

type fixture struct {
	*Watcher
	t        *testing.T
	warnings []string

	seenMu sync.Mutex
	seen   []string
}

type changes struct {
	Paths  []string
	Rescan bool
}

// newFixture returns an unstarted watcher on a repository that holds the files.
func newFixture(t *testing.T, paths ...string) *fixture {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	if !canWatch {
		t.Skip("this system polls")
	}
	f := &fixture{t: t}
	f.Watcher = New(files.Root{Dir: t.TempDir(), Git: true}, Listener{
		Touched: func(file string) {
			f.seenMu.Lock()
			defer f.seenMu.Unlock()
			f.seen = append(f.seen, file)
		},
		Warn: func(s string) { f.warnings = append(f.warnings, s) },
	})
	t.Cleanup(f.Close)
	f.git("init", "-q")
	f.write(".gitignore", "*.log\nout/\n")
	for _, path := range paths {
		f.write(path, "x")
	}
	return f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) git(args ...string) {
	f.t.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...)
	cmd.Dir = f.root.Dir
	if out, err := cmd.CombinedOutput(); err != nil {
		f.t.Fatalf("git %v: %v: %s", args, err, out)
	}
}

func (f *fixture) write(path, text string) {
	f.t.Helper()
	f.check(os.MkdirAll(filepath.Dir(f.root.Abs(path)), 0o755))
	f.check(os.WriteFile(f.root.Abs(path), []byte(text), 0o644))
}

func (f *fixture) sync() {
	f.t.Helper()
	f.check(f.Sync(f.t.Context(), []string{"excluded/"}, "settings.log"))
}

// until acts as the watcher's owner would, until the changes satisfy done.
func (f *fixture) until(done func(changes) bool) changes {
	f.t.Helper()
	ctx, cancel := context.WithTimeout(f.t.Context(), 30*time.Second)
	defer cancel()
	var sum changes
	for !done(sum) {
		if f.Next(ctx) {
			sum.Rescan = true
			f.sync()
		}
		if ctx.Err() != nil {
			f.t.Fatalf("no further change after %+v", sum)
		}
		f.seenMu.Lock()
		sum.Paths, f.seen = slices.Compact(append(sum.Paths, f.seen...)), nil
		f.seenMu.Unlock()
	}
	return sum
}

func rescans(c changes) bool { return c.Rescan }

func touches(path string) func(changes) bool {
	return func(c changes) bool { return slices.Contains(c.Paths, path) }
}

// wantWatched checks the watched folders, less git's own.
func (f *fixture) wantWatched(want ...string) {
	f.t.Helper()
	var got []string
	for _, dir := range f.notify.WatchList() {
		if rel, _ := filepath.Rel(f.root.Dir, dir); !strings.HasPrefix(rel, ".git") {
			got = append(got, filepath.ToSlash(rel))
		}
	}
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		f.t.Errorf("watched (-want +got):\n%s", diff)
	}
}

func TestToolOutputIsNotWatched(t *testing.T) {
	f := newFixture(t, "src/a.py", "node_modules/p/a.js", ".venv/lib/a.py", "src/__pycache__/a.pyc", "target/debug/a.rs")
	f.check(os.Remove(f.root.Abs(".gitignore")))
	f.sync()
	f.wantWatched(".", "src")

	f.check(os.RemoveAll(f.root.Abs(".git")))
	outsideGit := &fixture{Watcher: New(files.Root{Dir: f.root.Dir}, Listener{Touched: func(string) {}, Warn: func(s string) { t.Error(s) }}), t: t}
	defer outsideGit.Close()
	outsideGit.sync()
	outsideGit.wantWatched(".", "src")
}

func TestLinksAreNotWatched(t *testing.T) {
	f := newFixture(t, "src/a.py")
	for name, target := range map[string]string{"src/loop": "..", "again": "src", "outside": t.TempDir()} {
		if err := os.Symlink(target, f.root.Abs(name)); err != nil {
			t.Skipf("no symbolic links here: %v", err)
		}
	}
	f.sync()
	f.wantWatched(".", "src")
}

func TestWatchesOnlyWhatIsOrCouldBeIndexed(t *testing.T) {
	f := newFixture(t, "src/a.go", "logs/a.log", "out/a.go", "out/kept/a.go", "out/other/a.go", "node_modules/p/a.js", "excluded/a.go", "nested/a.go")
	f.git("add", "-f", "out/kept/a.go")
	f.git("init", "-q", "nested")
	f.check(os.MkdirAll(f.root.Abs("empty/deeper"), 0o755))
	f.sync()

	f.wantWatched(".", "empty", "empty/deeper", "logs", "out", "out/kept", "src")
	for path, want := range map[string]bool{
		"src/a.go": true, "out/kept/a.go": true, "not/saved/yet.go": true,
		"out/kept/b.go": false, "a.log": false, "node_modules/p/a.js": false, "excluded/a.go": false, "nested/a.go": false, ".git/HEAD": false,
	} {
		if f.scope.contains(path) != want {
			t.Errorf("contains(%s) = %v", path, !want)
		}
	}
}

func TestAnEditNamesItsFileAndIgnoredFilesAreSilent(t *testing.T) {
	f := newFixture(t, "src/a.go")
	f.sync()
	f.write("src/debug.log", "x")
	f.write("node_modules/p/a.js", "x")
	f.write("src/a.tmp.log", "y")
	f.check(os.Rename(f.root.Abs("src/a.tmp.log"), f.root.Abs("src/a.go")))
	if got := f.until(touches("src/a.go")); got.Rescan || len(got.Paths) != 1 {
		t.Errorf("got %+v", got)
	}
	f.check(os.Remove(f.root.Abs("src/a.go")))
	f.until(touches("src/a.go"))
}

func TestRescans(t *testing.T) {
	for name, act := range map[string]func(*fixture){
		"new file":      func(f *fixture) { f.write("src/b.go", "x") },
		"new folder":    func(f *fixture) { f.write("a/b/c.go", "x") },
		"ignore file":   func(f *fixture) { f.write("src/.gitignore", "*") },
		"local exclude": func(f *fixture) { f.write(".git/info/exclude", "src") },
		"settings":      func(f *fixture) { f.write("settings.log", "x") },
		"commit":        func(f *fixture) { f.git("commit", "-q", "--allow-empty", "-m", "m") },
		"branch":        func(f *fixture) { f.git("checkout", "-q", "-b", "other") },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, "src/a.go")
			f.sync()
			act(f)
			f.until(rescans)
		})
	}
}

func TestFollowsSwappedFolders(t *testing.T) {
	f := newFixture(t, "a/sub/x.go", "b/sub/x.go")
	f.sync()
	for _, move := range [][2]string{{"a", "c"}, {"b", "a"}} {
		f.check(os.Rename(f.root.Abs(move[0]), f.root.Abs(move[1])))
	}
	f.until(rescans)
	f.write("a/sub/x.go", "y")
	// A rescan that is still due covers the write as well.
	f.until(func(c changes) bool { return c.Rescan || touches("a/sub/x.go")(c) })
	f.write("c/sub/x.go", "y")
	f.until(touches("c/sub/x.go"))
}

func TestOverflowWarnsOnceAndRescans(t *testing.T) {
	f := newFixture(t, "a.go")
	f.sync()
	for range 2 {
		f.lostEvents(fsnotify.ErrEventOverflow)
		f.until(rescans)
	}
	f.write("a.go", "y")
	f.until(touches("a.go"))
	if len(f.warnings) != 1 {
		t.Errorf("warnings: %q", f.warnings)
	}
}

func TestWatchLimitWarnsOnceAndPolls(t *testing.T) {
	f := newFixture(t, "src/a.go")
	f.add = func(notifier, string) error { return syscall.ENOSPC }
	f.sync()
	f.until(rescans)
	if len(f.warnings) != 1 || f.notify != nil {
		t.Errorf("warnings: %q; still watching: %v", f.warnings, f.notify != nil)
	}
}

func TestCancelledSyncStopsAndDoesNotTurnToPolling(t *testing.T) {
	f := newFixture(t, "a/x.py", "b/y.py")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	added := 0
	f.add = func(notify notifier, dir string) error {
		added++
		cancel()
		return notify.Add(dir)
	}
	if err := f.Sync(ctx, nil); !errors.Is(err, context.Canceled) || added != 1 || f.polling || len(f.warnings) > 0 {
		t.Errorf("got %v after %d folders; polling is %v, with the warnings %q", err, added, f.polling, f.warnings)
	}
}

func TestARemoteFolderIsPolledToo(t *testing.T) {
	f := newFixture(t, "a.go")
	f.remote = true
	f.sync()
	f.until(rescans)
	f.write("a.go", "y")
	f.until(touches("a.go"))
}
