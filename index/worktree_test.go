package index

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

// newRepository returns a work tree with one commit, of code and a binary file.
func newRepository(t *testing.T) *fixture {
	contents := map[string]string{"logo.png": "\x89PNG\x00\x00"}
	for i := range 12 {
		contents[fmt.Sprintf("f%d.py", i)] = function(fmt.Sprint("name", i))
	}
	f := newFixture(t, contents)
	f.git("init", "-q")
	f.commit("2020-01-01", "Start")
	return f
}

func (f *fixture) addWorkTree() *fixture {
	linked := &fixture{f.T, filepath.Join(f.TempDir(), "linked"), f.cache}
	f.git("worktree", "add", "-q", "--detach", linked.dir)
	return linked
}

func storedFiles(w *Workspace) []string {
	return slices.Concat(w.cache.Segments(), w.cache.Histories())
}

func (f *fixture) wantNoWork() *Workspace {
	f.Helper()
	w, stats := f.open(Options{})
	if stats.Parsed != 0 || stats.Commits != 0 {
		f.Errorf("got %+v, want nothing parsed and no commit read", stats)
	}
	f.wantFresh(w)
	return w
}

// waitForStamps returns once every file is old enough to have a stamp.
func (f *fixture) waitForStamps(w *Workspace) {
	listing, err := w.source.List(f.Context())
	f.must(err)
	for _, path := range listing.Paths {
		for info, _ := w.source.Stat(path); info.Stamp == 0; info, _ = w.source.Stat(path) {
			time.Sleep(10 * time.Millisecond)
		}
	}
}

func TestANewWorkTreeParsesAndStoresNothing(t *testing.T) {
	main := newRepository(t)
	w, _ := main.open(Options{})
	before := storedFiles(w)

	linked := main.addWorkTree()
	w = linked.wantNoWork()
	if after := storedFiles(w); !slices.Equal(before, after) {
		t.Errorf("the cache had %q, and has %q", before, after)
	}

	// Once it has stamps of its own, a work tree does not even read its files.
	linked.waitForStamps(w)
	linked.open(Options{})
	linked.open(Options{Progress: func(_, total int) { t.Errorf("%d files are read again", total) }})
}

func TestRemovingAWorkTreeHarmsNoOther(t *testing.T) {
	main := newRepository(t)
	first, second := main.addWorkTree(), main.addWorkTree()
	w, _ := first.open(Options{})
	common := storedFiles(w)
	first.write("f0.py", function("only_here"))
	first.commit("2020-01-02", "Go on")
	second.wantNoWork()
	_, err := w.Refresh(t.Context())
	first.must(err)
	first.must(w.Close())

	main.git("worktree", "remove", first.dir)
	second.wantNoWork()
	if w := second.wantNoWork(); !slices.Equal(common, storedFiles(w)) {
		t.Errorf("the cache has %q, want only %q", storedFiles(w), common)
	}

	// The facts outlast the only work tree that used them, for the next one.
	main.git("worktree", "remove", second.dir)
	main.wantNoWork()
	main.wantNoWork()
}

func TestARebuildLeavesOtherWorkTreesTheirFacts(t *testing.T) {
	main := newRepository(t)
	w, _ := main.open(Options{})
	linked := main.addWorkTree()
	linked.wantNoWork()
	main.write("f0.py", function("changed"))
	if stats, err := w.Rebuild(t.Context()); err != nil || stats.Parsed != 12 {
		t.Errorf("got %+v and %v, want 12 files parsed", stats, err)
	}
	linked.wantNoWork()
}

func TestABorrowedFileHasTheAgeOfThisWorkTree(t *testing.T) {
	main := newRepository(t)
	main.open(Options{})
	linked := main.addWorkTree()
	linked.git("checkout", "-q", "--orphan", "unborn") // with no history, a file's time is its age
	linked.must(os.Chtimes(filepath.Join(linked.dir, "f0.py"), time.Time{}, time.Now().Add(-72*time.Hour)))
	for range 2 {
		if got := linked.changes(linked.wantNoWork(), "f0.py"); got != "commits=[] days=3 known=true uncommitted=false" {
			t.Error(got)
		}
	}
}

func TestADamagedClaimCostsNoParse(t *testing.T) {
	f := newRepository(t)
	w, _ := f.open(Options{})
	for _, name := range f.cacheFiles(w, ".claim") {
		f.must(os.Truncate(name, 11))
	}
	f.wantNoWork()
}

func TestWorkTreesNeverMix(t *testing.T) {
	main := newRepository(t)
	trees := []*fixture{main, main.addWorkTree(), main.addWorkTree()}
	open := make([]*Workspace, len(trees))
	for i, f := range trees {
		open[i], _ = f.open(Options{})
	}
	random := rand.New(rand.NewPCG(5, 6))
	for step := range 150 {
		i := random.IntN(len(trees))
		// With so few paths and texts, one work tree often has what another had.
		f, path := trees[i], fmt.Sprintf("f%d.py", random.IntN(14))
		f.write(path, function(fmt.Sprint("name", random.IntN(4))))
		open[i].Invalidate(path)
		f.view(open[i], func(*Snapshot) {})
		if step%10 == 0 {
			f.wantFresh(open[i])
			f.must(open[i].Close())
			open[i] = f.wantNoWork() // whatever the others have merged meanwhile
		}
	}
	if n := len(open[0].cache.Segments()); n > len(trees)*maxSegments {
		t.Errorf("%d segments are left on disk", n)
	}
}
