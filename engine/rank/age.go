package rank

import (
	"maps"
	"math"
	"path"
	"time"

	"sextant/engine/score"
)

const day = 24 * time.Hour

const (
	latestCommits    = 32
	latestCandidates = 8
)

// How far back a commit is when it counts for 1/e of the newest.
const (
	latestHorizon  = 8 // commits
	focusedHorizon = 3000
)

// followLatest makes candidates of what the newest commits touched. Work goes on
// where it left off, so a faint match is enough there.
func (r *ranker) followLatest() {
	h := r.snapshot.History()
	if h == nil {
		return
	}
	votes := map[string]float64{}
	for commit := range min(h.Len(), latestCommits) {
		r.vote(votes, commit, 1/float64(commit+1))
	}
	maps.DeleteFunc(votes, func(file string, _ float64) bool {
		f, ok := r.snapshot.Lookup(file)
		return !ok || r.text.rough(r.text.of(f)) == 0
	})
	r.elect(votes, latestCandidates)
}

// measureActivity asks when and how often each candidate changes, whatever the goal.
func (r *ranker) measureActivity() {
	h := r.snapshot.History()
	for _, c := range r.candidates {
		measureAge(c, h != nil)
	}
	if h == nil {
		return
	}
	latestInFolder := map[string]float64{}
	for commit := range min(h.Len(), latestCommits) {
		if _, files := h.Size(commit); files <= maxCommitFiles {
			for file := range h.Changed(commit) {
				latestInFolder[path.Dir(file)] = max(latestInFolder[path.Dir(file)], math.Exp(-float64(commit)/latestHorizon))
			}
		}
	}
	for _, c := range r.candidates {
		var latest, focused float64
		for _, commit := range c.changes.Commits {
			if _, files := h.Size(commit); files <= maxCommitFiles {
				if latest == 0 {
					latest = math.Exp(-float64(commit) / latestHorizon)
				}
				focused += math.Exp(-float64(commit)/focusedHorizon) / float64(files*files)
			}
		}
		if c.changes.Uncommitted {
			latest = 1
			c.set(score.Recent, 1)
		} else if len(c.changes.Commits) > 0 {
			c.set(score.Recent, max(1-math.Log1p(float64(c.changes.Commits[0]))/9, 0))
		}
		c.set(score.Latest, latest)
		c.set(score.NearLatest, max(latest, latestInFolder[path.Dir(c.path)]))
		// A busy file collects votes whatever the goal. This lets the fit allow for that.
		c.set(score.Focused, math.Log1p(focused)/3)
	}
}

func measureAge(c *candidate, inGit bool) {
	if !c.changes.Known {
		c.set(score.Age, 0.5)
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
