package lang

import (
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// This file names what the graph needs to bind imports. Package internal/rule
// defines these.

type (
	// A Rule is one language's way from names to files.
	Rule = rule.Rule
	// An Extender is a Rule that also finds what is added to a library's types.
	Extender = rule.Extender
	// An AutoImporter is a Rule for code to which a build tool adds imports.
	AutoImporter = rule.AutoImporter
	// A Workspace is what a Rule may ask about other files.
	Workspace = rule.Workspace
	// A File is a file of a Workspace.
	File = rule.File
	// A Module is something that holds names: a file, a folder or a namespace.
	Module = rule.Module
	// Scoping is how a language looks up names.
	Scoping = rule.Scoping
)

// NoFile stands for no file.
const NoFile = rule.NoFile

// Aliases returns names, and every other name that imports and exports give
// them, directly or in a chain.
func Aliases(w Workspace, names ...string) []string { return rule.Aliases(w, names...) }

// Best returns the elements with the highest score.
func Best[T any](all []T, score func(T) int) []T { return rule.Best(all, score) }

// Dir returns the folder of a path, which is "" at the root.
func Dir(file string) string { return relpath.Dir(file) }

// Stem returns the last segment of a path, without its extension.
func Stem(file string) string { return relpath.Stem(file) }
