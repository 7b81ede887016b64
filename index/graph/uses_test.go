package graph_test

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index"
	"sextant/index/graph"
)

// find returns the node whose id, without its prefix, is name.
func find(t *testing.T, s *index.Snapshot, name string) index.DefRef {
	path, _, _ := strings.Cut(name, ":")
	if f, ok := s.Lookup(path); ok {
		for _, n := range nodes(s, f) {
			if id(s, n) == name {
				return n
			}
		}
	}
	t.Fatalf("no node %s", name)
	return index.DefRef{}
}

// A link is the uses that share an edge, which the archives list on one line.
type link struct {
	graph.Edge
	through *index.DefRef
	sites   []graph.Site
}

// links groups uses by their edges.
func links(uses []graph.Use) []link {
	var all []link
	for _, u := range uses {
		i := slices.IndexFunc(all, func(l link) bool { return l.Edge == u.Edge && l.through == u.Through })
		if i < 0 {
			i, all = len(all), append(all, link{Edge: u.Edge, through: u.Through})
		}
		all[i].sites = append(all[i].sites, u.Site)
	}
	return all
}

func (l link) describe(s *index.Snapshot) string {
	text := describe(s, l.Edge)
	if l.through != nil {
		text += " through " + id(s, *l.through)
	}
	text += " at"
	for _, site := range l.sites {
		at := graph.Of(s).Position(site)
		text += fmt.Sprintf(" %d:%d", at.Line, at.Column)
	}
	return text
}

// everything is the query of a reverse dependency walk.
var everything = graph.Query{Kinds: graph.AllKinds &^ graph.Layered, Members: true, Indirect: true, SkipUsedImports: true}

// dependents lists the links that reach a node, by their source. The imports of a file
// come first, and the indirect uses last.
func dependents(s *index.Snapshot, n index.DefRef) []link {
	all, groups := links(slices.Collect(graph.Of(s).Uses(n, everything))), map[*index.DefRef]int{}
	for _, l := range all {
		if _, ok := groups[l.through]; !ok && l.through != nil {
			groups[l.through] = len(groups) + 1
		}
	}
	group := func(l link) int {
		if l.Kind == graph.Imports && l.To.Def < 0 {
			return -1
		}
		return groups[l.through]
	}
	slices.SortStableFunc(all, func(a, b link) int {
		return cmp.Or(group(a)-group(b), strings.Compare(s.Path(a.From.File), s.Path(b.From.File)), a.From.Def-b.From.Def)
	})
	return all
}

// usesFrom gathers the uses of some kinds that each node of a file makes.
func usesFrom(s *index.Snapshot, f index.FileID, kinds graph.EdgeKind) []graph.Use {
	var uses []graph.Use
	for _, n := range nodes(s, f) {
		if n.Def >= len(s.Defs(f)) {
			break // what a field uses also counts for the definition around it
		}
		uses = append(uses, slices.DeleteFunc(graph.Of(s).Dependencies(n, kinds), func(u graph.Use) bool { return u.From != n })...)
	}
	return uses
}

func listUses(s *index.Snapshot) []byte {
	var out bytes.Buffer
	for _, f := range s.Under("") {
		for _, l := range links(usesFrom(s, f, graph.Uses|graph.Implements|graph.Names)) {
			fmt.Fprintln(&out, l.describe(s))
		}
	}
	return out.Bytes()
}

// checkUses checks that Uses, which goes by the index, finds all that binding every
// file finds, and that asking for some kinds only filters its answer. Uses is asked of
// every stride-th file.
func checkUses(t *testing.T, s *index.Snapshot, stride int) {
	g, all := graph.Of(s), s.Under("")
	incoming := map[index.DefRef][]graph.Use{}
	for _, f := range all {
		for _, u := range usesFrom(s, f, graph.AllKinds) {
			if u.Kind != graph.Imports || u.To.Def < 0 {
				incoming[u.To] = append(incoming[u.To], u)
			}
			if g.Position(u.Site).Line == 0 {
				t.Errorf("%s has no line", describe(s, u.Edge))
			}
		}
	}
	for i := 0; i < len(all); i += stride {
		for _, n := range nodes(s, all[i]) {
			got := slices.Collect(g.Uses(n, graph.Query{Kinds: graph.AllKinds}))
			for _, want := range incoming[n] {
				if !slices.Contains(got, want) {
					t.Errorf("the uses of %s lack %s", id(s, n), describe(s, want.Edge))
					break
				}
			}
			for _, kinds := range []graph.EdgeKind{graph.Imports, graph.Calls, graph.Inherits, graph.Uses, graph.Implements} {
				want := slices.DeleteFunc(slices.Clone(got), func(u graph.Use) bool { return u.Kind != kinds })
				if only := slices.Collect(g.Uses(n, graph.Query{Kinds: kinds})); !slices.Equal(only, want) {
					t.Errorf("%s has %d uses of the kind %v, but %d if only those are asked for", id(s, n), len(want), kinds, len(only))
				}
			}
		}
	}
}

