// Package fit scores measured cases under any weights, and finds the best ones.
package fit

import (
	"bufio"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/engine/config"
	"sextant/engine/rank"
	"sextant/engine/score"
	"sextant/index"
	"sextant/index/lang"
)

// An Example is a case with the signals that the engine measured for it.
type Example struct {
	cases.Case
	rank.Sample
	// Functions holds each existing function that the change touched, together
	// with the functions around it, any of which would show it.
	Functions [][]Function
}

// A Function is a definition in a file.
type Function struct {
	Path string
	Def  int
}

// symbolFiles is how many of the best files have their functions ranked.
const symbolFiles = 10

// Measure runs the engine on a case.
func Measure(ctx context.Context, s *index.Snapshot, cfg config.Config, c cases.Case) (*Example, error) {
	e := &Example{Case: c}
	for _, path := range c.Files {
		if f, ok := s.Lookup(path); ok {
			e.Functions = append(e.Functions, changedFunctions(path, s.Defs(f), c.Lines[path])...)
		}
	}
	withSymbols := 0
	if len(e.Functions) > 0 {
		withSymbols = symbolFiles
	}
	sample, err := rank.Measure(ctx, s, cfg, rank.Request{Goal: c.Goal}, withSymbols)
	if err != nil {
		return nil, fmt.Errorf("case %s: %w", c.ID, err)
	}
	// The built-in weights should have no say in the order of a fit's sums.
	slices.SortFunc(sample.Files, func(a, b rank.SampleFile) int { return strings.Compare(a.Path, b.Path) })
	e.Sample = *sample
	return e, nil
}

func changedFunctions(path string, defs []lang.Def, lines []int) [][]Function {
	var all [][]Function
	for _, line := range lines {
		var around []Function
		for i, def := range defs {
			if def.Kind.IsFunc() && def.StartLine <= line && line <= def.EndLine {
				around = append(around, Function{path, i})
			}
		}
		if len(around) > 0 && !slices.ContainsFunc(all, func(f []Function) bool { return slices.Equal(f, around) }) {
			all = append(all, around)
		}
	}
	return all
}

func (e *Example) isRight(path string) bool { return slices.Contains(e.Case.Files, path) }

// A Ranked file is a candidate with its confidence under some weights.
type Ranked struct {
	*rank.SampleFile
	Confidence float64
}

var defaults = config.Default().Resolve

// Rank orders an example's candidates as the engine would with w.
func (e *Example) Rank(w *score.Weights) []Ranked {
	ranked := make([]Ranked, len(e.Sample.Files))
	for i := range ranked {
		f := &e.Sample.Files[i]
		ranked[i] = Ranked{f, rank.FactorsOf(w, &f.Signals, f.TypeRelevance).Confidence(defaults.Weights)}
	}
	slices.SortFunc(ranked, func(a, b Ranked) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), strings.Compare(a.Path, b.Path))
	})
	return ranked
}

type function struct {
	Function
	signals score.SymbolSignals
}

// symbols returns the definitions of ranked files, with those files' confidences.
func symbols(ranked []Ranked) []function {
	var all []function
	for _, f := range ranked {
		for _, s := range f.Symbols {
			s.Signals[symbolConfidence] = float32(f.Confidence)
			all = append(all, function{Function{f.Path, s.Def}, s.Signals})
		}
	}
	return all
}

// layout names the signals in order. Saved examples are of no use under another layout.
func layout() string {
	var names []string
	for _, spec := range slices.Concat(score.FileSpecs[:], score.SymbolSpecs[:]) {
		names = append(names, spec.Name)
	}
	return strings.Join(names, " ")
}

// Save writes examples to a file.
func Save(name string, examples []*Example) (err error) {
	f, err := os.Create(name)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	out := bufio.NewWriter(f)
	encoder := gob.NewEncoder(out)
	err = errors.Join(encoder.Encode(layout()), encoder.Encode(len(examples)))
	for i := 0; i < len(examples) && err == nil; i++ {
		err = encoder.Encode(examples[i])
	}
	return errors.Join(err, out.Flush())
}

// Load reads what Save wrote.
func Load(name string) ([]*Example, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	decoder := gob.NewDecoder(bufio.NewReader(f))
	var saved string
	var count int
	if decoder.Decode(&saved) != nil || saved != layout() || decoder.Decode(&count) != nil {
		return nil, fmt.Errorf("%s does not hold this version's signals; delete it to measure again", name)
	}
	var examples []*Example
	for range count {
		e := new(Example)
		if err := decoder.Decode(e); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		examples = append(examples, e)
	}
	return examples, nil
}
