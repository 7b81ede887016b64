package retrieve

import (
	"math"
	"path"

	"sextant/engine/internal/match"
	"sextant/index"
)

// Activity says which files and folders the workspace's recent commits have changed. It
// does not depend on the goal, so it is computed once for each snapshot.
type Activity struct {
	// files says how busy each file is, from a count of its commits in which older and
	// larger commits count for less.
	files map[index.FileID]float32
	// Folders holds each folder's fraction of the sum of those counts.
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
		a := &Activity{make(map[index.FileID]float32, len(votes)), votes.FolderShares()}
		for name, x := range votes {
			if f, ok := s.Lookup(name); ok {
				a.files[f] = float32(math.Log1p(x / commitScale))
			}
		}
		return a
	}).(*Activity)
}

// FolderShares returns the fraction of all votes that went to the files directly in
// each folder.
func (v Votes) FolderShares() map[string]float64 {
	// A map's order is random, and a sum of floats depends on its order. Adding whole
	// numbers of a tiny unit gives the same result every time.
	const unit = 1e-9
	counts, total := map[string]int64{}, int64(VoteSmoothing/unit)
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

// byActivity is how many files addOftenChanged adds. It comes from measurement: with
// fewer, over 5% of changes to applications had a right file that was never a
// candidate.
const byActivity = 80

// A file's score in addOftenChanged is ln(1 + its count of commits / commitScale), plus textWeight
// times its relevance. Both numbers were chosen by how many right files they admit.
const commitScale, textWeight = 0.3, 4

// addOftenChanged adds the files that match the goal less well but change often, as
// routes, settings and style sheets do.
func addOftenChanged(found *set, text *match.Text) {
	s, best := found.snapshot, shortlist{limit: byActivity}
	activity := ActivityOf(s)
	offer := func(f index.FileID, busy float32) {
		if score := busy + textWeight*text.Relevance(f); best.mayTake(score) && found.byFile[f] == nil && found.isPlausible(f, s.Role(f)) {
			best.offer(s, scored{f, score})
		}
	}
	for f, busy := range activity.files {
		offer(f, busy)
	}
	for i := range text.Files {
		if f := text.Files[i].ID; best.mayTake(textWeight*text.Relevance(f)) && activity.files[f] == 0 {
			offer(f, 0)
		}
	}
	found.addAll(best)
}
