package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/session"
)

func (a *app) planCommand() *cobra.Command {
	var flags rankFlags
	cmd := &cobra.Command{
		Use:   "plan GOAL",
		Short: "Rank the files for each step of a plan",
		Long: `Rank the files for each step of a plan, with the plan's goal as context.

GOAL is Markdown (a heading over a list), JSON ({"goal", "subgoals"}) or prose,
which is split at its steps. Give it as text, as - to read standard input, or
with --file.`,
		Example: `  sextant plan --file PLAN.md
  sextant plan "Add a token cache, then document its settings"
  sextant plan --file plan.json --json > resolved.json`,
	}
	flags.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, req, err := flags.request(a, cmd, args)
		if err != nil {
			return err
		}
		result, err := w.Plan(cmd.Context(), session.PlanRequest{Plan: req.Goal, Cutoff: req.Cutoff, Rerank: req.Rerank})
		if errors.Is(err, session.ErrMalformedPlan) && flags.file != "" {
			return fmt.Errorf("%s: %w", flags.file, err)
		} else if err != nil {
			return err
		}

		if flags.verbose {
			for _, step := range result.Subgoals {
				a.showRequest(step.Ranking.Rerank)
			}
		}
		if !a.json {
			printPlan(a.out, w, result, flags.verbose)
		} else if err := a.out.json(result); err != nil {
			return err
		}
		a.warn(result.AllWarnings()...)
		if !result.Found() {
			return notFound("no file matches any step of the plan")
		}
		return nil
	}
	return cmd
}

func printPlan(p *printer, w *workspace, result *answer.Plan, verbose bool) {
	printSteering(p, result.Steering, verbose)
	if result.Goal != "" {
		p.line("%s\n", bold.of(result.Goal))
	}
	for i, sub := range result.Subgoals {
		if i > 0 {
			p.line("")
		}
		ranking, note := sub.Ranking, string(sub.Ranking.ChangeType)
		if sub.Done {
			note += ", done"
		}
		p.line("%s  %s  %s", cyan.of(sub.ID), bold.of(sub.Title), faint.of("("+note+")"))
		if verbose {
			printCandidates(p, ranking)
		}
		printSteering(p, ranking.Steering, verbose)
		printFiles(p, w, ranking.Files, ranking.MinConfidence, verbose)
		printRunnersUp(p, w, ranking.RunnersUp)
		if len(ranking.Files) == 0 {
			p.line("      %s", faint.of("no file matches"))
		}
	}
}
