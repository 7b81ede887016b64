package index

import (
	"os"
	"slices"
	"time"

	"sextant/index/files"
	"sextant/index/internal/history"
)

// A History is the last commits up to HEAD, numbered from the newest.
type History = history.History

// History returns nil outside git, and before the first commit.
func (s *Snapshot) History() *History {
	if s.disk.History == nil {
		return nil
	}
	return s.disk.History.History
}

// Changes is a file's past.
type Changes struct {
	// Commits are those of the History that touched the file, newest first. They must not be changed.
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
	file, unsaved := s.file(f), seg >= len(s.disk.Segments)
	h := s.History()
	if h == nil {
		if unsaved {
			return Changes{Known: true}
		}
		modified := time.Unix(s.segments[seg].Sighting(at).ModTime, 0)
		return Changes{Age: max(time.Since(modified), 0), Known: true}
	}
	past := s.past(f)
	c := Changes{Commits: past.Commits}
	age := func(commit int) time.Duration { return time.Duration(max(h.Time-h.Date(commit), 0)) * time.Second }
	differs := unsaved
	if past.Blob != 0 && past.Entry == history.Blob {
		differs = !slices.Contains(file.Blobs[:], past.Blob) && (unsaved || s.disk.LFSPointerID(file.Path, s.source.Read) != past.Blob)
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

// Commits is [Changes.Commits] alone, for a snapshot that has a History.
func (s *Snapshot) Commits(f FileID) []int { return s.past(f).Commits }

// past keeps what the history has of a file, since each ranking asks that of hundreds.
func (s *Snapshot) past(f FileID) *history.File {
	h := s.History()
	return s.FileMemo(f, h, func() any { return new(h.File(s.Path(f))) }).(*history.File)
}

// UnlikeHead returns, sorted, the paths at or below which the disk may differ from the
// History's last commit. They are the files with other bytes, the new files, and the files
// of the commit that the index has not read.
//
// If there is no History, or files are excluded, the index cannot tell, and complete is false.
func (s *Snapshot) UnlikeHead() (_ []string, complete bool) {
	if s.History() == nil || len(s.opts.Exclude) > 0 {
		return nil, false
	}
	return slices.DeleteFunc(slices.Clone(s.disk.UnlikeHead()), s.isCommittedLink), true
}

// isCommittedLink reports whether a path is a symbolic link that leads where the last commit says.
// Many repositories have a few, and git would have to be asked about them after every edit.
func (s *Snapshot) isCommittedLink(path string) bool {
	if s.disk.Skipped[path] != files.Symlink || !s.source.IsDisk() {
		return false
	}
	target, err := os.Readlink(s.root.Abs(path))
	return err == nil && history.BlobIDs([]byte(target))[0] == s.History().File(path).Blob
}
