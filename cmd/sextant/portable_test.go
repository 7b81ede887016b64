package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/lsp/lsptest"
)

// These tests need no git, so "make windows-test" can run them under Wine.

func TestPortablePathsHaveOneSpelling(t *testing.T) {
	out, err := newProject(t, "python").command(t, "resolve", "Fix the crash when a token has expired").Output()
	must(t, err)
	if text := string(out); !strings.Contains(text, "webauth/auth/oauth.py:") || strings.Contains(text, `\`) {
		t.Errorf("got\n%s", text)
	}
}

func TestPortableWatching(t *testing.T) {
	p := newProject(t, "python")
	e := p.serve(t)
	expect := func(name, id string) {
		t.Helper()
		lsptest.Eventually(t, func() string {
			var got struct{ Node struct{ ID string } }
			e.Run("gotoNode", lsptest.Object{"reference": name}, &got)
			return cmp.Diff(id, got.Node.ID)
		})
	}
	expect("zebra", "")
	must(t, os.MkdirAll(filepath.Join(p.dir, "zoo", "plains"), 0o755))
	must(t, os.WriteFile(filepath.Join(p.dir, "zoo", "plains", "herd.py"), []byte("def zebra(): pass\n"), 0o644))
	expect("zebra", "fn:zoo/plains/herd.py:zebra")
	// Windows refuses this while a handle is open on the folder below.
	must(t, os.Rename(filepath.Join(p.dir, "zoo"), filepath.Join(p.dir, "park")))
	expect("zebra", "fn:park/plains/herd.py:zebra")
	must(t, os.WriteFile(filepath.Join(p.dir, "park", "plains", "herd.py"), []byte("def okapi(): pass\n"), 0o644))
	expect("okapi", "fn:park/plains/herd.py:okapi")
	must(t, os.RemoveAll(filepath.Join(p.dir, "park")))
	expect("okapi", "")
	if warnings := e.Received("window/showMessage"); len(warnings) > 0 {
		t.Errorf("the watcher did not do it alone: %q", warnings)
	}
}

func TestPortableCompaction(t *testing.T) {
	p := newProject(t, "python")
	const commands = 16
	var status struct{ Cache struct{ Dir string } }
	for i := range commands {
		must(t, os.WriteFile(filepath.Join(p.dir, fmt.Sprintf("new%d.py", i)), fmt.Appendf(nil, "def f%d(): pass\n", i), 0o644))
		p.decode(t, &status, "status")
	}
	segments, err := filepath.Glob(filepath.Join(status.Cache.Dir, "*.segment"))
	if err != nil || len(segments) == 0 || len(segments) > commands/2 {
		t.Errorf("%d commands left %d segments: %v", commands, len(segments), err)
	}
}
