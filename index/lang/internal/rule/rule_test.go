package rule

import (
	"testing"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
)

func importing(path string, imports ...facts.Import) *fakeFile {
	return &fakeFile{path: path, header: facts.Header{Imports: imports}}
}

// declaring returns a file with one class, in a namespace.
func declaring(path, space, class string) *fakeFile {
	return &fakeFile{
		path:   path,
		header: facts.Header{Spaces: []facts.Space{{Name: space, End: 1}}},
		defs:   []facts.Def{{Name: class, Kind: facts.Class, Parent: -1}},
	}
}

func TestByPathFindsAFileAndItsImporters(t *testing.T) {
	r := ByPath{Index: "init", Candidates: func(dir, module string) []string {
		return []string{relpath.Join(dir, module+".x"), relpath.Join(dir, module, "init.x"), module + ".x"}
	}}
	w := newWorkspace(r.Keys,
		importing("app/main.x", facts.Import{Module: "cart"}, facts.Import{Module: "db"}),
		importing("app/cart.x"), importing("app/db/init.x"), importing("cart.x"), importing("unused.x"))
	locate := func(module string) string {
		if m, ok := r.Locate(w, w.file("app/main.x"), facts.Import{Module: module}); ok {
			return w.Path(m.File)
		}
		return "nothing"
	}
	same(t, "the first candidate that exists", "app/cart.x", locate("cart"))
	same(t, "a folder", "app/db/init.x", locate("db"))
	same(t, "a library", "nothing", locate("json"))
	same(t, "the importers of a file", "app/main.x", w.paths(r.Importers(w, w.file("app/cart.x"))...))
	same(t, "the importers of a folder's file", "app/main.x", w.paths(r.Importers(w, w.file("app/db/init.x"))...))
	same(t, "the importers of an unused file", "", w.paths(r.Importers(w, w.file("unused.x"))...))
}

func TestNamespacesAreSoughtFromTheInsideOut(t *testing.T) {
	var r Namespaces
	w := newWorkspace(r.Keys, declaring("a.x", "shop.util.text", "A"), declaring("b.x", "util", "B"))
	same(t, "around", []Module{SpaceModule("shop.cart"), SpaceModule("shop"), SpaceModule("")}, r.Around(w, NoFile, "shop.cart"))
	for space, want := range map[string]string{"shop.cart": "shop.util", "bank": "util"} {
		if m, ok := r.Root(w, NoFile, space, "util"); !ok || m.Space != want {
			t.Errorf("in %s, util means %q, want %s", space, m.Space, want)
		}
	}
	if _, ok := r.Find(w, []string{"shop", "util"}); !ok {
		t.Error("a namespace that only holds another is not found")
	}
	if _, ok := r.Find(w, []string{"text"}); ok {
		t.Error("an inner namespace is found by its last name alone")
	}
}

func TestDeclaringKeepsToOneNamespaceAndLanguage(t *testing.T) {
	w := newWorkspace(Namespaces{}.Keys,
		declaring("cart.x", "shop", "Cart"), declaring("other.x", "bank", "Cart"),
		declaring("cart.y", "shop", "Cart"), declaring("test/double.x", "shop", "Cart"))
	for _, f := range w.files {
		f.semantics.Scoping.Family = f.path[len(f.path)-1:]
	}
	for from, want := range map[string]string{
		"other.x":       "cart.x",
		"no file":       "cart.x",
		"test/double.x": "cart.x test/double.x", // only a test sees tests
	} {
		same(t, "from "+from, want, w.paths(Declaring(w, w.file(from), "x", "shop", "Cart")...))
	}
}

func TestImportersFollowRenamedExports(t *testing.T) {
	renaming := func(path, name, alias string) *fakeFile {
		f := importing(path, facts.Import{Path: name, Alias: alias})
		f.keys = []string{facts.RenameKey(name)}
		return f
	}
	var r Namespaces
	w := newWorkspace(r.Keys,
		declaring("cart.x", "shop", "Cart"),
		renaming("one.x", "Cart", "Basket"), renaming("two.x", "Basket", "Bag"), renaming("cycle.x", "Bag", "Cart"),
		importing("user.x", facts.Import{Path: "two.Bag"}), importing("other.x", facts.Import{Path: "Box"}),
		renaming("ui/index.x", "Button", facts.DefaultName))
	same(t, "a chain that goes round", []string{"Cart", "Basket", "Bag"}, Aliases(w, "Cart"))
	same(t, "a default export", []string{"Button", facts.DefaultName, "index", "ui"}, Aliases(w, "Button"))
	same(t, "importers", "one.x two.x cycle.x user.x", w.paths(r.Importers(w, w.file("cart.x"))...))
}

func TestNearestProjectDoesNotGuess(t *testing.T) {
	w := withPaths("apps/a/one.x", "apps/a/two.x", "apps/b/one.x", "apps/a/src/main.x", "apps/c/main.x")
	project := func(f File) string { return relpath.Dir(w.Path(f)) }
	nearest := func(from string, files ...File) string {
		return w.paths(NearestProject(w, w.file(from), files, project)...)
	}
	same(t, "in one project", "apps/a/one.x apps/a/two.x", nearest("apps/a/src/main.x", 0, 1, 2))
	same(t, "between two", "", nearest("apps/c/main.x", 0, 1, 2))
	same(t, "with no rival", "apps/b/one.x", nearest("apps/c/main.x", 2))
}

func TestTheNearestManifestWins(t *testing.T) {
	w := withPaths("m", "a/m", "b/m", "test/m", "a/src/main.x", "c/main.x")
	for f, name := range []string{"", "lib", "lib", "fixture"} {
		w.files[f].header.Package, w.files[f].keys = name, []string{facts.ManifestKey("kind")}
	}
	for dir, want := range map[string]string{"a/src": "a/m", "a": "a/m", "c": "m"} {
		f, _ := NearestFile(w, dir, "m")
		same(t, "the manifest of "+dir, want, w.paths(f))
	}
	for _, c := range []struct{ why, from, name, want string }{
		{"the nearer of two", "a/src/main.x", "lib", "a/m"},
		{"a tie", "c/main.x", "lib", ""},
		{"a test's package", "c/main.x", "fixture", ""},
		{"no name", "c/main.x", "", ""},
	} {
		f, _ := PackageNamed(w, "kind", w.file(c.from), c.name)
		same(t, c.why, c.want, w.paths(f))
	}
}

func TestAManifestMayHaveAnyShape(t *testing.T) {
	manifest := map[string]any{"tool": map[string]any{"b": []any{"x", 1, []any{"y"}}, "a": "z"}, "name": "shop"}
	same(t, "strings, by key", []string{"z", "x", "y"}, StringsIn(ValueAt(manifest, "tool")))
	same(t, "a key below a string", nil, ValueAt(manifest, "name", "first"))
	same(t, "a missing key", nil, ValueAt(manifest, "other", "first"))

	var h facts.Header
	AddSetting(&h, "paths", "@", "src", "lib")
	AddSetting(&h, "main", "", "index")
	same(t, "settings", []facts.Import{{Path: "paths", Alias: "@", Module: "src"}, {Path: "paths", Alias: "@", Module: "lib"}}, Settings(&h, "paths"))
}

func TestBestKeepsEveryTie(t *testing.T) {
	same(t, "the shortest", []string{"b", "d"}, Best([]string{"aa", "b", "cc", "d"}, func(s string) int { return -len(s) }))
}
