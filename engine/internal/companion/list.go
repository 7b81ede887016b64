package companion

// All lists every signal.
var All = []*Signal{
	ChangedTogether, ChangedTogetherLately, ChangesOnlyWith, ChangedWithPartners, ChangedWithLikes,
	ChangedForWords, CreatedTogether, LastChange, Busy,
	SameStem, NamesAlike, NamedTest, SameFolder, NearFolder, PathsAlike, MainPath, PathParts, SameType, Length,
	KeyUsers, Clients, Routes, UsedKeys, Renders, LacksKey,
	SpellsField, NearFields, AllFields, NearHyphens, ForeignWords, ForeignNear,
	SharedWords, NewWords, OldWords, LostWords, NearWords, DefNames, DefinesWord, NamedByWord, NamesSource,
	WordParts, FileWords, DefsAlike, OldText, NewText, NearText,
	Uses, UsesIndirectly, TestsUser, UsedBy, Lacks, Overrides, Imports, ImportedBy,
}

// Quick has bounds that are tight enough to use at every keystroke. They were chosen by
// timing them. The caller must set Signals.
var Quick = Options{Common: 24, Hub: 8, Budget: 24, Commits: 40}
