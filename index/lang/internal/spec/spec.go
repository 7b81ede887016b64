// Package spec is the form that each language's package fills in. It holds no
// language, and does nothing with what is filled in.
package spec

import (
	"regexp"

	"sextant/index/lang/internal/extract"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/provision"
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
	// Opening is another way for a text to show that it is in the language.
	Opening Opening

	// EditorIDs are the protocol's language ids. They decide for a document that
	// has no file name yet.
	EditorIDs []string
	// VimFiletypes are the file types to which Neovim attaches the server.
	VimFiletypes []string

	// TestDirs are the folders that hold tests: a name with at most one star, or
	// two names as in "src/*Test". Nil means the folders common to many
	// languages.
	TestDirs []string
	// TestFiles are patterns for the names of tests. Each has at most one star, which
	// stands for the test's subject. A pattern that ends in ".?" takes any extension.
	TestFiles []string
	// SourceDirs are folders, written as TestDirs are, in which no name makes a file a test.
	SourceDirs []string
	// TestNames are patterns like TestFiles, which give the subject of a file in TestDirs
	// but do not make a file a test. Source has names like "TypeSpec.kt" too.
	TestNames []string
	// Runnable are the kinds of test code that a runner accepts.
	Runnable []Runnable

	// Written, if set, returns a copy of a text in which the output that a program has
	// stored there is blanked. It must not move any offset.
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

	// Compiled is set if a compiler checks every name before the code runs.
	Compiled bool
	// Provision says how a name can exist with no definition that the graph finds.
	Provision provision.Rules

	// Sections finds the sections of a document.
	Sections func(text []byte) []facts.Def
	// Data is set for what is recorded or drawn, and not written by hand.
	Data bool
	// Translation is set if a tool writes the files, and translators fill them in.
	Translation bool
	// Bulky is set if a file is larger by its nature than people would write, as one with all of a
	// project's translations is. It may be many times the usual size.
	Bulky bool
	// Manifest reads the settings that a Rule needs.
	Manifest func(text []byte) facts.Header

	// Marks find keys in a template, or in the markup around code.
	Marks []layer.Mark
	// Catalogs and Placements go by a file's path. They apply to files of any language.
	Catalogs   []layer.Catalog
	Placements []layer.Placement

	// The rest applies to text whose language is not known, such as a goal. The entries
	// of all languages are used together, so related languages need not repeat them.

	Frames []FrameFormat
	// QuotedImports reads the imports on one line of code that a goal quotes.
	QuotedImports func(line string) []facts.Import
	Conventions   Conventions
}

// An Opening is how the files of a language start.
type Opening struct {
	// Starts each begin with "<".
	Starts []string
	// Extension is one that the language shares with another. If it is "", the opening
	// decides for the files that no language claims by name.
	Extension string
}

// A FrameFormat is one way in which a stack trace prints a frame.
type FrameFormat struct {
	// Pattern matches a trimmed line. It has groups named path, line and function,
	// as far as the format has those parts.
	Pattern func() *regexp.Regexp
	// Every line that Pattern matches starts with Prefix and holds Clue. These are checked
	// first, so that most runs never compile the pattern.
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
