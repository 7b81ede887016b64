package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var repository = os.DirFS("../../..")

// layers are the folders that hold Go code. Each may import those after it.
var layers = []string{"cmd", "lsp", "engine", "index"}

// importsByFile returns the folders of this module that each Go file imports. It
// reads the files itself, to see tests and the files of every platform.
func importsByFile(t *testing.T) map[string][]string {
	t.Helper()
	imports := map[string][]string{}
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil:
			return err
		case entry.IsDir() && (base == "testdata" || base == "node_modules" || name != "." && base[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go":
			return nil
		}
		source, err := fs.ReadFile(repository, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			return err
		}
		imports[name] = nil
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
			if folder, ours := strings.CutPrefix(imported, "sextant/"); ours {
				imports[name] = append(imports[name], folder)
			}
		}
		return nil
	})
	if err != nil || len(imports) == 0 {
		t.Fatalf("found %d Go files: %v", len(imports), err)
	}
	return imports
}

func layerOf(name string) int {
	top, _, _ := strings.Cut(name, "/")
	return slices.Index(layers, top)
}

func TestImportsPointOneWay(t *testing.T) {
	for file, imports := range importsByFile(t) {
		if layerOf(file) < 0 {
			t.Errorf("%s is in none of the folders %q", file, layers)
		}
		for _, imported := range imports {
			if layerOf(imported) < layerOf(file) {
				t.Errorf("%s imports %s, against the order %s", file, imported, strings.Join(layers, " → "))
			}
		}
	}
}

func TestCodeMapIsComplete(t *testing.T) {
	page, err := fs.ReadFile(repository, "docs/dev/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	// A row names its packages in its first cell.
	var mapped []string
	for _, cell := range regexp.MustCompile("(?m)^\\| (`[^|]+)").FindAllSubmatch(page, -1) {
		for name := range strings.SplitSeq(string(cell[1]), ",") {
			mapped = append(mapped, strings.Trim(name, "` "))
		}
	}
	packages := map[string]bool{}
	for file := range importsByFile(t) {
		packages[path.Dir(file)] = true
	}
	for folder := range packages {
		// The languages share one row, so that adding one does not touch the map.
		_, err := fs.Stat(repository, folder+"/testdata/definitions.txtar")
		isLanguage := path.Dir(folder) == "index/lang/internal" && err == nil
		if !isLanguage && !slices.Contains(mapped, folder) {
			t.Errorf("the code map lacks %s", folder)
		}
	}
	for _, name := range mapped {
		if _, err := fs.Stat(repository, strings.TrimSuffix(name, "/LANGUAGE")); err != nil {
			t.Errorf("the code map has %s: %v", name, err)
		}
	}
}
