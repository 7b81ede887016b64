// Sextant finds the files to change for a goal, and the definition that a name
// means. It is a command line and a language server; see docs/cli.md.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"

	"sextant/engine/session"
)

// The exit codes, on which scripts rely.
const (
	exitAnswer    = 0
	exitNotFound  = 1
	exitBadInput  = 2
	exitAmbiguous = 3
	exitFailure   = 4
	exitBroken    = 5
)

func main() {
	paceCollector()
	a := &app{stdin: os.Stdin, out: newPrinter(os.Stdout), log: newPrinter(os.Stderr)}
	os.Exit(a.run(context.Background(), os.Args[1:]))
}

// An app is one run of the program: its streams, and the flags that every
// command takes.
type app struct {
	stdin *os.File
	out   *printer // results
	log   *printer // progress, warnings and errors

	dirs  []string
	scope string
	json  bool

	sessions []*session.Session // those that the command has opened
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "sextant",
		Short: "Find the files to change for a goal, and the definition that a name means",
		Long: `Sextant finds the files to change for a goal, and the definition that a name
means. It works in any checkout with no set-up, and indexes as needed.

Exit codes: 0 an answer, 1 nothing found, 2 bad usage, input or configuration,
3 ambiguous under --strategy strict, 4 any other failure, 5 a broken use under
impact --check.`,
		Example: `  sextant resolve "Fix the crash when a token has expired"
  sextant node PayoutService
  sextant deps --reverse auth/oauth.py`,
		Version:       programVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	flags := root.PersistentFlags()
	flags.StringArrayVarP(&a.dirs, "directory", "C", nil, "work in the workspace around `DIR`; repeat it to ask several at once")
	flags.StringVar(&a.scope, "scope", "", "keep results inside the folder `SUBDIR`")
	flags.BoolVar(&a.json, "json", false, "print JSON")

	cobra.EnableCommandSorting = false
	root.AddCommand(
		a.resolveCommand(),
		a.planCommand(),
		a.impactCommand(),
		a.mapCommand(),
		a.nodeCommand(),
		a.depsCommand(),
		a.searchCommand(),
		a.contextCommand(),
		a.indexCommand(),
		a.statusCommand(),
		a.modelCommand(),
		a.lspCommand(),
		a.mcpCommand(),
		a.versionCommand(),
	)
	return root
}

// run carries out a command line and returns its exit code.
func (a *app) run(ctx context.Context, args []string) (code int) {
	defer func() {
		// Left alone, a panic would exit with the code for bad input.
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "sextant: internal error: %v\n%s", cause, debug.Stack())
			code = exitFailure
		}
	}()

	root := a.rootCommand()
	root.SetArgs(protectDashedText(root, args))
	started := false
	root.PersistentPreRun = func(*cobra.Command, []string) {
		started = true
		a.dirs = slices.DeleteFunc(a.dirs, func(dir string) bool { return dir == "" }) // as in git, -C "" does nothing
	}
	cmd, err := root.ExecuteContextC(ctx)
	for _, s := range a.sessions {
		s.Close()
	}
	if err != nil && !started {
		err = usageError(cmd, err)
	}
	if writeErr := a.out.flush(); writeErr != nil {
		err = fmt.Errorf("cannot write the result: %w", writeErr)
	}
	if err == nil {
		return exitAnswer
	}
	if bad, ok := errors.AsType[*session.InputError](err); ok {
		err = badInput("%s", blameFlag(bad.Field, err.Error()))
	}
	a.note(red, "sextant:", err.Error())
	if exit, ok := errors.AsType[*exitError](err); ok {
		return exit.code
	}
	return exitFailure
}

// An exitError is an error with its own exit code.
type exitError struct {
	error
	code int
}

func (e *exitError) Unwrap() error { return e.error }

// badInput is an error in the command line. The session has its own for a request.
func badInput(format string, args ...any) error {
	return &exitError{fmt.Errorf(format, args...), exitBadInput}
}

// notFound ends a command that ran well and has nothing to show.
func notFound(format string, args ...any) error {
	return &exitError{fmt.Errorf(format, args...), exitNotFound}
}

// warn prints warnings, after any result so far, where they are seen.
func (a *app) warn(warnings ...string) {
	for _, warning := range warnings {
		a.note(yellow, "warning:", warning)
	}
}

func (a *app) note(s style, label, message string) {
	_ = a.out.flush() // the writer keeps the error, and run reports it
	a.log.line("%s %s", s.of(label), message)
	_ = a.log.flush() // there is nowhere left to report it
}
