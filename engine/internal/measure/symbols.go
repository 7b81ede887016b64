package measure

import (
	"iter"
	"math"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/match"
	"sextant/engine/internal/query"
	"sextant/engine/internal/retrieve"
	"sextant/index/lang"
)

// A SymbolSignal is one thing that is measured about a definition and a goal.
type SymbolSignal struct {
	// Name is its key in a weights file.
	Name string
	// NeedsModel says that it is 0 without a model.
	NeedsModel bool

	isClue  bool // whether it counts in cluesInOneFunction
	measure func(d *definition) float64
}

// SymbolSignals defines the signals of a definition.
var SymbolSignals = [...]SymbolSignal{
	// This is always 1.
	{Name: "bias", measure: func(*definition) float64 { return 1 }},
	// Its file's confidence makes scores comparable across files.
	{Name: "confidence", measure: func(d *definition) float64 { return d.confidence }},
	// This is the BM25 of its text for the whole goal, relative to the best in any file.
	{Name: "body", isClue: true, measure: func(d *definition) float64 {
		return match.Ratio(d.unit.Body, d.pool.BestUnit.Body)
	}},
	// This is body for the title alone.
	{Name: "body_title", isClue: true, measure: func(d *definition) float64 {
		return match.Ratio(d.unit.BodyTitle, d.pool.BestUnit.BodyTitle)
	}},
	// This is body for the title and the prose.
	{Name: "body_prose", isClue: true, measure: func(d *definition) float64 {
		return match.Ratio(d.unit.BodyProse, d.pool.BestUnit.BodyProse)
	}},
	// This is body relative to the best in its own file.
	{Name: "body_within_file", isClue: true, measure: func(d *definition) float64 {
		return match.Ratio(d.unit.Body, d.file.Content.BestUnit.Body)
	}},
	// This is the fraction of the title that its text has.
	{Name: "title_coverage", isClue: true, measure: func(d *definition) float64 {
		return match.Ratio(d.unit.TitleWeight, d.pool.Text.TitleWeight)
	}},
	// This is how well its name matches the goal's words, relative to the best.
	{Name: "name", isClue: true, measure: func(d *definition) float64 {
		return match.Ratio(d.unit.Name, d.pool.BestUnit.Name)
	}},
	// This is name for the title alone.
	{Name: "name_title", measure: func(d *definition) float64 {
		return match.Ratio(d.unit.NameTitle, d.pool.BestUnit.NameTitle)
	}},
	// This is 1/2 if the goal has its whole name, and 1 more if the prose does.
	{Name: "named", isClue: true, measure: func(d *definition) float64 {
		return flag(d.naming.InProse) + flag(d.naming.Anywhere)/2
	}},
	// The title has its whole name.
	{Name: "named_title", isClue: true, measure: func(d *definition) float64 { return flag(d.naming.InTitle) }},
	// The goal has the whole name of the type that it belongs to.
	{Name: "owner_named", isClue: true, measure: func(d *definition) float64 {
		owner := d.pool.Query.Naming(d.Owner[strings.LastIndexByte(d.Owner, '.')+1:])
		return (flag(owner.InTitle) + flag(owner.InProse) + flag(owner.Anywhere)) / 3
	}},
	// This is how well the name of the definition around it matches the goal's words.
	{Name: "owner_name", isClue: true, measure: func(d *definition) float64 {
		return match.Ratio(d.parentName, nameScore(&d.pool.BestUnit))
	}},
	// A stack frame, a line number or the goal's origin points at it.
	{Name: "pointed_at", isClue: true, measure: func(d *definition) float64 { return flag(d.pointedAt) }},
	// This is the nearness of its stack frame: 1 for the innermost, 1/2 for the next.
	{Name: "innermost_frame", isClue: true, measure: func(d *definition) float64 { return d.nearness }},
	// This grows with its number of lines.
	{Name: "size", isClue: true, measure: func(d *definition) float64 { return math.Log1p(float64(d.EndLine-d.Line)) / 4 }},
	// This grows with the number of definitions in its file.
	{Name: "definitions_in_file", measure: func(d *definition) float64 { return math.Log1p(float64(len(d.all))) / 5 }},
	// It is a constructor.
	{Name: "constructor", measure: func(d *definition) float64 { return flag(d.Kind == lang.Constructor) }},
	// It is a type, a variable or anything else but a function.
	{Name: "not_function", measure: func(d *definition) float64 { return flag(!d.Kind.IsFunc()) }},
	// It is inside a function.
	{Name: "nested", measure: func(d *definition) float64 { return flag(d.Parent >= 0 && d.all[d.Parent].Kind.IsFunc()) }},
	// It is a test, and the goal is not about tests.
	{Name: "unwanted_test", measure: func(d *definition) float64 { return flag(d.isUnwantedTest()) }},
	// This is the mean of its cosines with the title and with the whole goal.
	{Name: "embedding", NeedsModel: true, measure: func(d *definition) float64 { return float64(d.unit.Similarity) }},
}

