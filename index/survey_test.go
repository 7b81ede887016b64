package index

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestARefreshKeepsTheSnapshotOnlyIfNothingHasChanged(t *testing.T) {
	f := newFixture(t, map[string]string{"pay.py": function("refund")})
	f.git("init", "-q")
	f.commit("2020-01-01", "Start")
	f.must(os.Mkdir(filepath.Join(f.root().Dir, "empty"), 0o755))
	w, _ := f.open(Options{})
	refreshed := func(w *Workspace) (snapshot *Snapshot) {
		_, err := w.Refresh(t.Context())
		f.must(err)
		f.view(w, func(s *Snapshot) { snapshot = s })
		return snapshot
	}
	// comeToRest waits until the stamps are old enough to prove something.
	comeToRest := func() {
		for tries := 0; ; tries++ {
			if first := refreshed(w); refreshed(w) == first {
				return
			}
			if time.Sleep(55 * time.Millisecond); tries == 100 {
				t.Fatal("every refresh makes a new snapshot")
			}
		}
	}
	for i, path := range []string{"pay.py", "empty/new.py", "pay.py"} {
		comeToRest()
		f.write(path, function(fmt.Sprint("repay", i)))
		refreshed(w)
		f.wantFresh(w)
	}

	// Another process finds the survey in the cache, and a damaged one costs only a listing.
	comeToRest()
	f.write("empty/newer.py", function("void"))
	other, _ := f.open(Options{})
	f.wantFresh(other)
	for _, name := range f.cacheFiles(w, ".survey") {
		f.must(os.Truncate(name, 20))
	}
	other, _ = f.open(Options{})
	f.wantFresh(other)
}
