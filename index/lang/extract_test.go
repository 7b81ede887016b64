package lang

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

func readArchive(t *testing.T, name string) *txtar.Archive {
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

// samples returns the files of this package's archives and of the graph's.
func samples(t *testing.T) []txtar.File {
	names, _ := filepath.Glob("../*/testdata/*.txtar")
	var all []txtar.File
	for _, name := range names {
		all = append(all, readArchive(t, name).Files...)
	}
	return slices.DeleteFunc(all, func(f txtar.File) bool { return Detect(f.Name) == plainText })
}

func listDefs(name string, text []byte) string {
	var out strings.Builder
	facts := Detect(name).Extract(text)
	for i, id := range IDs(name, facts.Defs) {
		d := facts.Defs[i]
		fmt.Fprintf(&out, "%s %v %d-%d", id, d.Kind, d.StartLine, d.EndLine)
		if space := Namespace(facts.Links, d); space != "" {
			out.WriteString(" in " + space)
		}
		if d.Test {
			out.WriteString(" test")
		}
		out.WriteString("\n")
	}
	return out.String()
}

// The last file of each archive lists the definitions in the others.
func TestDefs(t *testing.T) {
	for _, name := range []string{"testdata/code.txtar", "testdata/broken.txtar"} {
		archive := readArchive(t, name)
		sources, want := archive.Files[:len(archive.Files)-1], &archive.Files[len(archive.Files)-1]
		var got strings.Builder
		for _, f := range sources {
			got.WriteString(listDefs(f.Name, f.Data))
		}
		if *update {
			want.Data = []byte(got.String())
			if err := os.WriteFile(name, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(string(want.Data), got.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestCRLFGivesTheSameDefs(t *testing.T) {
	for _, f := range readArchive(t, "testdata/code.txtar").Files {
		crlf := bytes.ReplaceAll(f.Data, newline, []byte("\r\n"))
		if diff := cmp.Diff(listDefs(f.Name, f.Data), listDefs(f.Name, crlf)); diff != "" {
			t.Errorf("%s (-LF +CRLF):\n%s", f.Name, diff)
		}
	}
}

// checkFacts checks what the index and the graph rely on, for any text.
func checkFacts(t *testing.T, name string, text []byte) {
	t.Helper()
	original := bytes.Clone(text)
	facts := Detect(name).Extract(text)
	fail := func(format string, args ...any) {
		t.Helper()
		t.Fatalf("%s: %s in\n%.2000s", name, fmt.Sprintf(format, args...), original)
	}
	if facts.Incomplete != "" || !bytes.Equal(text, original) {
		fail("incomplete (%s), or the text was changed", facts.Incomplete)
	}
	for i, d := range facts.Defs {
		if d.Name == "" || d.Start > d.NameStart || d.NameStart > d.End || d.End > len(text) || d.Line != 1+bytes.Count(text[:d.NameStart], newline) {
			fail("bad range in %+v", d)
		}
		if d.Parent >= i || i > 0 && d.Start < facts.Defs[i-1].Start {
			fail("%+v is out of order", d)
		}
	}
	header, body := DecodeHeader(facts.Links), DecodeBody(facts.Links)
	if facts.Links != nil && !bytes.Equal(encodeLinks(header, body), facts.Links) {
		fail("the Links do not survive decoding")
	}
	if !slices.IsSorted(header.Private) || !slices.IsSorted(header.Hidden) || !reflect.DeepEqual(facts, Detect(name).Extract(text)) {
		fail("unsorted or changing facts")
	}
}

func TestRandomEdits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, f := range samples(t) {
		text := f.Data
		for range 15 {
			checkFacts(t, f.Name, text)
			Detect(f.Name).Probe(text, random.IntN(len(text)+9)-4)
			text = mutate(random, text, f.Data)
		}
	}
}

// mutate replaces a short run of text by a short run of source.
func mutate(random *rand.Rand, text, source []byte) []byte {
	run := func(b []byte) (start, end int) {
		start = random.IntN(len(b) + 1)
		return start, min(start+random.IntN(12), len(b))
	}
	start, end := run(text)
	from, to := run(source)
	return slices.Concat(text[:start], source[from:to], text[end:])
}

func TestDeepNestingIsBounded(t *testing.T) {
	const depth = 20_000
	for name, parts := range map[string][3]string{
		"a.py": {"def before(): pass\nx = ", "(", ")"},
		"a.js": {"function before() {}\nx = ", "f(() => ", ")"},
		"a.rs": {"fn before() {}\n", "m! {", "}"},
		"a.c":  {"void before() {}\nvoid f() ", "{", "}"},
		"a.md": {"# before\n", "> - ", ""},
	} {
		open := parts[0] + strings.Repeat(parts[1], depth)
		for _, text := range []string{open, open + "1" + strings.Repeat(parts[2], depth) + "\n"} {
			defs := Detect(name).Extract([]byte(text)).Defs
			if len(defs) == 0 || defs[0].Name != "before" {
				t.Errorf("%s: got %d definitions, and not the first", name, len(defs))
			}
		}
	}
	for depth, want := range map[int]string{maxDepth / 2: "", 2 * maxDepth: "a part is nested more than 1000 deep"} {
		text := "x = " + strings.Repeat("[", depth) + strings.Repeat("]", depth)
		if got := Detect("a.py").Extract([]byte(text)).Incomplete; got != want {
			t.Errorf("at depth %d: incomplete is %q, want %q", depth, got, want)
		}
	}
}

func TestComments(t *testing.T) {
	for name, text := range map[string]string{
		"a.py": "s = '# no'  «# yes»\r\n",
		"a.go": "package a\n«/* one\ntwo */» var s = `// no` «// yes»\n",
		"a.rs": "«/// doc»\nfn f() { \"// no\"; «/* yes */» }\n",
		"a.cs": "class A { «// yes»\n void F( }\n",
	} {
		plain := strings.NewReplacer("«", "", "»", "").Replace(text)
		got := plain
		for _, r := range slices.Backward(Detect(name).Comments([]byte(plain))) {
			got = got[:r[0]] + "«" + got[r[0]:r[1]] + "»" + got[r[1]:]
		}
		if got != text {
			t.Errorf("%s: got %q, want %q", name, got, text)
		}
	}
}

// A misspelled node kind would only lose references, which is easy to miss.
func TestHandlersNameRealKinds(t *testing.T) {
	kinds := map[string]map[string]bool{}
	for _, l := range byExtension {
		if l.IsCode() {
			if kinds[l.Scoping.Family] == nil {
				kinds[l.Scoping.Family] = map[string]bool{}
			}
			for _, s := range l.syntax.compiled().symbols {
				kinds[l.Scoping.Family][s.kind] = true
			}
		}
	}
	for _, l := range Families() {
		named := l.syntax.opaque + " " + l.syntax.wrappers
		for list := range l.syntax.handlers {
			named += " " + list
		}
		for kind := range words(named) {
			if !kinds[l.Scoping.Family][kind] {
				t.Errorf("%s has no node %q", l.Name, kind)
			}
		}
	}
}