// SymbolValues holds a value for each of SymbolSignals.
type SymbolValues = [len(SymbolSignals)]float32

// Symbols yields the index and the signals of each of a candidate's definitions
// that matches the goal at all. It runs after the file has its confidence.
func Symbols(p *retrieve.Pool, c *retrieve.Candidate, defs []lang.Def, confidence float64) iter.Seq2[int, SymbolValues] {
	return func(yield func(int, SymbolValues) bool) {
		for d := range matchingDefs(p, c, defs) {
			d.confidence = confidence
			var values SymbolValues
			for i := range SymbolSignals {
				if measure := SymbolSignals[i].measure; measure != nil {
					values[i] = float32(measure(d))
				}
			}
			if !yield(d.index, values) {
				return
			}
		}
	}
}

// A definition is what a SymbolSignal reads.
type definition struct {
	*lang.Def
	index      int // in all
	unit       *match.Unit
	naming     query.Naming
	parentName float32 // the nameScore of the definition around it
	pointedAt  bool
	nearness   float64

	pool       *retrieve.Pool
	file       *candidate
	all        []lang.Def // of its file
	confidence float64    // of its file; a clue must not read it, as clues are inputs to it
}

func (d *definition) isUnwantedTest() bool { return d.Test && d.pool.Query.Goal.Type != answer.Test }

func nameScore(u *match.UnitScores) float32 { return u.NameTitle + u.Name/2 }

// matchingDefs yields the definitions that match the goal by their words or their
// embeddings, that it points at, or that construct a type whose name matches.
// Each is valid until the next.
func matchingDefs(p *retrieve.Pool, c *candidate, defs []lang.Def) iter.Seq[*definition] {
	return func(yield func(*definition) bool) {
		nearness := map[int]float64{}
		for _, position := range c.Positions {
			if i := defAt(defs, position); i >= 0 {
				nearness[i] = max(nearness[i], position.Nearness)
			}
		}
		d := &definition{pool: p, file: c, all: defs}
		for i := range defs {
			d.Def, d.index, d.unit, d.parentName = &defs[i], i, &c.Content.Units[i+1], 0
			d.nearness, d.pointedAt = nearness[i]
			if d.Parent >= 0 {
				d.parentName = nameScore(&c.Content.Units[d.Parent+1].UnitScores)
			}
			if d.unit.Body > 0 || d.unit.Similarity >= match.MinCosine || d.pointedAt || d.parentName > 0 && d.Kind == lang.Constructor {
				if d.naming = p.Query.Naming(d.Name); !yield(d) {
					return
				}
			}
		}
	}
}

// defAt returns the index of the definition that a position means, or -1. A stack trace
// may come from another version of the file, so a function's name is trusted over a
// line number.
func defAt(defs []lang.Def, position retrieve.Position) int {
	name := position.Function[strings.LastIndexAny(position.Function, ".:")+1:]
	found, distance := -1, math.MaxInt
	for i, def := range defs {
		if d := max(def.StartLine-position.Line, position.Line-def.EndLine, 0); def.Name == name && d < distance {
			found, distance = i, d
		}
	}
	if found >= 0 {
		return found
	}
	for i, def := range defs { // outer definitions come first, so the innermost wins
		if def.StartLine <= position.Line && position.Line <= def.EndLine {
			found = i
		}
	}
	return found
}
