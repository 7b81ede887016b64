package index

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"time"

	"sextant/index/internal/history"
)

// A History is the last commits up to HEAD, numbered from the newest.
type History = history.History

// History returns nil outside git, and before the first commit.
func (s *Snapshot) History() *History {
	if s.disk.history == nil {
		return nil
	}
	return s.disk.history.History
}

// Changes is a file's past.
type Changes struct {
	// Commits are those of the History that touched the file, newest first.
	Commits []int
	// Age is the time from the file's last change to the date of HEAD, or to now
	// outside git. It is 0 for an uncommitted file.
	Age time.Duration
	// Known is false if nothing tells when the file last changed. Age is then 0.
	Known bool
	// Uncommitted says that the file, or its buffer, differs from HEAD.
	Uncommitted bool
}

// longAgo is how far back a history must reach for a file that is not in it to
// count as old rather than as unknown. The ranking treats all ages above 180 days
// alike.
const longAgo = 180 * 24 * time.Hour

// Changes returns the past of a file.
func (s *Snapshot) Changes(f FileID) Changes {
	seg, at := s.locate(f)
	file, unsaved := s.file(f), seg >= len(s.disk.segments)
	h := s.History()
	if h == nil {
		if unsaved {
			return Changes{Known: true}
		}
		modified := time.Unix(s.segments[seg].sighting(at).modTime, 0)
		return Changes{Age: max(time.Since(modified), 0), Known: true}
	}
	past := h.File(file.Path)
	c := Changes{Commits: past.Commits}
	age := func(commit int) time.Duration { return time.Duration(max(h.Time-h.Date(commit), 0)) * time.Second }
	differs := unsaved
	if past.Blob != 0 && past.Entry == history.Blob {
		differs = !slices.Contains(file.Blobs[:], past.Blob) && (unsaved || !s.isInLFS(f, past.Blob))
	}
	switch {
	case differs || past.Entry == history.Absent:
		c.Known, c.Uncommitted = true, true
	case len(c.Commits) > 0:
		c.Age, c.Known = age(c.Commits[0]), true
	case past.Entry == history.Blob && h.Len() > 0 && age(h.Len()-1) > longAgo:
		c.Age, c.Known = age(h.Len()-1), true
	}
	return c
}

// UnlikeHead returns, sorted, the paths at or below which the disk may differ from the
// History's last commit: the files with other bytes, the new ones, and what the commit
// has that the index has not read. It reports false if there may be others, because there
// is no History or files are excluded. The caller must not change the list.
func (s *Snapshot) UnlikeHead() (_ []string, complete bool) {
	d, h := s.disk, s.History()
	if h == nil || len(s.workspace.opts.Exclude) > 0 {
		return nil, false
	}
	if known := d.unlikeHead.Load(); known != nil {
		return *known, true
	}
	paths := slices.Collect(maps.Keys(d.skipped))
	// Head and each segment are sorted, so one pass through them all will do.
	next := make([]int, len(d.segments))
	for path, blob := range h.Entries {
		same := false
		for i := range d.segments {
			seg := &d.segments[i]
			for ; next[i] < len(seg.Files) && seg.Files[next[i]].Path <= path; next[i]++ {
				if f := &seg.Files[next[i]]; seg.live.has(next[i]) && f.Path == path {
					same = blob != 0 && (f.Blobs[0] == blob || f.Blobs[1] == blob && f.Skip == "") // only text has line ends
				} else if seg.live.has(next[i]) && !h.Has(f.Path) {
					paths = append(paths, f.Path)
				}
			}
		}
		if !same {
			paths = append(paths, path)
		}
	}
	for i, seg := range d.segments {
		for file := next[i]; file < len(seg.Files); file++ {
			if path := seg.Files[file].Path; seg.live.has(file) && !h.Has(path) {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	paths = slices.Compact(paths)
	d.unlikeHead.Store(&paths)
	return paths, true
}

// isInLFS reports whether blob is the pointer that Git LFS would commit in place of
// the file as it is on disk. The file is read once for each index of the disk.
func (s *Snapshot) isInLFS(f FileID, blob uint64) bool {
	path := s.Path(f)
	pointer, ok := s.disk.lfsPointers.Load(path)
	if !ok {
		raw, _ := s.workspace.source.read(path) // a file that has gone matches no pointer
		text := fmt.Appendf(nil, "version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n", sha256.Sum256(raw), len(raw))
		pointer, _ = s.disk.lfsPointers.LoadOrStore(path, blobID(text))
	}
	return pointer == blob
}
