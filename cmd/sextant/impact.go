package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/session"
)

func (a *app) impactCommand() *cobra.Command {
	var (
		req           session.ImpactRequest
		diff          string
		check         bool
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
  sextant impact --check --staged
  pytest $(sextant impact --tests)
  gh pr diff 123 | sextant impact --diff -`,
	}
	flags := cmd.Flags()
	flags.BoolVar(&req.Staged, "staged", false, "take only what is staged")
	flags.StringVar(&req.Base, "base", "", "take all that has changed since the merge base with `REV`")
	flags.StringVar(&diff, "diff", "", "read the change from a unified diff in `FILE`, or - for standard input")
	flags.StringVar(&req.Goal, "goal", "", "what the change is for, as `TEXT`")
	flags.BoolVar(&req.AllTests, "tests", false, "print only the path of every test that the change reaches, one a line")
	flags.BoolVar(&check, "check", false, "print only the broken uses, and exit with 5 if there is one; for hooks and CI")
	flags.IntVarP(&limit, "limit", "n", session.DefaultImpactLimit, "list at most `N` companions, and as many tests; with --tests, only if given")
	flags.Float64Var(&minConfidence, "min-confidence", session.DefaultImpactConfidence, "keep companions that score at least `X`, from 0 to 1; if given, tests too")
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
			req.Paths = append(req.Paths, w.findPath(arg))
		}
		req.Scope, req.Limit, req.MinConfidence = w.scope, given(cmd, "limit", limit), given(cmd, "min-confidence", minConfidence)
		if check {
			return a.check(cmd, w, req)
		}
		result, err := w.Impact(cmd.Context(), req)
		if err != nil {
			return err
		}
		if err := a.showImpact(w, result, req.AllTests); err != nil {
			return err
		}
		a.warn(result.Warnings...)
		switch {
		case len(result.Changed) == 0:
			return notFound("%s", describeNoChange(w, req))
		case req.AllTests && len(result.Tests) == 0:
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
	return io.ReadAll(io.LimitReader(source, session.MaxDiffSize+1)) // one byte more, so that the session sees that the diff is too long
}

// findPath looks for a file as a shell would, and then from each root, as results spell
// it. If there is no such file, it may have been removed, so it takes the first of those
// names whose folder exists.
func (w *workspace) findPath(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	places := []string{session.Physical(filepath.Join(w.shellBase(), name))}
	for _, folder := range w.Folders() {
		places = append(places, folder.Root().Abs(name))
	}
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
	case !slices.ContainsFunc(w.Folders(), func(folder *session.Session) bool { return folder.Root().Git }):
		return "there is no change, as this is not a git repository: name some files, or give --diff"
	}
	return "nothing is uncommitted: name some files, or give --base for a branch"
}

func (a *app) showImpact(w *workspace, result *answer.Impact, onlyTests bool) error {
	switch {
	case a.json:
		return a.out.json(result)
	case onlyTests:
		for _, test := range result.Tests {
			name := w.location(test.Folder, test.Path, 0)
			if strings.HasPrefix(name, "-") || strings.HasPrefix(name, "@") { // a runner would take it for an option
				name = "." + string(filepath.Separator) + name
			}
			a.out.line("%s", name)
		}
	case len(result.Changed) > 0:
		printChanged(a.out, w, result.Changed)
		printDependents(a.out, w, "Broken", result.Dependents, answer.Broken)
		printDependents(a.out, w, "Possibly broken", result.Dependents, answer.PossiblyBroken)
		printNeeded(a.out, w, "Companions", result.Companions)
		printNeeded(a.out, w, "Tests", result.Tests)
		printDependents(a.out, w, "Dependents", result.Dependents, answer.NoVerdict)
	}
	return nil
}

func printChanged(p *printer, w *workspace, changed []answer.ChangedFile) {
	const symbolsShown = 6
	p.line("%s", bold.of("Changed"))
	for _, file := range changed {
		var notes []string
		switch file.Status {
		case answer.Modified:
		case answer.Renamed:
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
		p.line("      %s  %s", w.location(file.Folder, file.Path, file.Line), faint.of(strings.Join(notes, ", ")))
	}
}

func describeChangedSymbol(s answer.ChangedSymbol) string {
	switch {
	case s.Status == answer.Renamed:
		return fmt.Sprintf("%s (was %s)", s.Name, s.OldName)
	case s.OnlyTypes:
		return s.Name + " (types changed; its calls are not checked)"
	case s.SignatureChanged:
		return s.Name + " (signature)"
	case s.Status != answer.Modified:
		return fmt.Sprintf("%s (%s)", s.Name, s.Status)
	}
	return s.Name
}

func printNeeded(p *printer, w *workspace, title string, needed []answer.NeededFile) {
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
		p.line("%s  %s  %s", green.of(fmt.Sprintf("%.2f", file.Confidence)), bold.of(w.location(file.Folder, file.Path, file.Line)), cyan.of(strings.Join(names, ", ")))
		p.line("      %s", faint.of(strings.Join(file.Evidence, "; ")))
	}
}

// printDependents lists every site of the uses with a verdict, or the first few of the others.
func printDependents(p *printer, w *workspace, title string, all []answer.Dependent, verdict answer.Verdict) {
	const soundShown = 20
	met := 0
	for _, d := range all {
		if d.Verdict() != verdict {
			continue
		}
		if met++; met == 1 {
			p.line("")
			p.line("%s", bold.of(title))
		}
		sites, tint := d.Sites, red
		switch verdict {
		case answer.PossiblyBroken:
			tint = yellow
		case answer.NoVerdict:
			if met > soundShown {
				continue
			}
			sites, tint = sites[:1], faint
		}
		for _, site := range sites {
			p.line("      %s:%d  %s", w.location(d.Folder, d.Path, site.Line), site.Column, tint.of(strings.TrimSpace(d.Name+" "+d.Evidence)))
		}
	}
	if verdict == answer.NoVerdict && met > soundShown {
		p.line("      %s", faint.of(fmt.Sprintf("and %d more, which --json lists", met-soundShown)))
	}
}
