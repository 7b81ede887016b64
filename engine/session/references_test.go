package session_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"sextant/engine/session"
)

// inFile opens a workspace of one file, and returns a request for the last copy of name.
func inFile(t *testing.T, path, text, name string) (*session.Session, session.NameRequest) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, path), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	doc := session.Document{Path: path, Text: []byte(text)}
	return open(t, dir, session.Options{}), session.NameRequest{Document: doc, Offset: strings.LastIndex(text, name)}
}

func TestManyPlacesInOneFileCostTheirNumber(t *testing.T) {
	allocated := func(n int) uint64 {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, "class Sub%d extends Base {}\n", i)
		}
		s, req := inFile(t, "Base.java", text.String()+"class Base {}\n", "Base")
		var before, after runtime.MemStats
		for range 2 { // the first builds the index
			runtime.ReadMemStats(&before)
			if places, err := s.Implementations(t.Context(), session.UsesRequest{NameRequest: req}); err != nil || len(places) != n {
				t.Fatalf("got %d places and %v, want %d", len(places), err, n)
			}
			runtime.ReadMemStats(&after)
		}
		return after.TotalAlloc - before.TotalAlloc
	}
	if small, large := allocated(250), allocated(1000); large > 8*small {
		t.Errorf("four times the places took %d bytes instead of %d", large, small)
	}
}

func TestTooManyOverloadsToBindAreStillOffered(t *testing.T) {
	const overloads = 100
	var text strings.Builder
	for i := range overloads {
		fmt.Fprintf(&text, "  void put(T%d a) {}\n", i)
	}
	s, req := inFile(t, "A.java", "class A {\n"+text.String()+"  void run() { put(null); }\n}\n", "put")
	if name, err := s.NameAt(t.Context(), req); err != nil || len(name.Sites) != overloads {
		t.Errorf("got %+v and %v, want %d places", name, err, overloads)
	}
}
