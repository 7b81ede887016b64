package main

import (
	"fmt"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/cmd/sextant-eval/internal/speed"
)

func speedCommand() *cobra.Command {
	var opts speed.Options
	var caseFiles []string
	var repo string
	cmd := &cobra.Command{
		Use:   "speed DIR",
		Short: "Time the sextant program on a workspace, against grep and a bare parse",
		Long: `Time the sextant program on a workspace, as a command and as a language server,
and print a Markdown table. Times are set against two yardsticks from the same
run: "scan" is one warm ripgrep over the tree, and "parse" is tree-sitter alone.

The rows "changed" and "endurance" write one new file into DIR, and remove it.
Memory and idle CPU are read from /proc, so only Linux has those rows.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			program, err := exec.LookPath(opts.Program)
			if err != nil {
				return err
			}
			if opts.Program, err = filepath.Abs(program); err != nil {
				return err
			}
			all, err := cases.Read(caseFiles...)
			if err != nil {
				return err
			}
			for _, c := range all {
				if repo == "" || path.Base(c.Repo) == repo {
					opts.Goals = append(opts.Goals, c.Goal)
				}
			}
			if len(all) > 0 && len(opts.Goals) == 0 {
				return fmt.Errorf("no case is of the repository %q", repo)
			}
			return speed.Run(cmd.Context(), args[0], opts, cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&opts.Program, "sextant", "sextant", "the `program` to measure")
	flags.StringSliceVar(&opts.Rows, "rows", nil, "measure only these of: "+strings.Join(speed.Rows(), ", "))
	flags.StringVar(&opts.CacheDir, "cache", "", "`folder` that keeps the index for the next run (default: a temporary one)")
	flags.StringArrayVar(&caseFiles, "goals", nil, "case `file` to take goals from (default: the workspace's comments)")
	flags.StringVar(&repo, "repo", "", "take only the cases of the repository with this `name`")
	flags.IntVar(&opts.Runs, "runs", 1, "measure all `N` times, and then print the medians")
	flags.IntVar(&opts.Edits, "edits", 20_000, "how many edits the row \"endurance\" makes")
	flags.StringVar(&opts.Hub, "hub", "", "the `name` of a much used definition, for the row \"hub\"")
	return cmd
}
