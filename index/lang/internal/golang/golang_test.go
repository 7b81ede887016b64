package golang_test

import (
	"testing"

	"sextant/index/lang"
	"sextant/index/lang/internal/golang"
	"sextant/index/lang/internal/langtest"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, golang.Languages(), langtest.Cases{
		Tests:    "a_test.go x/testdata/a.go",
		Source:   "test.go tests/a.go",
		Subjects: map[string]string{"oauth_test.go": "oauth"},
		Frames:   map[string]lang.Frame{"/src/app/run.go:12 +0x1d": {Path: "/src/app/run.go", Line: 12}},
		Comments: map[string]string{"a.go": "package a\n«/* one\ntwo */» var s = `// no` «// yes»\n"},
	})
}
