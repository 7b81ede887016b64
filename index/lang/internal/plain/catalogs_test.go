package plain_test

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index/lang"
)

// fuzzKeys reads any text under the names of the sample files that keep accepts, starting from
// those files. Every key must lie inside the text.
func fuzzKeys(f *testing.F, keep func(name string) bool) {
	archives, err := filepath.Glob("../*/testdata/layers-*.txtar")
	if err != nil {
		f.Fatal(err)
	}
	var names []string
	for _, name := range archives {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			if len(file.Data) > 0 && keep(file.Name) {
				f.Add(uint(len(names)), file.Data)
				names = append(names, file.Name)
			}
		}
	}
	quote := lang.NewQuote("Hello, Ada: 3 items left")
	f.Fuzz(func(t *testing.T, which uint, text []byte) {
		name := names[which%uint(len(names))]
		var stored []byte
		if l := lang.Detect(name); !l.IsCode() {
			stored = l.Extract(text).Layers
		}
		layers, err := lang.ReadLayers(name, stored, func() ([]byte, error) { return text, nil })
		if err != nil {
			t.Fatal(err)
		}
		for _, p := range layers.Providers {
			if p.Whole.Start < 0 || p.At.Start > p.At.End || p.Whole.End > len(text) {
				t.Errorf("%s: %q is at %v in %v, outside the text", name, p.Key, p.At, p.Whole)
			}
			if fit := quote.Fit(&p); fit.Share < 0 || fit.Share > 1 {
				t.Errorf("%s: %q fits by %v", name, p.Text, fit.Share)
			}
		}
		for _, u := range layers.Uses {
			if u.At.Start < 0 || u.At.Start > u.At.End || u.At.End > len(text) {
				t.Errorf("%s: %q is used at %v, outside the text", name, u.Key, u.At)
			}
		}
	})
}

func isCatalog(name string) bool {
	return lang.IsCatalog(lang.Message, name) || lang.IsCatalog(lang.Setting, name) || lang.IsCatalog(lang.Route, name)
}

func FuzzCatalogs(f *testing.F) { fuzzKeys(f, isCatalog) }

func FuzzTemplates(f *testing.F) {
	fuzzKeys(f, func(name string) bool { return !lang.Detect(name).IsCode() && !isCatalog(name) })
}
