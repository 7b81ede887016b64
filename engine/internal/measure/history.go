package measure

import (
	"fmt"
	"math"
	"path"

	"sextant/engine/internal/match"
	"sextant/engine/internal/retrieve"
	"sextant/index"
)

// similarCommitsTitle is the file's votes from the commits whose subjects are like the
// title, relative to the most that a wanted file has.
var similarCommitsTitle = &Signal{
	Name: "similar_commits_title", Group: "similar commits", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(p *pool, c *candidate) reading { return plain(votesByTitle(p)[c.Index]) },
}

var votesByTitle = relativeVotes(func(p *pool) retrieve.Votes { return p.Votes.ByTitle })

// commitWords is the square root of [match.Commits.WordShare]: how many of the commits
// with the title's words changed this file.
var commitWords = &Signal{
	Name: "commit_words", Group: "similar commits", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(p *pool, c *candidate) reading { return plain(math.Sqrt(p.Commits.WordShare(c.Changes.Commits))) },
}

// similarCommitsFolder is the logarithm of a ratio: the share that the file's folder
// has of the commits that are like the title, over its share of all recent commits. It
// is negative for a busy folder that such commits leave alone.
var similarCommitsFolder = &Signal{
	Name: "similar_commits_folder", Group: "similar commits", Factors: Recency, Prior: slight, NeedsHistory: true,
	measure: func(p *pool, c *candidate) reading {
		const floor = 0.02 // added to both shares, so that tiny ones give a ratio near 1
		folder := path.Dir(c.Path)
		return plain(math.Log((similarFolders(p)[folder]+floor)/(retrieve.ActivityOf(p.Snapshot).Folders[folder]+floor)) / 3)
	},
}

var similarFolders = perPool(func(p *pool) map[string]float64 { return p.Votes.ByTitle.FolderShares() })

// closestCommit is the square of the fraction of the title that is in the subject of
// the file's most similar commit.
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

// oftenTogether is the value of changesWithTests above which it is shown as evidence.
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

var votesWithTests = relativeVotes(func(p *pool) retrieve.Votes { return p.Votes.WithTests })

// relativeVotes returns a function that gives each candidate's votes, divided by the
// most that a wanted candidate has plus [retrieve.VoteSmoothing].
func relativeVotes(votesOf func(*pool) retrieve.Votes) func(*pool) []float64 {
	return perPool(func(p *pool) []float64 {
		votes, parts := votesOf(p), make([]float64, len(p.Candidates))
		var most float64
		for i, c := range p.Candidates {
			if parts[i] = votes[c.Path]; p.Query.Wants(c.Role) {
				most = max(most, parts[i])
			}
		}
		for i, x := range parts {
			parts[i] = min(x/(most+retrieve.VoteSmoothing), match.MaxRatio)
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
