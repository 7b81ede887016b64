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
	"sextant/engine/eval"
	"sextant/index"
	"sextant/index/lang"
)

// An Example is a case with the signals that the engine measured for it.
type Example struct {
	cases.Case
	eval.Sample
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
	sample, err := eval.Measure(ctx, s, cfg, c.Request(), withSymbols)
	if err != nil {
		return nil, fmt.Errorf("case %s: %w", c.ID, err)
	}
	// Sort by path, so that the built-in weights do not affect the order in which a fit
	// adds things up.
	slices.SortFunc(sample.Files, func(a, b eval.SampleFile) int { return strings.Compare(a.Path, b.Path) })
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
	*eval.SampleFile
	Confidence float64
}

var defaults = config.Default().Resolve

// Rank orders an example's candidates as the engine would with w.
func (e *Example) Rank(w *eval.Weights) []Ranked {
	ranked := make([]Ranked, len(e.Sample.Files))
	for i := range ranked {
		f := &e.Sample.Files[i]
		factors := eval.Steered(eval.FactorsOf(w, &f.Signals, f.TypeRelevance), f.Steered)
		ranked[i] = Ranked{f, eval.Confidence(factors, defaults.Weights)}
	}
	slices.SortFunc(ranked, func(a, b Ranked) int {
		return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), strings.Compare(a.Path, b.Path))
	})
	return ranked
}

type function struct {
	Function
	signals eval.SymbolSignals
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
	for _, spec := range slices.Concat(eval.FileSpecs[:], eval.SymbolSpecs[:]) {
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

// Load reads what Save wrote, from one file after another.
func Load(names ...string) (all []*Example, err error) {
	for _, name := range names {
		examples, err := load(name)
		if err != nil {
			return nil, err
		}
		all = append(all, examples...)
	}
	return all, nil
}

func load(name string) ([]*Example, error) {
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
