// Package langtest holds the checks that every language's package must pass.
package langtest

import (
	"bytes"
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index/lang"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/spec"
)

var update = flag.Bool("update", false, "rewrite the expected results in testdata")

// Cases are what a package expects of its conventions.
type Cases struct {
	// Tests and Source are paths, separated by spaces, that are and are not tests.
	Tests, Source string
	// Subjects maps the path of a test to what it is named after.
	Subjects map[string]string
	// Frames maps a line of a stack trace to what is read from it.
	Frames map[string]lang.Frame
	// Comments maps a file name to a text whose comments are marked «so».
	Comments map[string]string
}

// Run checks the languages of a package against cases, and against the archives
// in the package's testdata. An archive that ends in a file named "defs" lists
// there the definitions of its other files; the flag -update fills that in.
func Run(t *testing.T, languages []spec.Language, cases Cases) {
	t.Run("listed", func(t *testing.T) { checkListed(t, languages) })
	t.Run("kinds", func(t *testing.T) { CheckKinds(t, languages) })
	t.Run("cases", cases.check)
	names, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(names) == 0 {
		t.Fatalf("no archives in testdata: %v", err)
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			if archive.Files[len(archive.Files)-1].Name == "defs" {
				checkDefs(t, name, archive)
			}
			if filepath.Base(name) == "signatures.txtar" {
				checkSignatures(t, name, archive)
			}
			for _, f := range archive.Files {
				if filepath.Base(name) == "definitions.txtar" {
					checkCRLF(t, f)
				}
				checkRandomEdits(t, f)
			}
		})
	}
}

// checkListed fails if the package is not in the list, or if another package has
// taken one of its extensions or ids.
func checkListed(t *testing.T, languages []spec.Language) {
	for _, l := range languages {
		for _, name := range slices.Concat(l.Extensions, l.FileNames) {
			if got := lang.Detect(name).Name; got != l.Name {
				t.Errorf("%s is detected as %s, not %s: see index/lang/list.go", name, got, l.Name)
			}
		}
		for _, id := range l.EditorIDs {
			if got := lang.ForEditorID(id).Name; got != l.Name {
				t.Errorf("the editor id %s means %s, not %s", id, got, l.Name)
			}
		}
		if l.Table != nil && (l.Rule == nil || l.Scoping.Family == "") {
			t.Errorf("%s is code, and needs a Rule and a Family", l.Name)
		}
	}
}

// CheckKinds fails if a table names a kind of node that none of the grammars has.
// A misspelled kind would only lose references, which is easy to miss.
func CheckKinds(t *testing.T, languages []spec.Language) {
	var kinds []string
	var named []string
	for _, l := range languages {
		if l.Table != nil {
			g := l.Table.Grammar
			kinds = append(kinds, g.Kinds()...)
			named = append(named, l.Table.Paths, g.Opaque, g.Text, g.Wrappers, g.Prefixes, g.Literals, g.Directives, g.Methods, g.RunOn)
			named = slices.AppendSeq(named, maps.Keys(l.Table.Handlers))
			if t := l.Table.Layers; t != nil {
				named = append(named, t.Calls, t.Lists, t.Spread, t.Strings, t.Inserts, t.Sums, t.Wrappers, t.Names, t.Members, t.Bindings, t.Functions, t.Scopes)
				for _, row := range t.Rows {
					named = append(named, row.Nodes)
				}
			}
			if l.Table.Signatures != nil {
				named = slices.AppendSeq(named, maps.Keys(l.Table.Signatures.Readers))
			}
		}
	}
	for kind := range lazy.Set(strings.Join(named, " ")) {
		if !slices.Contains(kinds, kind) {
			t.Errorf("no grammar has a node %q", kind)
		}
	}
}

func (c Cases) check(t *testing.T) {
	for file := range strings.FieldsSeq(c.Tests) {
		if !lang.Detect(file).IsTest(file) {
			t.Errorf("%s is a test", file)
		}
	}
	for file := range strings.FieldsSeq(c.Source) {
		if lang.Detect(file).IsTest(file) {
			t.Errorf("%s is source", file)
		}
	}
	for file, want := range c.Subjects {
		if got := lang.Detect(file).TestSubject(file); got != want {
			t.Errorf("the subject of %s is %q, want %q", file, got, want)
		}
	}
	for line, want := range c.Frames {
		if got, _ := lang.ReadFrame(line); got != want {
			t.Errorf("the frame %q is %+v, want %+v", line, got, want)
		}
	}
	for name, want := range c.Comments {
		plain := strings.NewReplacer("«", "", "»", "").Replace(want)
		got := plain
		for _, r := range slices.Backward(lang.Detect(name).Comments([]byte(plain))) {
			got = got[:r[0]] + "«" + got[r[0]:r[1]] + "»" + got[r[1]:]
		}
		if got != want {
			t.Errorf("the comments of %s are %q, want %q", name, got, want)
		}
	}
}

func checkDefs(t *testing.T, name string, archive *txtar.Archive) {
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
		t.Errorf("defs (-want +got):\n%s", diff)
	}
}

func checkCRLF(t *testing.T, f txtar.File) {
	crlf := bytes.ReplaceAll(f.Data, []byte("\n"), []byte("\r\n"))
	if diff := cmp.Diff(listDefs(f.Name, f.Data), listDefs(f.Name, crlf)); diff != "" {
		t.Errorf("%s (-LF +CRLF):\n%s", f.Name, diff)
	}
}

func listDefs(name string, text []byte) string {
	var out strings.Builder
	facts := lang.Detect(name).Extract(text)
	defs := facts.AllDefs()
	for i, id := range lang.IDs(name, defs) {
		d := defs[i]
		fmt.Fprintf(&out, "%s %v %d-%d", id, d.Kind, d.StartLine, d.EndLine)
		if space := lang.Namespace(facts.Links, d); space != "" {
			out.WriteString(" in " + space)
		}
		if d.Test {
			out.WriteString(" test")
		}
		out.WriteString("\n")
	}
	return out.String()
}
