package lang

import (
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// This file names what the graph needs to bind names. Package internal/rule
// defines these.

type (
	// A Rule is one language's way from names to files.
	Rule = rule.Rule
	// An AutoImporter is a Rule for code to which a build tool adds imports.
	AutoImporter = rule.AutoImporter
	// A Gatherer is a Rule in which one import may lead to several files.
	Gatherer = rule.Gatherer
	// A Scripted is a Rule whose settings may be programs.
	Scripted = rule.Scripted
	// A Workspace is what a Rule may ask about other files.
	Workspace = rule.Workspace
	// A File is a file of a Workspace.
	File = rule.File
	// A Module is something that holds names: a file, a folder or a namespace.
	Module = rule.Module
	// Scoping is how a language looks up names.
	Scoping = rule.Scoping
	// Semantics is a language's Rule and Scoping.
	Semantics = rule.Semantics
	// Hooks let a language take part in binding where it differs from all others.
	Hooks = rule.Hooks
	// A Binder is the graph at work on one question, as a hook sees it.
	Binder = rule.Binder
	// A Source is the facts of one file, as a hook sees them.
	Source = rule.Source
	// A DefRef is a definition, or a whole file.
	DefRef = rule.DefRef
	// A Value is what an expression is known to mean.
	Value = rule.Value
	// A Structure is a Value's type that has members but no name.
	Structure = rule.Structure
	// A Want says which Defs a name can mean, going by how it is written.
	Want = rule.Want
	// A Conformance matches types with interfaces by their methods.
	Conformance = rule.Conformance
	// A Reach says how code gets at a Def.
	Reach = rule.Reach
)

const (
	// NoFile stands for no file.
	NoFile = rule.NoFile
	// WholeFile is the Def of a DefRef that means the file itself.
	WholeFile = rule.WholeFile
	// MaxTargets is how many overloads or variants a name may mean and still count as bound.
	MaxTargets = rule.MaxTargets
)

// The ways in which code gets at a Def.
const (
	ByName     = rule.ByName
	AsMember   = rule.AsMember
	InFunction = rule.InFunction
)

// The Wants of a name that is not called.
var Anything, OnlyTypes, NoMethods = rule.Anything, rule.OnlyTypes, rule.NoMethods

// CalledWith is the Want of a name that is called with some number of arguments.
func CalledWith(args int) Want { return rule.CalledWith(args) }

// Aliases returns names, and every other name that imports and exports give
// them, directly or in a chain.
func Aliases(w Workspace, names ...string) []string { return rule.Aliases(w, names...) }

// Best returns the elements with the highest score.
func Best[T any](all []T, score func(T) int) []T { return rule.Best(all, score) }

// Dir returns the folder of a path, which is "" at the root.
func Dir(file string) string { return relpath.Dir(file) }

// Stem returns the last segment of a path, without its extension.
func Stem(file string) string { return relpath.Stem(file) }
