package graph_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

var (
	update   = flag.Bool("update", false, "rewrite the expected results in testdata")
	checkout = flag.String("checkout", "", "a `folder` for the test and the benchmark that need real code")
)

// Each language keeps a workspace in an archive, with files that are not part of it.
// "edges" lists imports, calls, bases and every test's named subjects. "uses", if it is
// there, lists the other edges and their sites. Each line of "questions" is one of
//
//	at PATH: text with a ^cursor => answer
//	module DOTTED.NAME => answer
//	dependents PATH:NAME => edges with their sites
//	dependencies PATH:NAME => the same
//	possible PATH:NAME => sites
func TestWorkspaces(t *testing.T) {
	archives, err := filepath.Glob("../lang/internal/*/testdata/workspace*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, name := range archives {
		t.Run(filepath.Base(filepath.Dir(filepath.Dir(name))), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			check(t, err)
			sources := slices.DeleteFunc(slices.Clone(archive.Files), func(f txtar.File) bool { return f.Name == "edges" || f.Name == "uses" || f.Name == "questions" })
			view(t, writeFiles(t, sources), func(s *index.Snapshot) {
				for i, f := range archive.Files {
					got := f.Data
					switch f.Name {
					case "edges":
						got = listEdges(s)
					case "uses":
						got = listUses(s)
					case "questions":
						got = answer(t, s, f.Data)
					}
					if diff := cmp.Diff(string(f.Data), string(got)); diff != "" && !*update {
						t.Errorf("%s (-want +got):\n%s", f.Name, diff)
					}
					archive.Files[i].Data = got
				}
				checkImporters(t, s)
				checkUses(t, s, 1)
			})
			if *update {
				check(t, os.WriteFile(name, txtar.Format(archive), 0o644))
			}
		})
	}
}

func TestReverseQuestionsOnCheckout(t *testing.T) {
	if *checkout == "" {
		t.Skip("needs -checkout")
	}
	view(t, *checkout, func(s *index.Snapshot) {
		checkImporters(t, s)
		checkUses(t, s, 1+s.Len()/100)
	})
}

// Inference follows users' code, which may go round in circles or on and on.
func TestLongChainsEnd(t *testing.T) {
	var text bytes.Buffer
	text.WriteString("class C0:\n    def f(self): pass\n")
	for i := 1; i <= 2000; i++ {
		fmt.Fprintf(&text, "class C%d(C%d, C%d): pass\nv%d = v%d\n", i, i-1, max(i-2, 0), i, i+1)
	}
	text.WriteString("def main():\n    C2000().f(); v1.g(); C20().f()\n")
	view(t, writeFiles(t, []txtar.File{{Name: "a.py", Data: text.Bytes()}}), func(s *index.Snapshot) {
		f, _ := s.Lookup("a.py")
		var got []string
		for _, e := range graph.Of(s).Dependencies(index.DefRef{File: f, Def: len(s.Defs(f)) - 1}, graph.Calls) {
			got = append(got, id(s, e.To))
		}
		if diff := cmp.Diff([]string{"a.py:C0.f", "a.py:C20", "a.py:C2000"}, got); diff != "" {
			t.Error(diff)
		}
	})
}

