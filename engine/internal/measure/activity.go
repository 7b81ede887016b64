package measure

import (
	"math"
	"path"
	"time"

	"sextant/engine/internal/match"
)

// The signals in this file ask when and how often a file changes, whatever the goal.

const day = 24 * time.Hour

// age falls in steps with the time since the file's last change. The steps are not
// tuned: they are the documented ones of docs/ranking.md.
var age = &Signal{
	Name: "age", Group: "activity", Factors: Recency, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		var x float64
		switch since := c.Changes.Age; {
		case !c.Changes.Known:
			return plain(0.5)
		case since <= 7*day:
			x = 1
		case since <= 30*day:
			x = 0.8
		case since <= 90*day:
			x = 0.5
		case since <= 180*day:
			x = 0.3
		default:
			x = 0.1
		}
		days, span := c.Changes.Age/day, 30
		if days < 7 {
			span = 7
		}
		switch {
		case c.Changes.Uncommitted:
			return shown(x, "has uncommitted changes")
		case p.Snapshot.History() != nil:
			return shownIf(days <= 30, x, "changed within %d days of HEAD", span)
		}
		return shownIf(days <= 30, x, "changed in the last %d days", span)
	},
}

// lastChange is 1 - ln(1 + n)/9, where n is the number of commits since the file's last
// one. Unlike age, it means the same in a busy project and in a quiet one.
var lastChange = &Signal{
	Name: "last_change", Group: "activity", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(_ *pool, c *candidate) reading {
		switch {
		case c.Changes.Uncommitted:
			return plain(1)
		case len(c.Changes.Commits) == 0:
			return reading{}
		}
		return plain(max(1-math.Log1p(float64(c.Changes.Commits[0]))/9, 0)) // 0 from about 8,000 commits back
	},
}

// folderInLatestCommits is the freshness of the newest commit that changed the file or
// another in its folder. Work often goes on where it last was.
var folderInLatestCommits = &Signal{
	Name: "folder_in_latest_commits", Group: "activity", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(p *pool, c *candidate) reading {
		return plain(max(fileFreshness(p, c), folderFreshness(p)[path.Dir(c.Path)]))
	},
}

// latestCommits is how many of the newest commits count as work in progress.
const latestCommits = 32

// freshness is 1 for the newest commit, and falls by a factor of e every 8 commits.
func freshness(commit int) float64 { return math.Exp(-float64(commit) / 8) }

// fileFreshness is the freshness of the file's last commit that is not a sweep.
func fileFreshness(p *pool, c *candidate) float64 {
	if c.Changes.Uncommitted {
		return 1
	}
	h := p.Snapshot.History()
	for _, commit := range c.Changes.Commits {
		if _, files := h.Size(commit); files <= match.MaxCommitFiles {
			return freshness(commit)
		}
	}
	return 0
}

// folderFreshness maps each folder to the freshness of the newest of the latest commits
// that changed a file directly in it.
var folderFreshness = perPool(func(p *pool) map[string]float64 {
	h, byFolder := p.Snapshot.History(), map[string]float64{}
	for commit := range min(h.Len(), latestCommits) {
		if _, files := h.Size(commit); files <= match.MaxCommitFiles {
			for file := range h.Changed(commit) {
				byFolder[path.Dir(file)] = max(byFolder[path.Dir(file)], freshness(commit))
			}
		}
	}
	return byFolder
})
