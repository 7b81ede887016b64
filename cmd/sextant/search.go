package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/config"
	"sextant/engine/session"
)

func (a *app) searchCommand() *cobra.Command {
	var source goalSource
	var limit int
	cmd := &cobra.Command{
		Use:   "search GOAL",
		Short: "Find files by a goal's keywords, with no index",
		Long: `Find files by a goal's keywords, with no index. Rare keywords count for more.
It uses ripgrep if that is installed, and gives the same results if not.

` + goalHelp,
		Example: `  sextant search "refresh token expiry" --limit 10`,
	}
	source.addFlag(cmd)
	cmd.Flags().IntVarP(&limit, "limit", "n", config.Default().Search.MaxResults, "list at most `N` files")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, g, err := source.read(a, args)
		if err != nil {
			return err
		}
		result, err := w.Search(cmd.Context(), session.SearchRequest{Goal: g, Limit: given(cmd, "limit", limit)})
		if err != nil {
			return err
		}

		if !a.json {
			printSteering(a.out, result.Steering, false)
			for _, f := range result.Files {
				a.out.line("%s  %s  %s", green.of(fmt.Sprintf("%.2f", f.Score)),
					bold.of(w.location(f.Folder, f.Path, 0)), faint.of(strings.Join(f.Keywords, ", ")))
			}
		} else if err := a.out.json(result); err != nil {
			return err
		}
		a.warn(result.Warnings...)
		if len(result.Files) == 0 {
			return notFound("found no file with a keyword of the goal")
		}
		return nil
	}
	return cmd
}
