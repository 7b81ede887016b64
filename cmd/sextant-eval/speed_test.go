package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// This checks that the rows can be measured, and not what they come to.
func TestSpeedLeavesTheWorkspaceAsItWas(t *testing.T) {
	bin, dir := t.TempDir(), t.TempDir()
	if out, err := exec.Command("go", "build", "-o", bin, "sextant/cmd/sextant").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	const source = `# A licence.
# Refund an order in full, unless it has been refunded once before.
def refund_order(order): return "é" + order.total
`
	if err := os.WriteFile(filepath.Join(dir, "pay.py"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	root := newRoot()
	root.SetOut(&out)
	// These rows need neither ripgrep nor a wait.
	root.SetArgs([]string{"speed", dir, "--sextant", filepath.Join(bin, "sextant"), "--edits=20", "--rows=cold,growth,size,node,edit,endurance"})
	if err := root.ExecuteContext(t.Context()); err != nil {
		t.Fatal(err)
	}
	for _, row := range []string{"*parse*", "Cold index", "Growth", "Cache size", "Node lookup", "`didChange`", "Memory over 20 edits"} {
		if !strings.Contains(out.String(), "\n| "+row) {
			t.Errorf("no row %s in\n%s", row, &out)
		}
	}
	left, _ := os.ReadDir(dir)
	if text, _ := os.ReadFile(filepath.Join(dir, "pay.py")); len(left) != 1 || string(text) != source {
		t.Errorf("the workspace holds %v, and pay.py is\n%s", left, text)
	}
}
