// Sextant-eval measures Sextant's accuracy and speed, and fits its weights.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := newRoot().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "sextant-eval:", err)
		os.Exit(1)
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:               "sextant-eval",
		Short:             "Measure Sextant's accuracy and speed, and fit its weights",
		SilenceUsage:      true,
		SilenceErrors:     true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
	}
	root.AddCommand(accuracyCommand())
	root.AddCommand(drawCommand())
	root.AddCommand(exclusionCommand())
	root.AddCommand(falseClaimsCommand())
	root.AddCommand(fitCommand())
	root.AddCommand(impactCommand())
	root.AddCommand(mapCommand())
	root.AddCommand(mineCommand())
	root.AddCommand(missedClaimsCommand())
	root.AddCommand(packsCommand())
	root.AddCommand(rerankCommand())
	root.AddCommand(routesCommand())
	root.AddCommand(secretsCommand())
	root.AddCommand(speedCommand())
	return root
}
