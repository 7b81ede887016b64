package pack

import (
	"math"
	"slices"

	"sextant/engine/goal"
	"sextant/index"
	"sextant/index/terms"
)

// A query is a goal as a vector of TF-IDF weights.
type query struct {
	snapshot *index.Snapshot
	weights  map[terms.Term]float64
	length   float64
	products map[index.FileID]float64 // with each file that shares a term
}

func newQuery(s *index.Snapshot, g *goal.Goal) *query {
	const titleCounts, maxKeywords = 3, 300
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

	q := &query{snapshot: s, weights: make(map[terms.Term]float64), products: make(map[index.FileID]float64)}
	var postings []index.Posting
	for _, t := range order {
		if postings = s.AppendPostings(postings[:0], t); len(postings) == 0 {
			continue
		}
		weight := damp(counts[t]) * math.Log1p(float64(s.Len())/float64(len(postings)))
		q.weights[t], q.length = weight, math.Hypot(q.length, weight)
		for _, p := range postings {
			q.products[p.File] += weight * damp(int(p.Count))
		}
	}
	return q
}

func damp(count int) float64 { return 1 + math.Log(float64(count)) }

// matches reports whether a file has any of the goal's words.
func (q *query) matches(f index.FileID) bool { return q.products[f] > 0 }

// cosine compares the goal with a file. As is usual ("lnc.ltc"), rarity is
// weighed on the goal's side alone, so no other file has to be read.
func (q *query) cosine(f index.FileID) float64 {
	if !q.matches(f) {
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
