package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"sextant/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server on standard input and output",
		Long: `Run the language server on standard input and output. An editor starts this,
and names the workspace; see docs/protocol.md.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if term.IsTerminal(int(a.stdin.Fd())) {
				a.warn("this is for an editor to run: waiting for LSP messages (Ctrl-C ends it)")
			}
			if len(a.dirs) > 0 || a.scope != "" {
				a.warn("-C and --scope do not apply to the server: the editor names the workspace")
			}
			err := lsp.Serve(cmd.Context(), a.stdin, os.Stdout, os.Stderr, programVersion())
			if errors.Is(err, lsp.ErrNoShutdown) {
				return &exitError{err, 1} // as the protocol prescribes
			}
			return err
		},
	}
	// Some clients pass these flags to every language server.
	cmd.Flags().Bool("stdio", true, "use standard input and output, the only transport")
	cmd.Flags().Int("clientProcessId", 0, "ignored")
	cmd.Flags().Lookup("clientProcessId").Hidden = true
	return cmd
}
