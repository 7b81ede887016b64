package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/impact"
	"sextant/engine/session"
	"sextant/index/files"
)

func (a *app) impactCommand() *cobra.Command {
	var (
		req           session.ImpactRequest
		diff          string
		onlyTests     bool
		limit         int
		minConfidence float64
	)
	cmd := &cobra.Command{
		Use:   "impact [PATH...]",
		Short: "List the files and tests that a half-made change still needs",
		Long: `List the files that probably need a change too, the tests to run, and the uses
of what was changed. Uses that it has broken come first.

The change is all that is uncommitted, new files included. Each PATH narrows it,
or stands for itself if it has not changed.`,
		Example: `  sextant impact
  sextant impact --base main
  pytest $(sextant impact --tests)
  gh pr diff 123 | sextant impact --diff -`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&req.Staged, "staged", false, "take only what is staged")
	flags.StringVar(&req.Base, "base", "", "take all that has changed since the merge base with `REV`")
	flags.StringVar(&diff, "diff", "", "read the change from a unified diff in `FILE`, or - for standard input")
	flags.StringVar(&req.Goal, "goal", "", "what the change is for, as `TEXT`")
	flags.BoolVar(&onlyTests, "tests", false, "print only the paths of the tests, one a line")
	flags.IntVarP(&limit, "limit", "n", impact.DefaultLimit, "list at most `N` companions, and as many tests")
	flags.Float64Var(&minConfidence, "min-confidence", impact.DefaultMinConfidence, "keep companions that score at least `X`, from 0 to 1; if given, tests too")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w, err := a.openWorkspace()
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("base") && req.Base == "" {
			return badInput("--base needs a revision")
		}
		if cmd.Flags().Changed("diff") {
			if req.Diff, err = a.readDiff(diff); err != nil {
				return badInput("cannot read the diff: %w", err)
			}
		}
		for _, arg := range args {
			req.Paths = append(req.Paths, w.findPath(a.dir, arg))
		}
		req.Scope, req.Limit, req.MinConfidence = w.scope, given(cmd, "limit", limit), given(cmd, "min-confidence", minConfidence)
		result, err := w.Impact(cmd.Context(), req)
		if err != nil {
			return err
		}
		if err := a.showImpact(w, result, onlyTests); err != nil {
			return err
		}
		a.warn(result.Warnings...)
		switch {
		case len(result.Changed) == 0:
			return notFound("%s", describeNoChange(w, req))
		case onlyTests && len(result.Tests) == 0:
			return notFound("no test is known to bear on the change")
		}
		return nil
	}
	return cmd
}

func (a *app) readDiff(name string) ([]byte, error) {
	source := a.stdin
	if name != "-" {
		file, err := a.openNamed(name)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
		source = file
	}
	return io.ReadAll(io.LimitReader(source, impact.MaxDiffSize+1)) // the session refuses the extra byte
}

// findPath looks for a file from dir, as a shell would, and then from the root, as
// results spell it. A file that was removed is taken to have been in the first place
// whose folder exists.
func (w *workspace) findPath(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	places := []string{files.Physical(filepath.Join(dir, name)), w.Root().Abs(name)}
	for _, part := range []func(string) string{filepath.Clean, filepath.Dir} {
		for _, place := range places {
			if _, err := os.Lstat(part(place)); err == nil {
				return place
			}
		}
	}
	return places[0]
}

func describeNoChange(w *workspace, req session.ImpactRequest) string {
	switch {
	case req.Diff != nil:
		return "the diff changes nothing"
	case req.Staged:
		return "nothing is staged"
	case req.Base != "":
		return "nothing has changed since " + req.Base
	case !w.Root().Git:
		return "there is no change, as this is not a git repository: name some files, or give --diff"
	}
	return "nothing is uncommitted: name some files, or give --base for a branch"
}

func (a *app) showImpact(w *workspace, result *impact.Result, onlyTests bool) error {
	switch {
	case a.json:
		return a.out.json(result)
	case onlyTests:
		for _, test := range result.Tests {
			name := w.location(test.Path, 0)
			if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") { // a runner would take it for an option
				name = "." + string(filepath.Separator) + name
			}
			a.out.line("%s", name)
		}
	case len(result.Changed) > 0:
		printChanged(a.out, w, result.Changed)
		printDependents(a.out, w, "Broken", result.Dependents, true)
		printNeeded(a.out, w, "Companions", result.Companions)
		printNeeded(a.out, w, "Tests", result.Tests)
		printDependents(a.out, w, "Dependents", result.Dependents, false)
	}
	return nil
}

func printChanged(p *printer, w *workspace, changed []impact.Changed) {
	const symbolsShown = 6
	p.line("%s", bold.of("Changed"))
	for _, file := range changed {
		var notes []string
		switch file.Status {
		case impact.Modified:
		case impact.Renamed:
			notes = append(notes, "moved from "+file.OldPath)
		default:
			notes = append(notes, string(file.Status))
		}
		for i, symbol := range file.Symbols {
			if i == symbolsShown {
				notes = append(notes, fmt.Sprintf("and %d more", len(file.Symbols)-i))
				break
			}
			notes = append(notes, describeChangedSymbol(symbol))
		}
		p.line("      %s  %s", w.location(file.Path, file.Line), faint.of(strings.Join(notes, ", ")))
	}
}

func describeChangedSymbol(s impact.ChangedSymbol) string {
	switch {
	case s.Status == impact.Renamed:
		return fmt.Sprintf("%s (was %s)", s.Name, s.OldName)
	case s.SignatureChanged:
		return s.Name + " (signature)"
	case s.Status != impact.Modified:
		return fmt.Sprintf("%s (%s)", s.Name, s.Status)
	}
	return s.Name
}

func printNeeded(p *printer, w *workspace, title string, needed []impact.File) {
	p.line("")
	p.line("%s", bold.of(title))
	if len(needed) == 0 {
		p.line("      %s", faint.of("none is likely"))
	}
	for _, file := range needed {
		var names []string
		for _, symbol := range file.Symbols[:min(len(file.Symbols), 3)] {
			names = append(names, symbol.Name)
		}
		p.line("%s  %s  %s", green.of(fmt.Sprintf("%.2f", file.Confidence)), bold.of(w.location(file.Path, file.Line)), cyan.of(strings.Join(names, ", ")))
		p.line("      %s", faint.of(strings.Join(file.Evidence, "; ")))
	}
}

// printDependents lists every site of the broken uses, or the first few of the others.
func printDependents(p *printer, w *workspace, title string, all []impact.Dependent, broken bool) {
	const soundShown = 20
	met := 0
	for _, d := range all {
		if d.Broken != broken {
			continue
		}
		if met++; met == 1 {
			p.line("")
			p.line("%s", bold.of(title))
		}
		sites, tint := d.Sites, red
		if !broken {
			if met > soundShown {
				continue
			}
			sites, tint = sites[:1], faint
		}
		for _, site := range sites {
			p.line("      %s:%d  %s", w.location(d.Path, site.Line), site.Column, tint.of(strings.TrimSpace(d.Name+" "+d.Evidence)))
		}
	}
	if !broken && met > soundShown {
		p.line("      %s", faint.of(fmt.Sprintf("and %d more, which --json lists", met-soundShown)))
	}
}
