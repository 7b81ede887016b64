package lang

import (
	"sextant/index/lang/internal/plain"
	"sextant/index/lang/internal/provision"
)

type (
	// Provision says how a name can exist in a language although the graph finds no
	// definition of it.
	Provision = provision.Rules
	// Words are words or signs that a Provision lists.
	Words = provision.Words
)

// IsCompiled reports whether a compiler checks every name before the code runs.
func (l *Language) IsCompiled() bool { return l.spec.Compiled }

// Provision returns the language's ways to provide a name. It is never nil.
func (l *Language) Provision() *Provision { return &l.spec.Provision }

// WordOffsets returns where a text has a word, other than as a part of a longer one.
func WordOffsets(text, word string) []int { return provision.Offsets(text, word) }

// Declared guesses which name a line defines, in a program that no grammar here reads.
// It returns "" for a line that does not look like a definition.
func Declared(line string) (name string, offset int) { return plain.Declared(line) }

// LooksLikeComment guesses whether a line of any language is only a comment.
func LooksLikeComment(line string) bool { return plain.LooksLikeComment(line) }
