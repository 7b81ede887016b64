//go:build unix

package files

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestPipesDoNotBlock(t *testing.T) {
	root := Root{Dir: sandbox(t)}
	for _, name := range []string{".git", ".gitignore", "pipe.py"} {
		must(t, unix.Mkfifo(root.Abs(name), 0o644))
	}
	wantPaths(t, list(t, root.Dir), ".gitignore", "pipe.py")
	if _, reason := Read(root, "pipe.py", 0); reason != NotRegular {
		t.Errorf("reason %q, want %q", reason, NotRegular)
	}
	if _, reason := Read(root, "pipe.py/inside.py", 0); reason != Vanished {
		t.Errorf("in a pipe: reason %q, want %q", reason, Vanished)
	}
}

func TestUnreadable(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can read anything")
	}
	root := Root{Dir: sandbox(t)}
	must(t, os.WriteFile(root.Abs("secret"), nil, 0))
	must(t, os.Mkdir(root.Abs("vault"), 0))
	if _, reason := Read(root, "secret", 0); reason != Unreadable {
		t.Errorf("reason %q, want %q", reason, Unreadable)
	}
	if got := list(t, root.Dir).Skipped; len(got) != 1 || got[0] != (Skip{"vault", Unreadable}) {
		t.Errorf("skipped = %v, want the vault", got)
	}
}
