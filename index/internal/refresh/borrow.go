package refresh

import (
	"cmp"
	"slices"

	"sextant/index/files"
	"sextant/index/internal/live"
)

// worthBorrowing is the size of the changed files above which the segments of other
// work trees are searched for them. Less is parsed in about the time that it takes
// to open those. It was chosen by eye.
const worthBorrowing = 256 << 10

// openOthers returns the segments that only other work trees use, with no file live,
// if they are worth searching for the changed files. The heaviest come first, so
// that a few supply most files.
func (r *run) openOthers(changed []listedFile) (others []live.Segment) {
	var size int64
	for _, f := range changed {
		size += f.info.Size
	}
	if r.mode == Rebuild || len(r.next.Segments) > 0 && size < worthBorrowing {
		return nil
	}
	for _, name := range r.Cache.Segments() {
		if slices.ContainsFunc(r.next.Segments, func(s live.Segment) bool { return s.Stored.Path() == name }) {
			continue
		}
		if seg := r.openSegment(name); seg != nil {
			// Another work tree's stamps prove nothing about this one's files.
			others = append(others, live.None(seg, make([]files.Sighting, len(seg.Files))))
		}
	}
	slices.SortStableFunc(others, func(a, b live.Segment) int { return cmp.Compare(b.Weight, a.Weight) })
	return others
}

// A sameFile is a stored file with the path and the bytes of a listed one, and so
// can stand for it where it is.
type sameFile struct {
	seg, file int
	seen      files.Sighting
}

// findSame looks for a stored file with the path of f and the given blob ids. It returns
// nil if there is none.
func findSame(segments []live.Segment, f listedFile, blobs [2]uint64) *sameFile {
	for i, seg := range segments {
		if file, ok := seg.Find(f.path); ok && seg.Files[file].Blobs == blobs {
			return &sameFile{i, file, f.info.Sighting()}
		}
	}
	return nil
}

// adopt makes the found files live in segments, and records their new stamps in
// this work tree's claims, so that they need not be read again. Entries may be nil.
func (r *run) adopt(segments []live.Segment, found []*sameFile) {
	restamped := map[int]bool{}
	for _, same := range found {
		if same == nil {
			continue
		}
		seg := &segments[same.seg]
		seg.SetLive(same.file, true)
		if seg.Sighting(same.file) == same.seen {
			continue // the file is still too new to have a stamp
		}
		if !restamped[same.seg] {
			restamped[same.seg] = true
			seg.Seen = seg.Sightings() // an older index may be reading the old ones
		}
		seg.Seen[same.file] = same.seen
		if seg.Files[same.file].Skip == "" {
			r.locked(func() { r.stats.Reused++ })
		}
	}
	for i := range restamped {
		// Without the claim, the next process only reads these files again.
		_ = r.Cache.Claim(segments[i].Stored.Path(), segments[i].Seen)
	}
}
