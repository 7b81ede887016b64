package steer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"sextant/engine/answer"
	"sextant/engine/internal/goal"
	"sextant/index/files"
)

const (
	// avoidedShare is what a file keeps of its factors when a negation names it. That puts
	// it after every plausible file, but still in the list if there is little else.
	avoidedShare = 0.1
	// holderShare is the same for a file of which a negation names one small definition. The
	// change may well be elsewhere in that file.
	holderShare = 0.7
	// maxMeanings is how many files a negated name may fit. A commoner one does not say which is meant.
	maxMeanings = 4
)

// An avoidance is what negations say of one file.
type avoidance struct {
	keep float64
	why  string
	// isBroad says that the file is only one of a folder or a glob.
	isBroad     bool
	definitions []definition
}

// AvoidsDefinition reports whether a negation names the definition that starts at an offset
// of a file, or one around it.
func (s *Steering) AvoidsDefinition(path string, offset int) bool {
	return slices.ContainsFunc(s.avoided[path].definitions, func(d definition) bool { return d.start <= offset && offset < d.end })
}

// avoid lowers what a negation names. It reports whether the phrase is about the workspace.
func (s *Steering) avoid(d goal.Direction) (understood bool) {
	for _, target := range d.Targets {
		found, what := s.workspace.avoidances(target)
		steer := answer.Steer{Kind: answer.SteerNot, Value: target.Text, FromGoal: true, Files: len(found)}
		switch {
		case len(found) > 0:
			steer.Explanation = fmt.Sprintf("%s, which lowers %s", saying(d), what)
		case target.IsSurePath() || d.InTitle && path.Ext(target.Text) != "":
			steer.Explanation = fmt.Sprintf("%s, but nothing matches %s", saying(d), target.Text)
		default:
			continue // it is probably about something other than code
		}
		s.note(steer)
		understood = understood || len(found) > 0 || target.IsSurePath()
		for file, a := range found {
			earlier, ok := s.avoided[file]
			a.why = "lowered, as " + saying(d)
			if a.definitions = slices.Concat(earlier.definitions, a.definitions); ok && earlier.keep < a.keep {
				a.keep, a.why, a.isBroad = earlier.keep, earlier.why, earlier.isBroad
			}
			s.avoided[file] = a
		}
	}
	return understood
}

// rolesByWord are the words that name the files of a role, wherever they are.
var rolesByWord = map[string]files.Role{
	"test": files.Test, "tests": files.Test, "specs": files.Test, "docs": files.Doc, "documentation": files.Doc,
	"examples": files.Example, "generated": files.Generated, "vendored": files.Vendored,
}

// avoidances returns the files that a target names, and says in words what it was taken for.
func (w Workspace) avoidances(target goal.Target) (_ map[string]avoidance, what string) {
	found := map[string]avoidance{}
	whole := func(paths []string, isBroad bool) map[string]avoidance {
		for _, file := range paths {
			found[file] = avoidance{keep: avoidedShare, isBroad: isBroad}
		}
		return found
	}
	paths := w.filesAt(target.Text)
	if role, ok := rolesByWord[target.Text]; ok {
		return whole(append(paths, w.where(func(file string) bool { return w.Role(file) == role })...), true), "all such files"
	}
	if len(paths) == 1 {
		return whole(paths, false), paths[0]
	} else if len(paths) > 1 {
		return whole(paths, path.Base(paths[0]) != path.Base(target.Text)), "the files that match " + target.Text
	} else if target.Look != goal.PathOrName {
		return nil, ""
	}

	definitions := w.definitions(target.Text)
	if inSource := slices.DeleteFunc(slices.Clone(definitions), func(d definition) bool { return w.Role(d.path) != files.Source }); len(inSource) > 0 {
		definitions = inSource
	}
	for _, d := range definitions {
		a := avoidance{keep: holderShare, definitions: append(found[d.path].definitions, d)}
		if d.fillsFile || found[d.path].keep == avoidedShare {
			a.keep = avoidedShare
		}
		found[d.path], paths = a, append(paths, d.path)
	}
	what = "its definition in " + strings.Join(slices.Compact(paths), " and ")
	if len(found) == 0 {
		paths = w.where(func(file string) bool { return isNamedAfter(file, target.Text) })
		found, what = whole(paths, false), strings.Join(paths, " and ")
	}
	if len(found) > maxMeanings {
		return nil, ""
	}
	return found, what
}
