package index

import (
	"cmp"
	"slices"
)

// worthBorrowing is the size of the changed files above which the segments of other
// work trees are searched for them. Less is parsed in about the time that it takes
// to open those. It was chosen by eye.
const worthBorrowing = 256 << 10

// openOthers returns the segments that only other work trees use, with no file live,
// if they are worth searching for the changed files. The heaviest come first, so
// that a few supply most files.
func (r *refresher) openOthers(changed []listedFile) (others []liveSegment) {
	var size int64
	for _, f := range changed {
		size += f.info.Size
	}
	if r.mode == rebuild || len(r.next.segments) > 0 && size < worthBorrowing {
		return nil
	}
	for _, name := range r.cache.list(segmentSuffix) {
		if slices.ContainsFunc(r.next.segments, func(s liveSegment) bool { return s.Stored.Path() == name }) {
			continue
		}
		if seg := r.openSegment(name); seg != nil {
			// Another work tree's stamps prove nothing about this one's files.
			others = append(others, noneLive(seg, make([]sighting, len(seg.Files))))
		}
	}
	slices.SortStableFunc(others, func(a, b liveSegment) int { return cmp.Compare(b.Weight, a.Weight) })
	return others
}

// A sameFile is a stored file with the path and the bytes of a listed one, and so
// can stand for it where it is.
type sameFile struct {
	seg, file int
	seen      sighting
}

// findSame returns nil if no segment has f with the given blob ids.
func findSame(segments []liveSegment, f listedFile, blobs [2]uint64) *sameFile {
	for i, seg := range segments {
		if file, ok := seg.Find(f.path); ok && seg.Files[file].Blobs == blobs {
			return &sameFile{i, file, sighting{f.info.Stamp, f.info.ModTime.Unix()}}
		}
	}
	return nil
}

// adopt makes the found files live in segments, and records their new stamps in
// this work tree's claims, so that they need not be read again. Entries may be nil.
func (r *refresher) adopt(segments []liveSegment, found []*sameFile) {
	restamped := map[int]bool{}
	for _, same := range found {
		if same == nil {
			continue
		}
		seg := &segments[same.seg]
		seg.setLive(same.file, true)
		if seg.sighting(same.file) == same.seen {
			continue // the file is still too new to have a stamp
		}
		if !restamped[same.seg] {
			restamped[same.seg] = true
			seg.seen = seg.sightings() // an older index may be reading the old ones
		}
		seg.seen[same.file] = same.seen
		if seg.Files[same.file].Skip == "" {
			r.locked(func() { r.stats.Reused++ })
		}
	}
	for i := range restamped {
		// Without the claim, the next process only reads these files again.
		_ = r.cache.claim(segments[i].Stored.Path(), segments[i].seen)
	}
}