func TestReverseQuestionsEndWithTheirContext(t *testing.T) {
	sources := []txtar.File{{Name: "hub.py", Data: []byte("def spin(): pass\n")}}
	for _, name := range []string{"a.py", "b.py", "c.py"} {
		sources = append(sources, txtar.File{Name: name, Data: []byte("import hub\nhub.spin()\n")})
	}
	view(t, writeFiles(t, sources), func(s *index.Snapshot) {
		hub, _ := s.Lookup("hub.py")
		for def, all := range map[int]int{-1: 6, 0: 3} {
			target := index.DefRef{File: hub, Def: def}
			ctx, cancel := context.WithCancel(t.Context())
			read := 0
			for range graph.Of(s).WithContext(ctx).Uses(target, everything) {
				read++
				cancel()
			}
			cancel()
			if whole := len(slices.Collect(graph.Of(s).Uses(target, everything))); read != 1 || whole != all {
				t.Errorf("%s: read %d edges when cancelled and %d when not, want 1 and %d", id(s, target), read, whole, all)
			}
		}
	})
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func writeFiles(t *testing.T, sources []txtar.File) string {
	dir := t.TempDir()
	check(t, txtar.Write(&txtar.Archive{Files: sources}, dir))
	return dir
}

func view(t testing.TB, dir string, use func(*index.Snapshot)) {
	w := index.Open(files.Root{Dir: dir}, index.Options{CacheDir: t.TempDir(), MaxFileSize: 1 << 20})
	defer func() { check(t, w.Close()) }()
	_, err := w.Refresh(t.Context())
	check(t, err)
	check(t, w.View(t.Context(), func(s *index.Snapshot) error {
		use(s)
		return nil
	}))
}

// id returns a node's id without its prefix.
func id(s *index.Snapshot, ref index.DefRef) string {
	if ref.Def < 0 {
		return s.Path(ref.File)
	}
	_, rest, _ := strings.Cut(lang.IDs(s.Path(ref.File), s.AllDefs(ref.File))[ref.Def], ":")
	return rest
}

func describe(s *index.Snapshot, e graph.Edge) string {
	return strings.TrimSuffix(fmt.Sprintf("%s %v %s via %s", id(s, e.From), e.Kind, id(s, e.To), e.Via), " via ")
}

func nodes(s *index.Snapshot, f index.FileID) []index.DefRef {
	var all []index.DefRef
	for def := range len(s.AllDefs(f)) + 1 {
		all = append(all, index.DefRef{File: f, Def: def - 1})
	}
	return all
}

func listEdges(s *index.Snapshot) []byte {
	var out bytes.Buffer
	for _, f := range s.Under("") {
		for _, l := range links(usesFrom(s, f, graph.Imports|graph.Calls|graph.Inherits)) {
			if l.Kind != graph.Imports || l.To.Def < 0 {
				fmt.Fprintln(&out, describe(s, l.Edge))
			}
		}
		for _, subject := range graph.Of(s).NamedSubjects(f) {
			fmt.Fprintln(&out, s.Path(f), "tests", s.Path(subject))
		}
	}
	return out.Bytes()
}

func answer(t *testing.T, s *index.Snapshot, questions []byte) []byte {
	var out bytes.Buffer
	for line := range strings.Lines(string(questions)) {
		question, _, _ := strings.Cut(strings.TrimSpace(line), " => ")
		var answers []string
		if name, ok := strings.CutPrefix(question, "module "); ok {
			if ref, ok := graph.Of(s).Module(name); ok {
				answers = append(answers, id(s, ref))
			}
		} else if name, ok := strings.CutPrefix(question, "dependents "); ok {
			for _, l := range dependents(s, find(t, s, name)) {
				answers = append(answers, l.describe(s))
			}
		} else if name, ok := strings.CutPrefix(question, "dependencies "); ok {
			for _, l := range links(graph.Of(s).Dependencies(find(t, s, name), graph.AllKinds)) {
				answers = append(answers, l.describe(s))
			}
		} else if name, ok := strings.CutPrefix(question, "possible "); ok {
			for _, place := range graph.Of(s).Possible(find(t, s, name), graph.NoLimit, nil).List {
				answers = append(answers, fmt.Sprintf("%s:%d:%d", s.Path(place.File), place.Line, place.Column))
			}
		} else {
			path, snippet, _ := strings.Cut(strings.TrimPrefix(question, "at "), ": ")
			f, _ := s.Lookup(path)
			text, err := s.Text(f)
			check(t, err)
			start := bytes.Index(text, []byte(strings.Replace(snippet, "^", "", 1)))
			if start < 0 {
				t.Fatalf("%s: no such text", question)
			}
			offset := start + strings.Index(snippet, "^")
			b := graph.Of(s).At(f, text, offset)
			if offset < b.Start || offset > b.End || b.Name != string(text[b.Start:b.End]) {
				t.Errorf("%s: the name is %q at %d", question, b.Name, b.Start)
			}
			for _, target := range b.Targets {
				answers = append(answers, id(s, target))
			}
			if b.State != graph.Bound {
				answers = append(answers, b.State.String())
			}
		}
		if answers == nil {
			answers = []string{"nothing"}
		}
		fmt.Fprintln(&out, question, "=>", strings.Join(answers, ", "))
	}
	return out.Bytes()
}

// checkImporters checks that Importers and Tests, which go by keys, find all that
// binding every file finds.
func checkImporters(t *testing.T, s *index.Snapshot) {
	g, all := graph.Of(s), s.Under("")
	importers, tests := map[index.FileID][]index.FileID{}, map[index.FileID][]index.FileID{}
	for _, f := range all {
		for _, to := range g.Imports(f) {
			importers[to] = append(importers[to], f)
		}
		for _, subject := range g.Subjects(f) {
			tests[subject] = append(tests[subject], f)
		}
	}
	sameFiles := func(what string, f index.FileID, want, got []index.FileID) {
		for _, missing := range want {
			if !slices.Contains(got, missing) {
				t.Errorf("%s of %s lack %s", what, s.Path(f), s.Path(missing))
				return
			}
		}
		if !slices.Equal(want, got) {
			t.Errorf("%s of %s: got %v, want %v", what, s.Path(f), got, want)
		}
	}
	for _, f := range all {
		sameFiles("importers", f, importers[f], slices.Collect(g.Importers(f)))
		sameFiles("tests", f, tests[f], s.SortByPath(g.Tests(f)))
		if bound := g.ImporterBound(f); bound < len(importers[f]) {
			t.Errorf("%s has %d importers, above its bound of %d", s.Path(f), len(importers[f]), bound)
		}
	}
}

// BenchmarkColdQuestions asks of a new graph what ranking a goal does: the
// imports of a hundred files, and the importers and tests of three.
func BenchmarkColdQuestions(b *testing.B) {
	if *checkout == "" {
		b.Skip("needs -checkout")
	}
	view(b, *checkout, func(s *index.Snapshot) {
		code := slices.DeleteFunc(s.Under(""), func(f index.FileID) bool { return !s.Language(f).IsCode() || s.Size(f) < 4000 })
		random := rand.New(rand.NewPCG(1, 2))
		for b.Loop() {
			g := graph.New(s)
			for i := range 100 {
				f := code[random.IntN(len(code))]
				if g.Imports(f); i < 3 && g.ImporterBound(f) <= 200 {
					g.Tests(f)
					for range g.Importers(f) {
					}
				}
			}
		}
	})
}
