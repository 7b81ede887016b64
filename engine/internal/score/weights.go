package score

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"sync"
)

// A Profile says which optional inputs there are. Each has weights of its own,
// so that a missing input does not pull every confidence down.
type Profile struct {
	History, Model bool
	// Long says that the goal has a body as well as a title.
	Long bool
}

// Profiles lists every Profile.
var Profiles = []Profile{
	{}, {History: true}, {Model: true}, {History: true, Model: true},
	{Long: true}, {Long: true, History: true}, {Long: true, Model: true}, {Long: true, History: true, Model: true},
}

func (p Profile) String() string {
	name := "title"
	if p.Long {
		name += "+body"
	}
	if p.History {
		name += "+history"
	}
	if p.Model {
		name += "+model"
	}
	return name
}

// Has reports whether p has all the inputs of q.
func (p Profile) Has(q Profile) bool { return (p.History || !q.History) && (p.Model || !q.Model) }

// Weights are the fitted weights of one Profile.
type Weights struct {
	Files   [NumFactors][NumSignals]float64
	Symbols [NumSymbolSignals]float64
}

// Sigmoid squeezes a sum of weighted signals into the range 0 to 1.
func Sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Factor returns one factor of a file: a logistic model of its signals.
func (w *Weights) Factor(f Factor, signals *Signals) float64 {
	return Sigmoid(dot(w.Files[f][:], signals[:]))
}

// Symbol returns the score of a definition: a logistic model of its signals.
func (w *Weights) Symbol(signals *SymbolSignals) float64 {
	return Sigmoid(dot(w.Symbols[:], signals[:]))
}

func dot(weights []float64, signals []float32) (sum float64) {
	for i, x := range signals {
		sum += weights[i] * float64(x)
	}
	return sum
}

// A Table holds the weights of each profile.
type Table map[Profile]*Weights

//go:embed weights.json
var fitted []byte

// Fitted returns the weights that are built in. They must not be changed.
var Fitted = sync.OnceValue(func() Table {
	var t Table
	if err := json.Unmarshal(fitted, &t); err != nil {
		panic(fmt.Sprintf("weights.json: %v", err))
	}
	return t
})

// document is a weights file: profile, then factor, then signal.
type document map[string]map[string]map[string]float64

const symbolKey = "symbol"

// MarshalJSON names every weight that is not 0, to three places.
func (t Table) MarshalJSON() ([]byte, error) {
	doc := document{}
	for profile, w := range t {
		factors := map[string]map[string]float64{symbolKey: byName(w.Symbols[:], SymbolSpecs[:])}
		for f := range NumFactors {
			factors[f.String()] = byName(w.Files[f][:], FileSpecs[:])
		}
		doc[profile.String()] = factors
	}
	return json.Marshal(doc)
}

func byName(weights []float64, specs []Spec) map[string]float64 {
	named := map[string]float64{}
	for i, x := range weights {
		if x = math.Round(x*1000) / 1000; x != 0 {
			named[specs[i].Name] = x
		}
	}
	return named
}

// UnmarshalJSON reads what MarshalJSON wrote, and wants every profile.
func (t *Table) UnmarshalJSON(data []byte) error {
	var doc document
	if err := json.Unmarshal(data, &doc); err != nil {
		return err
	}
	*t = Table{}
	for _, profile := range Profiles {
		factors, ok := doc[profile.String()]
		if !ok {
			return fmt.Errorf("no weights for the profile %q", profile)
		}
		w := new(Weights)
		if err := fill(w.Symbols[:], factors[symbolKey], SymbolSpecs[:]); err != nil {
			return err
		}
		for f := range NumFactors {
			if err := fill(w.Files[f][:], factors[f.String()], FileSpecs[:]); err != nil {
				return err
			}
		}
		(*t)[profile] = w
	}
	return nil
}

// fill puts each named weight in its signal's place.
func fill(weights []float64, named map[string]float64, specs []Spec) error {
	for name, x := range named {
		i := slices.IndexFunc(specs, func(spec Spec) bool { return spec.Name == name })
		if i < 0 {
			return fmt.Errorf("unknown signal %q", name)
		}
		weights[i] = x
	}
	return nil
}
