package measure

import (
	"math"

	"sextant/engine/internal/companion"
)

// The signals in this file are the second pass. They take the best functions of the
// seeds for the first part of the change, and ask whether the file belongs to the rest.

// firstGuess is the file's part of the chances by the rough score that chose the seeds.
//
// The best seed is nobody's companion. This keeps its companions from passing it.
var firstGuess = &Signal{
	Name: "first_guess", Group: "second pass", Factors: Semantic | Structural, Prior: slight,
	measure: func(_ *pool, c *candidate) reading { return plain(math.Sqrt(c.Share)) },
}

// changedWithSeedsLately is how often the seeds' last few commits changed the file too.
var changedWithSeedsLately = fromCompanion(companion.ChangedTogetherLately, Recency)

// sharesWordsWithSeeds grows with the rare names in the seeds' best functions that the file has too.
var sharesWordsWithSeeds = fromCompanion(companion.SharedWords, Structural)

// usedBySeeds says that the seeds' best functions use something that the file defines.
var usedBySeeds = fromCompanion(companion.UsedBy, Structural)

func fromCompanion(signal *companion.Signal, factors Factors) *Signal {
	const worthShowing = 0.3
	return &Signal{
		Name: signal.Name, Group: "second pass", Factors: factors, Prior: slight, NeedsHistory: signal.NeedsHistory,
		measure: func(_ *pool, c *candidate) reading {
			r := c.Companion(signal)
			x := math.Sqrt(r.Value) // so that many reasons do not drown the file's own match
			return shownIf(x >= worthShowing && r.Clue != nil, x, "%s", r.Clue)
		},
	}
}