func TestWalkingAPackageIsLinear(t *testing.T) {
	const size = 300
	sources := []txtar.File{{Name: "hub.go", Data: []byte("package a\nfunc hub() {}\n")}}
	for i := range size {
		sources = append(sources, txtar.File{Name: fmt.Sprintf("m%d.go", i), Data: fmt.Appendf(nil, "package a\nfunc f%d() { hub() }\n", i)})
	}
	view(t, writeFiles(t, sources), func(s *index.Snapshot) {
		g, tries := graph.Of(s), 0
		for f := range s.Files() {
			tries += g.ImporterTries(f)
		}
		importers := slices.Collect(g.Importers(find(t, s, "hub.go").File))
		if tries > 20*size || len(importers) != size {
			t.Errorf("tried %d files, and found %d importers of %d", tries, len(importers), size)
		}
	})
}

// Each call fits every overload, so edges would grow with the square of the text.
func TestCountlessOverloadsAreUndecided(t *testing.T) {
	const size = 100
	text := []byte("class A {\n")
	for i := range size {
		text = fmt.Appendf(text, "  void target(T%d a) { target(1); }\n", i)
	}
	view(t, writeFiles(t, []txtar.File{{Name: "A.java", Data: append(text, '}')}}), func(s *index.Snapshot) {
		target := find(t, s, "A.java:A.target")
		links, places := dependents(s, target), graph.Of(s).Possible(target, 3, nil)
		if len(links) != 0 || len(places.List) != 3 || places.More != size-3 {
			t.Errorf("got %d links, %d places and %d more", len(links), len(places.List), places.More)
		}
	})
}

// A name that is in the comments of much code must not have all of that parsed.
func TestPossibleSaysWhatItDidNotRead(t *testing.T) {
	long := "# spin\n" + strings.Repeat("pass\n", 3000)
	view(t, writeFiles(t, []txtar.File{
		{Name: "a.py", Data: []byte(long + "def spin(): pass\n")},
		{Name: "b.py", Data: []byte(long + "x.spin()\n")},
		{Name: "c.py", Data: []byte(long)},
	}), func(s *index.Snapshot) {
		for limit, more := range map[int]int{2: 1, 100: 0, graph.NoLimit: 0} {
			got := graph.Of(s).Possible(find(t, s, "a.py:spin"), limit, nil)
			if len(got.List) != 1 || got.List[0].Text != "x.spin()" || got.More != more {
				t.Errorf("with a limit of %d: got %+v, want one place and %d more", limit, got, more)
			}
		}
	})
}

// What is kept of a file outlives the snapshot, but not the file's text.
func TestPossibleUsesFollowAnEdit(t *testing.T) {
	view(t, writeFiles(t, []txtar.File{
		{Name: "m.py", Data: []byte("def spin(): pass\n")},
		{Name: "n.py", Data: []byte("x.spin()\n")},
	}), func(s *index.Snapshot) {
		edited := s.With(map[string][]byte{"z.py": []byte("\ny.spin()\n")})
		rewritten := s.With(map[string][]byte{"n.py": []byte("\n\nw.spin()\n")})
		for i, want := range []string{"n.py:1 x.spin()", "n.py:1 x.spin(), z.py:2 y.spin()", "n.py:3 w.spin()", "n.py:1 x.spin()"} {
			s := []*index.Snapshot{s, edited, rewritten, s}[i]
			var got []string
			for _, p := range graph.Of(s).Possible(find(t, s, "m.py:spin"), graph.NoLimit, nil).List {
				got = append(got, fmt.Sprintf("%s:%d %s", s.Path(p.File), p.Line, p.Text))
			}
			if strings.Join(got, ", ") != want {
				t.Errorf("snapshot %d has %q, want %s", i, got, want)
			}
		}
	})
}
