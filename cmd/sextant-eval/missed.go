package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/cmd/sextant-eval/internal/missed"
	"sextant/index"
)

type missedFlags struct {
	walkFlags
	opts    missed.Options
	answers string
	misses  bool
}

func missedClaimsCommand() *cobra.Command {
	var f missedFlags
	cmd := &cobra.Command{
		Use:   "missed-claims NAME[:COMPILER]...",
		Short: "Rename definitions, and count the files that use them and get a verdict",
		Long: `Rename one definition of each named clone at a time, in memory, and count the other files
that use it and are called broken, or get either verdict. Each clone must be clean.

COMPILER is go, java, rust or typescript. It says which files use a definition, and then
parameters are added and removed too. Cargo runs the build scripts of the clone. With no
compiler, the definitions are those whose name has several words and is defined once, and
their users are the files that spell that name in code.

"others" are files that are called broken although they are not known to be users.`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.opts.Count, "edits", 20, "make each kind of edit `N` times in each clone")
	flags.Uint64Var(&f.opts.Seed, "seed", 1, "chooses the definitions")
	flags.BoolVar(&f.misses, "misses", false, "list the users that are not called broken, and the others")
	flags.StringVar(&f.answers, "answers", "", "`folder` that keeps the users for the next run")
	flags.StringVar(&f.opts.TypeScript, "typescript", "", "`folder` of the typescript package")
	flags.StringSliceVar(&f.opts.Cargo, "cargo", []string{"--workspace"}, "`arguments` that choose the packages for cargo check")
	return cmd
}

func (f *missedFlags) run(cmd *cobra.Command, args []string) error {
	if f.opts.Count < 1 {
		return errors.New("--edits must be at least 1")
	}
	table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "clone\ttruth\tedit\tedits\tfiles\tbroken\teither\tothers")
	row := func(clone, truth string, e missed.Edit, t missed.Tally) {
		if share := func(n int) float64 { return 100 * float64(n) / float64(t.Files) }; t.Files > 0 {
			_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%d\t%.1f\t%.1f\t%d\n", clone, truth, e.Name, t.Edits, t.Files, share(t.Broken), share(t.Either), t.Others)
		}
	}
	sums := map[string][]missed.Tally{}
	truths := []string{"compilers", missed.Spelled, "all"}
	for _, truth := range truths {
		sums[truth] = make([]missed.Tally, len(missed.Edits))
	}
	for _, arg := range args {
		name, compiler, hasCompiler := strings.Cut(arg, ":")
		oracle, group := cmp.Or(compiler, missed.Spelled), missed.Spelled
		if hasCompiler {
			group = "compilers"
		}
		tallies, err := f.try(cmd, name, oracle)
		if err != nil {
			return err
		}
		for i, t := range tallies {
			row(name, oracle, missed.Edits[i], t)
			sums[group][i].Add(t)
			sums["all"][i].Add(t)
		}
	}
	for _, truth := range truths {
		for i, t := range sums[truth] {
			row("all", truth, missed.Edits[i], t)
		}
	}
	return table.Flush()
}

// try returns a tally for each kind of edit to one clone.
func (f *missedFlags) try(cmd *cobra.Command, name, oracle string) (tallies []missed.Tally, _ error) {
	ctx, ask := cmd.Context(), missed.Oracles[oracle]
	if ask == nil {
		return nil, fmt.Errorf("%s is not go, java, rust or typescript", oracle)
	}
	head, err := index.Git(ctx, filepath.Join(f.repos, name), "rev-parse", "HEAD")
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	commit := strings.TrimSpace(string(head))
	if f.answers != "" {
		kept := fmt.Sprintf("%s-%s-%.9s", filepath.Base(name), oracle, commit)
		if oracle == missed.Spelled { // a compiler answers for all definitions, but this only for the sample
			kept += fmt.Sprintf("-%d-%d", f.opts.Count, f.opts.Seed)
		}
		ask = ask.Kept(filepath.Join(f.answers, kept+".json"))
	}
	err = f.walker(cmd).Walk(ctx, []cases.Case{{Repo: name, Commit: commit}}, func(_ int, s *index.Snapshot) (err error) {
		trial := missed.Trial{Snapshot: s, Options: f.opts, Log: io.Discard}
		if f.misses {
			trial.Log = cmd.OutOrStdout()
		}
		if trial.Definitions, err = ask(ctx, s, f.opts); err != nil {
			return err
		}
		for _, e := range missed.Edits {
			tally, err := trial.Run(ctx, e)
			if err != nil {
				return err
			}
			tallies = append(tallies, tally)
		}
		return nil
	})
	return tallies, err
}
