package index

import (
	"maps"
	"slices"

	"sextant/index/internal/live"
)

// With returns the snapshot as it would be if some files had other texts. A nil text
// takes its file away. The result has ids of its own, and lasts as long as s.
//
// A text that the cache still holds under the same path is not parsed again. That is
// usually so for the text of the last commit.
func (s *Snapshot) With(texts map[string][]byte) *Snapshot {
	if len(texts) == 0 {
		return s
	}
	next := &Snapshot{origin: s.origin, disk: s.disk, buffers: map[string]*buffer{}}
	maps.Copy(next.buffers, s.buffers)
	for _, seg := range s.segments {
		next.segments = append(next.segments, seg.Clone())
	}
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		var b *buffer
		delete(next.buffers, path)
		if texts[path] != nil {
			b = newBuffer(path, texts[path], s.opts)
			next.buffers[path] = b
		}
		stored := false
		for i := range s.segments {
			seg := &next.segments[i]
			if file, ok := seg.Find(path); ok {
				same := !stored && b != nil && b.decoded().skip == "" && seg.Files[file].Hash == b.decoded().hash
				seg.SetLive(file, same)
				stored = stored || same
			}
		}
		if b != nil && !stored {
			next.segments = append(next.segments, live.All(b.segment()))
		}
	}
	next.number()
	return next
}

// Unsaved returns, in order, the paths whose text in the editor is not that on disk.
func (s *Snapshot) Unsaved() []string {
	var paths []string
	for _, seg := range s.segments[len(s.disk.Segments):] {
		if seg.IsLive(0) {
			paths = append(paths, seg.Files[0].Path)
		}
	}
	slices.Sort(paths)
	return paths
}
