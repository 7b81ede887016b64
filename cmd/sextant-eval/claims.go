package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/engine/eval"
	"sextant/index"
)

type claimsFlags struct {
	walkFlags
	commits, run, skip int
	onlyRuns           bool
}

func falseClaimsCommand() *cobra.Command {
	var f claimsFlags
	cmd := &cobra.Command{
		Use:   "false-claims NAME...",
		Short: "List the verdicts that impact gives on merged commits",
		Long: `Replay the last commits of each named clone's branch, singly and in runs, and print each
use that is called broken or possibly broken. A merge counts as one commit.

Merged commits mostly built and passed their tests, so a claim is likely to be false. Read
each one: some are true. The table at the end counts them all, and counts a use once for
each change that it is claimed in.`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.runAll,
	}
	f.register(cmd)
	cmd.Flags().IntVar(&f.commits, "commits", 60, "replay `N` commits of each clone")
	cmd.Flags().IntVar(&f.run, "run", 20, "also replay them `N` at a time, as one change")
	cmd.Flags().IntVar(&f.skip, "skip", 0, "leave out the newest `N` commits")
	cmd.Flags().BoolVar(&f.onlyRuns, "only-runs", false, "replay no commit singly, which covers a long history quickly")
	return cmd
}

// A replay is one change between two commits.
type replay struct {
	from, to string
	isRun    bool
}

// A claimCount counts the uses with each verdict in some changes.
type claimCount struct{ commits, refused, broken, possible int }

func (c *claimCount) add(other claimCount) {
	c.commits, c.refused = c.commits+other.commits, c.refused+other.refused
	c.broken, c.possible = c.broken+other.broken, c.possible+other.possible
}

func (f *claimsFlags) runAll(cmd *cobra.Command, names []string) error {
	if f.commits < 1 || f.run < 1 || f.skip < 0 {
		return errors.New("--commits and --run must be at least 1, and --skip at least 0")
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprintln(table, "\tcommits\tbroken\tpossibly\tin runs\tbroken\tpossibly\trefused\t")
	row := func(name string, single, runs claimCount) {
		_, _ = fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%d\t%d\t\n", name, single.commits, single.broken, single.possible,
			runs.commits, runs.broken, runs.possible, single.refused+runs.refused)
	}
	var allSingle, allRuns claimCount
	for _, name := range names {
		single, runs, err := f.replayClone(cmd, name)
		if err != nil {
			return err
		}
		row(name, single, runs)
		allSingle.add(single)
		allRuns.add(runs)
	}
	row("all", allSingle, allRuns)
	return table.Flush()
}

// replayClone prints and counts the claims in one clone.
func (f *claimsFlags) replayClone(cmd *cobra.Command, name string) (single, runs claimCount, err error) {
	ctx := cmd.Context()
	log, err := index.Git(ctx, filepath.Join(f.repos, name), "rev-list", "--first-parent", fmt.Sprint("--skip=", f.skip), fmt.Sprint("--max-count=", f.commits+1), "HEAD", "--")
	if err != nil {
		return single, runs, fmt.Errorf("%s: %w", name, err)
	}
	commits := strings.Fields(string(log)) // the newest first
	var replays []replay
	for i := 0; i+1 < len(commits); i++ {
		if !f.onlyRuns {
			replays = append(replays, replay{commits[i+1], commits[i], false})
		}
		if i%f.run == 0 && i+f.run < len(commits) {
			replays = append(replays, replay{commits[i+f.run], commits[i], true})
		}
	}
	visits := make([]cases.Case, len(replays))
	for i, r := range replays {
		visits[i] = cases.Case{Repo: name, Commit: r.to}
	}
	err = f.walker(cmd).Walk(ctx, visits, func(i int, s *index.Snapshot) error {
		count, err := replays[i].printClaims(ctx, cmd.OutOrStdout(), name, s)
		if !replays[i].isRun {
			single.add(count)
			return err
		}
		count.commits *= f.run
		runs.add(count)
		return err
	})
	return single, runs, err
}

// printClaims judges a change, given the snapshot of its last commit. A change that impact
// refuses, as it does one of too many files, is printed and counted apart.
func (r replay) printClaims(ctx context.Context, out io.Writer, name string, s *index.Snapshot) (count claimCount, err error) {
	const shortID = 9
	title := fmt.Sprintf("%s %s..%s", name, r.from[:shortID], r.to[:shortID])
	diff, err := index.Git(ctx, s.Root().Dir, "diff-tree", "-r", "-p", "-M", r.from, r.to, "--")
	if err != nil || len(diff) == 0 {
		return claimCount{commits: 1}, err
	}
	verdicts, err := eval.JudgeChange(ctx, s, eval.ImpactRequest{Diff: diff})
	if _, refused := errors.AsType[*eval.ImpactInputError](err); refused {
		_, err = fmt.Fprintf(out, "%s refused: %v\n", title, err)
		return claimCount{refused: 1}, err
	} else if err != nil {
		return count, err
	}
	count.commits = 1
	for _, d := range verdicts.Dependents {
		if d.Broken {
			count.broken += len(d.Sites)
		} else {
			count.possible += len(d.Sites)
		}
		for _, site := range d.Sites {
			if _, err := fmt.Fprintf(out, "%s %s: %s:%d:%d: %s (%s)\n", title, d.Verdict(), d.Path, site.Line, site.Column, d.Evidence, d.Definition.Path); err != nil {
				return count, err
			}
		}
	}
	return count, nil
}
