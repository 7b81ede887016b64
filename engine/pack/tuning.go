package pack

// How wide a pack is, and what its pieces are worth. `sextant-eval packs`
// measures the effect of a change.
const (
	// A pack has about sqrt(budget)/narrowness files.
	narrowness = 3.0
	// A file this far below the best confidence is not among the best matches.
	maxConfidenceGap = 0.35
	// The importers of this many of the best files count as neighbours.
	importerSeeds = 3
	// The semantic tier picks from this many times its number of files.
	similarPool = 3

	// A file's weight falls by a factor of e for each 1/steepness of confidence.
	steepness = 8.0
	// A chunk's worth grows with its match, and with its size, to these powers.
	matchPower, sizePower = 1.5, 0.2
	// A chunk with no match counts as this part of its file's best.
	noMatch = 0.02
	// The best passage outside all definitions counts as this part of the best one.
	topLevelMatch = 0.3

	// An outline has minOutline entries, and up to extraOutline more by its file's weight.
	minOutline, extraOutline = 3, 10.0
)
