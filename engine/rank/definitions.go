package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"sextant/engine/score"
)

const (
	// closelyRead is how many candidates have their definitions decoded.
	closelyRead = 30
	// clueWorth is the log of the odds that one whole clue adds.
	clueWorth = 0.35
)

// clues are the signals that speak for a function. They count alike, since a
// signal of a file must not depend on fitted weights.
var clues = []score.SymbolSignal{
	score.SymbolBody, score.SymbolBodyTitle, score.SymbolBodyProse, score.SymbolInFile, score.SymbolCover,
	score.SymbolName, score.SymbolNamed, score.SymbolNamedTitle, score.SymbolOwnerNamed, score.SymbolOwnerName,
	score.SymbolPointedAt, score.SymbolInnermost, score.SymbolSize,
}

// compareDefinitions favours the file in which the clues meet in one function. A
// facade has the goal's names too, but spread over many short ones.
func (r *ranker) compareDefinitions() {
	odds := make([]float64, len(r.candidates))
	names := make([]string, len(r.candidates))
	for _, i := range r.likeliest(closelyRead) {
		c := r.candidates[i]
		defs := r.snapshot.Defs(c.file)
		for s := range r.measureSymbols(c, defs) {
			if s.Signals[score.SymbolNotFunction] > 0 || s.Signals[score.SymbolTest] > 0 {
				continue
			}
			var sum float32
			for _, clue := range clues {
				sum += s.Signals[clue]
			}
			if x := math.Exp(clueWorth * float64(sum)); x > odds[i] {
				odds[i], names[i] = x, defs[s.Def].Qualified()
			}
		}
	}
	for i, x := range r.relative(odds) {
		r.candidates[i].noteIf(x == 1, score.Definition, x, "has the function that fits best, %s", names[i])
	}
}

// likeliest returns the indexes of the best candidates so far, wanted ones first.
func (r *ranker) likeliest(limit int) []int {
	order := make([]int, len(r.candidates))
	for i := range order {
		order[i] = i
	}
	worth := func(c *candidate) float32 {
		if r.wants(c.role) {
			return c.rough
		}
		return c.rough / 1000
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := r.candidates[i], r.candidates[j]
		return cmp.Or(cmp.Compare(worth(b), worth(a)), strings.Compare(a.path, b.path))
	})
	return order[:min(len(order), limit)]
}
