package syntax

import (
	"strings"
	"testing"

	"github.com/smacker/go-tree-sitter/python"
)

func TestATreeMayOutgrowItsArena(t *testing.T) {
	g := &Grammar{Load: python.GetLanguage}
	const function = "def f(a):\n    return [a, 1]\n"
	// The small text comes last too, so that it meets what the large one has left in the arena.
	for _, count := range []int{3, arenaSize / 400, 3} {
		root, err := g.Parse([]byte(strings.Repeat(function, count)))
		if err != nil {
			t.Fatal(err)
		}
		if last := root.Last(); root.IsBroken() || root.ChildCount() != count || last.Text()+"\n" != function {
			t.Errorf("got %d of %d functions, broken: %v, and the last is %q", root.ChildCount(), count, root.IsBroken(), last.Text())
		}
		root.Release()
	}
}
