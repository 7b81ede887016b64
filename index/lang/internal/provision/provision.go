// Package provision is the form in which a language says how a name can exist although
// the graph finds no definition of it. A use is called broken only when none of these
// ways is open.
package provision

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Rules are one language's ways to provide a name. The zero value knows of none.
type Rules struct {
	// Dynamic is set if members are looked up as the program runs. A subclass may then
	// have what its base lacks, an assignment makes a member, and a string may name one.
	Dynamic bool
	// Linked is set if a top-level definition in any file can serve a use, whatever the
	// user includes.
	Linked bool
	// TextMacros is set if what looks like a call may be a macro, which can put an argument after a dot.
	TextMacros bool
	// LambdaReceivers is set if a library can run a lambda on an object, whose members are then bare names.
	LambdaReceivers bool
	// InheritsConstructors is set if a class with no constructor takes its base's arguments.
	InheritsConstructors bool

	// Universal are the names that exist with no definition: the members that every type
	// inherits or can derive, and the language's own types where code can reopen them.
	Universal Words
	// Globals are names that need no import, beyond the common ones that the graph knows.
	// A project often defines one until its oldest supported platform has it.
	Globals Words
	// EmptyBases are the library types that give their heirs no members beyond Universal.
	EmptyBases Words
	// Conforms is the keyword after which a type lists the bases that give it no members.
	Conforms string
	// Standard reports whether the language ships a module of this name. It may be nil.
	Standard func(module string) bool

	// Overrides mark a member that replaces an inherited one.
	Overrides Words
	// AlwaysMarked is set if a member without such a mark overrides nothing.
	AlwaysMarked bool
	// Block is the keyword of a block whose first line holds the marks of all in it.
	Block string
	// Extends marks a function that passes for a member of its first parameter.
	Extends Words
	// Super are the ways in which a member refers to the one that it overrides.
	Super Words

	// Hooks are the members that answer for any name that a type or a module lacks.
	Hooks Words
	// Generators write definitions whose names the code need not spell. They may take
	// over from a definition that is removed.
	Generators Words
	// MainExports give a module a value of its own, which importers may call anything.
	MainExports Words
	// Outer is the keyword of a statement after which a function's assignment makes a variable of its module.
	Outer Words
	// Casts follow a literal, and give it a type that need not have all its keys.
	Casts Words
	// Guards test whether the name on their line exists.
	Guards Words
	// Fallbacks are operators of two characters, which say what to do if the name before them has no value.
	Fallbacks Words
	// Rescues catch or expect the failure of a use on a line near theirs.
	Rescues Words
	// MayReopen reports whether a type may only add to a library's, going by its file
	// and the line of its name. It may be nil.
	MayReopen func(path, line, name string) bool

	// Private hide a member from every other file.
	Private Words
	// Public show a definition to the files for which Neighbours is false.
	Public Words
	// Neighbours reports whether a file sees what is not public in the file home.
	Neighbours func(home, user string) bool
}

// Words are words or signs, separated by white space.
type Words string

// Has reports whether word is one of them.
func (w Words) Has(word string) bool { return slices.Contains(strings.Fields(string(w)), word) }

// In reports whether a text has any of them, other than as a part of a longer word.
func (w Words) In(text string) bool {
	return slices.ContainsFunc(strings.Fields(string(w)), func(word string) bool { return len(Offsets(text, word)) > 0 })
}

// Offsets returns where a text has a word, other than as a part of a longer one.
func Offsets(text, word string) (offsets []int) {
	inWord := func(r rune, _ int) bool {
		return r == '_' || unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
	}
	opens, closes := inWord(utf8.DecodeRuneInString(word)), inWord(utf8.DecodeLastRuneInString(word))
	for at := 0; word != ""; at += len(word) {
		i := strings.Index(text[at:], word)
		if i < 0 {
			break
		}
		at += i
		runsIn := opens && inWord(utf8.DecodeLastRuneInString(text[:at]))
		runsOn := closes && inWord(utf8.DecodeRuneInString(text[at+len(word):]))
		if !runsIn && !runsOn {
			offsets = append(offsets, at)
		}
	}
	return offsets
}
