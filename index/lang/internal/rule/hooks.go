package rule

import (
	"iter"

	"sextant/index/lang/internal/facts"
)

// Hooks let a language take part in binding where it differs from all others. Each may
// be nil, and the graph then does what is usual.
type Hooks struct {
	// The graph asks these of the language in which a name is written.

	// Resolve finds what a bare name means, in place of [Binder.InScopes].
	Resolve func(b Binder, f Source, scope facts.Scope, name string, want Want) Value
	// Ambient finds what a name means that the program or a framework looks up as it runs: a
	// global, a fixture, or a class that a convention implies.
	Ambient func(b Binder, f Source, scope facts.Scope, name string) Value
	// InDef finds a name among those that a def shows to the code inside it. Usually
	// those are the Defs in it and, with [Scoping.ImplicitThis], the members of its type.
	InDef func(b Binder, f Source, def int, name string, want Want) Value
	// Admits reports whether a bare name in f may mean a top-level Def that f sees with no
	// import. If none is admitted, the search goes on to the imports.
	Admits func(b Binder, f Source, candidate DefRef, want Want) bool
	// Extensions finds the Defs that pass for a member of v, whose type has no such member.
	Extensions func(b Binder, from Source, v Value, name string, want Want) []DefRef
	// ImpliedImports yields files on which f depends although no import or path names
	// them. It need not examine a file for which isNew is false.
	ImpliedImports func(b Binder, f Source, isNew func(File) bool) iter.Seq[File]
	// Subjects chooses the files that a test is named after. sameName are all the source
	// files of that name, and imported the nearest of those that the test imports. If ok
	// is false, the usual choice is made.
	Subjects func(b Binder, test File, imported, sameName []File) (subjects []File, ok bool)

	// The graph asks these of the language in which something is defined.

	// Holds returns the members of m that have a name, in one of the files that
	// [Rule.Holders] gave. Usually those are its top-level Defs that are not private.
	Holds func(holder Source, m Module, name string) []DefRef
	// Member finds a member of v, which is one of the language's types, an instance of
	// one, or a list of those. If ok is false, the usual search is made.
	Member func(b Binder, from Source, v Value, name string, want Want) (member Value, ok bool)
	// Joins reports whether a def that has a Receiver is a true member of that type. Usually
	// a function is one, unless the language has Extensions.
	Joins func(f Source, def int) bool
	// Package names the package of a path, where only the files of one package can add to a
	// type. The files of a package must share their [Rule.Importers], and so must its tests.
	Package func(path string) string
	// Ancestors puts a type and its ancestors in the order in which they are searched,
	// given that order for each of its bases. Usually a type comes after all its heirs.
	Ancestors func(t DefRef, bases [][]DefRef) []DefRef
	// Conformance is set if a type implements an interface without saying so.
	Conformance Conformance
	// AmbientName returns another name under which Ambient may find a Def of some name.
	AmbientName func(w Workspace, name string) string
	// Reach corrects how code is taken to get at a Def.
	Reach func(d *facts.Def, usual Reach) Reach
	// MayStandFor reports whether a method may be what a member of an interface, or a field,
	// is at run time, although it is not known to implement that. Usually it may not.
	MayStandFor func(b Binder, method DefRef, member Value) bool
}

// A Conformance matches types with interfaces by their methods. It replaces the search
// among a type's ancestors for what its methods implement.
type Conformance interface {
	// Fulfilled returns the methods of interfaces that a method of a type implements.
	Fulfilled(b Binder, t, method DefRef) []DefRef
	// Interfaces returns the interfaces that a type satisfies.
	Interfaces(b Binder, t DefRef) []DefRef
	// Satisfying returns the types that satisfy t, if it is an interface.
	Satisfying(b Binder, t DefRef) []DefRef
}

// A Reach says how code gets at a Def, and so where its possible uses are sought.
type Reach uint8

const (
	ByName     Reach = iota // through scopes and imports
	AsMember                // also through a value, whose type may not be known
	InFunction              // only from the function in which it is defined
)

// A Binder is the graph at work on one question, as a hook sees it. Whatever the binder
// is still working out counts as unknown, so a hook need not guard against cycles.
type Binder interface {
	Workspace
	Def(DefRef) *facts.Def
	// Imports lists the files that a file imports.
	Imports(File) []File
	// Fresh returns a binder that is working nothing out. What a hook keeps with
	// [Workspace.Memo] must come from one, or it would depend on the order of questions.
	Fresh() Binder
	// Remember evaluates something once for a file and a name. One use per language is allowed.
	Remember(f Source, name string, evaluate func() Value) Value

	// Eval evaluates an expression of f that is written in a scope.
	Eval(f Source, scope facts.Scope, id facts.ExprID) Value
	// Resolve finds what a bare name means in a scope of f.
	Resolve(f Source, scope facts.Scope, name string, want Want) Value
	// InScopes is Resolve without the hook. It searches the Defs around the scope and then the
	// top level. inner says that one of those Defs, or an import in it, gave the answer.
	InScopes(f Source, scope facts.Scope, name string, want Want) (v Value, inner bool)
	// CanName reports whether the bare name of a top-level Def means it in from.
	CanName(from Source, def DefRef) bool
	// ImportNames returns the name that each import of f goes by.
	ImportNames(f Source) []string
	// Imported evaluates the chosen imports of f that go by a name.
	Imported(f Source, name string, chosen func(*facts.Import) bool) Value
	// InWildcards finds a name, for code in from, through the chosen wildcard imports of f.
	InWildcards(from, f Source, name string, want Want, chosen func(*facts.Import) bool) Value

	// Member finds what "v.name" means to code in from.
	Member(from Source, v Value, name string, want Want) Value
	// TypeMember finds a member that a type has or inherits. It asks no hook about the type.
	TypeMember(t DefRef, name string, want Want) Value
	// OwnMembers returns the Defs of a name that belong to a type itself, in any file.
	OwnMembers(t DefRef, name string) []DefRef
	// AllMembers returns a type and all the Defs that belong to it, by path.
	AllMembers(t DefRef) []DefRef
	// Field evaluates a field that a type itself defines or implies.
	Field(t DefRef, name string) Value
	// Receiver evaluates the type that a def belongs to or extends.
	Receiver(f Source, def int) Value
	// Owner returns the type that a method belongs to.
	Owner(method DefRef) (DefRef, bool)
	// Methods returns the methods of a name in all languages, by path.
	Methods(name string) []DefRef
	// Lineage returns a type and its ancestors in the workspace, in the order in which they
	// are searched. open says that it also has an ancestor in a library.
	Lineage(t DefRef) (types []DefRef, open bool)
	// Supertypes lists the type of v, its ancestors, the library types that those extend,
	// and last the type that any value has.
	Supertypes(v Value) []Value
}
