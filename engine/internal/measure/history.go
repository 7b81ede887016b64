package measure

import (
	"fmt"
	"math"

	"sextant/engine/internal/match"
	"sextant/engine/internal/retrieve"
	"sextant/index"
)

// similarCommits is the file's votes from commits whose subjects are like the goal.
var similarCommits = &Signal{
	Name: "similar_commits", Group: "similar commits", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(p *pool, c *candidate) reading { return plain(votesByGoal(p)[c.Index]) },
}

var votesByGoal = tally(func(p *pool) retrieve.Votes { return p.Votes.ByGoal })

// similarCommitsTitle is similarCommits for the title alone.
var similarCommitsTitle = &Signal{
	Name: "similar_commits_title", Group: "similar commits", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(p *pool, c *candidate) reading { return plain(votesByTitle(p)[c.Index]) },
}

var votesByTitle = tally(func(p *pool) retrieve.Votes { return p.Votes.ByTitle })

// recentSimilarCommits adds up how like the goal the file's own commits are, with
// newer ones counting for more.
var recentSimilarCommits = &Signal{
	Name: "recent_similar_commits", Group: "similar commits", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(p *pool, c *candidate) reading { return plain(recentVotes(p)[c.Index]) },
}

var recentVotes = tally(func(p *pool) retrieve.Votes {
	const horizon = 400 // a commit this many commits back counts for 1/e of the newest
	h, votes := p.Snapshot.History(), retrieve.Votes{}
	for _, c := range p.Candidates {
		for _, commit := range c.Changes.Commits {
			if p.Commits.Goal[commit] > 0 {
				_, files := h.Size(commit)
				share, x := 1/math.Sqrt(float64(files)), float64(p.Commits.Title[commit]+p.Commits.Goal[commit])/2
				votes[c.Path] += share * x * x * math.Exp(-float64(commit)/horizon)
			}
		}
	}
	return votes
})

// closestCommit is the square of how much of the title the file's most similar
// commit has in its subject.
var closestCommit = &Signal{
	Name: "closest_commit", Group: "similar commits", Factors: Recency, Prior: slight, NeedsHistory: true, AlwaysShown: true,
	measure: func(p *pool, c *candidate) reading {
		const worthShowing = 0.35
		scores, closest := p.Commits, -1
		for _, commit := range c.Changes.Commits {
			if scores.Goal[commit] > 0 && scores.Coverage[commit] > 0 && (closest < 0 || scores.Title[commit] > scores.Title[closest]) {
				closest = commit
			}
		}
		if closest < 0 {
			return reading{}
		}
		x := float64(scores.Coverage[closest])
		return shownIf(x >= worthShowing, x*x, "changed by a similar commit: %s", commitName{p.Snapshot.History(), closest})
	},
}

// commitNamed says that the file was changed by a commit that the goal names, by
// its id or its issue.
var commitNamed = &Signal{
	Name: "commit_named", Group: "commits named", Factors: Structural | Recency, Prior: slight, NeedsHistory: true, about: howFound,
	measure: func(p *pool, c *candidate) (best reading) {
		for _, named := range c.Commits {
			if x := float32(1 / math.Sqrt(float64(named.Meanings))); x > best.value {
				best = shown(x, "changed by a commit that the goal names: %s", commitName{p.Snapshot.History(), named.Commit})
			}
		}
		return best
	},
}

// oftenTogether is the part of the most votes from which a file is said to change
// often with others.
const oftenTogether = 0.65

// changesWithTests is how often the file changes together with the tests and
// documents that match best.
var changesWithTests = &Signal{
	Name: "changes_with_tests", Group: "changing together", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(p *pool, c *candidate) reading {
		x := votesWithTests(p)[c.Index]
		return shownIf(x > oftenTogether, x, "often changes with the matching tests or documents")
	},
}

var votesWithTests = tally(func(p *pool) retrieve.Votes { return p.Votes.WithTests })

// changesWithSeeds is how often the file changes together with the seeds.
var changesWithSeeds = &Signal{
	Name: "changes_with_seeds", Group: "changing together", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(p *pool, c *candidate) reading {
		x := votesWithSeeds(p)[c.Index]
		return shownIf(x > oftenTogether, x, "often changes with the best matches")
	},
}

var votesWithSeeds = tally(func(p *pool) retrieve.Votes { return p.Votes.WithSeeds })

// tally gives each candidate its votes as a part of the most that a wanted one has.
func tally(votesOf func(*pool) retrieve.Votes) func(*pool) []float64 {
	// This is added to the most, so that a lone, faint vote is not worth a full 1.
	const damping = 0.05
	return perPool(func(p *pool) []float64 {
		votes, parts := votesOf(p), make([]float64, len(p.Candidates))
		var most float64
		for i, c := range p.Candidates {
			if parts[i] = votes[c.Path]; p.Query.Wants(c.Role) {
				most = max(most, parts[i])
			}
		}
		for i, x := range parts {
			parts[i] = min(x/(most+damping), match.MaxRatio)
		}
		return parts
	})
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
