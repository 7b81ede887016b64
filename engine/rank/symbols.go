package rank

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"sextant/engine/goal"
	"sextant/engine/score"
	"sextant/index/lang"
)

// A pointer is a place in a file that the goal points at.
type pointer struct {
	line     int    // or 0
	function string // as a frame has it, or ""
	nearness float64
}

// target returns the index of the definition that p means, or -1. A trace may
// come from another version of the file, so its names count before its lines.
func (p pointer) target(defs []lang.Def) int {
	name := p.function[strings.LastIndexAny(p.function, ".:")+1:]
	found, distance := -1, math.MaxInt
	for i, def := range defs {
		if d := max(def.StartLine-p.line, p.line-def.EndLine, 0); def.Name == name && d < distance {
			found, distance = i, d
		}
	}
	if found >= 0 {
		return found
	}
	for i, def := range defs {
		if def.StartLine <= p.line && p.line <= def.EndLine {
			found = i
		}
	}
	return found
}

// measureSymbols yields the signals of the definitions that match at all.
func (r *ranker) measureSymbols(c *candidate, defs []lang.Def) iter.Seq[SampleSymbol] {
	pointed := map[int]float64{}
	for _, p := range c.pointers {
		if i := p.target(defs); i >= 0 {
			pointed[i] = max(pointed[i], p.nearness)
		}
	}
	best, own := &r.units.best, &c.bestUnit
	flag := func(b bool) float64 {
		if b {
			return 1
		}
		return 0
	}
	return func(yield func(SampleSymbol) bool) {
		for i, def := range defs {
			u := &c.units[i+1]
			nearness, isPointed := pointed[i]
			var ownerName float32
			if def.Parent >= 0 {
				owner := &c.units[def.Parent+1]
				ownerName = owner.nameTitle + owner.name/2
			}
			if u.body == 0 && !isPointed && u.similarity < minSimilarity && (ownerName == 0 || def.Kind != lang.Constructor) {
				continue
			}
			named, owner := r.named[def.Name], r.named[def.Owner[strings.LastIndexByte(def.Owner, '.')+1:]]
			s := SampleSymbol{Def: i}
			for signal, value := range [score.NumSymbolSignals]float64{
				score.SymbolBias:        1,
				score.SymbolConfidence:  c.confidence,
				score.SymbolBody:        ratio(u.body, best.body),
				score.SymbolBodyTitle:   ratio(u.bodyTitle, best.bodyTitle),
				score.SymbolBodyProse:   ratio(u.bodyProse, best.bodyProse),
				score.SymbolInFile:      ratio(u.body, own.body),
				score.SymbolCover:       ratio(u.cover, r.query.subject),
				score.SymbolName:        ratio(u.name, best.name),
				score.SymbolNameTitle:   ratio(u.nameTitle, best.nameTitle),
				score.SymbolNamed:       flag(named.inProse) + flag(named.anywhere)/2,
				score.SymbolNamedTitle:  flag(named.inTitle),
				score.SymbolOwnerNamed:  (flag(owner.inTitle) + flag(owner.inProse) + flag(owner.anywhere)) / 3,
				score.SymbolOwnerName:   ratio(ownerName, best.nameTitle+best.name/2),
				score.SymbolPointedAt:   flag(isPointed),
				score.SymbolInnermost:   nearness,
				score.SymbolSize:        math.Log1p(float64(def.EndLine-def.Line)) / 4,
				score.SymbolCrowd:       math.Log1p(float64(len(defs))) / 5,
				score.SymbolConstructor: flag(def.Kind == lang.Constructor),
				score.SymbolNotFunction: flag(!def.Kind.IsFunc()),
				score.SymbolNested:      flag(def.Parent >= 0 && defs[def.Parent].Kind.IsFunc()),
				score.SymbolTest:        flag(def.Test && r.change != goal.Test),
				score.SymbolEmbedding:   float64(u.similarity),
			} {
				s.Signals[signal] = float32(value)
			}
			if !yield(s) {
				return
			}
		}
	}
}

func (r *ranker) bestSymbols(c *candidate, limit int) []Symbol {
	defs := r.snapshot.Defs(c.file)
	ids, weights := lang.IDs(c.path, defs), r.weights()
	symbols := []Symbol{}
	for s := range r.measureSymbols(c, defs) {
		def := defs[s.Def]
		symbols = append(symbols, Symbol{ids[s.Def], def.Qualified(), def.Line, def.EndLine, weights.Symbol(&s.Signals)})
	}
	slices.SortStableFunc(symbols, func(a, b Symbol) int { return cmp.Compare(b.Score, a.Score) })
	symbols = symbols[:min(len(symbols), limit)]
	for i := range symbols {
		symbols[i].Score = round(symbols[i].Score)
	}
	return symbols
}
