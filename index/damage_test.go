package index

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sextant/index/files"
	"sextant/index/internal/coding"
	"sextant/index/internal/source"
)

// A logbook collects what Options.Log is told.
type logbook struct {
	mu    sync.Mutex
	lines []string
}

func (l *logbook) add(line string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines, line)
}

// structureOf returns the offsets of the page headers and branch elements of a bbolt
// file, and for each link from a branch, its offset and the id of that branch.
func structureOf(data []byte) (offsets []int, links map[int]uint64) {
	links = map[int]uint64{}
	for id, size := 0, os.Getpagesize(); (id+1)*size <= len(data); id++ {
		page, length := data[id*size:], 16
		if binary.NativeEndian.Uint64(page) != uint64(id) {
			continue // the rest of a long value
		}
		if binary.NativeEndian.Uint16(page[8:]) == 1 {
			for range binary.NativeEndian.Uint16(page[10:]) {
				links[id*size+length+8] = uint64(id)
				length += 16
			}
		}
		for i := range length {
			offsets = append(offsets, id*size+i)
		}
	}
	return offsets, links
}

func TestOneChangedByteOfStructure(t *testing.T) {
	samples := 40
	if os.Getenv("SEXTANT_TEST_LONG") != "" {
		samples = 2000
	}
	f := newFixture(t, nil)
	for i := range 20 {
		text := ""
		for j := range 8 {
			text += function(fmt.Sprintf("name%d_%d", i, j))
		}
		f.write(fmt.Sprintf("f%d.py", i), text)
	}
	f.git("init", "-q")
	f.commit("2020-01-01", "Start")
	w, _ := f.open(Options{})
	want, c := f.dump(w), w.cache
	f.must(w.Close())
	sound := map[string][]byte{}
	for _, name := range f.cacheFiles(w, "") {
		data, err := os.ReadFile(name)
		f.must(err)
		sound[name] = data
	}

	// try reports whether the change was noticed.
	try := func(name string, at int, value byte) bool {
		for _, other := range f.cacheFiles(w, "") {
			f.must(os.Remove(other))
		}
		for other, data := range sound {
			if other == name {
				data = slices.Clone(data)
				data[at] = value
			}
			f.must(os.WriteFile(other, data, 0o600))
		}
		var log logbook
		w, _ := f.open(Options{Log: log.add})
		if diff := cmp.Diff(want, f.dump(w)); diff != "" {
			t.Fatalf("with %#x at %d of %s:\n%s", value, at, name, diff)
		}
		f.must(w.Close())
		now, _ := os.ReadFile(name)
		replaced := len(now) <= at || now[at] != value || len(log.lines) > 0
		if replaced && (len(log.lines) != 1 || !strings.Contains(log.lines[0], name)) {
			t.Fatalf("%s was replaced, and the log has %q", name, log.lines)
		}
		return replaced
	}

	// A random byte seldom makes a cycle, so each is also made on purpose.
	segment := c.Segments()[0]
	names := []string{segment, segment, segment, c.Histories()[0]}
	_, links := structureOf(sound[segment])
	if len(links) == 0 {
		t.Fatal("the segment has no branch page")
	}
	for at, branch := range links {
		if !try(segment, at, byte(branch)) {
			t.Errorf("a cycle at %d went unnoticed", at)
		}
	}
	random, noticed := rand.New(rand.NewPCG(5, 6)), 0
	for range samples {
		name := names[random.IntN(len(names))]
		offsets, _ := structureOf(sound[name])
		at := offsets[random.IntN(len(offsets))]
		if try(name, at, sound[name][at]^byte(1+random.IntN(255))) {
			noticed++
		}
	}
	if t.Logf("%d of %d changes were noticed; the rest changed no answer", noticed, samples); noticed == 0 {
		t.Error("the answers do not come from the cache")
	}
}

// A faultySource reads past the end of a record, as a bug might.
type faultySource struct {
	source.Source
	reads int
}

func (s *faultySource) Read(string) ([]byte, files.Reason) {
	s.reads++
	new(coding.Decoder).Uint64()
	return nil, ""
}

func (s *faultySource) NewReader() source.Reader { return source.ReadFunc(s.Read) }

func TestABugInARefreshIsNotTakenForDamage(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": function("first")})
	var log logbook
	w := Open(f.root(), Options{CacheDir: f.cache, Log: log.add})
	defer func() { f.must(w.Close()) }()
	faulty := &faultySource{Source: w.source}
	w.refresher.Source = faulty
	if _, err := w.Refresh(t.Context()); faulty.reads != 1 || err == nil || !strings.Contains(err.Error(), "internal error") {
		t.Errorf("after %d reads: %v", faulty.reads, err)
	}
	if len(log.lines) != 1 || !strings.Contains(log.lines[0], "faultySource") {
		t.Errorf("the log does not lead to the bug: %q", log.lines)
	}
}

// An idle session's timer may fire while it is being closed.
func TestAClosedWorkspaceCanForget(t *testing.T) {
	f := newFixture(t, map[string]string{"a.py": function("first")})
	w := Open(f.root(), Options{CacheDir: f.cache})
	f.must(w.Close())
	defer func() {
		if cause := recover(); cause != nil {
			t.Errorf("Forget panicked: %v", cause)
		}
	}()
	w.Forget()
}
