package rule

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sextant/index/lang/internal/facts"
)

func same(t *testing.T, what string, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// A fakeFile is the facts of a file, written out by a test.
type fakeFile struct {
	Source
	path       string
	keys       []string
	header     facts.Header
	body       facts.Body
	defs       []facts.Def
	signatures map[int]facts.Signature
	semantics  Semantics
}

func (f *fakeFile) Body() *facts.Body                 { return &f.body }
func (f *fakeFile) Defs() []facts.Def                 { return f.defs }
func (f *fakeFile) Semantics() *Semantics             { return &f.semantics }
func (f *fakeFile) Signature(def int) facts.Signature { return f.signatures[def] }

// A fakeWorkspace has the methods of a Workspace that the shared rules call. Its tests
// are the files under "test".
type fakeWorkspace struct {
	Workspace
	files []*fakeFile
}

// newWorkspace lists files under the keys that a rule gives them, if there is one.
func newWorkspace(keys func(*facts.Header, []facts.Def, func(string)), files ...*fakeFile) *fakeWorkspace {
	for _, f := range files {
		if keys != nil {
			keys(&f.header, f.defs, func(key string) { f.keys = append(f.keys, key) })
		}
	}
	return &fakeWorkspace{files: files}
}

func withPaths(paths ...string) *fakeWorkspace {
	w := newWorkspace(nil)
	for _, path := range paths {
		w.files = append(w.files, &fakeFile{path: path})
	}
	return w
}

func (w *fakeWorkspace) Path(f File) string               { return w.files[f].path }
func (w *fakeWorkspace) IsTest(f File) bool               { return strings.HasPrefix(w.Path(f), "test/") }
func (w *fakeWorkspace) Header(f File) *facts.Header      { return &w.files[f].header }
func (w *fakeWorkspace) Source(f File) Source             { return w.files[f] }
func (w *fakeWorkspace) HasKey(key string) bool           { return w.WithKey(key) != nil }
func (w *fakeWorkspace) Memo(_ any, build func() any) any { return build() }

func (w *fakeWorkspace) Lookup(path string) (File, bool) {
	i := slices.IndexFunc(w.files, func(f *fakeFile) bool { return f.path == path })
	return File(i), i >= 0
}

func (w *fakeWorkspace) WithKey(key string) (found []File) {
	for i, f := range w.files {
		if slices.Contains(f.keys, key) {
			found = append(found, File(i))
		}
	}
	return found
}

func (w *fakeWorkspace) TopLevel(f File, space, name string) (kind facts.Kind, private, ok bool) {
	h := w.Header(f)
	for _, d := range w.files[f].defs {
		if d.Name == name && h.SpaceName(h.SpaceAt(d.NameStart)) == space {
			return d.Kind, false, true
		}
	}
	return 0, false, false
}

func (w *fakeWorkspace) TopLevelNames(f File) (names []string) {
	for _, d := range w.files[f].defs {
		names = append(names, d.Name)
	}
	return names
}

// file returns the file with a path, or NoFile.
func (w *fakeWorkspace) file(path string) File {
	f, _ := w.Lookup(path)
	return f
}

// paths spells some files, in order and without repeats.
func (w *fakeWorkspace) paths(files ...File) string {
	var paths []string
	for _, f := range slices.Compact(slices.Sorted(slices.Values(files))) {
		paths = append(paths, PathOf(w, f))
	}
	return strings.Join(paths, " ")
}
