package rank

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"sextant/engine/score"
	"sextant/index"
)

const (
	day = 24 * time.Hour
	// A commit that touches more files is a sweep, and says nothing about any.
	maxCommitFiles   = 20
	votingCommits    = 60
	votedCandidates  = 12
	commitsPerFile   = 60 // that are looked at for files that change together
	commitB          = 0.5
	similarEnough    = 0.35 // the share of a title that makes a commit worth showing
	recentCommits    = 8
	latelyHalfLife   = 45 * day
	churnHalfLife    = 1000 * day
	unknownAgeSignal = 0.5
)

// commitScores holds how similar each commit's subject is to the goal.
type commitScores struct {
	all, title []float32 // against the best
	cover      []float32 // the share of the title that the subject has
}

// searchHistory lets the commits that are most like the goal vote for their files.
func (r *ranker) searchHistory() {
	h := r.snapshot.History()
	if h == nil {
		return
	}
	s := commitScores{make([]float32, h.Len()), make([]float32, h.Len()), make([]float32, h.Len())}
	r.commits = s
	var found []index.Posting
	var subject float32
	for _, q := range r.query.terms {
		found = found[:0]
		for commit, count := range h.Docs(q.term) {
			found = append(found, index.Posting{File: index.FileID(commit), Count: int32(count)})
		}
		weight, share := idf(len(found), h.Len()), q.topical*shareIDF(len(found), h.Len())
		subject += share
		for _, p := range found {
			if tokens, files := h.Size(int(p.File)); files <= maxCommitFiles {
				x := weight * saturate(p.Count, commitB, float32(tokens)/float32(h.MeanTokens))
				s.all[p.File] += x * (q.all + q.compound)
				s.title[p.File] += x * (q.title + q.compound)
				s.cover[p.File] += share
			}
		}
	}
	for i := range s.cover {
		s.cover[i] = float32(ratio(s.cover[i], subject))
	}
	for _, vote := range []struct {
		scores []float32
		signal score.Signal
	}{{s.all, score.Votes}, {s.title, score.VotesTitle}} {
		votes := map[string]float64{}
		for _, commit := range topCommits(vote.scores) {
			r.vote(votes, commit, math.Pow(float64(vote.scores[commit]), 3))
		}
		r.elect(votes, votedCandidates)
		r.tallies[vote.signal] = votes
	}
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

func (r *ranker) measureHistory() {
	for _, c := range r.candidates {
		measureAge(c, r.snapshot.History() != nil)
	}
	h := r.snapshot.History()
	if h == nil {
		return
	}
	habits := map[string]float64{}
	for _, c := range r.candidates {
		var lately, churn, habit float64
		closest := -1
		for _, commit := range c.changes.Commits {
			_, files := h.Size(commit)
			if files > maxCommitFiles {
				continue
			}
			age := float64(time.Duration(max(h.Time-h.Date(commit), 0)) * time.Second)
			lately += math.Exp(-age / float64(latelyHalfLife))
			churn += math.Exp(-age / float64(churnHalfLife))
			c.set(score.Latest, max(float64(c.signals[score.Latest]), math.Exp(-float64(commit)/recentCommits)))
			x := float64(r.commits.title[commit]+r.commits.all[commit]) / 2
			habit += x * x / math.Sqrt(float64(files))
			if r.commits.cover[commit] > 0 && (closest < 0 || r.commits.title[commit] > r.commits.title[closest]) {
				closest = commit
			}
		}
		if c.changes.Uncommitted {
			c.set(score.Latest, 1)
		}
		c.set(score.Lately, math.Log1p(lately)/2)
		c.set(score.Churn, math.Log1p(churn)/4)
		habits[c.path] = habit / math.Sqrt(float64(len(c.changes.Commits)+3))
		if closest >= 0 {
			if cover := float64(r.commits.cover[closest]); cover >= similarEnough {
				c.note(score.Precedent, cover*cover, "changed by a similar commit: %s", commitName{h, closest})
			} else {
				c.set(score.Precedent, cover*cover)
			}
		}
	}
	r.tallies[score.Habit] = habits

	for _, signal := range []score.Signal{score.Votes, score.VotesTitle, score.Habit, score.WithTests, score.WithHits} {
		votes, top := r.tallies[signal], 0.0
		for _, c := range r.candidates {
			if r.wants(c.role) {
				top = max(top, votes[c.path])
			}
		}
		for _, c := range r.candidates {
			// A lone, faint vote is not worth as much as the most of many.
			x := math.Sqrt(min(votes[c.path]/(top+0.05), 1.5))
			switch {
			case signal == score.WithTests && x > 0.8:
				c.note(signal, x, "often changes with the matching tests or documents")
			case signal == score.WithHits && x > 0.8:
				c.note(signal, x, "often changes with the best matches")
			default:
				c.set(signal, x)
			}
		}
	}
}

func measureAge(c *candidate, inGit bool) {
	if !c.changes.Known {
		c.set(score.Age, unknownAgeSignal)
		return
	}
	value := 0.1
	for _, step := range []struct {
		age   time.Duration
		value float64
	}{{180 * day, 0.3}, {90 * day, 0.5}, {30 * day, 0.8}, {7 * day, 1}} {
		if c.changes.Age <= step.age {
			value = step.value
		}
	}
	switch days := int(c.changes.Age / day); {
	case c.changes.Uncommitted:
		c.note(score.Age, value, "has uncommitted changes")
	case days > 30:
		c.set(score.Age, value)
	case inGit:
		c.note(score.Age, value, "changed within %s of HEAD", spanOf(days))
	default:
		c.note(score.Age, value, "changed in the last %s", spanOf(days))
	}
}

func spanOf(days int) string {
	if days < 7 {
		return "7 days"
	}
	return "30 days"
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
