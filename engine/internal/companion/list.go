package companion

// All lists every signal.
var All = []*Signal{
	ChangedTogether, ChangedTogetherLately, ChangesOnlyWith, ChangedWithPartners, ChangedWithLikes,
	ChangedForWords, CreatedTogether, LastChange, Busy,
	SameStem, NamesAlike, NamedTest, SameFolder, NearFolder, PathsAlike, MainPath, PathParts, SameType, Length,
	SharedWords, NewWords, OldWords, LostWords, NearWords, DefNames, DefinesWord, NamedByWord, NamesSource,
	WordParts, FileWords, DefsAlike, OldText, NewText, NearText,
	Uses, UsesIndirectly, TestsUser, UsedBy, Lacks, Overrides, Imports, ImportedBy,
}

// Quick has bounds that suit a caller who asks at every keystroke, and who adds the
// signals. They were chosen by timing them.
var Quick = Options{Common: 24, Hub: 8, Budget: 24, Commits: 40}
