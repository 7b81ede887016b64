// Package spec is the form that each language's package fills in. It holds no
// language, and does nothing with what is filled in.
package spec

import (
	"regexp"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

// A Language describes one kind of file. Code has a Table, prose has Sections,
// a manifest has Manifest, and plain text and data have none of the three.
type Language struct {
	// Name is what status, packs and settings call the language.
	Name string
	// Extensions are in lower case, with their dot.
	Extensions []string
	// FileNames win over any language's Extensions. Each may have one star, before
	// its extension.
	FileNames []string
	// Interpreters are the programs, without their version, by which the first
	// line of a script with no extension names the language.
	Interpreters []string

	// EditorIDs are the protocol's language ids. They decide for a document that
	// has no file name yet.
	EditorIDs []string
	// VimFiletypes are the file types to which Neovim attaches the server.
	VimFiletypes []string

	// TestDirs are the folders that hold tests: a name with at most one star, or
	// two names as in "src/*Test". Nil means the folders common to many
	// languages.
	TestDirs []string
	// TestFiles are patterns with at most one star, which is the test's subject. One
	// that ends in ".?" takes any extension.
	TestFiles []string
	// SourceDirs are folders, as in TestDirs, in which TestFiles do not hold.
	SourceDirs []string
	// TestNames are patterns as in TestFiles that hold only in TestDirs, since source has
	// names like "TypeSpec.kt" too.
	TestNames []string

	// Written, if set, blanks in a copy what a program has stored in a file beside
	// what people wrote. It must not move any offset.
	Written func(text []byte) []byte

	// Table reads the syntax of code.
	Table *extract.Table
	// Dialect, if set, chooses the Table by the text, where the name misleads.
	Dialect func(text []byte) *extract.Table
	// Rule binds imports. All code has one.
	Rule    rule.Keyed
	Scoping rule.Scoping
	// Component is set if a file is itself something that a tag can name.
	Component bool
	// MethodsApart is set if a method may be in another file than its type.
	MethodsApart bool
	// ConstructorsNamedAfterType is set if a constructor has its type's name.
	ConstructorsNamedAfterType bool

	// Sections finds the sections of a document.
	Sections func(text []byte) []facts.Def
	// Data is set for what is recorded or drawn, and not written by hand.
	Data bool
	// Manifest reads the settings that a Rule needs.
	Manifest func(text []byte) facts.Header

	// The rest applies to text whose language is not known, such as a goal. So
	// one language of a family can speak for the others.

	Frames []FrameFormat
	// QuotedImports reads the imports on one line of code that a goal quotes.
	QuotedImports func(line string) []facts.Import
	Conventions   Conventions
}

// A FrameFormat is one way in which a stack trace prints a frame.
type FrameFormat struct {
	// Pattern matches a trimmed line. It has groups named path, line and function,
	// as far as the format has those parts.
	Pattern func() *regexp.Regexp
	// Every line that Pattern matches starts with Prefix and holds Clue. They
	// spare most lines the pattern, and most runs its compilation.
	Prefix, Clue string
	// PathFirst is set if the line starts with a bare path, and so could be a sentence.
	PathFirst bool
	// Loose is set if Pattern also fits other formats, which are then tried first.
	Loose bool
	// OutermostFirst is set if a trace ends with the frame that failed.
	OutermostFirst bool
	// Path, if set, completes the path from the name of the function.
	Path func(file, function string) string
}
