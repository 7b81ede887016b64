package rank

import (
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index"
	"sextant/index/files"
)

const (
	// minSimilarity is the cosine from which a vector alone makes a match.
	minSimilarity    = 0.25
	vectorCandidates = 10
)

// similarities returns the cosine of each unit of f, but for the goal's own.
func (r *ranker) similarities(vector []float32, f index.FileID) []float32 {
	if vector == nil {
		return nil
	}
	cosines := r.snapshot.Similar(vector, f)
	if r.origin.is(f) && cosines != nil {
		cosines[0], cosines[r.origin.unit] = 0, 0
	}
	return cosines
}

func highest(cosines []float32) float32 {
	if len(cosines) == 0 {
		return 0
	}
	return max(slices.Max(cosines), 0)
}

// searchVectors finds files that are about the title without sharing its words.
func (r *ranker) searchVectors() {
	model := r.snapshot.Embedder()
	if model == nil || len(r.goal.Lines) == 0 {
		return
	}
	var whole []string
	for _, line := range r.goal.Lines {
		if line.Part != goal.Trace {
			whole = append(whole, line.Text)
		}
	}
	r.vectors = [2][]float32{model.Embed(r.goal.Lines[0].Text), model.Embed(strings.Join(whole, "\n"))}
	nearest := best{limit: vectorCandidates}
	for f := range r.snapshot.Files() {
		if role := r.snapshot.Role(f); (role == files.Source || r.wants(role)) && r.eligible(f) {
			if x := highest(r.similarities(r.vectors[0], f)); x >= minSimilarity {
				nearest.offer(r.snapshot, ranked{f, x})
			}
		}
	}
	for _, entry := range nearest.list {
		r.add(entry.file)
	}
	r.byText = len(r.candidates)
}

func (r *ranker) compareVectors() {
	if r.snapshot.Embedder() == nil {
		return
	}
	var top float32
	for _, c := range r.candidates {
		title, whole := r.similarities(r.vectors[0], c.file), r.similarities(r.vectors[1], c.file)
		for _, cosines := range [][]float32{title, whole} {
			for i, x := range cosines {
				c.units[i].similarity += x / 2
			}
		}
		c.set(score.Embedding, float64(highest(whole)))
		x := float64(highest(title))
		c.noteIf(x >= minSimilarity, score.EmbeddingTitle, x, "similar in meaning (%.2f)", x)
		if r.wants(c.role) {
			top = max(top, highest(title)+highest(whole))
		}
	}
	// Cosines lie close together, so the distance to the best says more.
	for _, c := range r.candidates {
		if top > 0 {
			c.set(score.EmbeddingGap, float64(min(max(1-2*(top-c.signals[score.Embedding]-c.signals[score.EmbeddingTitle]), 0), 1)))
		}
	}
}
