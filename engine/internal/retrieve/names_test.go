package retrieve

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"sextant/index"
	"sextant/index/files"
)

func TestANameIsFoundWithoutItsEnding(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "user.rb"), []byte("def is_admin?; end\ndef save; end\ndef save!; end\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	w := index.Open(files.Root{Dir: dir}, index.Options{CacheDir: t.TempDir()})
	_, err := w.Refresh(t.Context())
	err = errors.Join(err, w.View(t.Context(), func(s *index.Snapshot) error {
		for name, want := range map[string]string{"is_admin": "is_admin?", "save": "save"} {
			if hits := defining(s, name); len(hits) != 1 || s.Defs(hits[0].File)[hits[0].Def].Name != want {
				t.Errorf("%s finds %+v, want only %s", name, hits, want)
			}
		}
		return nil
	}), w.Close())
	if err != nil {
		t.Fatal(err)
	}
}
