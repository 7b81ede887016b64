package retrieve

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/match"
	"sextant/index"
	"sextant/index/files"
)

const numSeeds = 3

// shareSteepness turns a difference in first guesses into one of log odds.
const shareSteepness = 8

// pickSeeds gives each candidate its FirstGuess and its Share, and returns the best of those
// that are source and not data.
func pickSeeds(s *index.Snapshot, text *match.Text, candidates []*Candidate) []*Candidate {
	function := func(c *Candidate) float32 { return c.Content.BestUnit.Body + c.Content.BestUnit.BodyTitle }
	var bestFunction float32
	var seeds []*Candidate
	for _, c := range candidates {
		if c.Role == files.Source {
			bestFunction = max(bestFunction, function(c))
			if !s.Language(c.File).IsData() {
				seeds = append(seeds, c)
			}
		}
	}
	// Like those of match.Text.Relevance, these weights must not be fitted.
	for _, c := range candidates {
		c.FirstGuess = 0.6*text.Relevance(c.File) + 0.25*float32(match.Ratio(function(c), bestFunction)) +
			0.25*c.TitleNames.Total() + 0.1*c.ProseNames.Total() +
			0.2*c.Paths.Strongest().Strength + 0.1*c.Frames.Closeness()
		if c.HoldsGoal {
			c.FirstGuess += 0.25
		}
	}
	slices.SortFunc(seeds, func(a, b *Candidate) int {
		return cmp.Or(cmp.Compare(b.FirstGuess, a.FirstGuess), strings.Compare(a.Path, b.Path))
	})
	var total float64
	for _, c := range seeds {
		if c.FirstGuess > 0 {
			c.Share = math.Exp(shareSteepness * float64(c.FirstGuess-seeds[0].FirstGuess))
			total += c.Share
		}
	}
	for _, c := range seeds {
		c.Share /= max(total, 1)
	}
	return seeds[:min(len(seeds), numSeeds)]
}
