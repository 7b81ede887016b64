package index

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"sextant/index/files"
	"sextant/index/internal/coding"
	"sextant/index/internal/store"
	"sextant/index/terms"
)

type fixture struct {
	*testing.T
	dir, cache string
}

func newFixture(t *testing.T, contents map[string]string) *fixture {
	f := &fixture{t, t.TempDir(), t.TempDir()}
	for path, text := range contents {
		f.write(path, text)
	}
	return f
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) write(path, text string) {
	f.Helper()
	name := filepath.Join(f.dir, path)
	f.must(os.MkdirAll(filepath.Dir(name), 0o755))
	f.must(os.WriteFile(name, []byte(text), 0o644))
}

func (f *fixture) git(args ...string) string { return f.gitAt("2020-01-01", args...) }

func (f *fixture) gitAt(date string, args ...string) string {
	f.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir = f.dir
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_COMMITTER_DATE="+date+"T12:00:00Z")
	out, err := cmd.CombinedOutput()
	if err != nil {
		f.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (f *fixture) commit(date, subject string) string {
	f.git("add", "-A")
	f.gitAt(date, "commit", "-qm", subject)
	return f.git("rev-parse", "HEAD")
}

func (f *fixture) root() files.Root {
	root, err := files.FindRoot(f.dir)
	f.must(err)
	return root
}

// open starts another process's workspace, as it were.
func (f *fixture) open(opts Options) (*Workspace, Stats) {
	f.Helper()
	if opts.CacheDir == "" {
		opts.CacheDir = f.cache
	}
	w := Open(f.root(), opts)
	f.Cleanup(func() { _ = w.Close() })
	stats, err := w.Refresh(f.Context())
	f.must(err)
	return w, stats
}

func (f *fixture) view(w *Workspace, read func(s *Snapshot)) {
	f.Helper()
	f.must(w.View(f.Context(), func(s *Snapshot) error { read(s); return nil }))
}

// dump reads everything that a snapshot holds.
func (f *fixture) dump(w *Workspace) (lines []string) {
	f.view(w, func(s *Snapshot) {
		body, names := s.MeanTokens()
		lines = []string{fmt.Sprint(s.Len(), body, names, s.Skipped())}
		for _, file := range s.Under("") {
			lines = append(lines, fmt.Sprint(s.Path(file), s.Role(file), s.Defs(file), string(s.Links(file)), s.Units(nil, file), s.Changes(file).Commits))
			for t, count := range s.Terms(file) {
				list := s.Postings(t)
				lines = append(lines, fmt.Sprint(t, count, len(list), slices.Contains(list, Posting{file, int32(count)})))
			}
			for _, def := range s.Defs(file) {
				lines = append(lines, fmt.Sprint(def.Name, len(s.Defining(def.Name))))
			}
		}
	})
	return lines
}

func (f *fixture) wantFresh(w *Workspace) {
	f.Helper()
	fresh, _ := f.open(Options{CacheDir: f.TempDir()})
	if diff := cmp.Diff(f.dump(fresh), f.dump(w)); diff != "" {
		f.Fatalf("index differs from a fresh one (-fresh +got):\n%s", diff)
	}
	f.must(fresh.Close())
}

// maxSegments is room for two classes of size that are each about to be merged.
const maxSegments = 16

// cacheFiles returns the files of a workspace's cache whose names end in suffix.
func (f *fixture) cacheFiles(w *Workspace, suffix string) []string {
	names, err := filepath.Glob(filepath.Join(w.cache.Dir(), "*"+suffix))
	f.must(err)
	return names
}

func function(name string) string { return "def " + name + "(order):\n    return order.total\n" }

func TestOnlyChangedFilesAreParsed(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": function("first"), "b.py": function("second"), "logo.png": "\x89PNG\x00\x00"})
	want := func(parsed int) {
		t.Helper()
		if w, stats := f.open(Options{}); stats.Parsed != parsed || stats.Files != 2 {
			t.Errorf("got %+v, want %d of 2 files parsed", stats, parsed)
		} else {
			f.wantFresh(w)
		}
	}
	want(2)
	want(0)
	f.write("a.py", function("third")) // the same size, and very likely the same second
	want(1)
	f.write("a.py", function("first")) // as after a switch of branch and back
	want(0)
	f.must(os.Rename(filepath.Join(f.dir, "b.py"), filepath.Join(f.dir, "test_b.py")))
	want(0)
}

func TestEditsEqualFreshAndSegmentsStayFew(t *testing.T) {
	f := newFixture(t, nil)
	w, _ := f.open(Options{})
	random := rand.New(rand.NewPCG(1, 2))
	for step := range 150 {
		path := fmt.Sprintf("pkg%d/file%d.py", random.IntN(2), random.IntN(6))
		if random.IntN(5) == 0 {
			_ = os.Remove(filepath.Join(f.dir, path))
		} else {
			f.write(path, function(fmt.Sprint("name", random.IntN(40))))
		}
		w.Invalidate(path)
		f.view(w, func(s *Snapshot) {
			if len(s.segments) > maxSegments {
				t.Fatalf("%d segments after %d edits", len(s.segments), step)
			}
		})
		if step%15 == 0 {
			f.wantFresh(w)
		}
	}
	if n := len(w.cache.Segments()); n > maxSegments {
		t.Errorf("%d segments are left on disk", n)
	}
}

func TestBuffers(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": function("saved"), ".gitignore": "out/\n", "out/x.py": function("ignored")})
	w, _ := f.open(Options{})
	defined := func(want string) {
		t.Helper()
		var got []string
		f.view(w, func(s *Snapshot) {
			for name := range s.NamesContaining("") {
				got = append(got, name)
			}
		})
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("defined %v, want %s", got, want)
		}
	}
	w.SetBuffer("a.py", []byte(function("typed")))
	w.SetBuffer("new.py", []byte(function("unborn")))
	w.SetBuffer("out/x.py", []byte(function("ignored")))
	defined("typed unborn")
	w.DropBuffer("a.py")
	w.DropBuffer("new.py")
	defined("saved")
}

func TestDamagedCacheIsRepaired(t *testing.T) {
	contents := map[string]string{}
	for i := range 60 {
		contents[fmt.Sprintf("f%d.py", i)] = function(fmt.Sprint("name", i)) + function(fmt.Sprint("other", i))
	}
	f := newFixture(t, contents)
	f.git("init", "-q")
	f.commit("2020-01-01", "Start")
	w, _ := f.open(Options{})
	want, c := f.dump(w), w.cache
	f.must(w.Close())

	random := rand.New(rand.NewPCG(3, 4))
	for round := range 100 {
		names := slices.Concat(c.Segments(), c.Histories())
		name := names[random.IntN(len(names))]
		data, err := os.ReadFile(name)
		f.must(err)
		if round%3 == 0 {
			data = data[:random.IntN(len(data))]
		} else {
			for range 1 + random.IntN(20) {
				data[random.IntN(len(data))] ^= 1 << random.IntN(8)
			}
		}
		f.must(os.WriteFile(name, data, 0o600))
		w, _ := f.open(Options{})
		if diff := cmp.Diff(want, f.dump(w)); diff != "" {
			t.Fatalf("round %d:\n%s", round, diff)
		}
		f.must(w.Close())
	}
}

func TestAFailedReadOfASoundCacheIsNotRetried(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": function("first")})
	w, _ := f.open(Options{})
	fail := func() { new(coding.Decoder).Uint64() } // reads past the end, as a bug might
	for where, read := range map[string]func(*Snapshot){
		"in the view": func(*Snapshot) { fail() },
		"meanwhile":   func(s *Snapshot) { s.Meanwhile(fail)() },
	} {
		calls := 0
		err := w.View(t.Context(), func(s *Snapshot) error {
			calls++
			read(s)
			return nil
		})
		if calls != 1 || err == nil || !strings.Contains(err.Error(), "internal error") {
			t.Errorf("%s, after %d calls: %v", where, calls, err)
		}
	}
}

func TestCancelledRefresh(t *testing.T) {
	contents := map[string]string{}
	for i := range 4 * runtime.GOMAXPROCS(0) {
		contents[fmt.Sprintf("f%d.py", i)] = function(fmt.Sprint("name", i))
	}
	f := newFixture(t, contents)
	ctx, cancel := context.WithCancel(t.Context())
	w := Open(f.root(), Options{CacheDir: f.cache, Progress: func(int, int) { cancel() }})
	defer func() { f.must(w.Close()) }()
	for _, refresh := range []func(context.Context) (Stats, error){w.Refresh, w.Rebuild} {
		if _, err := refresh(ctx); !errors.Is(err, context.Canceled) || w.isReady() {
			t.Fatalf("got %v, and ready is %v", err, w.isReady())
		}
	}
	// The refresh stopped early and kept its work, and the rebuild removed nothing.
	stats, err := w.Refresh(t.Context())
	f.must(err)
	if stats.Parsed == 0 || stats.Parsed == len(contents) {
		t.Errorf("%d of %d files were left to parse", stats.Parsed, len(contents))
	}
	f.wantFresh(w)
}

func TestUnwritableCacheFallsBackToMemory(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": function("first")})
	blocked := filepath.Join(f.cache, "a file")
	f.must(os.WriteFile(blocked, nil, 0o600))
	w, stats := f.open(Options{CacheDir: blocked})
	if len(stats.Warnings) != 1 || !strings.Contains(stats.Warnings[0], "cannot write the cache") {
		t.Errorf("warnings: %q", stats.Warnings)
	}
	f.wantFresh(w)
}

// A kill seldom lands in the middle of a write, so this makes what it would leave.
func TestAHalfWrittenFileIsIgnoredAndLaterRemoved(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": function("first")})
	w, _ := f.open(Options{})
	name := w.cache.Segments()[0]
	f.must(w.Close())
	data, err := os.ReadFile(name)
	f.must(err)
	torn := filepath.Join(filepath.Dir(name), "1"+store.TempSuffix)
	f.must(errors.Join(os.Remove(name), os.WriteFile(torn, data[:len(data)/2], 0o600)))

	w, stats := f.open(Options{})
	f.wantFresh(w)
	if _, err := os.Stat(torn); err != nil || len(stats.Warnings) > 0 { // another process may still be writing it
		t.Errorf("a recent file: %v, with the warnings %q", err, stats.Warnings)
	}
	f.must(os.Chtimes(torn, time.Time{}, time.Now().Add(-time.Hour)))
	f.open(Options{})
	if _, err := os.Stat(torn); err == nil {
		t.Error("an old file was kept")
	}
}

func TestCacheInsideTheWorkspaceIsNotIndexed(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": function("first")})
	f.cache = filepath.Join(f.dir, "cache")
	f.open(Options{})
	w, _ := f.open(Options{})
	f.wantOnly(w, "a.py")
}

func (f *fixture) wantOnly(w *Workspace, path string) {
	f.Helper()
	f.view(w, func(s *Snapshot) {
		if _, ok := s.Lookup(path); !ok || s.Len() != 1 || len(s.Skipped()) > 0 {
			f.Errorf("got %d files and skipped %v, want only %s", s.Len(), s.Skipped(), path)
		}
	})
}

func TestSweep(t *testing.T) {
	gone := newFixture(t, map[string]string{"a.py": ""})
	w, _ := gone.open(Options{})
	goneCache, _ := w.Cache()
	gone.must(w.Close())
	gone.must(os.RemoveAll(gone.dir))

	f := newFixture(t, map[string]string{"a.py": ""})
	f.cache = gone.cache
	current := Open(f.root(), Options{CacheDir: f.cache}).cache.Dir()
	old, recent := filepath.Join(current, "..", "v0"), filepath.Join(current, "..", "v0-model")
	f.must(os.MkdirAll(old, 0o700))
	f.must(os.MkdirAll(recent, 0o700))
	f.must(os.Chtimes(old, time.Time{}, time.Now().Add(-14*24*time.Hour)))
	f.open(Options{})
	for dir, want := range map[string]bool{goneCache: false, old: false, recent: true, current: true} {
		if _, err := os.Stat(dir); (err == nil) != want {
			t.Errorf("%s: kept is %v, want %v", dir, err == nil, want)
		}
	}
}

func TestUserPatternsChangeRolesWithoutParsing(t *testing.T) {
	f := newFixture(t, map[string]string{"qa/a.py": "", "tests/lib.py": "x = 1\n"})
	f.open(Options{})
	w, stats := f.open(Options{Tests: []string{"qa/"}, NotTests: []string{"tests/lib.py"}})
	f.view(w, func(s *Snapshot) {
		all := s.Under("")
		if s.Role(all[0]) != files.Test || s.Role(all[1]) != files.Source || stats.Parsed != 0 {
			t.Errorf("roles %v and %v, %d parsed", s.Role(all[0]), s.Role(all[1]), stats.Parsed)
		}
	})
}

func TestUnitsAndPhrases(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": "import tax\nclass Cart:\n    def total(self):\n        raise E('tax rate is unknown', tax)\n    tax = 1\n"})
	w, _ := f.open(Options{})
	f.view(w, func(s *Snapshot) {
		file, _ := s.Lookup("a.py")
		got := map[int]int{}
		s.Probe([]terms.Term{terms.Whole("taxes")}).Uses(file, func(_, unit, count int) { got[unit] = count })
		if got[0] != 1 || got[2] != 2 {
			t.Errorf("uses by unit: %v", got)
		}
		has, w := s.Phrases(file), terms.Whole
		if !has(terms.PhraseOf(w("rate"), w("is"), w("unknown"))) || has(terms.PhraseOf(w("total"), w("self"), w("raise"))) {
			t.Error("a phrase is three words of one line")
		}
	})
}

func TestFilesThatVanishMidScan(t *testing.T) {
	contents := map[string]string{}
	for i := range 4 * runtime.GOMAXPROCS(0) {
		contents[fmt.Sprintf("pkg/f%d.py", i)] = function("name")
	}
	f := newFixture(t, contents)
	w, stats := f.open(Options{Progress: func(int, int) { _ = os.RemoveAll(filepath.Join(f.dir, "pkg")) }})
	f.view(w, func(s *Snapshot) {
		skipped := s.Skipped()
		if len(skipped) == 0 || len(skipped)+stats.Files != len(contents) || skipped[len(skipped)-1].Reason != files.Vanished {
			t.Errorf("indexed %d of %d files, and skipped %v", stats.Files, len(contents), skipped)
		}
	})
	w.Invalidate(slices.Collect(maps.Keys(contents))...)
	f.wantFresh(w)
}
