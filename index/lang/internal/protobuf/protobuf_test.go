package protobuf_test

import (
	"testing"

	"sextant/index/lang/internal/langtest"
	"sextant/index/lang/internal/protobuf"
)

func TestLanguages(t *testing.T) {
	langtest.Run(t, protobuf.Languages(), langtest.Cases{
		Comments: map[string]string{"a.proto": "«// a»\nmessage «/* b */» C { string d = 1 [default = \"// e\"]; «// f»\n}"},
	})
}

func FuzzScanner(f *testing.F) { langtest.Fuzz(f) }

func FuzzBuf(f *testing.F) { langtest.FuzzSettings(f, "workspace-roots.txtar", "buf.") }
