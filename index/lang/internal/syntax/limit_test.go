package syntax

import (
	"strings"
	"testing"
	"time"

	"github.com/smacker/go-tree-sitter/python"
)

func TestOnlyProcessorTimeEndsAParse(t *testing.T) {
	g := &Grammar{Load: python.GetLanguage}
	text := []byte(strings.Repeat("def f(a): return [a, 1]\n", 500))
	if _, err := parseWithin(g.newParser(), text, 0, time.Microsecond); err == nil {
		t.Error("a parse with no processor time to use has ended well")
	}
	// The clock runs out at once, as it does for a process that was suspended.
	parsed, err := parseWithin(g.newParser(), text, time.Hour, time.Microsecond)
	if err != nil {
		t.Fatal(err)
	}
	defer parsed.Close()
	if root := parsed.RootNode(); root.HasError() || root.NamedChildCount() != 500 {
		t.Errorf("got %d definitions, and errors: %v", root.NamedChildCount(), root.HasError())
	}
}
