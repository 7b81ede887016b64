package fit

import (
	"slices"

	"sextant/engine/eval"
)

// These are the signals that a fit treats apart from the rest.
var (
	bias = fileSignal("bias")
	age  = fileSignal("age")

	symbolConfidence  = placeOf("confidence", eval.SymbolSpecs[:])
	symbolNotFunction = placeOf("not_function", eval.SymbolSpecs[:])
)

func fileSignal(name string) eval.Signal { return eval.Signal(placeOf(name, eval.FileSpecs[:])) }

func placeOf(name string, specs []eval.Spec) int {
	i := slices.IndexFunc(specs, func(spec eval.Spec) bool { return spec.Name == name })
	if i < 0 {
		panic("the fit needs a signal called " + name)
	}
	return i
}
