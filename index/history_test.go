package index

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (f *fixture) changes(w *Workspace, path string) (text string) {
	f.view(w, func(s *Snapshot) {
		file, _ := s.Lookup(path)
		c := s.Changes(file)
		text = fmt.Sprintf("commits=%v days=%.0f known=%v uncommitted=%v", c.Commits, c.Age.Hours()/24, c.Known, c.Uncommitted)
	})
	return text
}

func TestHistory(t *testing.T) {
	f := newFixture(t, map[string]string{"old/a.py": function("a"), "b.py": function("b"), "crlf.py": "x = 1\r\n", ".gitattributes": "*.py text\n"})
	f.git("init", "-q")
	if w, stats := f.open(Options{}); len(stats.Warnings) > 0 || f.changes(w, "b.py") != "commits=[] days=0 known=true uncommitted=false" {
		t.Errorf("before the first commit: %v, %s", stats.Warnings, f.changes(w, "b.py"))
	}
	f.commit("2020-01-01", "Start")
	f.git("mv", "old", "new")
	f.commit("2020-01-11", "Move")
	if _, stats := f.open(Options{}); stats.Commits != 2 {
		t.Errorf("read %d commits, want 2", stats.Commits)
	}
	f.write("c.py", function("c"))
	f.commit("2020-01-31", "Add c \x1b[31m")
	f.write("b.py", function("edited"))
	f.write("untracked.py", "")

	w, stats := f.open(Options{})
	if stats.Commits != 2 { // the new one, and the root, which a deepened clone would change
		t.Errorf("read %d commits, want 2", stats.Commits)
	}
	w.SetBuffer("c.py", []byte(function("typed")))
	w.SetBuffer("new/a.py", []byte(function("a")))
	for path, want := range map[string]string{
		"new/a.py":     "commits=[1 2] days=20 known=true uncommitted=false",
		"crlf.py":      "commits=[2] days=30 known=true uncommitted=false",
		"b.py":         "commits=[2] days=0 known=true uncommitted=true",
		"c.py":         "commits=[0] days=0 known=true uncommitted=true",
		"untracked.py": "commits=[] days=0 known=true uncommitted=true",
	} {
		if got := f.changes(w, path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}

	shallow := newFixture(t, nil)
	shallow.git("clone", "-q", "--depth=1", "file://"+filepath.ToSlash(f.dir), ".")
	w, _ = shallow.open(Options{})
	if got, want := shallow.changes(w, "b.py"), "commits=[] days=0 known=false uncommitted=false"; got != want {
		t.Errorf("shallow: got %s, want %s", got, want)
	}
	shallow.git("fetch", "-q", "--unshallow")
	w, _ = shallow.open(Options{})
	if got, want := shallow.changes(w, "b.py"), "commits=[2] days=30 known=true uncommitted=false"; got != want {
		t.Errorf("deepened: got %s, want %s", got, want)
	}
}

func TestTimelineSeesNothingLater(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": function("early")})
	f.git("init", "-q")
	first := f.commit("2020-01-01", "Start")
	f.write("a.py", function("late"))
	second := f.commit("2020-02-01", "Rename")
	f.must(os.Remove(filepath.Join(f.dir, "a.py")))

	timeline := OpenTimeline(f.root(), Options{CacheDir: f.cache})
	defer func() { f.must(timeline.Close()) }()
	for _, visit := range []struct {
		commit, name string
		commits      int
	}{{second, "late", 2}, {first, "early", 1}, {second, "late", 2}} {
		f.must(timeline.View(t.Context(), visit.commit, func(s *Snapshot) error {
			file, _ := s.Lookup("a.py")
			text, err := s.Text(file)
			if string(text) != function(visit.name) || s.Defs(file)[0].Name != visit.name || s.History().Len() != visit.commits {
				t.Errorf("at %s: text %q, %d commits", visit.name, text, s.History().Len())
			}
			return err
		}))
	}
}

func TestHistoryFollowsContentsAndNotNames(t *testing.T) {
	long := function("a") + function("b") + function("c") + function("d")
	f := newFixture(t, map[string]string{"billing/index.py": function("charge"), "cart.py": long, "same.py": "kept = True\n"})
	f.git("init", "-q")
	f.git("config", "uploadpack.allowFilter", "true")
	f.commit("2020-01-01", "Start")
	f.git("rm", "-rq", "billing", "cart.py")
	f.git("mv", "same.py", "kept.py")
	f.write("avatar/index.py", "class Picture:\n    width = 100\n")
	f.write("basket.py", long+"x = 1\n")
	f.commit("2020-01-02", "Rearrange")
	want := func(f *fixture, commits map[string]string) {
		t.Helper()
		w, _ := f.open(Options{})
		for path, want := range commits {
			if got := f.changes(w, path); !strings.HasPrefix(got, "commits="+want) {
				t.Errorf("%s: got %s, want the commits %s", path, got, want)
			}
		}
	}
	want(f, map[string]string{"avatar/index.py": "[0]", "basket.py": "[0 1]", "kept.py": "[0 1]"})
	f.write("new.py", "")
	f.commit("2020-01-03", "Go on") // the moves now come from the cache
	want(f, map[string]string{"avatar/index.py": "[1]", "basket.py": "[1 2]"})

	clone := func(filter string) *fixture {
		partial := newFixture(t, nil)
		partial.git("clone", "-q", "--filter="+filter, "file://"+filepath.ToSlash(f.dir), ".")
		return partial
	}
	want(clone("blob:none"), map[string]string{"basket.py": "[1]", "kept.py": "[1 2]"})
	if _, stats := clone("tree:0").open(Options{}); len(stats.Warnings) != 1 || !strings.Contains(stats.Warnings[0], "partial clone lacks the trees") {
		t.Errorf("a clone with no trees gave the warnings %q", stats.Warnings)
	}
}

func TestAFileInLFSIsCommittedIfItsPointerIs(t *testing.T) {
	const text = "a,b\n1,2\n"
	pointer := fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sha256.Sum256([]byte(text)), len(text))
	f := newFixture(t, map[string]string{"same.csv": pointer, "edited.csv": pointer})
	f.git("init", "-q")
	f.commit("2020-01-01", "Start")
	f.write("same.csv", text)
	f.write("edited.csv", text+"3,4\n")
	w, _ := f.open(Options{})
	w.SetBuffer("typed.py", []byte(function("opened")))
	if same, edited := f.changes(w, "same.csv"), f.changes(w, "edited.csv"); !strings.HasSuffix(same, "=false") || !strings.HasSuffix(edited, "=true") {
		t.Errorf("the same file has %s, and the edited one %s", same, edited)
	}

	// The file is not read again until the index is told that it has changed.
	f.write("same.csv", text+"5,6\n")
	w.SetBuffer("typed.py", []byte(function("typed")))
	before := f.changes(w, "same.csv")
	w.Invalidate("same.csv")
	if after := f.changes(w, "same.csv"); !strings.HasSuffix(before, "=false") || !strings.HasSuffix(after, "=true") {
		t.Errorf("before the change is reported the file has %s, and after it %s", before, after)
	}
}
