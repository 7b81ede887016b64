package reference

import (
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// The graph's TestWorkspaces checks what the references in testdata mean.
func FuzzRead(f *testing.F) {
	archive, err := txtar.ParseFile("testdata/workspace-references.txtar")
	if err != nil {
		f.Fatal(err)
	}
	var names []string
	for _, file := range archive.Files {
		if Claims(file.Name) {
			f.Add(uint8(len(names)), file.Data)
			names = append(names, file.Name)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, text []byte) {
		at := 0
		for _, r := range Read(names[int(which)%len(names)], text) {
			if r.At < at || r.At >= len(text) || r.Name == "" {
				t.Fatalf("%+v is empty, out of order or outside the text", r)
			}
			at = r.At
		}
	})
}
