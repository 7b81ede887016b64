package measure

import (
	"math"

	"sextant/engine/internal/companion"
)

// The signals in this file belong to retrieval's second pass. It supposes that the best
// functions of the seeds will change, and asks package companion which other files
// would then change too.

// firstGuess is the square root of the file's chance of being the answer, by the rough
// score that chose the seeds.
//
// The other signals here reward the files around the best seed, but give that seed
// nothing, since a file is not its own companion. Without this signal to balance them,
// those files would overtake it.
var firstGuess = &Signal{
	Name: "first_guess", Group: "second pass", Factors: Semantic | Structural, Prior: slight,
	measure: func(_ *pool, c *candidate) reading { return plain(math.Sqrt(c.Chance)) },
}

// changedWithSeedsLately is how often the seeds' last few commits changed the file too.
var changedWithSeedsLately = fromCompanion(companion.ChangedTogetherLately, Recency)

// sharesWordsWithSeeds grows with the rare names in the seeds' best functions that the file has too.
var sharesWordsWithSeeds = fromCompanion(companion.SharedWords, Structural)

// usedBySeeds says that the seeds' best functions use something that the file defines.
var usedBySeeds = fromCompanion(companion.UsedBy, Structural)

// fromCompanion returns a signal that has the name and the evidence of one of package
// companion.
func fromCompanion(signal *companion.Signal, factors Factors) *Signal {
	const worthShowing = 0.3
	return &Signal{
		Name: signal.Name, Group: "second pass", Factors: factors, Prior: slight, NeedsHistory: signal.NeedsHistory,
		measure: func(_ *pool, c *candidate) reading {
			r := c.Companion(signal)
			// The reading is an unbounded sum. The square root keeps many small reasons
			// from outweighing how well the file itself matches.
			x := math.Sqrt(r.Value)
			return shownIf(x >= worthShowing && r.Clue != nil, x, "%s", r.Clue)
		},
	}
}
