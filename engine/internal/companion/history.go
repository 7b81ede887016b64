package companion

import (
	"cmp"
	"math"
	"slices"

	"sextant/index"
)

// The horizons and dampings in this file were chosen by eye.

// maxCommitFiles is the size of the largest commit that ties its files together. A
// larger one is mostly a sweep, such as a reformatting.
const maxCommitFiles = 30

// A partner is a file that has been committed together with a source.
type partner struct {
	file index.FileID
	// count is the number of such commits. In votes each counts for less if it has many
	// files, and in recent also if the source has had many commits since.
	count         int
	votes, recent float64
	clue          *Clue
}

// ChangedTogether is the part of the source's commits that changed the file too.
var ChangedTogether = &Signal{
	Name: "changed_together", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		for _, p := range q.partnersOf(from) {
			// The 2 keeps a source with very few commits from giving each a large vote.
			emit(p.file, p.votes/float64(len(q.latestCommits(from))+2), p.clue)
		}
	},
}

// ChangedTogetherLately is ChangedTogether over the source's last few commits.
var ChangedTogetherLately = &Signal{
	Name: "changed_together_lately", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		for _, p := range q.partnersOf(from) {
			emit(p.file, p.recent/2, p.clue)
		}
	},
}

// ChangesOnlyWith is the part of the file's own commits that changed the source too.
var ChangesOnlyWith = &Signal{
	Name: "changes_only_with", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		for _, p := range q.partnersOf(from) {
			if q.companion(p.file) != nil {
				emit(p.file, p.votes/float64(len(q.commitsOf(p.file))+2), p.clue)
			}
		}
	},
}

// ChangedWithPartners goes a step further than ChangedTogether, from the source's
// closest partners to theirs.
var ChangedWithPartners = &Signal{
	Name: "changed_with_partners", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		const closest = 3
		partners := q.partnersOf(from)
		for _, p := range partners[:min(len(partners), closest)] {
			next := &source{Source: Source{File: p.file}}
			share := p.votes / partners[0].votes / float64(len(q.latestCommits(next))+2)
			for _, far := range q.partnersOf(next) {
				emit(far.file, share*far.votes, nil)
			}
		}
	},
}

// LastChange falls with the logarithm of the number of commits since the file's last one.
var LastChange = &Signal{
	Name: "last_change", NeedsHistory: true,
	describe: func(q *search, all []*Companion, emit emit) {
		for _, c := range all {
			if commits := q.commitsOf(c.File); len(commits) > 0 {
				emit(c.File, 1/math.Sqrt(float64(commits[0]+1)), nil)
			}
		}
	},
}

// Busy grows with the file's recent small commits.
var Busy = &Signal{
	Name: "busy", NeedsHistory: true,
	describe: func(q *search, all []*Companion, emit emit) {
		const horizon = 300 // a commit this many commits back counts for 1/e of the newest
		for _, c := range all {
			var sum float64
			for _, commit := range q.commitsOf(c.File) {
				if commit > 5*horizon {
					break
				}
				if _, files := q.s.History().Size(commit); files <= maxCommitFiles {
					sum += math.Exp(-float64(commit)/horizon) / math.Sqrt(float64(files))
				}
			}
			emit(c.File, math.Log1p(sum)/2, nil)
		}
	},
}

func (q *search) commitsOf(f index.FileID) []int {
	commits, ok := q.commits[f]
	if !ok {
		commits = q.s.History().File(q.s.Path(f)).Commits
		q.commits[f] = commits
	}
	return commits
}

func (q *search) latestCommits(from *source) []int {
	commits := q.commitsOf(from.File)
	if len(commits) == 0 && from.Edit != nil && from.Edit.OldPath != "" {
		commits = q.s.History().File(from.Edit.OldPath).Commits
		q.commits[from.File] = commits
	}
	return commits[:min(len(commits), q.Commits)]
}

// partnersOf returns the partners of a source, the closest first.
func (q *search) partnersOf(from *source) []partner {
	if from.partners != nil {
		return from.partners
	}
	const horizon = 6 // in commits of the source
	h, commits := q.s.History(), q.latestCommits(from)
	byPath := map[string]partner{}
	for i, commit := range commits {
		_, files := h.Size(commit)
		if files > maxCommitFiles {
			continue
		}
		vote := 1 / math.Sqrt(float64(max(files-1, 1)))
		recent := vote * math.Exp(-float64(i)/horizon)
		for path := range h.Changed(commit) {
			p := byPath[path]
			byPath[path] = partner{count: p.count + 1, votes: p.votes + vote, recent: p.recent + recent}
		}
	}
	from.partners = make([]partner, 0, len(byPath))
	clues := map[int]*Clue{}
	for path, p := range byPath {
		if f, ok := q.s.Lookup(path); ok && f != from.File {
			if clues[p.count] == nil {
				clues[p.count] = clue("", "changed with %s in %d of its last %d commits", from.base, p.count, len(commits))
				if len(commits) == 1 {
					clues[p.count] = clue("", "was in the one commit of %s", from.base)
				}
			}
			p.file, p.clue = f, clues[p.count]
			from.partners = append(from.partners, p)
		}
	}
	slices.SortFunc(from.partners, func(a, b partner) int {
		if a.votes != b.votes {
			return cmp.Compare(b.votes, a.votes)
		}
		return cmp.Compare(q.s.Path(a.file), q.s.Path(b.file))
	})
	return from.partners
}
