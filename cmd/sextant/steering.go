package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"sextant/engine/answer"
	"sextant/engine/session"
)

// steeringFlags say what the user knows of the answer to a goal.
type steeringFlags struct{ scopes, exclude, like []string }

// addSteeringFlags puts a --scope of its own in the place of the one that every command has.
func (f *steeringFlags) addSteeringFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringArrayVar(&f.scopes, "scope", nil, "keep only the files in a folder or matching a `GLOB`, as in .gitignore; repeatable")
	flags.StringArrayVar(&f.exclude, "exclude", nil, "leave out the files matching a `GLOB`, as in .gitignore; repeatable")
	flags.StringArrayVar(&f.like, "like", nil, "put first the files of a `PRECEDENT`, which is a path, a name or a commit; repeatable")
}

func (f *steeringFlags) steering(w *workspace) (s session.Steering) {
	for _, scope := range f.scopes {
		if folder, err := w.findScope(scope); err == nil && scope != "" {
			s.Scopes = append(s.Scopes, cmp.Or(string(folder), "."))
		} else {
			s.Scopes = append(s.Scopes, w.patternFromShell(scope))
		}
	}
	for _, pattern := range f.exclude {
		s.Exclude = append(s.Exclude, w.patternFromShell(pattern))
	}
	for _, precedent := range f.like {
		if info, err := os.Stat(filepath.Join(w.shellBase(), precedent)); err == nil && !info.IsDir() && precedent != "" {
			precedent = "./" + precedent // this very file, and no other of its name
		}
		s.Like = append(s.Like, w.patternFromShell(precedent))
	}
	return s
}

// patternFromShell makes absolute a pattern that starts in a folder which the shell can see, as
// the printed locations do. Any other starts at the root, or matches at every depth.
func (w *workspace) patternFromShell(pattern string) string {
	bare := strings.TrimPrefix(pattern, "!")
	first, _, hasFolder := strings.Cut(strings.TrimRight(filepath.ToSlash(bare), "/"), "/")
	if _, err := os.Stat(filepath.Join(w.shellBase(), first)); err != nil || first == "" || filepath.IsAbs(bare) || !hasFolder && strings.Trim(first, ".") != "" {
		return pattern
	}
	name := session.Physical(filepath.Join(w.shellBase(), bare))
	for _, root := range w.roots {
		if _, inside := root.PathOf(name); inside {
			return strings.TrimSuffix(pattern, bare) + name
		}
	}
	return pattern
}

func addRerankFlag(cmd *cobra.Command, rerank *bool) {
	cmd.Flags().BoolVar(rerank, "rerank", false,
		"send the goal, and twenty paths with their functions' names, to the language model at $SEXTANT_LLM_URL for a second opinion")
}

// printSteering says how the precedents and the goal's own words were understood. The other
// flags mean what they say, and so are only repeated if all is set.
func printSteering(p *printer, inForce []answer.Steer, all bool) {
	for _, s := range inForce {
		if s.Files > 0 && (all || s.Kind == answer.SteerLike || s.FromGoal) {
			p.line("%s %s", faint.of("steering:"), s.Explanation)
		}
	}
}

// showRequest prints what a language model was told, if it was asked. It goes to standard error,
// so that it can be seen beside JSON or a pack.
func (a *app) showRequest(r *answer.Rerank) {
	if r == nil {
		return
	}
	a.note(faint, "request:", fmt.Sprintf("to %s, for the model %q", r.Server, r.Model))
	for _, m := range r.Messages {
		a.log.line("%s", faint.of(string(m.Role)+":"))
		for line := range strings.SplitSeq(m.Content, "\n") {
			a.log.line("  %s", line)
		}
	}
	_ = a.log.flush() // there is nowhere left to report it
}
