// Package eval gives sextant-eval what it needs of the engine's inside: rankings of
// any snapshot, the signals behind them, and the weights to fit. It promises nothing,
// and changes with the engine. Other programs should use [sextant/engine/session].
package eval

import (
	"sextant/engine/internal/definition"
	"sextant/engine/internal/impact"
	"sextant/engine/internal/indexing"
	"sextant/engine/internal/pack"
	"sextant/engine/internal/rank"
	"sextant/engine/internal/score"
)

// These are the signals of a ranking and their weights. See package score.
type (
	Factor        = score.Factor
	Profile       = score.Profile
	Signal        = score.Signal
	Spec          = score.Spec
	SymbolSignals = score.SymbolSignals
	Table         = score.Table
	Weights       = score.Weights
)

// These are the sizes of the tables of weights.
const (
	NumFactors       = score.NumFactors
	NumSymbolSignals = score.NumSymbolSignals
)

// These describe the signals, and give the built-in weights.
var (
	FileSpecs   = score.FileSpecs
	SymbolSpecs = score.SymbolSpecs
	Profiles    = score.Profiles
	Fitted      = score.Fitted
	Sigmoid     = score.Sigmoid
)

// These are a goal, and its ranking before weights are applied. See package rank.
type (
	Request    = rank.Request
	Sample     = rank.Sample
	SampleFile = rank.SampleFile
)

// These are the steps of a ranking that a fit repeats.
var (
	Measure    = rank.Measure
	FactorsOf  = rank.FactorsOf
	Confidence = rank.Confidence
	Keep       = rank.Keep
)

// These are a change, its candidates and their weights. See package impact.
type (
	ImpactRequest    = impact.Request
	ImpactInputError = impact.InputError
	ImpactSample     = impact.Sample
	ImpactModel      = impact.Model
	ImpactWeights    = impact.Weights
)

// These give the verdicts on a change, measure the candidates for it, and give the built-in weights.
var (
	JudgeChange    = impact.Judge
	MeasureImpact  = impact.Measure
	ImpactFeatures = impact.FeatureNames
	ImpactFitted   = impact.Fitted
)

// These do for a snapshot what a session does for a workspace.
var (
	IndexOptions = indexing.Options
	BuildPack    = pack.Build
	DefinitionAt = definition.At
)
