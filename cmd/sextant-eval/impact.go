package main

import (
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/cmd/sextant-eval/internal/halves"
	"sextant/engine/eval"
	"sextant/engine/session"
)

type impactFlags struct {
	walkFlags
	signals, out     string
	holdOut, perRepo bool
	only             []string
	threshold        float64
}

func impactCommand() *cobra.Command {
	var f impactFlags
	cmd := &cobra.Command{
		Use:   "impact CASES.jsonl...",
		Short: "Measure impact on changes of which a part is withheld, or fit its weights",
		Long: `Apply the "given" files of each case's "change" to its "commit", and seek its "files".

"in 5" and "in 10" are the part of a case's files that so many results hold, as a mean
over cases; "all files" pools them. Precision, recall and "answered", the share of cases
with any file listed, are those of the threshold.`,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.signals, "signals", "", "`file` that keeps the measured signals; if it exists, it stands in for the cases")
	flags.StringVar(&f.out, "out", "", "fit weights on all cases, and write them to `file`")
	flags.StringSliceVar(&f.only, "only", nil, "fit only these `signals`, and keep the built-in weights of the others")
	flags.BoolVar(&f.holdOut, "hold-out", false, "rank each repository with weights fitted without it")
	flags.BoolVar(&f.perRepo, "per-repo", false, "give each repository a row")
	flags.Float64Var(&f.threshold, "min-confidence", session.DefaultImpactConfidence, "the `threshold`")
	cmd.RunE = f.run
	return cmd
}

func (f *impactFlags) run(cmd *cobra.Command, args []string) error {
	examples, err := f.examples(cmd, args)
	if err != nil {
		return err
	}
	weights := eval.ImpactFitted()
	if f.out != "" {
		if weights, err = halves.Fit(cmd.Context(), examples, f.only); err != nil {
			return err
		}
		text, err := json.MarshalIndent(weights, "", "  ")
		if err := errors.Join(err, os.WriteFile(f.out, append(text, '\n'), 0o600)); err != nil {
			return err
		}
	}
	without := map[string]*eval.ImpactWeights{}
	var outcomes []halves.Outcome
	for _, e := range examples {
		if f.holdOut {
			if without[e.Repo] == nil {
				others := slices.DeleteFunc(slices.Clone(examples), func(other *halves.Example) bool { return other.Repo == e.Repo })
				if len(others) == 0 {
					return errors.New("--hold-out needs cases of two repositories or more")
				}
				if without[e.Repo], err = halves.Fit(cmd.Context(), others, f.only); err != nil {
					return err
				}
			}
			weights = without[e.Repo]
		}
		outcomes = append(outcomes, halves.Evaluate(e, weights))
	}
	return halves.Report(cmd.OutOrStdout(), outcomes, f.threshold, f.perRepo)
}

func printHalves(ctx context.Context, out *json.Encoder, dir string, mined cases.Case) error {
	split, err := halves.Split(ctx, dir, mined)
	for _, c := range split {
		err = errors.Join(err, out.Encode(c))
	}
	return err
}

// keptSignals is the content of the file of --signals.
type keptSignals struct {
	Features []string
	Examples []*halves.Example
}

func (f *impactFlags) examples(cmd *cobra.Command, caseFiles []string) ([]*halves.Example, error) {
	kept := keptSignals{}
	if file, err := os.Open(f.signals); err == nil {
		if err := errors.Join(gob.NewDecoder(file).Decode(&kept), file.Close()); err != nil {
			return nil, err
		}
		if !slices.Equal(kept.Features, eval.ImpactFeatures()) {
			return nil, errors.New(f.signals + " holds other signals than this build: delete it")
		}
		return kept.Examples, nil
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	all, err := halves.Read(caseFiles...)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New("name at least one file that has cases")
	}
	kept.Features = eval.ImpactFeatures()
	if kept.Examples, err = halves.Measure(cmd.Context(), f.walker(cmd), all); err != nil || f.signals == "" {
		return kept.Examples, err
	}
	file, err := os.Create(f.signals)
	if err != nil {
		return nil, err
	}
	return kept.Examples, errors.Join(gob.NewEncoder(file).Encode(kept), file.Close())
}
