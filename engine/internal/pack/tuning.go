package pack

// These say how many files a pack has, and what its pieces are worth. They were
// chosen with the issues of docs/dev/accuracy.md, and `sextant-eval packs` measures
// the effect of a change.
const (
	// A pack has about sqrt(budget)/filesDivisor files.
	filesDivisor = 3.0
	// The tier of mentioned files may hold this many times its share of those,
	// since the user asked for them.
	mentionedFactor = 3
	// A file this far below the best confidence is not among the best matches.
	maxConfidenceGap = 0.35
	// The importers of this many of the best files count as neighbours.
	importerSeeds = 3
	// If more files than this may import a file, they do not count as its neighbours.
	maxImporters = 200
	// The semantic tier picks from this many times its number of files.
	similarPool = 3

	// A file's weight falls by a factor of e for each 1/steepness that its
	// confidence is below the best, until it is maxShortfall below.
	steepness, maxShortfall = 8.0, 0.5
	// A chunk's worth grows with its match, and with its size, to these powers.
	matchPower, sizePower = 1.5, 0.2
	// A file's first piece also gets the file's weight to this power.
	firstPiecePower = 0.1
	// A chunk with no match counts as this part of its file's best.
	noMatch = 0.02
	// The best passage outside all definitions counts as this part of the best one.
	topLevelMatch = 0.3

	// A file of up to smallFileTokens is one piece, and a passage has about
	// passageTokens. In a small pack, both shrink to an eighth of the budget.
	smallFileTokens, passageTokens = 250, 200
	// An outline has minOutline entries, and up to extraOutline more by its file's
	// weight at a budget of outlineBudget. The extra grows with the root of the budget.
	minOutline, extraOutline, outlineBudget = 3, 10.0, 8000
	// The best piece may take half of a pack, or this many tokens if that is more.
	bestPieceTokens = 400
)
