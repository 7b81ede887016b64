package rank

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"

	"sextant/engine/score"
	"sextant/index"
	"sextant/index/terms"
)

const (
	// A commit that touches more files is a sweep, and says nothing about any.
	maxCommitFiles  = 20
	votingCommits   = 60
	votedCandidates = 12
	commitsPerFile  = 60 // that are looked at for files that change together
	commitB         = 0.5
	// similarEnough is the share of a title that makes a commit worth showing.
	similarEnough = 0.35
	// A similar commit this many commits back counts for 1/e of the newest.
	voteHorizon = 400
)

// commitScores holds how similar each commit's subject is to the goal.
type commitScores struct {
	all, title []float32 // against the best
	cover      []float32 // the share of the title that the subject has
	// words has a bit for each of terms, the goal's first 64, that the subject has.
	words []uint64
	terms []*queryTerm
}

func (r *ranker) scoreCommits(h *index.History) commitScores {
	n := h.Len()
	s := commitScores{all: make([]float32, n), title: make([]float32, n), cover: make([]float32, n), words: make([]uint64, n)}
	type use struct{ commit, count int }
	var uses []use
	var subject float32
	for _, q := range r.query.terms {
		uses = uses[:0]
		for commit, count := range h.Docs(q.term) {
			uses = append(uses, use{commit, count})
		}
		weight, share := idf(len(uses), n), q.topical*shareIDF(len(uses), n)
		subject += share
		var bit uint64
		if q.title+q.compound+q.prose > 0 && len(uses) > 0 && len(s.terms) < 64 {
			bit, s.terms = 1<<len(s.terms), append(s.terms, q)
		}
		for _, u := range uses {
			if tokens, files := h.Size(u.commit); files <= maxCommitFiles {
				x := weight * saturate(int32(u.count), commitB, float32(tokens)/float32(h.MeanTokens))
				s.all[u.commit] += x * (q.all + q.compound)
				s.title[u.commit] += x * (q.title + q.compound)
				s.cover[u.commit] += share
				s.words[u.commit] |= bit
			}
		}
	}
	for i := range s.cover {
		s.cover[i] = float32(ratio(s.cover[i], subject))
	}
	return s
}

// searchHistory lets the commits that are most like the goal vote for their files.
func (r *ranker) searchHistory() {
	h := r.snapshot.History()
	if h == nil {
		return
	}
	r.commits = r.scoreCommits(h)
	poll := func(scores []float32) map[string]float64 {
		votes := map[string]float64{}
		for _, commit := range topCommits(scores) {
			r.vote(votes, commit, math.Pow(float64(scores[commit]), 3))
		}
		r.elect(votes, votedCandidates)
		return votes
	}
	r.tallies[score.Votes], r.tallies[score.VotesTitle] = poll(r.commits.all), poll(r.commits.title)
}

