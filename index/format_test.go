package index

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/zeebo/xxh3"
	"golang.org/x/tools/txtar"

	"sextant/index/files"
	"sextant/index/internal/cache"
	"sextant/index/internal/coding"
	"sextant/index/internal/segment"
	"sextant/index/internal/store"
	"sextant/index/lang"
)

var update = flag.Bool("update", false, "record the fingerprints of a new FormatVersion")

const fingerprintFile = "testdata/format.txt"

// TestFormatVersion fails when a text is stored otherwise than the same version
// used to store it, since users' caches would then be stale and never know.
func TestFormatVersion(t *testing.T) {
	got := map[string]string{"version": fmt.Sprint(cache.FormatVersion)}
	for path, text := range sampleTexts(t) {
		doc := segment.Doc{File: segment.Describe(path, files.Text{Bytes: text}, files.Formats{})}
		doc.Measures, doc.Content = segment.Extract(text, lang.Detect(path), nil)
		// The input is part of the key, so that a sample can be edited freely.
		got[fmt.Sprintf("%s@%08x", path, uint32(doc.Hash))] = fingerprint(segment.Build([]segment.Doc{doc}))
	}

	recorded, err := os.ReadFile(fingerprintFile)
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{}
	for line := range strings.Lines(string(recorded)) {
		value, key, _ := strings.Cut(strings.TrimSpace(line), " ")
		want[key] = value
	}
	const record = `run "go test ./index -run FormatVersion -update"`
	compared, lines := 0, ""
	for _, key := range slices.Sorted(maps.Keys(got)) {
		lines += got[key] + " " + key + "\n"
		if want[key] == "" || want["version"] != got["version"] {
			continue
		}
		if compared++; got[key] != want[key] {
			t.Fatalf("%s is stored differently now: bump FormatVersion in index/internal/cache/cache.go, then %s", key, record)
		}
	}
	if *update {
		if err := os.WriteFile(fingerprintFile, []byte(lines), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if compared < len(got)/2 {
		t.Errorf("the fingerprints are of another version, or of other samples: %s", record)
	}
}

// sampleTexts returns the sample workspaces' files, and those in the archives
// that the parsers and the graph are tested on. Line ends are LF in any checkout.
func sampleTexts(t *testing.T) map[string][]byte {
	texts := map[string][]byte{}
	languages, _ := fs.Glob(os.DirFS("."), "lang/internal/*/testdata") // the pattern is well formed
	for _, dir := range append(languages, "../testdata") {
		folder := os.DirFS(dir)
		err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			raw, err := fs.ReadFile(folder, path)
			text := []byte(strings.ReplaceAll(string(raw), "\r\n", "\n"))
			if !strings.HasSuffix(path, ".txtar") {
				texts[path] = text
				return err
			}
			for _, file := range txtar.Parse(text).Files {
				texts[filepath.Base(filepath.Dir(dir))+"/"+path+"/"+file.Name] = file.Data
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return texts
}

func fingerprint(image store.Image) string {
	var all coding.Encoder
	for _, name := range slices.Sorted(maps.Keys(image)) {
		all.String(name)
		all.Bytes(image[name])
	}
	return fmt.Sprintf("%08x", uint32(xxh3.Hash(all)))
}
