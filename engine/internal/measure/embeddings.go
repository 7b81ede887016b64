package measure

import "sextant/engine/internal/match"

// embedding is the cosine of the whole goal with the file's most similar definition.
var embedding = &Signal{
	Name: "embedding", Group: "embeddings", Factors: Semantic, Prior: slight, NeedsModel: true,
	measure: func(_ *pool, c *candidate) reading { return plain(c.Content.GoalCosine) },
}

// embeddingTitle is the cosine of the title with the file's most similar definition.
var embeddingTitle = &Signal{
	Name: "embedding_title", Group: "embeddings", Factors: Semantic, Prior: fair, NeedsModel: true,
	measure: func(_ *pool, c *candidate) reading {
		x := float64(c.Content.TitleCosine)
		return shownIf(x >= match.MinCosine, x, "similar in meaning (%.2f)", x)
	},
}

// embeddingNearBest is 1 for the wanted file with the highest sum of the two cosines
// above, and falls to 0 for a sum that is lower by 0.5.
//
// The cosines of a workspace's files lie close together, so the distance from the best
// says more than a cosine itself does.
var embeddingNearBest = &Signal{
	Name: "embedding_near_best", Group: "embeddings", Factors: Semantic, Prior: fair, NeedsModel: true,
	measure: func(p *pool, c *candidate) reading {
		best := bestCosines(p)
		if best == 0 {
			return reading{}
		}
		gap := best - c.Content.GoalCosine - c.Content.TitleCosine
		return plain(min(max(1-2*gap, 0), 1))
	},
}

var bestCosines = perPool(func(p *pool) (best float32) {
	for _, c := range p.Candidates {
		if p.Query.Wants(c.Role) {
			best = max(best, c.Content.TitleCosine+c.Content.GoalCosine)
		}
	}
	return best
})
