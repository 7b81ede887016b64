package pack

import (
	"context"
	"math"
	"slices"

	"sextant/engine/internal/goal"
	"sextant/index"
	"sextant/index/terms"
)

// A query is a goal as a vector of TF-IDF weights.
type query struct {
	snapshot *index.Snapshot
	weights  map[terms.Term]float64
	length   float64                  // the Euclidean norm of weights
	products map[index.FileID]float64 // the dot product with each file that shares a term
	inPath   map[index.FileID]bool    // the files whose path has a term
}

func newQuery(ctx context.Context, s *index.Snapshot, g *goal.Parsed) (*query, error) {
	const (
		titleCounts = 3   // a word of the title counts as this many; chosen by eye
		maxKeywords = 300 // bounds the work that one goal can ask for
	)
	var order []terms.Term // sums must not depend on the order of a map
	counts := make(map[terms.Term]int)
	for _, keyword := range g.Keywords[:min(len(g.Keywords), maxKeywords)] {
		for _, t := range terms.Expand(keyword.Text) {
			if counts[t] == 0 {
				order = append(order, t)
			}
			for _, n := range keyword.Counts {
				counts[t] += n
			}
			counts[t] += keyword.Counts[goal.Title] * (titleCounts - 1)
		}
	}

	q := &query{snapshot: s, weights: make(map[terms.Term]float64), products: make(map[index.FileID]float64), inPath: map[index.FileID]bool{}}
	var postings []index.Posting
	for _, t := range order {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, p := range s.AppendPostings(postings[:0], t.In(terms.Path)) {
			q.inPath[p.File] = true
		}
		if postings = s.AppendPostings(postings[:0], t); len(postings) == 0 {
			continue
		}
		weight := damp(counts[t]) * math.Log1p(float64(s.Len())/float64(len(postings)))
		q.weights[t], q.length = weight, math.Hypot(q.length, weight)
		for _, p := range postings {
			q.products[p.File] += weight * damp(int(p.Count))
		}
	}
	return q, nil
}

func damp(count int) float64 { return 1 + math.Log(float64(count)) }

// matches reports whether a file has any of the goal's words, in its text or its path.
func (q *query) matches(f index.FileID) bool { return q.products[f] > 0 || q.inPath[f] }

// cosine compares the goal with a file. Only the goal's side is weighted by IDF,
// which is the scheme called lnc.ltc, so no other file has to be read.
func (q *query) cosine(f index.FileID) float64 {
	if q.products[f] == 0 {
		return 0
	}
	var squares float64
	for _, count := range q.snapshot.Terms(f) {
		squares += damp(count) * damp(count)
	}
	return q.products[f] / (q.length * math.Sqrt(squares))
}

// overlap returns the weight of the goal's terms that occur in text.
func (q *query) overlap(text string) (sum float64) {
	found := terms.Of(text)
	slices.Sort(found)
	for _, t := range slices.Compact(found) {
		sum += q.weights[t]
	}
	return sum
}
