package cache

import (
	"io/fs"
	"os"
	"testing"

	"sextant/index/files"
	"sextant/index/internal/store"
)

func TestAFileThatIsMappedIsDeletedOnceClosed(t *testing.T) {
	c := New(files.Root{Dir: t.TempDir()}, Options{Base: t.TempDir()})
	name, mapped := c.NewSegmentName(), true
	c.unlink = func(file string) error { // refuses as Windows does
		if mapped && file == name {
			return fs.ErrPermission
		}
		return os.Remove(file)
	}
	file, err := c.Save(name, store.Image{"section": []byte("words")})
	if err != nil {
		t.Fatal(err)
	}
	if c.GiveUp(name); len(c.Segments()) != 1 {
		t.Fatal("the file was deleted while it was mapped")
	}
	mapped = false
	if file.Release(); len(c.list("")) != 0 {
		t.Errorf("the cache still has %q", c.list(""))
	}
}
