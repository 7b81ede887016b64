//go:build unix

package index

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/index/files"
)

// withoutRoot makes permissions count for the rest of a test, even in a container
// where it runs as root. The test must not be parallel.
func withoutRoot(t *testing.T) {
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	if err := syscall.Seteuid(nobody); err != nil {
		t.Skipf("root can do anything, and cannot be given up: %v", err)
	}
	t.Cleanup(func() {
		if err := syscall.Seteuid(0); err != nil {
			t.Fatal(err)
		}
	})
	if dir, err := os.MkdirTemp("", ""); err != nil {
		t.Skipf("only root may use the temporary folder: %v", err)
	} else {
		_ = os.Remove(dir)
	}
}

func TestWhatCannotBeReadIsSkippedWithItsReason(t *testing.T) {
	withoutRoot(t)
	f := newFixture(t, map[string]string{"a.py": function("first"), "locked.py": function("second")})
	f.must(os.Chmod(filepath.Join(f.dir, "locked.py"), 0))
	f.must(os.Mkdir(filepath.Join(f.dir, "vault"), 0))
	f.must(syscall.Mkfifo(filepath.Join(f.dir, "pipe.py"), 0o644))
	w, stats := f.open(Options{})
	f.view(w, func(s *Snapshot) {
		want := []files.Skip{{Path: "locked.py", Reason: files.Unreadable}, {Path: "pipe.py", Reason: files.NotRegular}, {Path: "vault", Reason: files.Unreadable}}
		if diff := cmp.Diff(want, s.Skipped()); diff != "" || stats.Files != 1 {
			t.Errorf("indexed %d files, and skipped (-want +got):\n%s", stats.Files, diff)
		}
	})
}

func TestAReadOnlyCacheIsReadAndChangesStayInMemory(t *testing.T) {
	withoutRoot(t)
	f := newFixture(t, map[string]string{"a.py": function("first"), "b.py": function("second")})
	w, _ := f.open(Options{})
	dir, _ := w.Cache()
	f.must(w.Close())
	f.must(os.Chmod(dir, 0o500))
	defer func() { f.must(os.Chmod(dir, 0o700)) }()

	f.write("b.py", function("edited"))
	w, stats := f.open(Options{})
	if stats.Parsed != 1 || len(stats.Warnings) != 1 || !strings.Contains(stats.Warnings[0], "cannot write the cache") {
		t.Errorf("parsed %d files, with the warnings %q", stats.Parsed, stats.Warnings)
	}
	f.wantFresh(w)
}
