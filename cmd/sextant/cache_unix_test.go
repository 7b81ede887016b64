//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// A limit on the size of files fails a write half way, as a full disk does.
func TestFullCacheFolder(t *testing.T) {
	p := newCachedProject(t)
	must(t, os.RemoveAll(p.cacheDir))
	cmd := exec.Command("sh", "-c", "ulimit -f 36 && exec sextant node validate_token")
	cmd.Dir, cmd.Env = p.dir, p.env
	out, err := cmd.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "oauth.py:25") || strings.Count(string(out), "cannot write the cache") != 1 {
		t.Errorf("want the answer and one warning, got %v:\n%s", err, out)
	}
	if left := p.stored(t, "*.tmp"); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
	p.wantSameAnswers(t, "making room")
}

func TestReadOnlyCacheFolder(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root can write anywhere")
	}
	p := newCachedProject(t)
	must(t, os.Truncate(p.stored(t, "*.history")[0], 100))
	must(t, os.Chmod(p.cacheDir, 0o500))
	defer func() { must(t, os.Chmod(p.cacheDir, 0o700)) }()
	p.wantSameAnswers(t, "damage that cannot be removed")

	must(t, os.WriteFile(filepath.Join(p.dir, "new.py"), []byte("def added(): pass\n"), 0o644))
	var found struct{ Node struct{ ID string } }
	if p.decode(t, &found, "node", "added"); found.Node.ID != "fn:new.py:added" {
		t.Errorf("found %q", found.Node.ID)
	}
}
