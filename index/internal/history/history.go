// Package history is the stored form of the commits that lead up to one commit.
package history

import (
	"bytes"
	"iter"
	"path"
	"slices"

	"sextant/index/internal/coding"
	"sextant/index/internal/postings"
	"sextant/index/internal/store"
	"sextant/index/terms"
)

// MaxCommits is how far back the history goes, merges aside. It bounds the time
// that git takes on a first index, and was chosen by eye.
const MaxCommits = 10_000

// A History numbers its commits from 0, newest first. Use it under store.Guard.
type History struct {
	// Head is the id of the commit that the history leads up to.
	Head string
	// Time is the date of Head, in Unix seconds.
	Time int64
	// Complete says that no commit before the oldest one exists.
	Complete bool
	// MeanTokens is the average number of terms in a commit's subject.
	MeanTokens float64

	// Table gives the commits whose subject has a term.
	postings.Table

	commits store.List     // for each commit, what git gave; the next Update reuses it
	sizes   *store.Section // for each commit, the two bytes of Size
	times   *store.Section // for each commit, its Date
	changed store.List     // for each commit, indexes into paths of the files of Head that it touched
	paths   store.List     // the paths of Head and those that commits name, sorted
	states  store.List     // for each path, its File
}

// Open reads the history that Update made.
func Open(f *store.File) (h *History, err error) {
	err = store.Guard(func() error {
		d := coding.Decoder(f.Section("head").All())
		h = &History{
			Head: d.String(), Time: int64(d.Int()), Complete: d.Int() != 0,
			Table:   postings.Open(f),
			commits: f.List("commits"), sizes: f.Section("sizes"), times: f.Section("times"),
			changed: f.List("changed"), paths: f.List("paths"), states: f.List("states"),
		}
		h.MeanTokens = float64(d.Int()) / float64(max(h.Len(), 1))
		return nil
	})
	return h, err
}

// Len returns the number of commits.
func (h *History) Len() int { return h.commits.Len() }

// Date returns when a commit was made, in Unix seconds.
func (h *History) Date(commit int) int64 { return int64(h.times.Uint64(commit)) }

// maxSize is the largest count that fits the one byte in which it is stored.
const maxSize = 255

// Size returns the number of terms in a commit's subject and the number of
// files that it touched, each capped at maxSize.
func (h *History) Size(commit int) (tokens, files int) {
	b := h.sizes.Slice(2*commit, 2*commit+2)
	return int(b[0]), int(b[1])
}

// Describe returns a commit's id and subject.
func (h *History) Describe(commit int) (id, subject string) {
	d := coding.Decoder(h.commits.At(commit))
	return d.String(), d.String()
}

// Find returns the commit whose id starts with prefix.
func (h *History) Find(prefix string) (commit int, ok bool) {
	for commit := range h.Len() {
		if d := coding.Decoder(h.commits.At(commit)); bytes.HasPrefix(d.Bytes(), []byte(prefix)) {
			return commit, true
		}
	}
	return 0, false
}

// Changed yields the files that a commit touched, by their paths in Head.
func (h *History) Changed(commit int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for d := coding.Decoder(h.changed.At(commit)); len(d) > 0; {
			if !yield(string(h.paths.At(d.Int()))) {
				return
			}
		}
	}
}

// An Entry is what Head holds at a path.
type Entry uint8

// The kinds of entry.
const (
	Absent Entry = iota
	Blob
	Submodule
)

// A File is what the history knows of one path.
type File struct {
	Entry Entry
	// Blob is the start of the blob's id, or 0 if ids are not SHA-1.
	Blob    uint64
	Commits []int // newest first, through renames
}

// File returns what is known of a path. Anything in a submodule is a Submodule.
func (h *History) File(name string) File {
	f := h.at(name)
	for dir := path.Dir(name); f.Entry == Absent && dir != "." && dir != "/"; dir = path.Dir(dir) {
		if h.at(dir).Entry == Submodule {
			return File{Entry: Submodule}
		}
	}
	return f
}

// Has reports whether Head holds a path, or a submodule above it.
func (h *History) Has(name string) bool {
	if i, ok := h.paths.Find(name); ok {
		if d := coding.Decoder(h.states.At(i)); Entry(d.Int()) != Absent {
			return true // without decoding its commits
		}
	}
	return h.File(name).Entry != Absent
}

// Entries yields the files and submodules of Head in the order of paths, each with its File.Blob.
func (h *History) Entries(yield func(name string, blob uint64) bool) {
	for i := range h.paths.Len() {
		if d := coding.Decoder(h.states.At(i)); Entry(d.Int()) != Absent && !yield(string(h.paths.At(i)), d.Uint64()) {
			return
		}
	}
}

// Submodules returns the paths of the submodules of Head, in order.
func (h *History) Submodules() (paths []string) {
	for i := range h.paths.Len() {
		if d := coding.Decoder(h.states.At(i)); Entry(d.Int()) == Submodule {
			paths = append(paths, string(h.paths.At(i)))
		}
	}
	return paths
}

// at is like File, but does not look for a submodule above the path.
func (h *History) at(name string) File {
	i, ok := h.paths.Find(name)
	if !ok {
		return File{}
	}
	d := coding.Decoder(h.states.At(i))
	f := File{Entry: Entry(d.Int()), Blob: d.Uint64()}
	f.Commits = slices.Grow(f.Commits, len(d))
	for commit := 0; len(d) > 0; {
		commit += d.Int()
		f.Commits = append(f.Commits, commit)
	}
	return f
}

// build lays out commits, newest first, as the history of the given tree.
func build(head headCommit, complete bool, commits []commit, tree []TreeEntry) store.Image {
	image := store.Image{}
	table := newPathTable(commits, tree)
	var raw, changed store.ListBuilder
	var sizes, times coding.Encoder
	var subjects postings.Builder
	var counter terms.Counter
	total := 0
	renamed := map[string]string{} // from a path at the commit in hand to its path in Head
	for i, c := range commits {
		c.encode(&raw.Encoder, table.ids)
		raw.End()
		tokens := counter.Add(c.subject, terms.Body, 0, false)
		counter.Flush(func(t terms.Term, uses []terms.Use) { subjects.Add(i, t, int(uses[0].Count)) })
		total += tokens
		sizes = append(sizes, byte(min(tokens, maxSize)), byte(min(len(c.changes), maxSize)))
		times.Uint64(uint64(c.time))
		for _, name := range c.followMoves(renamed) {
			if id := table.ids[name]; table.touch(id, i) {
				changed.Int(id)
			}
		}
		changed.End()
	}
	var summary coding.Encoder
	summary.String(head.id)
	summary.Int(int(head.time))
	summary.Int(boolToInt(complete))
	summary.Int(total)
	image["head"], image["sizes"], image["times"] = summary, sizes, times
	raw.Save(image, "commits")
	changed.Save(image, "changed")
	subjects.Save(image, nil)
	table.save(image)
	return image
}

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}
