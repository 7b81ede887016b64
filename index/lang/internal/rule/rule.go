// Package rule is how a language tells the graph what its names mean. A [Rule] leads
// from imports to files, a [Scoping] chooses among the common ways to look up a name,
// and [Hooks] hold what only one language does. The package also has the parts that
// several rules share.
//
// All of these see other files only through their facts. They know no syntax, and
// never read the disk.
package rule

import "sextant/index/lang/internal/facts"

// A File is a file of a Workspace. Equal workspaces may number their files differently.
type File int32

// NoFile stands for no file.
const NoFile File = -1

// A DefRef is a definition, or a whole file.
type DefRef struct {
	File File
	Def  int // an index into the file's Defs and then its Fields, or WholeFile
}

// WholeFile is the Def of a DefRef that means the file itself.
const WholeFile = -1

// A Workspace is what a Rule may ask about other files. Lists of files are ordered
// by path, unless their comment says otherwise.
type Workspace interface {
	Lookup(path string) (File, bool)
	Path(File) string
	IsTest(File) bool
	Header(File) *facts.Header
	// Source gives all the facts of a file.
	Source(File) Source
	// InDir lists the files directly in a folder; "" is the root.
	InDir(dir string) []File
	// Under lists the files in a folder, at any depth.
	Under(dir string) []File
	// Named lists the files of a base name, which may leave out the extension.
	Named(base string) []File
	// WithKey lists the files that have a key among their Facts.Keys.
	WithKey(key string) []File
	HasKey(key string) bool
	// HasDir reports whether any file is under a folder.
	HasDir(dir string) bool
	// Defining lists the files that may define a name, among those whose path
	// keep accepts.
	Defining(name string, keep func(path string) bool) []File
	// Mentioning lists, in any order, the files of a family that may have a mention of a name.
	Mentioning(family, name string) []File
	// TopLevel finds a name at the top level of a file's namespace.
	TopLevel(f File, space, name string) (kind facts.Kind, private, ok bool)
	// TopLevelNames lists all such names, in any namespace.
	TopLevelNames(f File) []string
	// Memo returns the value kept under key, building it the first time.
	Memo(key any, build func() any) any
}

// A Source is the facts of one file, which are decoded when first needed. Its lists
// are shared, and must not be changed. A def is an index into its Defs.
type Source interface {
	ID() File
	Semantics() *Semantics
	Header() *facts.Header
	Body() *facts.Body
	Defs() []facts.Def
	// Named returns the defs that have a name.
	Named(name string) []int
	Signature(def int) facts.Signature
	// Outside returns the scope in which a def is written.
	Outside(def int) facts.Scope
	// SpaceOf returns the name of the namespace around a scope.
	SpaceOf(scope facts.Scope) string
	// IsTopLevel reports whether a def is in no other, nor in a block.
	IsTopLevel(def int) bool
	IsPrivate(def int) bool
}

// A Module is something that holds names: a file, a folder or a namespace.
type Module struct {
	File  File
	Dir   string
	Space string
	// Owner, if set, makes the module hold the Defs with this Def.Owner in place of the
	// top-level ones. An example is a schema of SQL.
	Owner string
	// Name is what the module calls itself, where an import does not say.
	Name string
	// Group, if set, tells a [Gatherer] which files the module stands for.
	Group string
}

// RootModule is the Module of an import whose Path starts at the outermost namespace.
const RootModule = "::"

// FileModule returns the module that a file is.
func FileModule(f File) Module { return Module{File: f} }

// SpaceModule returns the module that a namespace is.
func SpaceModule(name string) Module { return Module{File: NoFile, Space: name} }

// A Rule is one language's way from names to files.
type Rule interface {
	// Locate finds the module that imp.Module names.
	Locate(w Workspace, from File, imp facts.Import) (Module, bool)
	// Child finds a module inside another.
	Child(w Workspace, m Module, name string) (Module, bool)
	// Holders lists the files that may define a member of m, as seen from a
	// file. With no name, it lists those that importing m depends on.
	Holders(w Workspace, from File, m Module, name string) []File
	// Around lists the modules whose members need no import, innermost first.
	Around(w Workspace, from File, space string) []Module
	// Root finds a module that any code can name, such as a crate.
	Root(w Workspace, from File, space, name string) (Module, bool)
	// Preludes lists the files whose Global imports apply to a file.
	Preludes(w Workspace, from File) []File
	// Importers lists every file that may import f, in any order.
	Importers(w Workspace, f File) []File
	// Find locates a module by a full name written outside any file.
	Find(w Workspace, names []string) (Module, bool)
}

// A Keyed is a Rule that also names the keys by which it finds files again.
type Keyed interface {
	Rule
	// Keys calls add with each key under which the index is to list a file.
	Keys(h *facts.Header, defs []facts.Def, add func(key string))
}

// Base is for a Rule to embed. It finds nothing, and takes a module to be one file.
type Base struct{}

func (Base) Locate(Workspace, File, facts.Import) (Module, bool) { return Module{}, false }
func (Base) Child(Workspace, Module, string) (Module, bool)      { return Module{}, false }
func (Base) Around(Workspace, File, string) []Module             { return nil }
func (Base) Root(Workspace, File, string, string) (Module, bool) { return Module{}, false }
func (Base) Preludes(Workspace, File) []File                     { return nil }
func (Base) Find(Workspace, []string) (Module, bool)             { return Module{}, false }

func (Base) Holders(_ Workspace, _ File, m Module, _ string) []File {
	if m.File == NoFile {
		return nil
	}
	return []File{m.File}
}
