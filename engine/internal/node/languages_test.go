package node

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
)

// TestWorkspaces runs on the workspace that each language keeps for the test of
// the same name in index/graph. A language counts as whole if its edges link a
// test to its subject, and its workspace must then have a test double.
func TestWorkspaces(t *testing.T) {
	archives, err := filepath.Glob("../../../index/lang/internal/*/testdata/workspace.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatalf("no archives: %v", err)
	}
	for _, name := range archives {
		t.Run(filepath.Base(filepath.Dir(filepath.Dir(name))), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			must(t, err)
			isWhole := slices.ContainsFunc(archive.Files, func(f txtar.File) bool {
				return f.Name == "edges" && bytes.Contains(f.Data, []byte(" tests "))
			})
			dir := t.TempDir()
			must(t, txtar.Write(archive, dir))
			ws := index.Open(files.Root{Dir: dir}, index.Options{CacheDir: t.TempDir()})
			defer func() { must(t, ws.Close()) }()
			_, err = ws.Refresh(t.Context())
			must(t, err)

			if isWhole {
				view(t, ws, func(s *index.Snapshot) { checkDoubles(t, s) })
			}
			checkUnsavedRename(t, ws)
		})
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func view(t *testing.T, ws *index.Workspace, check func(*index.Snapshot)) {
	t.Helper()
	must(t, ws.View(t.Context(), func(s *index.Snapshot) error { check(s); return nil }))
}

// checkDoubles checks each name that a test defines, and then a source file
// whose path sorts later.
func checkDoubles(t *testing.T, s *index.Snapshot) {
	inTests, doubles := map[string]bool{}, 0
	for _, f := range s.Under("") {
		for _, d := range s.Defs(f) {
			switch name := d.Qualified(); {
			case s.Role(f) == files.Test:
				inTests[name] = true
			case s.Role(f) == files.Source && !d.Test && inTests[name]:
				doubles++
				if got := resolve(t, s, name, Options{}); got.Node == nil || got.Node.IsTest {
					t.Errorf("%s resolves to %q, want source first", name, scored(got.Matches()))
				}
			}
		}
	}
	if doubles == 0 {
		t.Error("the workspace needs a test double: a definition with the name of one in source, in a test whose path sorts first")
	}
}

// checkUnsavedRename renames, in a buffer, a definition of an imported file.
func checkUnsavedRename(t *testing.T, ws *index.Workspace) {
	const suffix = "Unsaved"
	var path string
	var def lang.Def
	var edited []byte
	view(t, ws, func(s *index.Snapshot) {
		ref := importedDefinition(t, s)
		text, err := s.Text(ref.File)
		must(t, err)
		path, def = s.Path(ref.File), s.Defs(ref.File)[ref.Def]
		end := def.NameStart + len(def.Name)
		edited = slices.Concat(text[:end], []byte(suffix), text[end:])
	})

	ws.SetBuffer(path, edited)
	view(t, ws, func(s *index.Snapshot) {
		got := resolve(t, s, def.Name+suffix, Options{ExactOnly: true})
		if got.Node == nil || got.Node.Path != path || got.Node.Line != def.Line {
			t.Fatalf("%s%s resolves to %q, want line %d of %s", def.Name, suffix, scored(got.Matches()), def.Line, path)
		}
	})

	ws.DropBuffer(path)
	view(t, ws, func(s *index.Snapshot) {
		if got := resolve(t, s, def.Name+suffix, Options{ExactOnly: true}); got.Node != nil {
			t.Errorf("%s outlives its buffer", got.Node.ID)
		}
	})
}

// importedDefinition finds a definition in an imported file, whose name is written in full.
func importedDefinition(t *testing.T, s *index.Snapshot) index.DefRef {
	for _, f := range s.Under("") {
		for _, imported := range graph.Of(s).Imports(f) {
			text, err := s.Text(imported)
			must(t, err)
			for i, d := range s.Defs(imported) {
				if d.Kind != lang.Section && bytes.HasPrefix(text[d.NameStart:], []byte(d.Name)) {
					return index.DefRef{File: imported, Def: i}
				}
			}
		}
	}
	t.Fatal("no file of the workspace imports one that has definitions")
	return index.DefRef{}
}
