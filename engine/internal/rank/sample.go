package rank

import (
	"context"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/internal/measure"
	"sextant/engine/internal/score"
	"sextant/engine/internal/steer"
	"sextant/index"
)

// A Sample is a ranking before its weights are applied, for fitting them.
type Sample struct {
	Type    answer.ChangeType
	Profile score.Profile
	Files   []SampleFile // best first, by the built-in weights
}

// A SampleFile is a candidate.
type SampleFile struct {
	Path          string
	Signals       score.Signals
	TypeRelevance float64
	Steered       steer.Effect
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
	r, err := newRanking(ctx, s, cfg.Resolve, req)
	if err != nil {
		return nil, err
	}
	defer r.pool.Release()
	sample := &Sample{Type: r.pool.Query.Goal.Type, Profile: r.profile}
	for i, f := range r.files {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		file := SampleFile{Path: f.Path, Signals: f.Values, TypeRelevance: f.factors.TypeRelevance, Steered: f.steered}
		if i < withSymbols {
			for def, values := range measure.Symbols(r.pool, f.Candidate, s.Defs(f.Candidate.File), f.confidence) {
				file.Symbols = append(file.Symbols, SampleSymbol{def, values})
			}
		}
		sample.Files = append(sample.Files, file)
	}
	return sample, nil
}
