// Package score is the third stage of a ranking. It turns measured signals into
// the factors of a confidence, by weights that sextant-eval has fitted. It reads
// no workspace and no goal.
package score

import "sextant/engine/internal/measure"

// A Signal is the place of one of a file's signals, in [Signals] and [FileSpecs].
type Signal uint8

// NumSignals is the number of such places.
const NumSignals = Signal(len(measure.Signals))

// Signals holds a value for each Signal.
type Signals [NumSignals]float32

// A SymbolSignal is the place of one of a definition's signals, in [SymbolSignals]
// and [SymbolSpecs].
type SymbolSignal uint8

// NumSymbolSignals is the number of such places.
const NumSymbolSignals = SymbolSignal(len(measure.SymbolSignals))

// SymbolSignals holds a value for each SymbolSignal.
type SymbolSignals [NumSymbolSignals]float32

// A Factor is one of the three parts of a confidence that are built from signals.
type Factor uint8

// The fitted factors. The fourth, type relevance, is a fixed table.
const (
	Semantic Factor = iota
	Structural
	Recency
	NumFactors
)

func (f Factor) String() string { return [...]string{"semantic", "structural", "recency"}[f] }

// A Spec says how a signal may be weighted.
type Spec struct {
	// Name is the signal's key in a weights file.
	Name string
	// Group names the signals that an ablation removes together.
	Group   string
	Factors []Factor
	// Prior is the weight that a fit starts from and is drawn back to. Unless it is
	// 0 the weight keeps its sign, so evidence for a file never counts against it.
	Prior float64
	// Needs is the profile without which the signal is always 0.
	Needs Profile
	// Fixed, if not 0, is the weight of a signal that no case has.
	Fixed float64
}

// FileSpecs describes each Signal. It must not be changed.
var FileSpecs = func() (specs [NumSignals]Spec) {
	for i, s := range measure.Signals {
		specs[i] = Spec{
			Name: s.Name, Group: s.Group, Prior: s.Prior, Fixed: s.Fixed,
			Needs: Profile{History: s.NeedsHistory, Model: s.NeedsModel},
		}
		for f := range NumFactors {
			if s.Factors&(1<<f) != 0 {
				specs[i].Factors = append(specs[i].Factors, f)
			}
		}
	}
	return specs
}()

// SymbolSpecs gives the Name and the Needs of each SymbolSignal. It must not be changed.
var SymbolSpecs = func() (specs [NumSymbolSignals]Spec) {
	for i, s := range measure.SymbolSignals {
		specs[i] = Spec{Name: s.Name, Needs: Profile{Model: s.NeedsModel}}
	}
	return specs
}()
