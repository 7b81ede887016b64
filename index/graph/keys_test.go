package graph_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index"
	"sextant/index/graph"
	"sextant/index/lang"
)

// Each framework keeps a workspace in an archive named "layers-*.txtar", with files that are
// not part of it. "keys" lists what is provided, and then what each use of a key means. Each
// line of "lookups", if it is there, is
//
//	KIND KEY => the providers that a person who types that is given
//	text TEXT => the messages that explain a text on the screen
//	readers KEY => where the setting of that name is read
func TestLayers(t *testing.T) {
	archives, err := filepath.Glob("../lang/internal/*/testdata/layers-*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, name := range archives {
		t.Run(strings.TrimSuffix(strings.TrimPrefix(filepath.Base(name), "layers-"), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			check(t, err)
			sources := slices.DeleteFunc(slices.Clone(archive.Files), func(f txtar.File) bool { return f.Name == "keys" || f.Name == "lookups" })
			if len(sources) == len(archive.Files) {
				t.Fatal(`the archive has neither "keys" nor "lookups"`)
			}
			view(t, writeFiles(t, sources), func(s *index.Snapshot) {
				for i, f := range archive.Files {
					switch f.Name {
					case "keys":
						archive.Files[i].Data = listKeys(s)
					case "lookups":
						archive.Files[i].Data = lookUp(s, f.Data)
					}
					if diff := cmp.Diff(string(f.Data), string(archive.Files[i].Data)); diff != "" && !*update {
						t.Errorf("%s (-want +got):\n%s", f.Name, diff)
					}
				}
				checkKeyUses(t, s)
			})
			checkSavedOnWindows(t, sources, archive)
			if *update {
				check(t, os.WriteFile(name, txtar.Format(archive), 0o644))
			}
		})
	}
}

// checkSavedOnWindows checks that a byte order mark and CRLF change no key.
func checkSavedOnWindows(t *testing.T, sources []txtar.File, archive *txtar.Archive) {
	for i, f := range sources {
		sources[i].Data = append([]byte("\ufeff"), bytes.ReplaceAll(f.Data, []byte("\n"), []byte("\r\n"))...)
	}
	view(t, writeFiles(t, sources), func(s *index.Snapshot) {
		if i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == "keys" }); i >= 0 {
			if diff := cmp.Diff(string(archive.Files[i].Data), string(listKeys(s))); diff != "" {
				t.Errorf("keys with CRLF (-want +got):\n%s", diff)
			}
		}
	})
}

func describeProvided(s *index.Snapshot, all []lang.Provided, sure bool) string {
	var found []string
	for _, p := range all {
		place := p.Path
		if provider := s.Provider(p.Node); provider != nil {
			place += fmt.Sprint(":", provider.Line)
		}
		found = append(found, lang.ShownKey(p.Key)+" at "+place)
	}
	switch {
	case found == nil && sure:
		return "nothing"
	case found == nil:
		return "not known"
	case !sure:
		return "possibly " + strings.Join(found, ", ")
	}
	return strings.Join(found, ", ")
}

func listKeys(s *index.Snapshot) []byte {
	var out bytes.Buffer
	g := graph.Of(s)
	for _, kind := range lang.KeyKinds() {
		for _, p := range g.AllKeys(kind) {
			fmt.Fprint(&out, kind, " ", describeProvided(s, []lang.Provided{p}, true))
			if p.Alias != "" {
				fmt.Fprint(&out, " named ", lang.ShownKey(p.Alias))
			}
			if p.Uncertain {
				fmt.Fprint(&out, " (uncertain)")
			}
			if provider := s.Provider(p.Node); provider != nil && provider.Text != "" {
				fmt.Fprintf(&out, " = %q", provider.Text)
			}
			for _, u := range g.Dependencies(p.Node, graph.Dispatches) {
				fmt.Fprint(&out, " -> ", id(s, u.To))
			}
			fmt.Fprintln(&out)
		}
	}
	for _, f := range s.Under("") {
		for _, use := range g.KeysUsed(f) {
			line := g.Position(graph.Site{File: f, Offset: use.At.Start}).Line
			fmt.Fprintf(&out, "%s:%d uses %v %s => %s\n", s.Path(f), line, use.Kind, lang.ShownKey(use.Key), describeProvided(s, use.Found, use.Sure))
		}
	}
	return out.Bytes()
}

