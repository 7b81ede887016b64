package main

import (
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/cmd/sextant-eval/internal/fit"
	"sextant/engine/config"
	"sextant/engine/eval"
	"sextant/index"
)

// walkFlags say where the cases' repositories are, and how to index them.
type walkFlags struct{ repos, model string }

func (f *walkFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.repos, "repos", ".", "`folder` that holds a clone of each case's repository, under its name")
	cmd.Flags().StringVar(&f.model, "model", "", "`folder` of an embedding model (default: none)")
}

func (f *walkFlags) walker(cmd *cobra.Command) cases.Walker {
	cfg := config.Default()
	cfg.Model.Enabled, cfg.Model.Path = f.model != "", f.model
	return cases.Walker{Repos: f.repos, Config: cfg, Progress: cmd.ErrOrStderr()}
}

// measureFlags are those of the commands that rank cases.
type measureFlags struct {
	walkFlags
	offTopic, signals []string
	perRepo, misses   bool
}

func (f *measureFlags) register(cmd *cobra.Command) {
	f.walkFlags.register(cmd)
	cmd.Flags().StringArrayVar(&f.offTopic, "off-topic", nil, "`file` of goals, one a line, that no repository should answer")
	cmd.Flags().StringArrayVar(&f.signals, "signals", nil, "`file` that keeps the measured signals; if it exists, it stands in for the cases, and more may be named")
	cmd.Flags().BoolVar(&f.perRepo, "per-repo", true, "give each repository a row")
	cmd.Flags().BoolVar(&f.misses, "misses", false, "list the cases whose first file is wrong")
}

func (f *measureFlags) examples(cmd *cobra.Command, caseFiles []string) ([]*fit.Example, error) {
	if len(f.signals) > 0 {
		if examples, err := fit.Load(f.signals...); len(f.signals) > 1 || !errors.Is(err, fs.ErrNotExist) {
			return examples, err
		}
	}
	if len(caseFiles) == 0 {
		return nil, errors.New("name at least one case file")
	}
	all, err := cases.Read(caseFiles...)
	if err != nil {
		return nil, err
	}
	for _, name := range f.offTopic {
		more, err := cases.OffTopic(name, all)
		if err != nil {
			return nil, err
		}
		all = append(all, more...)
	}
	walker, examples := f.walker(cmd), make([]*fit.Example, len(all))
	err = walker.Walk(cmd.Context(), all, func(i int, s *index.Snapshot) (err error) {
		examples[i], err = fit.Measure(cmd.Context(), s, walker.Config, all[i])
		return err
	})
	if err == nil && len(f.signals) > 0 {
		err = fit.Save(f.signals[0], examples)
	}
	return examples, err
}

func (f *measureFlags) report(cmd *cobra.Command, outcomes []fit.Outcome) error {
	if f.misses {
		if err := reportMisses(cmd.OutOrStdout(), outcomes); err != nil {
			return err
		}
	}
	return report(cmd.OutOrStdout(), outcomes, f.perRepo)
}

func accuracyCommand() *cobra.Command {
	var flags measureFlags
	cmd := &cobra.Command{
		Use:   "accuracy CASES.jsonl...",
		Short: "Rank cases with the built-in weights",
		Long: `Rank each case on its commit's tree, with only the history that leads up to it.

Acc@k is the share of cases whose first k files hold all the right ones, or k of
them if there are more. Precision and recall are those of the default threshold.
"unsure" is the share of best-effort or empty answers, and "candidates" the share
of cases whose right files were all scored. "files@10" counts the right files among
each case's first ten.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			examples, err := flags.examples(cmd, args)
			if err != nil {
				return err
			}
			outcomes := make([]fit.Outcome, len(examples))
			for i, e := range examples {
				outcomes[i] = fit.Evaluate(e, eval.Fitted()[e.Profile])
			}
			return flags.report(cmd, outcomes)
		},
	}
	flags.register(cmd)
	return cmd
}
