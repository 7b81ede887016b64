package rule

import "sextant/index/lang/internal/facts"

// A Value is what an expression is known to mean. The zero Value means that nothing is
// known.
type Value struct {
	// Defs has several entries for overloads, and for variants under conditions that the
	// graph does not judge.
	Defs []DefRef
	// Module is set if Language is, and is a module of that language. One name may be both
	// a module and a Def.
	Module   Module
	Language *Semantics
	// Instance is set if the value has the type in Defs, and is not that type itself.
	Instance bool
	// Field is set if the expression itself names a field.
	Field bool
	// Fields are the nodes that it then names, if any: an entry in a Structure is no node.
	// All else in the Value describes the field's type.
	Fields []DefRef
	// Library is set if the value comes from outside the workspace.
	Library bool
	// Derived is set if a library only returned the value, which may therefore be of one
	// of the workspace's types.
	Derived bool
	// TypeName is the name with which a library's value was written.
	TypeName string
	// MemberOf is what a library's member was selected from.
	MemberOf *Value
	// Element is set for a container, and is the type of what it holds.
	Element *Value
	// Structure is set for a value whose type has members but no name.
	Structure *Structure
	// Returns is set for a function that has no Def, and is its result.
	Returns *Value
	// Parameters may be set with Returns, and chains the types of the function's parameters.
	Parameters *Structure
}

// A Structure is an object literal, an inline type, an intersection of types or a list
// of parameters. It is kept unevaluated until one of its members is asked for.
type Structure struct {
	File  Source
	Scope facts.Scope
	Expr  facts.ExprID
}

// MaxTargets is how many overloads or variants a name may mean and still count as bound.
// It keeps generated code from costing the square of its size, and was chosen by eye.
const MaxTargets = 64

// ModuleValue returns the Value of one of the language's modules.
func (s *Semantics) ModuleValue(m Module) Value { return Value{Module: m, Language: s} }

// IsModule reports whether v is a module, whatever else it is.
func (v Value) IsModule() bool { return v.Language != nil }

// Found reports whether v is something in the workspace.
func (v Value) Found() bool { return v.Defs != nil || v.IsModule() || v.Field }

// Known reports whether v is something in the workspace or in a library.
func (v Value) Known() bool { return v.Found() || v.Library }

// Merge adds what w means to a name that already means v. What is in the workspace hides
// what is in a library, and the earlier of two Defs or two modules hides the later.
func (v Value) Merge(w Value) Value {
	if !v.Found() {
		if w.Known() {
			return w
		}
		return v
	}
	if v.Defs == nil {
		v.Defs = w.Defs
	}
	if !v.IsModule() {
		v.Module, v.Language = w.Module, w.Language
	}
	return v
}

// Named returns the nodes that the expression names, fields included.
func (v Value) Named() []DefRef {
	if v.Fields != nil {
		return v.Fields
	}
	return v.Targets()
}

// Targets is Named without the fields. An instance names no node.
func (v Value) Targets() []DefRef {
	switch {
	case v.Instance, len(v.Defs) > MaxTargets:
	case v.Defs != nil:
		return v.Defs
	case v.IsModule() && v.Module.File != NoFile:
		return []DefRef{{v.Module.File, WholeFile}}
	}
	return nil
}
