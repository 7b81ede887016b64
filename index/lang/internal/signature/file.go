package signature

import (
	"slices"

	"sextant/index/lang/internal/facts"
)

// A File holds the forms and the calls of one text. It does not change once it is
// read, and holds on to no syntax tree.
type File struct {
	// Failure says why reading was given up, if it was. Nothing is then known.
	Failure string

	// definitions and calls are by the offset of the name.
	definitions map[int]definition
	calls       map[int]*Call
	groups      map[group]Forms
}

// A group holds the forms that have one name in one type or function. Constructors
// are in the group of their type's name, with no owner. Two types of the same name
// share their groups, which can only make more calls fit.
type group struct{ owner, name string }

type definition struct {
	group       group
	own         Forms
	mayOverload bool
}

// CallAt returns the call of the name that starts at a byte offset. It is nil if the
// name is not called there, or if the arguments cannot be told.
func (f *File) CallAt(offset int) *Call { return f.calls[offset] }

// Own returns the forms that are written at a definition's name. A type has one only
// if it has a primary constructor.
func (f *File) Own(d facts.Def) Forms { return slices.Clone(f.definitions[d.NameStart].own) }

// Of returns every form that a call of a definition may take: its own, and those of
// its namesakes in this file and in the headers. A type has those of its constructors.
// The result is never empty, so the forms of several definitions can be joined.
func (f *File) Of(d facts.Def, headers ...*File) Forms {
	defined, ok := f.definitions[d.NameStart]
	if !ok || len(f.groups[defined.group]) == 0 {
		return Forms{{}}
	}
	forms := slices.Clone(f.groups[defined.group])
	for _, header := range headers {
		if header != f {
			forms = append(forms, header.groups[defined.group]...)
		}
	}
	// A prototype has the defaults that its definition lacks, and so takes its place. With
	// no overloads there are no defaults either, and the definition alone counts.
	declared := map[int]bool{}
	for _, form := range forms {
		if form.Prototype && form.isKnown() {
			declared[len(form.Parameters)] = true
		}
	}
	forms = slices.DeleteFunc(forms, func(form Form) bool {
		return form.Prototype && !defined.mayOverload || form.DefaultsElsewhere && declared[len(form.Parameters)]
	})
	if len(forms) == 0 {
		return Forms{{}}
	}
	return forms
}
