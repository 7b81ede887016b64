package rule

import (
	"strings"

	"sextant/index/lang/internal/facts"
)

// Semantics is all that the graph knows of a language.
type Semantics struct {
	// Rule binds the imports of code. It is nil for other files.
	Rule    Rule
	Scoping Scoping
}

// Scoping is how a language looks up names. Each flag chooses a behaviour that the
// graph has for several languages. What one language alone does belongs in its Hooks.
type Scoping struct {
	// Family is shared by the languages that can refer to each other.
	Family string
	// Builtins are the names that the language itself provides.
	Builtins map[string]bool
	// ParentModule is the word for the module around this one, if there is such a word.
	// A wildcard import does not bring it in.
	ParentModule string
	// FieldMark, if set, starts the name in each expression that means a field, so that
	// a field and a function of one name never meet. The field's Def does not have it.
	FieldMark string

	// ImplicitThis is set if a method sees its type's members unqualified.
	ImplicitThis bool
	// Overloads is set if functions are told apart by their parameters.
	Overloads bool
	// FieldsApart is set if a field and a method may share a name, so that a name
	// that is not called means no method.
	FieldsApart bool
	// Properties is set if a type's variables can be overridden as its methods are, and a
	// name that is not called means a field before a method.
	Properties bool
	// DottedReceivers is set if an extension's receiver may be a type inside a library's
	// type, which is then known by both names, as in "Map.Entry".
	DottedReceivers bool
	// NoConstructors is set if only a Class can be called to make a value. Calling any
	// other type converts to it.
	NoConstructors bool
	// LastBaseFirst is set if the base that is written last is searched first.
	LastBaseFirst bool
	// PunctuatedNames is set if a name may end in "!", "?" or "=" where it is defined.
	PunctuatedNames bool

	// ClosedSpaces is set if a Space does not see the names around it.
	ClosedSpaces bool
	// TypesAreNamespaces is set if any file may reopen a type and add to it, and the
	// constants in a type are known by their full names.
	TypesAreNamespaces bool

	// SharedGlobals is set if a bare name that nothing else explains is given to [Hooks.Ambient].
	SharedGlobals bool

	// ChainedImports is set if an import may start with an imported name.
	ChainedImports bool
	// DeepImports is set if an import depends on the file that defines its last name, and
	// not on that of the first definition along its path.
	DeepImports bool
	// ReExports is set if an import also depends on the file that really
	// defines a re-exported name.
	ReExports bool
	// ImportsByUse is set if a file depends on each file whose definitions it
	// refers to, with no import to say so.
	ImportsByUse bool

	Hooks Hooks
}

// Word returns the spelling that a name's definition and its uses share. It drops the
// mark of a field or a macro call, or the "=" that ends the name of a setter.
func (s *Scoping) Word(name string) string {
	name = strings.TrimPrefix(name, s.FieldMark)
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
