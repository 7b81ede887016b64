package fit

import (
	"slices"

	"sextant/engine/score"
)

// These are the signals that a fit treats apart from the rest.
var (
	bias = fileSignal("bias")
	age  = fileSignal("age")

	symbolConfidence  = placeOf("confidence", score.SymbolSpecs[:])
	symbolNotFunction = placeOf("not_function", score.SymbolSpecs[:])
)

func fileSignal(name string) score.Signal { return score.Signal(placeOf(name, score.FileSpecs[:])) }

func placeOf(name string, specs []score.Spec) int {
	i := slices.IndexFunc(specs, func(spec score.Spec) bool { return spec.Name == name })
	if i < 0 {
		panic("the fit needs a signal called " + name)
	}
	return i
}
