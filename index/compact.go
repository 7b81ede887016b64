package index

import (
	"math/bits"
	"slices"

	"sextant/index/files"
	"sextant/index/internal/segment"
)

const (
	// mergeAt is how many layers of like size are merged into one. Each file is
	// copied once for each such step, so an edit's cost does not grow with the
	// workspace.
	mergeAt = 8
	// Old versions of files are kept, for the next branch switch, until they
	// weigh more than both of these.
	minWaste   = 1 << 20
	wasteShare = 4 // a quarter of what is live
)

// compact keeps the number of layers, and the space lost to old versions, bounded.
func (r *refresher) compact() error {
	if r.cache.keepAll {
		return nil
	}
	var live, waste int64
	tiers := map[int]int{}
	for _, l := range r.next.layers {
		live += l.liveWeight
		waste += l.weight - l.liveWeight
		tiers[tier(l)]++
	}
	wasteful := waste > max(minWaste, live/wasteShare)
	var kept, merged []layer
	for _, l := range r.next.layers {
		crowded := l.weight < segmentWeight/2 && tiers[tier(l)] >= mergeAt
		if crowded || wasteful && l.weight-l.liveWeight > l.liveWeight/(2*wasteShare) {
			merged = append(merged, l)
		} else {
			kept = append(kept, l)
		}
	}

	var docs []segment.Doc
	var weight int64
	for i, l := range merged {
		for file := range l.live.all() {
			doc := segment.Doc{File: l.Files[file], Content: l.Content(file)}
			doc.Role = files.RoleOf(doc.Path, doc.Generated) // without the user's patterns
			docs = append(docs, doc)
		}
		weight += l.liveWeight
		if last := i == len(merged)-1; len(docs) > 0 && (last || weight+merged[i+1].liveWeight > segmentWeight) {
			l, err := r.write(docs)
			if err != nil {
				return err
			}
			kept, docs, weight = slices.Insert(kept, 0, l), nil, 0
		}
	}
	for _, l := range merged {
		r.cache.remove(l.name)
	}
	r.next.layers = kept
	return nil
}

// tier is the same for layers within a factor of eight in weight.
func tier(l layer) int { return (bits.Len64(uint64(l.weight>>18)) + 2) / 3 }
