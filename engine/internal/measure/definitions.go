package measure

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/internal/match"
)

// bestFunctionText is the BM25 of the file's best definition for the title and the
// prose, relative to the best in any file.
var bestFunctionText = &Signal{
	Name: "best_function_text", Group: "best function", Factors: Semantic | Structural, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(c.Content.BestUnit.BodyProse, p.BestUnit.BodyProse))
	},
}

// bestFunctionName is how well the best of the names that the file defines matches the
// goal's words, relative to the best in any file.
var bestFunctionName = &Signal{
	Name: "best_function_name", Group: "best function", Factors: Structural, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		return plain(match.Ratio(c.Content.BestUnit.Name, p.BestUnit.Name))
	},
}

// definitions is ln(1 + n)/2 - 1 for a file with n definitions or passages. It lets the
// fit correct the two signals above, since the best of many definitions matches by
// chance more often than the best of few.
var definitions = &Signal{
	Name: "definitions", Group: "size", Factors: Semantic | Structural,
	measure: func(_ *pool, c *candidate) reading { return plain(math.Log(float64(len(c.Content.Units)))/2 - 1) },
}

// cluesInOneFunction is exp(clueWorth × clues) for the file's function with the most
// clues, relative to the best. A function's clues are the sum of its SymbolSignals that
// are marked isClue.
//
// It favours the file where one function has everything that the goal mentions, over a
// file such as a facade, which has the same names spread over many functions.
var cluesInOneFunction = &Signal{
	Name: "clues_in_one_function", Group: "clues in one function", Factors: Structural, Prior: slight,
	measure: func(p *pool, c *candidate) reading {
		best := bestFunctions(p)
		x := best.odds[c.Index]
		return shownIf(x == 1, x, "has the function that fits best, %s", best.names[c.Index])
	},
}

const (
	// closelyRead is how many candidates are measured for cluesInOneFunction, which has
	// to decode their definitions. The others get 0.
	closelyRead = 30
	// clueWorth is the logarithm of the odds that one whole clue adds. All clues
	// count alike, since a signal must not depend on fitted weights.
	clueWorth = 0.35
)

// functionOdds holds the odds and the name of each candidate's best function, by the
// candidate's index.
type functionOdds struct {
	odds  []float64
	names []string
}

var bestFunctions = perPool(func(p *pool) functionOdds {
	odds, names := make([]float64, len(p.Candidates)), make([]string, len(p.Candidates))
	for _, c := range likeliest(p, closelyRead) {
		if p.ctx.Err() != nil {
			break
		}
		for d := range matchingDefs(p.Pool, c, p.Defs(c)) {
			if !d.Kind.IsFunc() || d.isUnwantedTest() {
				continue
			}
			var clues float32
			for i := range SymbolSignals {
				if signal := &SymbolSignals[i]; signal.isClue {
					clues += float32(signal.measure(d))
				}
			}
			if x := math.Exp(clueWorth * float64(clues)); x > odds[c.Index] {
				odds[c.Index], names[c.Index] = x, d.Qualified()
			}
		}
	}
	return functionOdds{relativeToBest(p, odds), names}
})

// likeliest returns the best candidates by their first guess, wanted ones first.
func likeliest(p *pool, limit int) []*candidate {
	const unwantedDivisor = 1000 // puts the unwanted last, but keeps their order
	guess := func(c *candidate) float32 {
		if p.Query.Wants(c.Role) {
			return c.FirstGuess
		}
		return c.FirstGuess / unwantedDivisor
	}
	best := slices.SortedFunc(slices.Values(p.Candidates), func(a, b *candidate) int {
		return cmp.Or(cmp.Compare(guess(b), guess(a)), strings.Compare(a.Path, b.Path))
	})
	return best[:min(len(best), limit)]
}