func lookUp(s *index.Snapshot, questions []byte) []byte {
	var out bytes.Buffer
	for line := range strings.Lines(string(questions)) {
		question, _, _ := strings.Cut(strings.TrimSpace(line), " =>")
		for _, kind := range lang.KeyKinds() {
			if key, ok := strings.CutPrefix(question, kind.String()+" "); ok {
				found, sure := graph.Of(s).FindKey(kind, lang.Sought{Key: key})
				question += " => " + describeProvided(s, found, sure)
			}
		}
		if text, ok := strings.CutPrefix(question, "text "); ok {
			var found []lang.Provided
			whole := true
			for _, q := range graph.Of(s).FindText(text) {
				found, whole = append(found, q.Provided), q.Whole
			}
			question += " => " + describeProvided(s, found, whole)
		}
		if key, ok := strings.CutPrefix(question, "readers "); ok {
			question += " =>"
			found, _ := graph.Of(s).FindKey(lang.Setting, lang.Sought{Key: key})
			for u := range graph.Of(s).Uses(found[0].Node, graph.Query{}) {
				question += fmt.Sprintf(" %s:%d", s.Path(u.Site.File), graph.Of(s).Position(u.Site).Line)
			}
		}
		fmt.Fprintln(&out, question)
	}
	return out.Bytes()
}

// checkKeyUses checks that the reverse questions, which go by the index, find every edge and
// every possible use that the forward ones do.
func checkKeyUses(t *testing.T, s *index.Snapshot) {
	g := graph.Of(s)
	for _, f := range s.Under("") {
		forward := g.Dependencies(index.DefRef{File: f, Def: -1}, graph.Keyed)
		for i := range s.Layers(f).Providers {
			forward = append(forward, g.Dependencies(index.ProviderRef(f, i), graph.Dispatches)...)
		}
		for _, u := range forward {
			if !slices.ContainsFunc(slices.Collect(g.Uses(u.To, graph.Query{Kinds: graph.Layered})), func(v graph.Use) bool { return v.Edge == u.Edge && v.Site == u.Site }) {
				t.Errorf("%s:%d: the edge %v is not found in reverse", s.Path(f), g.Position(u.Site).Line, u.Kind)
			}
		}
		for _, use := range g.KeysUsed(f) {
			site := graph.Site{File: f, Offset: use.At.Start}
			for _, p := range use.Found {
				if !use.Sure && !slices.ContainsFunc(g.Possible(p.Node, -1, nil).List, func(u graph.PossibleUse) bool { return u.Site == site }) {
					t.Errorf("%s:%d is not among the possible uses of %s", s.Path(f), g.Position(site).Line, p.Key)
				}
			}
		}
	}
}

// Routers may be mounted in each other, or along more ways than can be counted.
func TestTangledMountsEnd(t *testing.T) {
	var text bytes.Buffer
	text.WriteString("r0 = FastAPI()\n")
	for i := 1; i <= 40; i++ {
		fmt.Fprintf(&text, "r%d = APIRouter()\n", i)
		fmt.Fprintf(&text, "r%d.include_router(r%d, prefix='/a')\nr%[1]d.include_router(r%[2]d, prefix='/b')\nr%[2]d.include_router(r%[1]d)\n", i-1, i)
	}
	text.WriteString("@r40.get('/end')\ndef end(): pass\n")
	view(t, writeFiles(t, []txtar.File{{Name: "a.py", Data: text.Bytes()}}), func(s *index.Snapshot) {
		keys := graph.Of(s).AllKeys(lang.Route)
		if want := "GET " + strings.Repeat("/a", 40) + "/end"; len(keys) == 0 || keys[0].Key != want {
			t.Errorf("the routes are %v, want %s first", keys, want)
		}
	})
}

// BenchmarkRoutes indexes some routes with a client for each, and asks who requests each one.
// Ten times the routes should take no more than ten times as long.
func BenchmarkRoutes(b *testing.B) {
	for _, routes := range []int{1000, 10000} {
		var server, client bytes.Buffer
		server.WriteString("app = FastAPI()\n")
		for i := range routes {
			fmt.Fprintf(&server, "r%d = APIRouter()\napp.include_router(r%[1]d, prefix='/a%[1]d')\n@r%[1]d.get('/{id}')\ndef f%[1]d(): pass\n", i)
			fmt.Fprintf(&client, "function f%d(id) { fetch(`/a%[1]d/${id}`) }\n", i)
		}
		dir := b.TempDir()
		check(b, txtar.Write(&txtar.Archive{Files: []txtar.File{{Name: "a.py", Data: server.Bytes()}, {Name: "a.js", Data: client.Bytes()}}}, dir))
		b.Run(fmt.Sprint(routes), func(b *testing.B) {
			for b.Loop() {
				view(b, dir, func(s *index.Snapshot) {
					g, requests := graph.Of(s), 0
					for _, p := range g.AllKeys(lang.Route) {
						requests += len(slices.Collect(g.Uses(p.Node, graph.Query{})))
					}
					if requests != routes {
						b.Fatalf("%d requests, want %d", requests, routes)
					}
				})
			}
		})
	}
}
