package match

import (
	"context"
	"math"

	"sextant/engine/internal/query"
	"sextant/index"
)

// MaxCommitFiles is the number of files in the largest commit that counts. A larger one
// is mostly a sweep such as a reformatting, whose subject says nothing about any one
// file.
const MaxCommitFiles = 20

// Commits holds how well each commit's subject matches. Its slices are indexed
// by commit, the newest first.
type Commits struct {
	// Goal and Title are the subject's BM25 for the whole goal and for its title,
	// divided by the best commit's.
	Goal, Title []float32
	// Coverage is the fraction of the title that the subject has, with rare words
	// counting for more.
	Coverage []float32

	history *index.History
	// wordShares holds each commit's part in [Commits.WordShare]. Each word of the
	// title is divided among the commits that have it, newer ones getting more.
	wordShares []float32
	// termSets holds a set for each commit, in which bit i says that the subject has
	// terms[i].
	termSets []termSet
	// terms are the first terms of the title and the prose that any subject has.
	terms []*query.Term
}

// A termSet has one bit for each of Commits.terms, of which there are at most
// termSetSize.
type termSet uint64

const termSetSize = 64

// SearchCommits scores every commit's subject.
func SearchCommits(ctx context.Context, h *index.History, q *query.Query) (*Commits, error) {
	n := h.Len()
	c := &Commits{
		Goal: make([]float32, n), Title: make([]float32, n), Coverage: make([]float32, n),
		history: h, termSets: make([]termSet, n), wordShares: make([]float32, n),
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
		var bit termSet
		if t.Title+t.Compound+t.Prose > 0 && len(uses) > 0 && len(c.terms) < termSetSize {
			bit, c.terms = 1<<len(c.terms), append(c.terms, t)
		}
		// Starting at 1 keeps a word that only one commit has from counting in full.
		all := float32(1)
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

// newness weighs a commit by its position. It is 1 for the newest, and 1/2 a hundred
// commits back.
func newness(commit int) float32 { return 1 / (1 + float32(commit)/100) }

// WordShare says how much of the past work on the title's words went to one file, whose
// commits are given. For each word it takes the fraction of the commits with that word
// that changed the file, and it returns the sum. Each commit is divided by the square
// root of its number of files.
func (c *Commits) WordShare(fileCommits []int) (sum float64) {
	for _, commit := range fileCommits {
		if share := c.wordShares[commit]; share > 0 {
			_, files := c.history.Size(commit)
			sum += float64(share) / math.Sqrt(float64(files))
		}
	}
	return sum
}

// scaleToBest divides the scores by the highest of them.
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
