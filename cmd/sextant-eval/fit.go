package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"runtime"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"sextant/cmd/sextant-eval/internal/fit"
	"sextant/engine/eval"
)

type fitFlags struct {
	measureFlags
	out                        string
	holdOut, ablate, noHistory bool
	folds                      int
	only                       []string
}

func fitCommand() *cobra.Command {
	var flags fitFlags
	cmd := &cobra.Command{
		Use:   "fit CASES.jsonl...",
		Short: "Fit the weights inside the factors",
		Long: `Fit the weights inside the factors. The same cases give the same weights.

With --out, write a weights file with new weights for running with and without
history: those for running with a model if --model is given, else those for
running without one. The others are copied from the built-in weights.

With --only, fit just some groups of signals, and keep the other weights. That needs
few cases, and the weights that it finds serve with a model too.

With --hold-out, report how each repository fares under weights fitted without it.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.out == "" && !flags.holdOut && !flags.ablate {
				return errors.New("say what to do: --out, --hold-out or --ablate")
			}
			for _, group := range flags.only {
				if !slices.ContainsFunc(eval.FileSpecs[:], func(spec eval.Spec) bool { return spec.Group == group }) {
					return fmt.Errorf("no signal is in the group %q", group)
				}
			}
			examples, err := flags.examples(cmd, args)
			if err != nil {
				return err
			}
			return flags.run(cmd, examples)
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.out, "out", "", "weights `file` to write, such as engine/internal/score/weights.json")
	cmd.Flags().BoolVar(&flags.holdOut, "hold-out", false, "leave each repository out of its own fit, and report")
	cmd.Flags().BoolVar(&flags.ablate, "ablate", false, "report held-out accuracy without each group of signals")
	cmd.Flags().BoolVar(&flags.noHistory, "no-history", false, "hold out as if there were no git history")
	cmd.Flags().IntVar(&flags.folds, "folds", 0, "hold out repositories in this many groups, which is faster (default: one by one)")
	cmd.Flags().StringArrayVar(&flags.only, "only", nil, "fit only this `group` of signals; may be repeated")
	return cmd
}

func (f *fitFlags) run(cmd *cobra.Command, examples []*fit.Example) error {
	profile := eval.Profile{History: !f.noHistory, Model: examples[0].Profile.Model}
	if f.holdOut {
		outcomes, err := f.heldOut(cmd.Context(), examples, fit.Options{Profile: profile, Only: f.only}, true)
		if err != nil {
			return err
		}
		if err := f.report(cmd, outcomes); err != nil {
			return err
		}
	}
	if f.ablate {
		if err := f.ablation(cmd, examples, profile); err != nil {
			return err
		}
	}
	if f.out == "" {
		return nil
	}
	weights := maps.Clone(eval.Fitted())
	everyRepo := func(string) bool { return true }
	for _, profile.History = range []bool{false, true} {
		problem := fit.NewProblem(examples, fit.Options{Profile: profile, Only: f.only})
		w, err := problem.Fit(cmd.Context(), everyRepo)
		if err != nil {
			return err
		}
		long := profile
		long.Long = true
		weights[profile], weights[long] = w.Short, w.Long
		if f.only == nil {
			if err := problem.FitSymbols(cmd.Context(), w, everyRepo); err != nil {
				return err
			}
			continue
		}
		for _, from := range []eval.Profile{profile, long} {
			to := from
			to.Model = true
			weights[to] = problem.Lend(weights[from], weights[to])
		}
	}
	text, err := json.MarshalIndent(weights, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(f.out, append(text, '\n'), 0o644)
}

// foldsOf deals repositories into folds, the largest first and each to the
// fold that has the fewest cases.
func foldsOf(examples []*fit.Example, folds int) (foldOf map[string]int, count int) {
	sizes := map[string]int{}
	for _, e := range examples {
		sizes[e.Repo]++
	}
	repos := slices.Sorted(maps.Keys(sizes))
	slices.SortStableFunc(repos, func(a, b string) int { return sizes[b] - sizes[a] })
	if folds <= 0 || folds > len(repos) {
		folds = len(repos)
	}
	foldOf, loads := map[string]int{}, make([]int, folds)
	for _, repo := range repos {
		fold := slices.Index(loads, slices.Min(loads))
		foldOf[repo] = fold
		loads[fold] += sizes[repo]
	}
	return foldOf, folds
}

// heldOut ranks each example with weights that were fitted without its fold.
func (f *fitFlags) heldOut(ctx context.Context, examples []*fit.Example, opts fit.Options, symbols bool) ([]fit.Outcome, error) {
	problem := fit.NewProblem(examples, opts)
	foldOf, folds := foldsOf(examples, f.folds)
	outcomes := make([]fit.Outcome, len(examples))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for fold := range folds {
		group.Go(func() error {
			use := func(repo string) bool { return foldOf[repo] != fold }
			w, err := problem.Fit(ctx, use)
			if err != nil {
				return err
			}
			if symbols && f.only == nil && slices.ContainsFunc(examples, func(e *fit.Example) bool { return !use(e.Repo) && len(e.Functions) > 0 }) {
				if err := problem.FitSymbols(ctx, w, use); err != nil {
					return err
				}
			}
			for i, e := range examples {
				if !use(e.Repo) {
					outcomes[i] = fit.Evaluate(e, w.For(e))
				}
			}
			return nil
		})
	}
	return outcomes, group.Wait()
}

// ablation reports held-out accuracy with every signal, and then without each group.
func (f *fitFlags) ablation(cmd *cobra.Command, examples []*fit.Example, profile eval.Profile) error {
	groups := []string{""}
	for _, spec := range eval.FileSpecs {
		if profile.Has(spec.Needs) && !slices.Contains(groups, spec.Group) && (f.only == nil || slices.Contains(f.only, spec.Group)) {
			groups = append(groups, spec.Group)
		}
	}
	var t table
	for _, group := range groups {
		outcomes, err := f.heldOut(cmd.Context(), examples, fit.Options{Profile: profile, Only: f.only, Without: group}, false)
		if err != nil {
			return err
		}
		names, sets := groupBy(outcomes, bySet)
		if group == "" {
			t, group = newTable(cmd.OutOrStdout(), append([]string{"without (Acc@1 / Acc@5 / MRR)"}, names...)...), "nothing"
		}
		cells := []string{group}
		for _, name := range names {
			if s := summarise(sets[name]); s.reciprocal.whole > 0 {
				cells = append(cells, s.accuracy[0].percent()+" / "+s.accuracy[3].percent()+" / "+s.reciprocal.fraction())
			} else {
				cells = append(cells, s.unsure.percent()+" unsure")
			}
		}
		t.row(cells...)
	}
	return t.Flush()
}
