package langtest

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"sextant/index/lang"
)

// Fuzz is the fuzz target of a language that reads its text by hand. It starts
// from the package's samples of sound and broken code, and reads each text under
// the name of one of those.
func Fuzz(f *testing.F) {
	var names []string
	for _, name := range []string{"definitions.txtar", "broken.txtar"} {
		archive, err := txtar.ParseFile(filepath.Join("testdata", name))
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files[:len(archive.Files)-1] {
			if extension := filepath.Ext(file.Name); !slices.Contains(names, extension) {
				names = append(names, extension)
			}
			f.Add(uint8(slices.Index(names, filepath.Ext(file.Name))), file.Data)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		name := "a" + names[int(which)%len(names)]
		l := lang.Detect(name)
		checkFacts(t, name, text)
		l.Probe(text, len(text)/2)
		end := 0
		for _, r := range l.Comments(text) {
			if r[0] < end || r[1] < r[0] || r[1] > len(text) {
				t.Fatalf("the comment at %v is out of order, or outside the text", r)
			}
			end = r[1]
		}
		if written := l.Written(text); len(written) != len(text) || bytes.Count(written, []byte("\n")) != bytes.Count(text, []byte("\n")) {
			t.Fatalf("blanking the outputs has moved the text: %q", written)
		}
	})
}

// FuzzSettings is the fuzz target of a language's readers of settings. It starts from the files of an
// archive whose names hold one of some words, and reads each text under the name of one of those.
func FuzzSettings(f *testing.F, archiveName string, words ...string) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", archiveName))
	if err != nil {
		f.Fatal(err)
	}
	var names []string
	for _, file := range archive.Files {
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(file.Name, word) }) {
			f.Add(uint8(len(names)), file.Data)
			names = append(names, file.Name)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		got := lang.Detect(names[int(which)%len(names)]).Extract(text)
		if lang.DecodeHeader(got.Links); strings.Contains(got.Incomplete, "failed") {
			t.Fatal(got.Incomplete)
		}
	})
}
