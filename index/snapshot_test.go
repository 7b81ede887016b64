package index

import (
	"fmt"
	"testing"
)

func TestFileMemoKeepsOnlyWhatIsInUse(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": "a = 1\n", "b.py": "b = 1\n"})
	w, _ := f.open(Options{})
	edits, builds := 0, map[string]int{}
	// ask edits b.py, and asks the new snapshot for values of the file at path.
	ask := func(path string, keys ...string) {
		edits++
		w.SetBuffer("b.py", fmt.Appendf(nil, "b = %d\n", -edits))
		f.view(w, func(s *Snapshot) {
			file, _ := s.Lookup(path)
			for _, key := range keys {
				s.FileMemo(file, key, func() any { builds[key]++; return key })
			}
		})
	}
	const many = 100

	ask("a.py", "kept while typing")
	for range many {
		ask("b.py", "of the edited file")
	}
	ask("a.py", "kept while typing", "unused")
	for i := range many {
		ask("a.py", "in use", fmt.Sprint(i))
	}
	ask("a.py", "unused")

	for key, want := range map[string]int{"kept while typing": 1, "of the edited file": many, "in use": 1, "unused": 2} {
		if builds[key] != want {
			t.Errorf("the value %q was built %d times, want %d", key, builds[key], want)
		}
	}
}
