package rank

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"sextant/engine/answer"
	"sextant/engine/internal/measure"
	"sextant/engine/internal/score"
	"sextant/engine/internal/secret"
	"sextant/engine/internal/steer"
	"sextant/engine/internal/trail"
	"sextant/index/lang"
)

// recently is how long ago a file may have changed and still be called recently
// modified. Sextant's specification sets it.
const recently = 30 * 24 * time.Hour

// explain returns a file as it is shown, with up to maxSymbols definitions.
func (r *ranking) explain(f scoredFile, maxSymbols int) answer.RankedFile {
	file := answer.RankedFile{
		Path: f.Path, Line: 1, Confidence: f.confidence, Factors: f.factors,
		Explanation: Explain(f.factors, f.Changes.Known && f.Changes.Age <= recently),
		Evidence:    evidence(f.Facts(), r.weights),
		Symbols:     r.bestSymbols(f, maxSymbols),
		Mentioned:   f.Named(),
	}
	if f.fromContext {
		file.Evidence = append(file.Evidence, contextEvidence())
	}
	if len(file.Symbols) > 0 {
		file.Line = file.Symbols[0].Line
	}
	if t := f.Trails.Strongest(trail.Ends | trail.Passes); t.Strength > 0 {
		file.Line, file.Explanation = t.Line, file.Explanation+"; "+t.Chain
	}
	ExplainSteering(&file, f.steered)
	return file
}

// ExplainSteering adds to a file's explanation what steering has done to it. A file that spells
// a precedent opens there.
func ExplainSteering(f *answer.RankedFile, e steer.Effect) {
	if e.Why != "" {
		f.Line, f.Explanation = cmp.Or(e.Line, f.Line), f.Explanation+"; "+e.Why
	}
	if e.Drop > 0 {
		f.Evidence = append(f.Evidence, fmt.Sprintf("steering has changed the first three factors (× %.2f + %.2f)", 1-e.Drop, e.Add))
	}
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

func (r *ranking) bestSymbols(f scoredFile, limit int) []answer.RankedSymbol {
	if secret.Withheld(f.Path) { // its passages are named by their first words, which the gate would mask
		return []answer.RankedSymbol{}
	}
	defs := r.pool.Defs(f.Candidate)
	ids := lang.IDs(f.Path, defs)
	symbols := []answer.RankedSymbol{}
	for i, values := range measure.Symbols(r.pool, f.Candidate, defs, f.confidence) {
		def := &defs[i]
		if r.steering.AvoidsDefinition(f.Path, def.Start) {
			continue
		}
		symbols = append(symbols, answer.RankedSymbol{
			ID: ids[i], Name: def.Qualified(), Line: def.Line, EndLine: def.EndLine,
			Score: r.weights.Symbol((*score.SymbolSignals)(&values)),
		})
	}
	slices.SortStableFunc(symbols, func(a, b answer.RankedSymbol) int { return cmp.Compare(b.Score, a.Score) })
	symbols = symbols[:min(len(symbols), limit)]
	for i := range symbols {
		symbols[i].Score = round(symbols[i].Score)
	}
	return symbols
}
