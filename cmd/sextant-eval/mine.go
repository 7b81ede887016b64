package main

import (
	"encoding/json"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/index/files"
)

func mineCommand() *cobra.Command {
	var miner cases.Miner
	var forImpact bool
	cmd := &cobra.Command{
		Use:   "mine [DIR]",
		Short: "Make cases from a repository's history",
		Long: `Print cases made from the commits of the repository around DIR, newest first.

A commit's subject is the goal, and its parent is the tree to rank. The answer is
the one to three source files that it modified or, if it touched no source, the
one to three tests or documents.`,
		Example: "  sextant-eval mine ~/src/shop > shop.jsonl\n  sextant-eval accuracy --repos ~/src shop.jsonl",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			root, err := files.FindRoot(append(args, ".")[0])
			if err != nil {
				return err
			}
			if !root.Git {
				return errors.New(root.Dir + " is not in a git repository")
			}
			if miner.Limit < 1 || miner.Every < 1 {
				return errors.New("--limit and --every must be at least 1")
			}
			if miner.Dir = root.Dir; miner.Repo == "" {
				miner.Repo = filepath.Base(root.Dir)
			}
			mined, err := miner.Mine(cmd.Context())
			if err == nil && len(mined) == 0 {
				err = errors.New("no commit makes a case")
			}
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetEscapeHTML(false)
			for i := 0; i < len(mined) && err == nil; i++ {
				if forImpact {
					err = printHalves(cmd.Context(), encoder, root.Dir, mined[i])
				} else {
					err = encoder.Encode(mined[i])
				}
			}
			return err
		},
	}
	cmd.Flags().IntVar(&miner.Limit, "limit", 100, "how many cases to make")
	cmd.Flags().IntVar(&miner.Every, "every", 1, "take one in this many of the commits that would do")
	cmd.Flags().StringVar(&miner.Repo, "repo", "", "`name` to give the repository (default: its folder's)")
	cmd.Flags().BoolVar(&miner.Body, "body", false, "take only commits that explain themselves, and the whole message as the goal")
	cmd.Flags().BoolVar(&forImpact, "impact", false, "split each commit into the cases for impact, which are from none to two")
	return cmd
}
