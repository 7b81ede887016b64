package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"sextant/engine/plan"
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
		result, err := w.Plan(cmd.Context(), session.PlanRequest{Plan: req.Goal, Cutoff: req.Cutoff})
		if _, malformed := errors.AsType[*plan.Error](err); malformed && flags.file != "" {
			return fmt.Errorf("%s: %w", flags.file, err)
		} else if err != nil {
			return err
		}

		if !a.json {
			printPlan(a.out, w, result, flags.verbose)
		} else if err := a.out.json(result); err != nil {
			return err
		}
		a.warn(result.Warnings()...)
		if !result.Found() {
			return notFound("no file matches any step of the plan")
		}
		return nil
	}
	return cmd
}

func printPlan(p *printer, w *workspace, result *session.PlanResult, verbose bool) {
	if result.Plan.Goal != "" {
		p.line("%s\n", bold.of(result.Plan.Goal))
	}
	for i, answer := range result.Answers {
		if i > 0 {
			p.line("")
		}
		sub, note := result.Plan.Subgoals[i], string(answer.ChangeType)
		if sub.Done {
			note += ", done"
		}
		p.line("%s  %s  %s", cyan.of(sub.ID), bold.of(sub.Title), faint.of("("+note+")"))
		if verbose {
			printCandidates(p, answer, result.MinConfidence)
		}
		printFiles(p, w, answer.Files, result.MinConfidence, verbose)
		printRunnersUp(p, w, answer.RunnersUp)
		if len(answer.Files) == 0 {
			p.line("      %s", faint.of("no file matches"))
		}
	}
}
