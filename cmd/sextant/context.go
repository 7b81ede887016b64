package main

import (
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/config"
	"sextant/engine/pack"
	"sextant/engine/rank"
	"sextant/index"
)

func (a *app) contextCommand() *cobra.Command {
	var source goalSource
	var budget int
	cmd := &cobra.Command{
		Use:   "context GOAL",
		Short: "Print the code to read for a goal, within a token budget",
		Long: `Print the code to read for a goal as Markdown, ready to paste to a reviewer or
an assistant: the files that the goal names, the best matches, their import
neighbours and similar code. Tokens are counted in ` + pack.Tokenizer + `.

` + goalHelp,
		Example: `  sextant context "Fix the crash when a token has expired" > context.md
  sextant context --file issue.md --budget 30000`,
	}
	source.addFlag(cmd)
	cmd.Flags().IntVar(&budget, "budget", config.Default().Context.Budget, "print at most this many `TOKENS`")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := atLeast(cmd, "budget", budget, 1); err != nil {
			return err
		}
		w, err := a.findWorkspace()
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("budget") {
			w.cfg.Context.Budget = budget
		}
		text, err := source.read(a, args)
		if err != nil {
			return err
		}
		req := rank.Request{Goal: text, Scope: w.scope, Origin: source.origin(w)}
		p, _, err := ask(cmd.Context(), a, w, func(s *index.Snapshot) (*pack.Pack, error) {
			return pack.Build(cmd.Context(), s, w.cfg, req)
		})
		if err != nil {
			return err
		}

		if !a.json {
			a.out.raw(p.Markdown())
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
