package live

import (
	"maps"
	"slices"

	"sextant/index/files"
	"sextant/index/internal/history"
)

// UnlikeHead returns, sorted, the paths at which the live files may differ from the last
// commit of the History, which must not be nil. The caller must not change the list.
func (x *Index) UnlikeHead() []string {
	type key struct{}
	return Memo(x, key{}, x.compareWithHead)
}

func (x *Index) compareWithHead() []string {
	h := x.History
	paths := slices.Collect(maps.Keys(x.Skipped))
	// The commit's files and each segment are sorted, so one pass through them all will do.
	next := make([]int, len(x.Segments))
	for path, blob := range h.Entries {
		same := false
		for i := range x.Segments {
			seg := &x.Segments[i]
			for ; next[i] < len(seg.Files) && seg.Files[next[i]].Path <= path; next[i]++ {
				if f := &seg.Files[next[i]]; seg.IsLive(next[i]) && f.Path == path {
					same = blob != 0 && (f.Blobs[0] == blob || f.Blobs[1] == blob && f.Skip == "") // line ends are normalised in text only
				} else if seg.IsLive(next[i]) && !h.Has(f.Path) {
					paths = append(paths, f.Path)
				}
			}
		}
		if !same {
			paths = append(paths, path)
		}
	}
	for i, seg := range x.Segments {
		for file := next[i]; file < len(seg.Files); file++ {
			if path := seg.Files[file].Path; seg.IsLive(file) && !h.Has(path) {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// LFSPointerID returns history.LFSPointerID for a file as it is on disk. The file is read
// once for each index. One that has gone counts as empty, which LFS stores with no pointer.
func (x *Index) LFSPointerID(path string, read func(string) ([]byte, files.Reason)) uint64 {
	type key string
	return Memo(x, key(path), func() uint64 {
		raw, _ := read(path)
		return history.LFSPointerID(raw)
	})
}
