package graph_test

import (
	"bytes"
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

func describeLink(s *index.Snapshot, link graph.Link) string {
	text := describe(s, link.Edge)
	if link.Through != nil {
		text += " through " + id(s, *link.Through)
	}
	text += " at"
	for _, site := range link.Sites {
		text += fmt.Sprintf(" %d:%d", site.Line, site.Column)
	}
	return text
}

// linksFrom gathers the links of each node of a file.
func linksFrom(s *index.Snapshot, f index.FileID) []graph.Link {
	var links []graph.Link
	for _, n := range nodes(s, f) {
		for _, link := range graph.Of(s).Dependencies(n) {
			if link.From == n {
				links = append(links, link)
			}
		}
	}
	return links
}

func listUses(s *index.Snapshot) []byte {
	var out bytes.Buffer
	for _, f := range s.Under("") {
		for _, link := range linksFrom(s, f) {
			if link.Kind == graph.Uses || link.Kind == graph.Implements {
				fmt.Fprintln(&out, describeLink(s, link))
			}
		}
	}
	return out.Bytes()
}

// checkDependents checks that Dependents, which goes by the index, finds all the
// links that binding every file finds, and that no call that ranking sees lacks a
// link. Dependents is asked of every stride-th file.
func checkDependents(t *testing.T, s *index.Snapshot, stride int) {
	g, all := graph.Of(s), s.Under("")
	incoming := map[index.DefRef][]graph.Link{}
	for _, f := range all {
		for _, link := range linksFrom(s, f) {
			if link.Kind != graph.Imports || link.To.Def < 0 {
				incoming[link.To] = append(incoming[link.To], link)
			}
			if len(link.Sites) == 0 || link.Sites[0].Line == 0 {
				t.Errorf("%s has no site", describe(s, link.Edge))
			}
		}
	}
	for i, f := range all {
		if i%stride != 0 {
			continue
		}
		for _, n := range nodes(s, f) {
			got := g.Dependents(n)
			for _, want := range incoming[n] {
				same := func(link graph.Link) bool { return link.Edge == want.Edge && slices.Equal(link.Sites, want.Sites) }
				if !slices.ContainsFunc(got, same) && !isInside(s, want.From, n) {
					t.Errorf("Dependents(%s) lacks %s", id(s, n), describeLink(s, want))
					break
				}
			}
			if n.Def < 0 {
				continue
			}
			references := g.References(n)
			for e := range g.In(n) {
				same := func(link graph.Link) bool { return link.Kind == e.Kind && link.From.File == e.From.File }
				if e.To == n && !slices.ContainsFunc(references, same) {
					t.Errorf("References(%s) lacks %s", id(s, n), describe(s, e))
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
		links, places := graph.Of(s).Dependents(target), graph.Of(s).Possible(target, 3, nil)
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
		for limit, more := range map[int]int{2: 1, 100: 0, -1: 0} {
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
			for _, p := range graph.Of(s).Possible(find(t, s, "m.py:spin"), -1, nil).List {
				got = append(got, fmt.Sprintf("%s:%d %s", s.Path(p.File), p.Line, p.Text))
			}
			if strings.Join(got, ", ") != want {
				t.Errorf("snapshot %d has %q, want %s", i, got, want)
			}
		}
	})
}
