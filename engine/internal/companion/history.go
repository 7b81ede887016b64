package companion

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/terms"
)

// MaxCommitFiles is the size of the largest commit that ties its files together. A
// larger one is mostly a sweep, such as a reformatting.
const MaxCommitFiles = 30

// secondStepFiles is how many of the closest files a signal follows to their partners.
const secondStepFiles = 3

// extraCommits is added to a file's number of commits before dividing by it, so that
// a file with very few commits does not give each of them a large vote.
const extraCommits = 2

// A partner is a file that has been committed together with a source.
type partner struct {
	file index.FileID
	// count is the number of such commits.
	count int
	// votes is like count, with each commit divided by the square root of the number
	// of its other files.
	votes float64
	// recent is like votes, with each commit also fading exponentially with the number
	// of commits that the source has had since.
	recent float64
	clue   *Clue
}

// ChangedTogether is the fraction of the source's commits that changed the file too.
var ChangedTogether = &Signal{
	Name: "changed_together", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		for _, p := range q.partnersOf(from) {
			emit(p.file, p.votes/float64(len(q.latestCommits(from))+extraCommits), p.clue)
		}
	},
}

// ChangedTogetherLately is like ChangedTogether, but the source's last few commits
// count for most.
var ChangedTogetherLately = &Signal{
	Name: "changed_together_lately", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		for _, p := range q.partnersOf(from) {
			emit(p.file, p.recent/2, p.clue)
		}
	},
}

// ChangesOnlyWith is the fraction of the file's own commits that changed the source too.
var ChangesOnlyWith = &Signal{
	Name: "changes_only_with", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		for _, p := range q.partnersOf(from) {
			if q.companion(p.file) != nil {
				emit(p.file, p.votes/float64(len(q.commitsOf(p.file))+extraCommits), p.clue)
			}
		}
	},
}

// ChangedWithPartners says that the file often changes with the files that most often
// change with the source.
var ChangedWithPartners = &Signal{
	Name: "changed_with_partners", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		partners := q.partnersOf(from)
		for _, p := range partners[:min(len(partners), secondStepFiles)] {
			q.passOn(p.file, p.votes/partners[0].votes, emit)
		}
	},
}

// ChangedWithLikes says that the file often changes with the source code that shares
// the most rare words with the changed text.
var ChangedWithLikes = &Signal{
	Name: "changed_with_likes", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		scores := map[index.FileID]float64{}
		for _, w := range q.wordsOf(from) {
			for _, f := range w.others {
				if q.s.Role(f) == files.Source {
					scores[f] += 1 / float64(len(w.others))
				}
			}
		}
		likes := slices.SortedFunc(maps.Keys(scores), func(a, b index.FileID) int {
			return cmp.Or(cmp.Compare(scores[b], scores[a]), cmp.Compare(q.s.Path(a), q.s.Path(b)))
		})
		for _, f := range likes[:min(len(likes), secondStepFiles)] {
			q.passOn(f, min(scores[f], 1), emit)
		}
	},
}

// passOn divides a weight among the partners of a file, by how often each changed with
// it.
func (q *search) passOn(f index.FileID, weight float64, emit emit) {
	next := q.passing[f]
	if next == nil {
		next = &source{Source: Source{File: f}}
		q.passing[f] = next
	}
	share := weight / float64(len(q.latestCommits(next))+extraCommits)
	for _, far := range q.partnersOf(next) {
		emit(far.file, share*far.votes, nil)
	}
}

// ChangedForWords says that the file was in the commits whose subjects have most of the
// changed words.
var ChangedForWords = &Signal{
	Name: "changed_for_words", NeedsHistory: true,
	reach: func(q *search, from *source, emit emit) {
		const taken, ofOthers = 10, 0.25 // a commit without the source counts for less
		h, scores := q.s.History(), map[int]float64{}
		parts := append(q.defParts(from), q.wordParts(from)...)
		slices.Sort(parts)
		for _, t := range slices.Compact(parts) {
			having := q.commitsSaying(t)
			for _, commit := range having {
				scores[commit] += ofOthers / math.Sqrt(float64(len(having)))
			}
		}
		for _, commit := range q.latestCommits(from) {
			if scores[commit] > 0 {
				scores[commit] /= ofOthers
			}
		}
		commits := slices.SortedFunc(maps.Keys(scores), func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
		for _, commit := range commits[:min(len(commits), taken)] {
			if _, size := h.Size(commit); size <= MaxCommitFiles {
				for path := range h.Changed(commit) {
					if f, ok := q.s.Lookup(path); ok {
						emit(f, scores[commit]/math.Sqrt(float64(max(size-1, 1))), nil)
					}
				}
			}
		}
	},
}

// commitsSaying returns the commits whose subjects have a term, unless it is common.
func (q *search) commitsSaying(t terms.Term) (commits []int) {
	for commit := range q.s.History().Docs(t) {
		if commits = append(commits, commit); len(commits) > q.Commits {
			return nil
		}
	}
	return commits
}

// CreatedTogether says that one commit brought in both the file and the source.
var CreatedTogether = &Signal{
	Name: "created_together", NeedsHistory: true,
	describe: func(q *search, all []*Companion, emit emit) {
		q.bestOverSources(all, emit, func(c *Companion) func(*source) float64 {
			other := q.commitsOf(c.File)
			return func(from *source) float64 {
				own := q.commitsOf(from.File)
				if len(own) == 0 || len(other) == 0 || own[len(own)-1] != other[len(other)-1] {
					return 0
				}
				_, size := q.s.History().Size(own[len(own)-1])
				return 1 / float64(max(size-1, 1))
			}
		})
	},
}

// LastChange is 1/sqrt(1 + the number of commits since the file's last one).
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

// Busy grows with the number of the file's recent commits. Older and larger commits
// count for less.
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
				if _, size := q.s.History().Size(commit); size <= MaxCommitFiles {
					sum += math.Exp(-float64(commit)/horizon) / math.Sqrt(float64(size))
				}
			}
			emit(c.File, math.Log1p(sum)/2, nil)
		}
	},
}

func (q *search) commitsOf(f index.FileID) []int {
	commits, ok := q.commits[f]
	if !ok {
		commits = q.s.Commits(f)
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
		_, size := h.Size(commit)
		if size > MaxCommitFiles {
			continue
		}
		vote := 1 / math.Sqrt(float64(max(size-1, 1)))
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
				clues[p.count] = clue("", "was in %d of the last %d commits of %s", p.count, len(commits), from.base)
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
