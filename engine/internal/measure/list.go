package measure

// Signals lists the signals of a file. A weights file refers to them by name, so
// one can be added or removed anywhere in the list.
var Signals = [...]*Signal{
	bias,

	text,
	allFields,
	allFieldsTitle,
	pathWords,
	bestFunctionText,
	cluesInOneFunction,
	identifiers,
	phrases,
	phrasesTitle,
	quotes,
	titleCoverage,
	embedding,
	embeddingTitle,
	embeddingNearBest,
	size,
	unknownTitleWords,

	pathNamed,
	moduleNamed,
	outsideTopicFolder,
	definesTitleName,
	definesProseName,
	inStackTrace,
	innermostFrame,
	importedBySeed,
	importsSeed,
	pairedByTestName,
	holdsGoal,

	handlesAddress,
	showsQuotedText,
	readsNamedKey,
	otherTranslation,

	similarCommitsTitle,
	closestCommit,
	commitNamed,
	changesWithTests,
	age,
	lastChange,
	folderInLatestCommits,

	unwantedTest,
	unwantedDoc,
	example,
	generated,
	data,
	migration,
	notTest,
	notDoc,
	resemblesPastedCode,
	titleMentionsTests,

	fileNameInGoal,
	rareWordInName,
	folderInTitle,
	bestFunctionName,
	commitWords,
	similarCommitsFolder,
	firstGuess,
	changedWithSeedsLately,
	sharesWordsWithSeeds,
	usedBySeeds,
	spellsSeedName,
	definitions,
}

// bias is always 1, so its weight sets where each factor starts.
var bias = &Signal{
	Name: "bias", Factors: everyFactor,
	measure: func(*pool, *candidate) reading { return plain(1) },
}
