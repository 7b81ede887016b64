// Package rule says what an import rule is, and holds what the rules of several
// languages share. A rule sees other files only through their facts: it knows
// no syntax and never reads the disk.
package rule

import (
	"strings"

	"sextant/index/lang/internal/facts"
)

// A File is a file of a Workspace.
type File int32

// NoFile stands for no file.
const NoFile File = -1

// A Workspace is what a Rule may ask about other files. Lists are by path.
type Workspace interface {
	Lookup(path string) (File, bool)
	Path(File) string
	IsTest(File) bool
	Header(File) *facts.Header
	// InDir lists the files directly in a folder; "" is the root.
	InDir(dir string) []File
	// Named lists the files with a last path segment, with or without extension.
	Named(base string) []File
	// WithKey lists the files that have a key among their Facts.Keys.
	WithKey(key string) []File
	HasKey(key string) bool
	// HasDir reports whether any file is under a folder.
	HasDir(dir string) bool
	// Defining lists the files that may define a name, among those whose path
	// keep accepts.
	Defining(name string, keep func(path string) bool) []File
	// TopLevel finds a name at the top level of a file's namespace.
	TopLevel(f File, space, name string) (kind facts.Kind, private, ok bool)
	// TopLevelNames lists all such names, in any namespace.
	TopLevelNames(f File) []string
	// Memo returns the value kept under key, building it the first time.
	Memo(key any, build func() any) any
}

// A Module is something that holds names: a file, a folder or a namespace.
type Module struct {
	File  File
	Dir   string
	Space string
	// Owner, if set, makes the module that of the Defs with this Def.Owner, as
	// Terraform's "var" is.
	Owner string
	// Name is what the module calls itself, where an import does not say.
	Name string
}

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

// Scoping is how a language looks up names.
type Scoping struct {
	// Family is shared by the languages that can refer to each other.
	Family string
	// ImplicitThis is set if a method sees its type's members unqualified.
	ImplicitThis bool
	// Overloads is set if functions are told apart by their parameters.
	Overloads bool
	// FieldsApart is set if a field and a method may share a name, so that a name
	// that is not called means no method.
	FieldsApart bool
	// ImplicitInterfaces is set if a type implements each interface whose methods
	// it has, going by their Signature.Shape.
	ImplicitInterfaces bool
	// StructuralTypes is set if any object may be used as an interface that it fits.
	StructuralTypes bool
	// ClosedSpaces is set if a Space does not see the names around it.
	ClosedSpaces bool
	// ChainedImports is set if an import may start with an imported name.
	ChainedImports bool
	// FolderPackages is set if a type's methods may be in any file of its
	// folder and nowhere else.
	FolderPackages bool
	// NoConstructors is set if only a Class can be called to make a value.
	NoConstructors bool
	// ExtensionMethods is set if a static method can pass for a member of its
	// first parameter, where its class is in scope.
	ExtensionMethods bool
	// ExtensionFunctions is set if a function with a Receiver can pass for a member
	// of that type, where the function is in scope.
	ExtensionFunctions bool
	// ReceiverIsThis is set if such a function sees the type's members unqualified.
	ReceiverIsThis bool
	// OpenTypes is set if any Def with a Receiver is a member of that type, even of
	// a library's. The Rule is then an [Extender].
	OpenTypes bool
	// ReExports is set if an import also depends on the file that really
	// defines a re-exported name.
	ReExports bool
	// ImportsByUse is set if a file depends on each file whose definitions it
	// refers to, with no import to say so.
	ImportsByUse bool
	// GlobalNames is set if such a file may be anywhere, so that it is sought by
	// the names that it spells.
	GlobalNames bool
	// Includes is set if importing a file shows its private names too.
	Includes bool
	// FullNames is set if a type is also a namespace, to which any file may add.
	// The Rule then embeds [FullNames].
	FullNames bool
	// TypesBesideSpaces is set if a type and a namespace may have one name, and an
	// import's path ends with what it imports.
	TypesBesideSpaces bool
	// LentImports is set if a type gets the Exported imports of its ancestors, as
	// Elixir's "use" gives them. They alone shorten the FullNames of other types.
	LentImports bool
	// PunctuatedNames is set if a name may end in "!", "?" or "=" where it is defined.
	PunctuatedNames bool
	// ParentModule is the word for the module around this one. A wildcard
	// import does not bring it in.
	ParentModule string
	// Builtins are the names that the language itself provides.
	Builtins map[string]bool
}

// HasExtensions reports whether code can add members to a library's type.
func (s *Scoping) HasExtensions() bool {
	return s.ExtensionMethods || s.ExtensionFunctions || s.OpenTypes
}

// An Extender is the Rule of a language with [Scoping.OpenTypes].
type Extender interface {
	// Extending lists the files that give some type a member of a name, among those
	// that from can see.
	Extending(w Workspace, from File, name string) []File
}

// Word returns what a name's definition and its uses have in common: no mark of
// a macro, nor the "=" of a writer that an assignment calls.
func (s *Scoping) Word(name string) string {
	if !s.PunctuatedNames {
		return strings.TrimSuffix(name, facts.MacroMark)
	}
	if word := strings.TrimSuffix(name, "="); strings.Trim(word, "<>=![]") != "" {
		return word
	}
	return name
}

// CutMacroMark returns a name as it is defined, and whether it was marked as a macro's.
func (s *Scoping) CutMacroMark(name string) (defined string, macro bool) {
	if s.PunctuatedNames {
		return name, false
	}
	return strings.CutSuffix(name, facts.MacroMark)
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
