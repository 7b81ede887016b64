package retrieve

import (
	"math"
	"path"

	"sextant/engine/internal/match"
	"sextant/index"
	"sextant/index/files"
)

// Activity is where a workspace's recent small commits have gone, whatever the goal.
type Activity struct {
	// files holds about how many of those commits have changed each file.
	files map[index.FileID]float64
	// Folders holds each folder's part of the whole.
	Folders map[string]float64
}

// ActivityOf returns the activity of a snapshot that has a history.
func ActivityOf(s *index.Snapshot) *Activity {
	type key struct{}
	return s.Memo(key{}, func() any {
		const horizon = 300 // a commit this many commits back counts for 1/e of the newest
		h, votes := s.History(), Votes{}
		for commit := range min(h.Len(), 2*horizon) {
			votes.cast(h, commit, math.Exp(-float64(commit)/horizon))
		}
		a := &Activity{make(map[index.FileID]float64, len(votes)), votes.FolderShares()}
		for name, x := range votes {
			if f, ok := s.Lookup(name); ok {
				a.files[f] = x
			}
		}
		return a
	}).(*Activity)
}

// FolderShares returns the part of all the votes that each folder's own files have.
func (v Votes) FolderShares() map[string]float64 {
	// Whole numbers add up to the same sum in whatever order the map gives them.
	const unit = 1e-9
	counts, total := map[string]int64{}, int64(faintVote/unit)
	for name, x := range v {
		counts[path.Dir(name)] += int64(x / unit)
		total += int64(x / unit)
	}
	shares := make(map[string]float64, len(counts))
	for folder, count := range counts {
		shares[folder] = float64(count) / float64(total)
	}
	return shares
}

// faintVote is added to a total, so that a lone, faint vote does not have all of it.
const faintVote = 0.05

// byActivity is how many files addLikely adds. With fewer, the right files of over 5%
// of changes to applications are not all scored.
const byActivity = 80

// addLikely adds the source that matches less well but changes often, as routes,
// settings and style sheets do.
func addLikely(found *set, text *match.Text) {
	s, best := found.snapshot, shortlist{limit: byActivity}
	activity := ActivityOf(s)
	offer := func(f index.FileID, role files.Role) {
		if found.byFile[f] == nil && found.isPlausible(f, role) {
			// The blend was chosen by how many right files it takes in.
			best.offer(s, scored{f, float32(math.Log1p(activity.files[f]/0.3)) + 4*text.Relevance(f)})
		}
	}
	for i := range text.Files {
		if f := &text.Files[i]; activity.files[f.ID] == 0 {
			offer(f.ID, f.Role)
		}
	}
	for f := range activity.files {
		offer(f, s.Role(f))
	}
	found.addAll(best)
}
