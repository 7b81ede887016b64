package main

import (
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/config"
	"sextant/engine/session"
)

func (a *app) contextCommand() *cobra.Command {
	var source goalSource
	var budget int
	var rerank, verbose bool
	cmd := &cobra.Command{
		Use:   "context GOAL",
		Short: "Print the code to read for a goal, within a token budget",
		Long: `Print the code to read for a goal as Markdown, ready to paste to a reviewer or
an assistant: the files that the goal names, the best matches, their import
neighbours and similar code. Tokens are counted in ` + answer.Tokenizer + `.

` + goalHelp,
		Example: `  sextant context "Fix the crash when a token has expired" > context.md
  sextant context --file issue.md --budget 30000`,
	}
	source.addFlag(cmd)
	cmd.Flags().IntVar(&budget, "budget", config.Default().Context.Budget, "print at most this many `TOKENS`")
	addRerankFlag(cmd, &rerank)
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "show the steering in force, and the request of --rerank")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, g, err := source.read(a, args)
		if err != nil {
			return err
		}
		p, err := w.Pack(cmd.Context(), session.PackRequest{Goal: g, Budget: given(cmd, "budget", budget), Rerank: rerank})
		if err != nil {
			return err
		}

		if verbose {
			a.showRequest(p.Rerank)
		}
		if !a.json {
			printSteering(a.log, p.Steering, verbose) // standard output is the pack alone
			_ = a.log.flush()                         // there is nowhere left to report it
			a.out.raw(p.Markdown)
		} else if err := a.out.json(p); err != nil {
			return err
		}
		if p.Empty() {
			return notFound("%s", strings.Join(p.Warnings, "; "))
		}
		a.warn(p.Warnings...)
		return nil
	}
	return cmd
}
