package files

import (
	"slices"
	"testing"
	"time"
)

func TestFolderReaderSeesEachNewFile(t *testing.T) {
	dir := sandbox(t)
	reader := NewFolderReader(Root{Dir: dir})
	write(t, dir, "src/folder/inner.py")
	var want []string
	for _, name := range []string{"a.py", "b.py", "c.py"} {
		write(t, dir, "src/"+name)
		want = append(want, name)
		for range 2 { // at once, and then with a stamp that is old enough to be kept
			if got := slices.Collect(reader.Names("src/").All()); !slices.Equal(got, want) {
				t.Fatalf("got %q, want %q", got, want)
			}
			time.Sleep(55 * time.Millisecond)
		}
	}
}
