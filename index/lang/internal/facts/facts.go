// Package facts holds what one file says about itself, in the same terms for
// every language: its definitions, its unresolved imports and references, and
// how those are stored. It knows no grammar and no other file.
package facts

import (
	"bytes"
	"slices"
	"strconv"
)

// Facts is what one file says about itself. It depends on the file's text and
// language alone, so it can be extracted in parallel and reused by content.
type Facts struct {
	// Defs is ordered by Start, an enclosing definition before its members.
	Defs []Def
	// Fields are the definitions for which [Kind.IsField] holds, ordered by Start. They
	// are numbered after Defs, and kept apart because a field is no passage of its own:
	// its text counts for the definition that it is written in.
	Fields []Def
	// Links holds the file's unresolved imports and references: its Header, Body and
	// Mentions, in an encoding that is private to this package.
	Links []byte
	// Keys are the names under which the index files this file, so that a
	// reverse question ("who imports x?") binds a few files, not all of them.
	Keys []string
	// Layers holds the keys that the file provides and uses, as package layer encodes them.
	Layers []byte
	// Incomplete says why parsing was given up, if it was. The file is still
	// searched as text.
	Incomplete string
}

// AllDefs returns Defs and then Fields.
func (f *Facts) AllDefs() []Def { return slices.Concat(f.Defs, f.Fields) }

// A Def is a definition in code, or a section of a document.
type Def struct {
	Name string
	// Owner is the dotted name of what holds the definition: enclosing types
	// and functions, a Go receiver, a Rust impl. It omits packages.
	Owner string
	Kind  Kind
	// Test marks test code inside a source file, such as Rust's #[cfg(test)].
	Test bool
	// Parent is the index of the Def whose range encloses this one, or -1. That of
	// a field is its type, or the field that holds it, even if a method assigns it.
	Parent int
	// Start and End are byte offsets. They take in decorators, attributes and
	// the doc comment.
	Start, End int
	// StartLine, Line and EndLine count from 1. Line is the line of the name.
	StartLine, Line, EndLine int
	// NameStart is the byte offset of the name.
	NameStart int
}

// Qualified returns the name with its owner, as in "PayoutService.refund".
func (d Def) Qualified() string {
	if d.Owner == "" {
		return d.Name
	}
	return d.Owner + "." + d.Name
}

// A Kind is the sort of thing that a Def defines.
type Kind uint8

// The kinds of definition. A Section is a part of a document: it is ranked
// and packed like a function, but it is not a node.
const (
	Class Kind = iota
	Struct
	Interface
	Trait
	Enum
	Module // of Ruby or Elixir, where a module is a definition and not a file
	Type
	Function
	Method
	Constructor
	Macro
	Variable
	Constant
	Section
	Field
	Property
	EnumMember
)

var kindNames = [...]string{
	"class", "struct", "interface", "trait", "enum", "module", "type",
	"function", "method", "constructor", "macro",
	"variable", "constant", "section",
	"field", "property", "enum member",
}

func (k Kind) String() string {
	if k.IsKey() {
		return keyKindNames[k-firstKeyKind]
	}
	return kindNames[k]
}

// IsType reports whether k defines a type.
func (k Kind) IsType() bool { return k <= Type }

// IsFunc reports whether k defines something that can be called.
func (k Kind) IsFunc() bool { return Function <= k && k <= Macro }

// IsField reports whether k defines a field, a property or a member of an enum.
func (k Kind) IsField() bool { return Field <= k && k <= EnumMember }

// Prefix returns the first part of the id of a node of this kind.
func (k Kind) Prefix() string {
	switch {
	case k.IsKey():
		return k.String()
	case k.IsType():
		return "cls"
	case k.IsFunc():
		return "fn"
	case k == Section:
		return "sec"
	}
	return "var"
}

// NumberLines sets the lines of defs, which are ordered by Start.
func NumberLines(text []byte, defs []Def) {
	offset, line := 0, 1
	for i := range defs {
		d := &defs[i]
		if d.Start < offset {
			offset, line = 0, 1
		}
		line += bytes.Count(text[offset:d.Start], newline)
		offset = d.Start
		d.End = max(d.End, d.NameStart)
		d.StartLine = line
		d.Line = line + bytes.Count(text[d.Start:d.NameStart], newline)
		d.EndLine = d.Line + bytes.Count(text[d.NameStart:d.End], newline)
	}
}

// IDs returns the node id of each of a file's definitions.
func IDs(file string, defs []Def) []string {
	ids := make([]string, len(defs))
	seen := make(map[string]int, len(defs))
	for i, d := range defs {
		id := d.Kind.Prefix() + ":" + file + ":" + d.Qualified()
		if seen[id]++; seen[id] > 1 {
			id += "#" + strconv.Itoa(seen[id])
		}
		ids[i] = id
	}
	return ids
}

var newline = []byte{'\n'}
