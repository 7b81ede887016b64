package lang

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

var checkout = flag.String("checkout", ".", "the `folder` whose code the benchmarks read")

func benchmarkOnCode(b *testing.B, run func(*Language, []byte)) {
	var languages []*Language
	var texts [][]byte
	var size int64
	err := filepath.WalkDir(*checkout, func(path string, entry fs.DirEntry, err error) error {
		if l := Detect(filepath.ToSlash(path)); err == nil && entry.Type().IsRegular() && l.IsCode() {
			var text []byte
			text, err = os.ReadFile(path)
			languages, texts, size = append(languages, l), append(texts, text), size+int64(len(text))
		}
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(size)
	b.ReportAllocs()
	for b.Loop() {
		for i, text := range texts {
			run(languages[i], text)
		}
	}
}

func BenchmarkParseOnly(b *testing.B) { benchmarkOnCode(b, (*Language).ParseOnly) }

func BenchmarkExtract(b *testing.B) {
	benchmarkOnCode(b, func(l *Language, text []byte) { l.Extract(text) })
}
