package rank

import (
	"context"
	"slices"

	"sextant/engine/config"
	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index"
)

// A Sample is a ranking before its weights are applied, for fitting them.
type Sample struct {
	Type    goal.ChangeType
	Profile score.Profile
	Files   []SampleFile // best first, by the built-in weights
}

// A SampleFile is a candidate.
type SampleFile struct {
	Path          string
	Signals       score.Signals
	TypeRelevance float64
	Symbols       []SampleSymbol
}

// A SampleSymbol is a definition that matches the goal in some way.
type SampleSymbol struct {
	Def     int // an index into the file's definitions
	Signals score.SymbolSignals
}

// Measure returns the signals behind Resolve. Only the first withSymbols files
// have their symbols.
func Measure(ctx context.Context, s *index.Snapshot, cfg config.Config, req Request, withSymbols int) (*Sample, error) {
	r, err := measure(ctx, s, cfg, req)
	if err != nil {
		return nil, err
	}
	sample := &Sample{Type: r.change, Profile: r.profile()}
	for i, c := range r.candidates {
		f := SampleFile{Path: c.path, Signals: c.signals, TypeRelevance: c.factors.TypeRelevance}
		if i < withSymbols {
			f.Symbols = slices.Collect(r.measureSymbols(c, s.Defs(c.file)))
		}
		sample.Files = append(sample.Files, f)
	}
	return sample, nil
}
