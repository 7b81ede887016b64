package rank

import (
	"cmp"
	"slices"
	"time"

	"sextant/engine/internal/measure"
	"sextant/engine/internal/secret"
	"sextant/engine/score"
	"sextant/index/lang"
)

// recently is how long ago a file may have changed and still be called recently
// modified. Sextant's specification sets it.
const recently = 30 * 24 * time.Hour

// explain returns a file as it is shown, with up to maxSymbols definitions.
func (r *ranking) explain(f scoredFile, maxSymbols int) File {
	file := File{
		Path: f.Path, Line: 1, Confidence: f.confidence, Factors: f.factors,
		Explanation: f.factors.Explain(f.Changes.Known && f.Changes.Age <= recently),
		Evidence:    evidence(f.Facts(), r.weights),
		Symbols:     r.bestSymbols(f, maxSymbols),
		Mentioned:   f.Named(),
	}
	if len(file.Symbols) > 0 {
		file.Line = file.Symbols[0].Line
	}
	return file
}

// maxEvidence keeps a hover readable. It was chosen by eye.
const maxEvidence = 8

// evidence returns the facts that raised a file's score most, and then those that
// are always shown, such as penalties.
func evidence(facts []measure.Fact, weights *score.Weights) []string {
	effect := func(fact measure.Fact) (sum float64) {
		for f := range score.NumFactors {
			sum += weights.Files[f][fact.Signal] * float64(fact.Value)
		}
		return sum
	}
	slices.SortStableFunc(facts, func(a, b measure.Fact) int { return cmp.Compare(effect(b), effect(a)) })
	lines := []string{}
	for _, fact := range facts {
		if len(lines) < maxEvidence || measure.Signals[fact.Signal].AlwaysShown {
			if line := fact.Text(); !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func (r *ranking) bestSymbols(f scoredFile, limit int) []Symbol {
	defs := r.pool.Snapshot.Defs(f.Candidate.File)
	if len(defs) > 0 && defs[0].Kind == lang.Section {
		// A passage is named by its first words, which in a settings file may be a secret.
		if secret.Withheld(f.Path, nil) {
			return []Symbol{}
		}
		for i := range defs {
			defs[i].Name = secret.Mask(f.Path, defs[i].Name)
		}
	}
	ids := lang.IDs(f.Path, defs)
	symbols := []Symbol{}
	for i, values := range measure.Symbols(r.pool, f.Candidate, defs, f.confidence) {
		def := &defs[i]
		symbols = append(symbols, Symbol{ids[i], def.Qualified(), def.Line, def.EndLine, r.weights.Symbol((*score.SymbolSignals)(&values))})
	}
	slices.SortStableFunc(symbols, func(a, b Symbol) int { return cmp.Compare(b.Score, a.Score) })
	symbols = symbols[:min(len(symbols), limit)]
	for i := range symbols {
		symbols[i].Score = round(symbols[i].Score)
	}
	return symbols
}
