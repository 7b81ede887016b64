// Package steer works out what a user's steering means in one workspace: which files are
// ruled out, which a negation lowers, and which a precedent raises. It changes the
// factors that a ranking has found, and does not know how they came about.
//
// None of its constants is fitted. docs/dev/steering.md has their effect.
package steer

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
)

// Wishes are the steering that comes beside a goal, rather than in its words.
type Wishes struct {
	Scope, Exclude Patterns
	Like           []Entry
}

// A Steering is what some wishes, and the directions in a goal, come to. It does not
// change once it has been returned.
type Steering struct {
	// Goal and Context are the texts without their negations, whose words would lead to
	// the very files that they rule out.
	Goal, Context string
	// InForce lists the steering for the user to see.
	InForce []answer.Steer

	workspace Workspace
	ruledOut  map[string]bool
	avoided   map[string]avoidance
	ties      map[string]tie
	closest   float64 // the strength of the strongest tie
	// names are those of the precedents that the goal does not spell itself.
	names []string
}

// New returns the steering by some wishes, before any goal is read.
func New(ctx context.Context, w Workspace, wishes Wishes) (*Steering, error) {
	s := &Steering{workspace: w, ruledOut: map[string]bool{}, avoided: map[string]avoidance{}, ties: map[string]tie{}}
	s.filter(wishes.Scope, wishes.Exclude)
	for _, entry := range wishes.Like {
		p := w.precedent(ctx, entry)
		s.follow(p, answer.Steer{Value: entry.Shown}, "like "+entry.Shown)
		if p.name != "" {
			s.names = append(s.names, p.name)
		}
	}
	return s, ctx.Err()
}

// Reading returns s together with the directions in a goal. The negations of the goal's
// context hold too, as those in the title of a plan do for each step.
func (s *Steering) Reading(ctx context.Context, text, parent string) (*Steering, error) {
	with := *s
	with.InForce, with.avoided, with.ties = slices.Clone(s.InForce), maps.Clone(s.avoided), maps.Clone(s.ties)
	with.Goal = goal.Directions(text, func(d goal.Direction) bool {
		if d.Kind == answer.SteerNot {
			return with.avoid(d)
		}
		with.followDirection(ctx, d)
		return false
	})
	if parent != "" {
		parent = goal.Directions(parent, func(d goal.Direction) bool { return d.Kind == answer.SteerNot && with.avoid(d) })
	}
	// With the precedents' names as context, the definitions that have them are found too.
	with.Context = strings.TrimSpace(parent + "\n" + strings.Join(s.names, " "))
	return &with, ctx.Err()
}

// Allows reports whether a file is in scope, and is not excluded.
func (s *Steering) Allows(path string) bool { return !s.ruledOut[path] }

// Welcomes reports whether a file may be offered unasked, as a related file is.
func (s *Steering) Welcomes(path string) bool {
	return s.Allows(path) && s.avoided[path].keep != avoidedShare
}

// An Effect is what steering does to one file. The zero value does nothing.
type Effect struct {
	// Drop is the share of a score that is taken away, and Add is then added.
	Drop, Add float64
	// Why is "" unless the steering is about this very file.
	Why string
	// Line is where the file first spells a precedent, or 0.
	Line int
}

// On returns what becomes of a score from 0 to 1.
func (e Effect) On(score float64) float64 { return score*(1-e.Drop) + e.Add }

// PrecedentWeight is how much of a score is the file's tie to a precedent, once some file is
// fully tied. With a half, such a file comes before every file that is not tied at all.
const PrecedentWeight = 0.5

// Effect returns what steering does to a file. If the goal names the file, a negation
// of its whole folder does not lower it, and nor does a precedent elsewhere.
func (s *Steering) Effect(path string, named bool) (e Effect) {
	if t := s.ties[path]; s.closest > 0 && (!named || t.strength == 1) {
		e = Effect{Drop: PrecedentWeight * s.closest, Add: PrecedentWeight * t.strength, Why: t.why, Line: t.line}
	}
	if a, ok := s.avoided[path]; ok && (!named || !a.isBroad) {
		e = Effect{Drop: 1 - (1-e.Drop)*a.keep, Add: e.Add * a.keep, Why: a.why}
	}
	return e
}

// note adds to the steering that is in force, unless it is there already.
func (s *Steering) note(steer answer.Steer) {
	if !slices.ContainsFunc(s.InForce, func(other answer.Steer) bool { return isSame(steer, other) }) {
		s.InForce = append(s.InForce, steer)
	}
}

func isSame(a, b answer.Steer) bool {
	return a.Kind == b.Kind && a.Value == b.Value && a.FromGoal == b.FromGoal
}

// Merge takes the steering of several folders, and lists each piece once.
func Merge(all []answer.Steer) (merged []answer.Steer) {
	for _, steer := range all {
		i := slices.IndexFunc(merged, func(other answer.Steer) bool { return isSame(steer, other) })
		if i < 0 {
			merged = append(merged, steer)
			continue
		}
		if steer.Files > merged[i].Files {
			merged[i].Explanation = steer.Explanation
		}
		merged[i].Files += steer.Files
	}
	return merged
}

// HasPrecedent reports whether some steering has raised any file.
func HasPrecedent(inForce []answer.Steer) bool {
	return slices.ContainsFunc(inForce, func(s answer.Steer) bool { return s.Kind == answer.SteerLike && s.Files > 0 })
}

// Warnings name the steering that matches nothing.
func Warnings(inForce []answer.Steer) (warnings []string) {
	for _, s := range inForce {
		if s.Files == 0 {
			warnings = append(warnings, s.Explanation)
		}
	}
	return warnings
}

// saying returns how a goal's phrase is cited.
func saying(d goal.Direction) string { return fmt.Sprintf(`the goal says "%s"`, d.Phrase) }