// topCommits scales scores so that the best is 1, and returns the best commits.
func topCommits(scores []float32) []int {
	var commits []int
	var top float32
	for commit, x := range scores {
		if x > 0 {
			commits, top = append(commits, commit), max(top, x)
		}
	}
	for _, commit := range commits {
		scores[commit] /= top
	}
	commits = slices.DeleteFunc(commits, func(commit int) bool { return scores[commit] < 0.25 }) // its cube is nothing
	slices.SortFunc(commits, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
	return commits[:min(len(commits), votingCommits)]
}

// vote gives weight to the files of a commit, less to each if they are many.
func (r *ranker) vote(votes map[string]float64, commit int, weight float64) {
	h := r.snapshot.History()
	if _, files := h.Size(commit); files <= maxCommitFiles {
		for path := range h.Changed(commit) {
			votes[path] += weight / math.Sqrt(float64(files))
		}
	}
}

// elect makes candidates of the wanted files that have the most votes.
func (r *ranker) elect(votes map[string]float64, limit int) {
	elected := best{limit: limit}
	for path, x := range votes {
		if f, ok := r.snapshot.Lookup(path); ok && r.wants(r.snapshot.Role(f)) && r.eligible(f) {
			elected.offer(r.snapshot, ranked{f, float32(x)})
		}
	}
	for _, entry := range elected.list {
		r.add(entry.file)
	}
}

// findCited finds the files of the commits that the goal names, as a report of
// a regression does, by their ids or by the issues in their subjects.
func (r *ranker) findCited() {
	h := r.snapshot.History()
	if h == nil {
		return
	}
	for _, cited := range r.goal.Commits {
		var commits []int
		if number, isIssue := strings.CutPrefix(cited, "#"); isIssue {
			for commit := range h.Docs(terms.Whole(number)) {
				commits = append(commits, commit)
			}
		} else if commit, ok := h.Find(cited); ok {
			commits = append(commits, commit)
		}
		for _, commit := range commits[:min(len(commits), maxSharing)] {
			var found []index.FileID
			for path := range h.Changed(commit) {
				if f, ok := r.snapshot.Lookup(path); ok && r.wants(r.snapshot.Role(f)) {
					found = append(found, f)
				}
			}
			for _, c := range r.sharing(found) {
				c.raise(score.Cited, 1/math.Sqrt(float64(len(found)*len(commits))), "changed by a commit that the goal names: %s", commitName{h, commit})
			}
		}
	}
}

// followCommits finds the files that change together with the best matches.
func (r *ranker) followCommits() {
	if r.snapshot.History() == nil {
		return
	}
	var hits []ranked
	for _, c := range r.hits {
		hits = append(hits, ranked{c.file, c.rough})
	}
	r.tallies[score.WithTests] = r.companions(slices.Concat(r.text.tests, r.text.docs))
	r.tallies[score.WithHits] = r.companions(hits)
}

func (r *ranker) companions(of []ranked) map[string]float64 {
	votes := map[string]float64{}
	for _, entry := range of {
		commits := r.snapshot.Changes(entry.file).Commits
		commits = commits[:min(len(commits), commitsPerFile)]
		own := r.snapshot.Path(entry.file)
		before := votes[own]
		for _, commit := range commits {
			r.vote(votes, commit, math.Pow(float64(min(entry.score, 1)), 2)/float64(len(commits)+2))
		}
		votes[own] = before // a file is no company for itself
	}
	r.elect(votes, votedCandidates/2)
	return votes
}

// measurePrecedents compares the goal with each candidate's own commits.
func (r *ranker) measurePrecedents() {
	h := r.snapshot.History()
	if h == nil {
		return
	}
	recents := map[string]float64{}
	r.tallies[score.VotesRecent] = recents
	s := &r.commits
	for _, c := range r.candidates {
		closest, length := -1, 0.5+float64(len(c.changes.Commits))/meanCommits
		for _, commit := range c.changes.Commits {
			if s.all[commit] == 0 {
				continue
			}
			_, files := h.Size(commit)
			share, x := 1/math.Sqrt(float64(files)), float64(s.title[commit]+s.all[commit])/2
			recents[c.path] += share * x * x * math.Exp(-float64(commit)/voteHorizon)
			for words := s.words[commit]; words != 0; words &= words - 1 {
				c.uses[s.terms[bits.TrailingZeros64(words)].index] += float32(subjectUses * share / length)
			}
			if s.cover[commit] > 0 && (closest < 0 || s.title[commit] > s.title[closest]) {
				closest = commit
			}
		}
		if closest >= 0 {
			cover := float64(s.cover[closest])
			c.noteIf(cover >= similarEnough, score.Precedent, cover*cover, "changed by a similar commit: %s", commitName{h, closest})
		}
	}
	r.countVotes()
}

// countVotes turns each tally into a signal, against the best wanted file's.
func (r *ranker) countVotes() {
	company := map[score.Signal]string{score.WithTests: "matching tests or documents", score.WithHits: "best matches"}
	for signal := range score.NumSignals {
		votes, top := r.tallies[signal], 0.0
		if votes == nil {
			continue
		}
		for _, c := range r.candidates {
			if r.wants(c.role) {
				top = max(top, votes[c.path])
			}
		}
		for _, c := range r.candidates {
			// A lone, faint vote is not worth as much as the most of many.
			if x := min(votes[c.path]/(top+0.05), 1.5); x > 0.65 && company[signal] != "" {
				c.note(signal, x, "often changes with the %s", company[signal])
			} else {
				c.set(signal, x)
			}
		}
	}
}

// A commitName prints a commit's short id and subject.
type commitName struct {
	history *index.History
	commit  int
}

func (n commitName) String() string {
	id, subject := n.history.Describe(n.commit)
	return fmt.Sprintf("%.8s %s", id, subject)
}
