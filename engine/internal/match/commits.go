package match

import (
	"context"
	"math"

	"sextant/engine/internal/query"
	"sextant/index"
)

// MaxCommitFiles is the size of the largest commit that counts. One that touches
// more files is a sweep, and says nothing about any of them.
const MaxCommitFiles = 20

// Commits holds how well each commit's subject matches. Its slices are indexed
// by commit, the newest first.
type Commits struct {
	// Goal and Title are the matches with the whole goal and with its title, as
	// parts of the best commit's.
	Goal, Title []float32
	// Coverage is the part of the title's weight that the subject has.
	Coverage []float32

	history *index.History
	// wordShares has, for each commit, its part of the commits with each word of the title, summed.
	wordShares []float32
	// termSets has a bit for each of terms that the subject has.
	termSets []uint64
	terms    []*query.Term // the first 64 of the title and the prose that any subject has
}

// SearchCommits scores every commit's subject.
func SearchCommits(ctx context.Context, h *index.History, q *query.Query) (*Commits, error) {
	n := h.Len()
	c := &Commits{
		Goal: make([]float32, n), Title: make([]float32, n), Coverage: make([]float32, n),
		history: h, termSets: make([]uint64, n), wordShares: make([]float32, n),
	}
	type use struct{ commit, count int }
	var uses []use
	var wholeTitle float32
	for _, t := range q.Terms {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		uses = uses[:0]
		for commit, count := range h.Docs(t.Key) {
			uses = append(uses, use{commit, count})
		}
		weight, titleWeight := idf(len(uses), n), t.TitlePart*boundedIDF(len(uses), n)
		wholeTitle += titleWeight
		var bit uint64
		if t.Title+t.Compound+t.Prose > 0 && len(uses) > 0 && len(c.terms) < 64 {
			bit, c.terms = 1<<len(c.terms), append(c.terms, t)
		}
		all := float32(1) // so that a word's only commit does not have all of it
		for _, u := range uses {
			if _, files := h.Size(u.commit); files <= MaxCommitFiles {
				all += newness(u.commit)
			}
		}
		for _, u := range uses {
			if tokens, files := h.Size(u.commit); files <= MaxCommitFiles {
				c.wordShares[u.commit] += (t.TitlePart + t.Compound) * newness(u.commit) / all
				x := weight * saturate(int32(u.count), subjectB, float32(tokens)/float32(h.MeanTokens))
				c.Goal[u.commit] += x * (t.All + t.Compound)
				c.Title[u.commit] += x * (t.Title + t.Compound)
				c.Coverage[u.commit] += titleWeight
				c.termSets[u.commit] |= bit
			}
		}
	}
	for i, x := range c.Coverage {
		c.Coverage[i] = float32(Ratio(x, wholeTitle))
	}
	scaleToBest(c.Goal)
	scaleToBest(c.Title)
	return c, nil
}

// newness is 1 for the newest commit, and 1/2 for the hundredth.
func newness(commit int) float32 { return 1 / (1 + float32(commit)/100) }

// WordShare sums, over the words of the title, the part of the commits with that word
// that are among a file's. A commit counts for less if it has many files.
func (c *Commits) WordShare(fileCommits []int) (sum float64) {
	for _, commit := range fileCommits {
		if share := c.wordShares[commit]; share > 0 {
			_, files := c.history.Size(commit)
			sum += float64(share) / math.Sqrt(float64(files))
		}
	}
	return sum
}

func scaleToBest(scores []float32) {
	var best float32
	for _, x := range scores {
		if x > best {
			best = x
		}
	}
	for i, x := range scores {
		if x > 0 {
			scores[i] = x / best
		}
	}
}
