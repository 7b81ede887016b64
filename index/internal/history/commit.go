package history

import (
	"maps"
	"slices"

	"sextant/index/internal/coding"
	"sextant/index/internal/store"
)

type commit struct {
	id, subject string
	time        int64
	// root says that git knows no parent. That may change, if a shallow clone
	// is deepened, so such a commit is read anew each time.
	root    bool
	changes []change
}

type change struct {
	status  byte // git's letter: A, D, M...
	path    string
	movedTo string // the added file that a deleted one became, or ""
}

// moved is the stored status of a deletion that has a movedTo.
const moved = 'R'

func (c commit) encode(e *coding.Encoder, pathIDs map[string]int) {
	e.String(c.id)
	e.String(c.subject)
	e.Int(boolToInt(c.root))
	for _, ch := range c.changes {
		if ch.movedTo != "" {
			e.Int(moved)
			e.Int(pathIDs[ch.movedTo])
		} else {
			e.Int(int(ch.status))
		}
		e.Int(pathIDs[ch.path])
	}
}

// reusable returns, by id, the commits of h that need not be read from git again.
// A nil history has none.
func (h *History) reusable() map[string]commit {
	known := map[string]commit{}
	if h == nil {
		return known
	}
	paths := make([]string, h.paths.Len())
	for i := range paths {
		paths[i] = string(h.paths.At(i))
	}
	for i := range h.Len() {
		d := coding.Decoder(h.commits.At(i))
		c := commit{id: d.String(), subject: d.String(), root: d.Int() != 0, time: h.Date(i)}
		for len(d) > 0 {
			ch := change{status: byte(d.Int())}
			if ch.status == moved {
				ch.status, ch.movedTo = 'D', paths[d.Int()]
			}
			ch.path = paths[d.Int()]
			c.changes = append(c.changes, ch)
		}
		if !c.root {
			known[c.id] = c
		}
	}
	return known
}

// A pathTable numbers every path that a history names, and gathers its File.
type pathTable struct {
	sorted []string
	ids    map[string]int
	files  []File
}

func newPathTable(commits []commit, tree []TreeEntry) *pathTable {
	t := &pathTable{ids: make(map[string]int, len(tree))}
	for _, entry := range tree {
		t.ids[entry.Path] = 0
	}
	for _, c := range commits {
		for _, ch := range c.changes {
			t.ids[ch.path] = 0
		}
	}
	t.sorted = slices.Sorted(maps.Keys(t.ids))
	for id, name := range t.sorted {
		t.ids[name] = id
	}
	t.files = make([]File, len(t.sorted))
	for _, entry := range tree {
		t.files[t.ids[entry.Path]] = File{Entry: entry.Entry, Blob: entry.Blob}
	}
	return t
}

// touch records that a commit changed a path. It records nothing, and returns
// false, if the path is no file of Head or already has that commit.
func (t *pathTable) touch(id, commit int) bool {
	f := &t.files[id]
	if n := len(f.Commits); f.Entry != Blob || n > 0 && f.Commits[n-1] == commit {
		return false
	}
	f.Commits = append(f.Commits, commit)
	return true
}

func (t *pathTable) save(image store.Image) {
	var paths, states store.ListBuilder
	for id, f := range t.files {
		paths.Add([]byte(t.sorted[id]))
		states.Int(int(f.Entry))
		states.Uint64(f.Blob)
		prev := 0
		for _, commit := range f.Commits {
			states.Int(commit - prev)
			prev = commit
		}
		states.End()
	}
	paths.Save(image, "paths")
	states.Save(image, "states")
}
