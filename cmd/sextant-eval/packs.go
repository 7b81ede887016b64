package main

import (
	"fmt"
	"io"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/engine/answer"
	"sextant/engine/eval"
	"sextant/index"
)

func packsCommand() *cobra.Command {
	var flags walkFlags
	var budgets []int
	cmd := &cobra.Command{
		Use:   "packs CASES.jsonl...",
		Short: "Measure how much of each case's change its context pack holds",
		Long: `Build each case's context pack on its commit's tree, and give the share of cases
whose pack holds:

  files   some of every right file, if only an outline
  code    some lines of every right file, not counting outlines
  lines   every changed line, among the cases that list them`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			all, err := cases.Read(args...)
			if err != nil {
				return err
			}
			walker, tallies := flags.walker(cmd), make([]packTally, len(budgets))
			err = walker.Walk(cmd.Context(), all, func(i int, s *index.Snapshot) error {
				for b, budget := range budgets {
					cfg := walker.Config
					cfg.Context.Budget = budget
					p, err := eval.BuildPack(cmd.Context(), s, cfg, eval.Request{Goal: all[i].Goal})
					if err != nil {
						return fmt.Errorf("%s: %w", all[i].ID, err)
					}
					tallies[b].add(all[i], p)
				}
				return nil
			})
			if err != nil {
				return err
			}
			return reportPacks(cmd.OutOrStdout(), tallies)
		},
	}
	flags.register(cmd)
	cmd.Flags().IntSliceVar(&budgets, "budget", []int{8000}, "the budgets to try, in `tokens`")
	return cmd
}

// A packTally sums over the packs of one budget.
type packTally struct {
	budget, packs, tokens, paths int
	files, code                  int
	lines, withLines             int
}

func (t *packTally) add(c cases.Case, p *answer.Pack) {
	excerpts := make(map[string][]answer.Excerpt) // has a key for each file in the pack
	for _, tier := range p.Tiers {
		for _, item := range tier.Items {
			list := excerpts[item.Path]
			if !item.Outline {
				list = append(list, item)
			}
			excerpts[item.Path] = list
		}
	}
	files, code, lines := 1, 1, 1
	for _, path := range c.Files {
		items, ok := excerpts[path]
		if !ok {
			files = 0
		}
		if len(items) == 0 {
			code = 0
		}
		for _, line := range c.Lines[path] {
			if !slices.ContainsFunc(items, func(item answer.Excerpt) bool { return item.Line <= line && line <= item.EndLine }) {
				lines = 0
			}
		}
	}
	t.budget, t.packs, t.tokens, t.paths = p.Budget, t.packs+1, t.tokens+p.Used, t.paths+len(excerpts)
	t.files, t.code = t.files+files, t.code+code
	if len(c.Lines) > 0 {
		t.lines, t.withLines = t.lines+min(lines, code), t.withLines+1
	}
}

func reportPacks(out io.Writer, tallies []packTally) error {
	mean := func(sum, n int) float64 { return float64(sum) / float64(max(n, 1)) }
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprintln(w, "budget\tcases\tfiles\tcode\tlines\tmean files\tmean tokens\t")
	for _, t := range tallies {
		_, _ = fmt.Fprintf(w, "%d\t%d\t%.1f\t%.1f\t%.1f\t%.1f\t%.0f\t\n", t.budget, t.packs,
			100*mean(t.files, t.packs), 100*mean(t.code, t.packs), 100*mean(t.lines, t.withLines),
			mean(t.paths, t.packs), mean(t.tokens, t.packs))
	}
	return w.Flush()
}
