package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"sextant/cmd/sextant-eval/internal/cases"
	"sextant/cmd/sextant-eval/internal/routes"
	"sextant/index"
)

type routesFlags struct {
	walkFlags
	list, under, commit string
	sample              int
}

func routesCommand() *cobra.Command {
	var f routesFlags
	cmd := &cobra.Command{
		Use:   "routes NAME",
		Short: "Compare a clone's routes and their clients with a list from elsewhere",
		Long: `Compare the routes that are found in the code of a clone with a list, and print what differs.

The list is an OpenAPI file in JSON, or has an object on each line with "method" and "path",
and perhaps "handler" and "clients". docs/dev/layers.md says how to make one.`,
		Args: cobra.ExactArgs(1),
		RunE: f.run,
	}
	f.register(cmd)
	cmd.Flags().StringVar(&f.list, "list", "", "the `FILE` that lists the routes")
	cmd.Flags().StringVar(&f.under, "under", "/", "count only the found routes whose paths start with `PREFIX`")
	cmd.Flags().StringVar(&f.commit, "commit", "HEAD", "the `COMMIT` that the list was made from")
	cmd.Flags().IntVar(&f.sample, "sample", 0, "also print `N` requests, chosen at random, to check by reading")
	return cmd
}

func (f *routesFlags) run(cmd *cobra.Command, names []string) error {
	var list []routes.Listed
	if f.list != "" {
		text, err := os.ReadFile(f.list)
		if err != nil {
			return err
		}
		if list, err = routes.ReadList(text); err != nil {
			return fmt.Errorf("%s: %w", f.list, err)
		}
	}
	return f.walker(cmd).Walk(cmd.Context(), []cases.Case{{Repo: names[0], Commit: f.commit}}, func(_ int, s *index.Snapshot) error {
		comparison := routes.NewComparison(s, f.under)
		if list != nil {
			printShares(cmd.OutOrStdout(), comparison.Measure(list))
		}
		requests := comparison.Requests()
		_, _ = fmt.Fprintf(cmd.OutOrStdout(), "%d requests in all\n", len(requests))
		for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(requests))[:min(max(f.sample, 0), len(requests))] {
			_, _ = fmt.Fprintf(cmd.OutOrStdout(), "%s requests %s\n", requests[i].Place, requests[i].Route.Key)
		}
		return nil
	})
}

func printShares(out io.Writer, shares []routes.Share) {
	for _, share := range shares {
		if held := share.Cases - len(share.Failed); share.Cases > 0 {
			_, _ = fmt.Fprintf(out, "%s: %d of %d (%.1f%%)\n", share.Name, held, share.Cases, 100*float64(held)/float64(share.Cases))
		}
		for _, failed := range share.Failed {
			_, _ = fmt.Fprintln(out, "  not", failed)
		}
	}
}
