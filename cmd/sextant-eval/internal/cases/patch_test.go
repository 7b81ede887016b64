package cases

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestReadSWEBench(t *testing.T) {
	const newFile = "diff --git a/new.py b/new.py\nnew file mode 100644\n--- /dev/null\n+++ b/new.py\n@@ -0,0 +1 @@\n+a\n"
	const fix = "diff --git a/cart.py b/cart.py\n--- a/cart.py\n+++ b/cart.py\n@@ -4,4 +4,5 @@\n a\n-b\n+B\n c\n d\n+e\n"
	read := func(patch string) ([]Case, error) {
		line, _ := json.Marshal(map[string]string{
			"instance_id": "shop-1", "repo": "acme/shop", "base_commit": "abc", "problem_statement": "The total is wrong", "patch": patch,
		})
		name := filepath.Join(t.TempDir(), "bench.jsonl")
		if err := os.WriteFile(name, line, 0o600); err != nil {
			t.Fatal(err)
		}
		return Read(name)
	}
	got, err := read(fix + newFile)
	want := []Case{{
		ID: "shop-1", Repo: "acme/shop", Commit: "abc", Goal: "The total is wrong", Set: "bench",
		Files: []string{"cart.py"}, Lines: map[string][]int{"cart.py": {5, 7}},
	}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, err := read(newFile); err == nil || !strings.Contains(err.Error(), "bench.jsonl:1: the patch changes no existing file") {
		t.Errorf("a patch that only adds a file gave %v", err)
	}
}
