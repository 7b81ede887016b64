package refresh

import (
	"context"
	"math/bits"
	"slices"

	"sextant/index/internal/live"
	"sextant/index/internal/segment"
)

// The policy of merging. Its numbers were chosen by eye.
const (
	// mergeAt is how many segments of one size class are merged into one. A file is
	// copied once for each class that it climbs, so an edit's cost does not grow with
	// the workspace.
	mergeAt = 8
	// Segments that weigh less than smallWeight form the smallest class.
	smallWeight = 256 << 10
	// Old versions of files are kept for the next branch switch, until they weigh
	// more than minDead and more than one part in deadParts of what is live.
	minDead   = 1 << 20
	deadParts = 4
	// A copy of a segment that another work tree uses frees no space. It is made only
	// to speed up questions, once less than one part in sharedParts is live.
	sharedParts = 4
)

// compact keeps the number of segments, and the space lost to old versions,
// bounded. It copies the live files of some segments into new ones.
func (r *run) compact(ctx context.Context) error {
	if r.Cache.KeepsAll() {
		return nil
	}
	kept, merged := chooseMerges(r.next.Segments, r.Cache.SharedFiles())
	var docs []segment.Doc
	var weight int64
	for i, seg := range merged {
		for file := range seg.Live() {
			if err := ctx.Err(); err != nil {
				return err
			}
			doc := segment.Doc{File: seg.Files[file], Content: seg.Content(file)}
			doc.Role = doc.RoleAt(doc.Path) // without the user's patterns, which are not stored
			seen := seg.Sighting(file)
			doc.Stamp, doc.ModTime = seen.Stamp, seen.ModTime
			docs = append(docs, doc)
		}
		weight += seg.Totals.Weight
		if last := i == len(merged)-1; len(docs) > 0 && (last || weight+merged[i+1].Totals.Weight > maxSegmentWeight) {
			written, err := r.writeSegment(docs)
			if err != nil {
				return err
			}
			kept, docs, weight = slices.Insert(kept, 0, written), nil, 0
		}
	}
	var names []string
	for _, seg := range merged {
		names = append(names, seg.Stored.Path())
	}
	r.Cache.GiveUp(names...)
	r.next.Segments = kept
	return nil
}

// chooseMerges divides segments into those that stay and those that are rewritten.
// Shared has the names of those that other work trees use.
func chooseMerges(segments []live.Segment, shared map[string]bool) (kept, merged []live.Segment) {
	var alive, dead int64
	inClass := map[int]int{}
	for _, seg := range segments {
		alive += seg.Totals.Weight
		if !shared[seg.Stored.Path()] {
			dead += seg.DeadWeight()
		}
		inClass[sizeClass(seg)]++
	}
	tooMuchDead := dead > max(minDead, alive/deadParts)
	for _, seg := range segments {
		// Two segments of over half the greatest weight would not fit into one.
		crowded := seg.Weight < maxSegmentWeight/2 && inClass[sizeClass(seg)] >= mergeAt
		// Rewriting the segments that are over half the limit leaves room before the next merge.
		wasteful := tooMuchDead && seg.DeadWeight() > seg.Totals.Weight/(2*deadParts)
		if shared[seg.Stored.Path()] {
			wasteful = seg.Totals.Weight < seg.Weight/sharedParts
		}
		if crowded || wasteful {
			merged = append(merged, seg)
		} else {
			kept = append(kept, seg)
		}
	}
	return kept, merged
}

// sizeClass goes up by one for each factor of eight, or three bits, in weight.
func sizeClass(seg live.Segment) int { return (bits.Len64(uint64(seg.Weight/smallWeight)) + 2) / 3 }
