package retrieve

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/match"
	"sextant/engine/internal/trail"
	"sextant/index"
	"sextant/index/files"
)

const numSeeds = 3

// chanceSteepness is the inverse temperature of the softmax behind Candidate.Chance. A
// first guess that is higher by 1/8 makes a file e times as likely.
const chanceSteepness = 8

// pickSeeds sets each candidate's FirstGuess and Chance, and returns the best few that
// are source and not data.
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
	// These weights were chosen by eye. They must not be fitted, for the reason given
	// at [match.Text.Relevance].
	for _, c := range candidates {
		c.FirstGuess = 0.6*text.Relevance(c.File) + 0.25*float32(match.Ratio(function(c), bestFunction)) +
			0.25*c.TitleNames.Total() + 0.1*c.ProseNames.Total() +
			0.2*c.Paths.Strongest().Strength + 0.1*c.Frames.Closeness() + 0.3*c.Precedent +
			0.5*float32(c.Trails.Strongest(trail.Ends).Strength)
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
			c.Chance = math.Exp(chanceSteepness * float64(c.FirstGuess-seeds[0].FirstGuess))
			total += c.Chance
		}
	}
	for _, c := range seeds {
		c.Chance /= max(total, 1)
	}
	return seeds[:min(len(seeds), numSeeds)]
}
