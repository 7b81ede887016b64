package spec

// Conventions are the customs of a language and of its tools. They are applied
// to goals, references and paths, whose language is not known, so those of all
// languages hold at once. What is added here can change answers in any project.
type Conventions struct {
	// ScopeSeparators join the parts of a qualified name in code, as a dot does.
	ScopeSeparators []string
	// DocSeparators do so only in documents, as in "Invoice#total".
	DocSeparators []string
	// MemberOperators select a member of a value, as a dot does.
	MemberOperators []string
	// NameDecorations may stand around the parts of a name, as in "(*Server).Close".
	NameDecorations []string
	// CallMarks end a name where it is used but not where it is defined, as in "select!".
	CallMarks []string
	// FieldMarks start the name of a field, as "$" does in PHP.
	FieldMarks []string
	// NameEndings may be the last character of a name, as in "valid?".
	NameEndings []string
	// PathSeparators join the parts of a qualified name, and also those of a path.
	PathSeparators []string
	// ArityMarks put the number of its parameters after a function, as in "add/2".
	ArityMarks []string
	// OperatorKeywords are in the names whose brackets belong to them, as in "operator[]".
	OperatorKeywords []string
	// RootModules start a name at the root of a project, as in "crate::billing".
	RootModules []string

	// TestPrefixes and TestSuffixes turn the name of a definition into that of its test.
	TestPrefixes, TestSuffixes []string
	// TraceHeadings start the line before a new stack trace.
	TraceHeadings []string
	// CommentOpeners and CommentClosers find comments where no grammar does, and
	// are trimmed from the text of a TODO.
	CommentOpeners, CommentClosers []string
	// BlockComments are the comments that may start anywhere and run over several lines,
	// where no grammar finds them. Each is its opener, "…" and its closer. One with no closer
	// starts a line, and holds the lines that are indented under it.
	BlockComments []string

	// FolderStems name, without extension, the files that stand for their folder.
	FolderStems []string
	// GeneratedEndings end, in lower case, the names of files that a tool writes.
	GeneratedEndings []string
	// HandwrittenEndings end the names in which "_generated" is an ordinary word.
	HandwrittenEndings []string
	// VendorFolders hold copies of other projects.
	VendorFolders []string
	// ToolFolders hold what package managers and other tools write.
	ToolFolders []string
	// TargetOwners are the build files beside which a folder named "target" is output.
	TargetOwners []string
	// MinifiedExtensions are those of the files that are often shipped minified.
	MinifiedExtensions []string
	// LongLineExtensions are those of the files in which a paragraph is often one line.
	LongLineExtensions []string
}
