package node

import (
	"fmt"
	"slices"
	"testing"

	"sextant/engine/answer"
	"sextant/index"
	"sextant/index/graph"
)

const ring = `
-- a.py --
from b import second
def first(): second()
-- b.py --
from lib.c import Third
def second(): Third.run()
-- lib/c.py --
import a
class Base: pass
class Third(Base):
    def run(self):
        self.help()
        a.first()
    def help(self): pass
-- api/names.py --
from lib.c import Base
-- api/other.py --
import api.names
-- a_test.py --
from b import second
def test_it(): second()
`

func TestDependencies(t *testing.T) {
	inArchive(t, ring, func(s *index.Snapshot) {
		edges := func(reference string, reverse bool, depth int, scope string) []string {
			deps, err := Walk(t.Context(), s, resolve(t, s, reference, Options{}).Nodes()[0], WalkOptions{Reverse: reverse, Depth: depth, Scope: scope})
			if err != nil {
				t.Fatal(err)
			}
			described := map[string]bool{}
			for _, n := range deps.Nodes {
				described[n.ID] = true
			}
			var lines []string
			for _, e := range deps.Edges {
				lines = append(lines, fmt.Sprintf("%d %s %s %s", e.Depth, e.From, e.Kind, e.To))
				if !described[e.From] || !described[e.To] {
					t.Errorf("an end of %v is not among the nodes", e)
				}
			}
			return lines
		}
		wantLines(t, "one hop", edges("a.py", false, 0, ""), "1 mod:a.py imports mod:b.py")
		wantLines(t, "a cycle ends", edges("a.py", false, 1<<30, ""),
			"1 mod:a.py imports mod:b.py", "2 mod:b.py imports mod:lib/c.py", "3 mod:lib/c.py imports mod:a.py")
		wantLines(t, "importers", edges("b.py", true, 1, ""), "1 mod:a.py imports mod:b.py", "1 mod:a_test.py imports mod:b.py")
		wantLines(t, "a type stands for its members", edges("Third", false, 1, ""),
			"1 cls:lib/c.py:Third inherits cls:lib/c.py:Base", "1 cls:lib/c.py:Third calls fn:a.py:first")
		wantLines(t, "callers, source first", edges("Third", true, 2, ""),
			"1 fn:b.py:second calls cls:lib/c.py:Third", "1 fn:b.py:second uses cls:lib/c.py:Third",
			"2 fn:a.py:first calls fn:b.py:second", "2 fn:a_test.py:test_it calls fn:b.py:second")
		wantLines(t, "an import of a name leads no further", edges("Base", true, 1<<30, "api"), "1 mod:api/names.py imports cls:lib/c.py:Base")
		wantLines(t, "scope", edges("Third", false, 2, "lib"), "1 cls:lib/c.py:Third inherits cls:lib/c.py:Base")
	})
}

func TestAnswersListTheKindsOfEdgeThatTheGraphHas(t *testing.T) {
	var kinds []string
	for kind := graph.Imports; kind&graph.AllKinds != 0; kind <<= 1 {
		kinds = append(kinds, kind.String())
	}
	if !slices.Equal(kinds, answer.EdgeKinds()) {
		t.Errorf("the graph has %q, and answers list %q", kinds, answer.EdgeKinds())
	}
}
