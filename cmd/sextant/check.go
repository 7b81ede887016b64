package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// check carries out "impact --check". Standard output has a line for each broken use and
// nothing else. Doubts, and what could not be checked, go to standard error and fail nothing.
func (a *app) check(cmd *cobra.Command, w *workspace, req session.ImpactRequest) error {
	for _, flag := range []string{"tests", "goal", "limit", "min-confidence"} {
		if cmd.Flags().Changed(flag) {
			return badInput("--check ranks no files, so --%s cannot go with it", flag)
		}
	}
	// Outside git nothing ever counts as changed, and a check that cannot fail must not pass.
	for _, folder := range w.Folders() {
		if root := folder.Root(); !root.Git && req.Diff == nil {
			return badInput("%s is not a git repository, so its change is not known: check a clone, or give --diff", root.Dir)
		}
	}
	result, err := w.Verdicts(cmd.Context(), session.VerdictsRequest{Staged: req.Staged, Base: req.Base, Diff: req.Diff, Paths: req.Paths, Scope: req.Scope})
	if err != nil {
		return err
	}
	if a.json {
		err = a.out.json(result)
	} else {
		printVerdicts(a.out, w, result.Dependents, answer.Broken)
		_ = a.out.flush() // run reports the error, which sticks
		printVerdicts(a.log, w, result.Dependents, answer.PossiblyBroken)
		_ = a.log.flush() // there is nowhere left to report it
	}
	a.warn(result.Warnings...)
	if err != nil {
		return err
	}
	return failIfBroken(result.Dependents)
}

// printVerdicts prints each site with one verdict as a compiler would.
func printVerdicts(p *printer, w *workspace, dependents []answer.Dependent, verdict answer.Verdict) {
	label := ""
	if verdict == answer.PossiblyBroken {
		label = "warning: possibly broken: "
	}
	for _, d := range dependents {
		if d.Verdict() != verdict {
			continue
		}
		for _, site := range d.Sites {
			p.line("%s:%d: %s%s", w.location(d.Folder, d.Path, site.Line), site.Column, yellow.of(label), d.Evidence)
		}
	}
}

func failIfBroken(dependents []answer.Dependent) error {
	broken := 0
	for _, d := range dependents {
		if d.Broken {
			broken += len(d.Sites)
		}
	}
	switch broken {
	case 0:
		return nil
	case 1:
		return &exitError{errors.New("the change breaks 1 use"), exitBroken}
	}
	return &exitError{fmt.Errorf("the change breaks %d uses", broken), exitBroken}
}
