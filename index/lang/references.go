package lang

import (
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/layer"
	"sextant/index/lang/internal/reference"
)

// This file names what Sextant knows of the paths and the full names that are written where no
// compiler looks. Package internal/reference explains them.

// A Reference spells the path of a file or the name of a definition.
type Reference = layer.Reference

// AnyWord is the word of the references that may mean any file. All of those are stored.
const AnyWord = layer.AnyWord

// ReferenceKey is the key of the files with a stored reference of some word.
func ReferenceKey(word string) string { return layer.ReferenceKey(word) }

// ReferenceWords returns each word that a reference to a node may have.
func ReferenceWords(w Workspace, n DefRef) []string { return reference.Words(w, n) }

// MayRefer reports whether a file at some path may have references that are not stored.
func MayRefer(path string) bool { return reference.Claims(path) }

// ReadReferences returns those references.
func ReadReferences(path string, text []byte) []Reference { return reference.Read(path, text) }

// FindReference returns what a reference of a file means. find evaluates a full name in one language.
func FindReference(w Workspace, from File, r Reference, find func(*Semantics, []string) []DefRef) []DefRef {
	return reference.Search{
		Workspace: w, From: from,
		InModules: func(family string, names []string) []DefRef { return find(semanticsOf(family), names) },
		Bundled: func(specifier string) (File, bool) {
			m, ok := semanticsOf("javascript").Rule.Locate(w, from, facts.Import{Module: specifier})
			return m.File, ok && m.File != NoFile
		},
	}.Find(r)
}

func semanticsOf(family string) *Semantics {
	i := slices.IndexFunc(Families(), func(l *Language) bool { return l.Scoping.Family == family })
	return &Families()[i].Semantics
}
