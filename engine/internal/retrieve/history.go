package retrieve

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/match"
	"sextant/index"
	"sextant/index/terms"
)

// How many files become candidates for each kind of vote.
const (
	bySimilarCommits = 12
	byChangingWith   = 6
)

// How many commits vote.
const (
	similarCommits = 60 // of those whose subjects are most like the goal
	commitsPerFile = 60 // of the latest commits of each file given to addChangedWith
)

// VoteSmoothing is added to the divisor wherever votes are turned into fractions.
// Without it, one weak vote would count as much as many strong ones whenever it is
// the only vote.
const VoteSmoothing = 0.05

// Votes holds a score for each path. A commit that bears on the goal "votes" by adding
// to the scores of the files that it changed.
type Votes map[string]float64

// cast adds weight to each file of a commit, divided by the square root of the number
// of files. A commit with over [match.MaxCommitFiles] files has no vote.
func (v Votes) cast(h *index.History, commit int, weight float64) {
	if _, files := h.Size(commit); files <= match.MaxCommitFiles {
		for path := range h.Changed(commit) {
			v[path] += weight / math.Sqrt(float64(files))
		}
	}
}

// addMostVoted adds the wanted files that have the most votes.
func addMostVoted(found *set, votes Votes, limit int) {
	best := shortlist{limit: limit}
	for path, x := range votes {
		if !best.mayTake(float32(x)) {
			continue
		}
		if f, ok := found.snapshot.Lookup(path); ok && found.wants(f) && found.allows(f) {
			best.offer(found.snapshot, scored{f, float32(x)})
		}
	}
	found.addAll(best)
}

// addBySimilarCommits lets the commits with the best scores vote for their files.
// A vote is the cube of a score, so that a few close matches outweigh many loose ones.
func addBySimilarCommits(found *set, scores []float32) Votes {
	const minScore = 0.25 // the cube of anything less is too small to matter
	var commits []int
	for commit, x := range scores {
		if x >= minScore {
			commits = append(commits, commit)
		}
	}
	slices.SortFunc(commits, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	votes := Votes{}
	for _, commit := range commits[:min(len(commits), similarCommits)] {
		votes.cast(found.snapshot.History(), commit, math.Pow(float64(scores[commit]), 3))
	}
	addMostVoted(found, votes, bySimilarCommits)
	return votes
}

// A NamedCommit is a commit that the goal names and that touched a file.
type NamedCommit struct {
	Commit int
	// Meanings says how ambiguous the mention is. It is the number of wanted files in
	// the commit, times the number of commits that the mention fits.
	Meanings int
}

// addByNamedCommits adds the files of the commits that the goal names, as a report
// of a regression does, by their ids or by the issues in their subjects.
func addByNamedCommits(ctx context.Context, found *set) {
	h := found.snapshot.History()
	for _, mention := range found.query.Goal.Commits {
		if ctx.Err() != nil {
			return
		}
		var commits []int
		if number, isIssue := strings.CutPrefix(mention, "#"); isIssue {
			for commit := range h.Docs(terms.Whole(number)) {
				commits = append(commits, commit)
			}
		} else if commit, ok := h.Find(mention); ok {
			commits = append(commits, commit)
		}
		for _, commit := range commits[:min(len(commits), MaxMeanings)] {
			var meant []index.FileID
			for path := range h.Changed(commit) {
				if f, ok := found.snapshot.Lookup(path); ok && found.wants(f) {
					meant = append(meant, f)
				}
			}
			for _, c := range found.addMeant(meant) {
				c.Commits = append(c.Commits, NamedCommit{commit, len(meant) * len(commits)})
			}
		}
	}
}

// addChangedWith adds the files that were often committed together with some files that
// match well. Each commit of such a match votes for its other files.
func addChangedWith(found *set, matches []scored) Votes {
	s, votes := found.snapshot, Votes{}
	for _, m := range matches {
		commits := s.Commits(m.file)
		commits = commits[:min(len(commits), commitsPerFile)]
		// Adding 2 to the divisor keeps a file with very few commits from giving each
		// of them a large vote.
		weight := math.Pow(float64(min(m.score, 1)), 2) / float64(len(commits)+2)
		own := s.Path(m.file)
		before := votes[own]
		for _, commit := range commits {
			votes.cast(s.History(), commit, weight)
		}
		votes[own] = before // a file does not vote for itself
	}
	addMostVoted(found, votes, byChangingWith)
	return votes
}
