package steer

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sextant/engine/answer"
	"sextant/engine/internal/spelling"
	"sextant/index/files"
)

// An Entry is a pattern or a precedent, as one folder reads it.
type Entry struct {
	// Shown is how answers spell it.
	Shown string
	// Text is a pattern of gitignore's, less its "!". In a precedent it may also be a name or a commit.
	Text string
	// IsPath says that Text is the path of a file or a folder, even if it looks like a glob.
	IsPath bool
	// Negated takes back what the patterns before it have matched.
	Negated bool
}

// Patterns are a list like that of a .gitignore file. The last that matches a file decides.
type Patterns []Entry

// IsGlob reports whether a text has one of a pattern's wildcards.
func IsGlob(text string) bool { return strings.ContainsAny(text, "*?[{") }

// CheckPattern refuses a malformed pattern.
func CheckPattern(text string) error {
	if text == "" || !doublestar.ValidatePattern(text) {
		return fmt.Errorf("%q is not a valid glob", text)
	}
	return nil
}

func (e Entry) matches(file string) bool {
	if e.IsPath {
		return isWithin(file, e.Text)
	}
	// A name such as "[id].tsx" is a valid glob, but is meant as it is written.
	return files.MatchAny([]string{e.Text}, file) || isWithin(file, strings.Trim(e.Text, "/")) && IsGlob(e.Text) || path.Base(file) == e.Text
}

// isWithin reports whether a file is at a path, or under it. The root is "".
func isWithin(file, place string) bool {
	rest, ok := strings.CutPrefix(file, place)
	return place == "" || ok && (rest == "" || rest[0] == '/')
}

// filter rules out the files that are outside the scope, or are excluded.
func (s *Steering) filter(scope, exclude Patterns) {
	if len(scope)+len(exclude) == 0 {
		return
	}
	all := slices.Concat(scope, exclude)
	counts := make([]int, len(all))
	// A scope that only says what to leave out starts from every file.
	isOpen := len(scope) == 0 || scope[0].Negated
	for file := range s.workspace.Paths {
		inScope, excluded := isOpen, false
		for i, pattern := range all {
			if !pattern.matches(file) {
				continue
			}
			if counts[i]++; i < len(scope) {
				inScope = !pattern.Negated
			} else {
				excluded = !pattern.Negated
			}
		}
		if !inScope || excluded {
			s.ruledOut[file] = true
		}
	}
	for i, pattern := range all {
		steer := answer.Steer{Kind: answer.SteerExclude, Value: pattern.Shown, Files: counts[i]}
		if i < len(scope) {
			steer.Kind = answer.SteerScope
		}
		if steer.Explanation = fmt.Sprintf("%s %s", steer.Kind, steer.Value); steer.Files == 0 {
			steer.Explanation += " matches no file"
		}
		s.note(steer)
	}
}

// filesAt returns the files that a goal means by a path, a folder or a glob. A goal may
// leave out the first folders of a path, or start it on another machine.
func (w Workspace) filesAt(text string) []string {
	text, _, _ = strings.Cut(strings.TrimPrefix(text, "./"), "#L")
	if place, line, ok := strings.Cut(text, ":"); ok && strings.Trim(line, "0123456789:") == "" {
		text = place
	}
	bare := strings.Trim(text, "/")
	if bare == "" {
		return nil
	}
	isForeign := strings.HasPrefix(text, "/") || strings.HasPrefix(text, "~") || strings.HasPrefix(text, "../") || strings.Contains(text, ":/")
	for _, test := range []func(string) bool{
		func(file string) bool { return w.Folder != "" && isWithin(answer.InFolder(w.Folder, file), bare) },
		func(file string) bool { return strings.Contains(bare, "/") && isWithin(file, bare) },
		func(file string) bool { return strings.Contains("/"+file+"/", "/"+bare+"/") },
		func(file string) bool {
			return IsGlob(text) && files.MatchAny([]string{"**/" + bare}, answer.InFolder(w.Folder, file))
		},
		func(file string) bool { return isForeign && strings.HasSuffix(text, "/"+file) },
	} {
		if found := w.where(test); len(found) > 0 {
			return found
		}
	}
	return nil
}

// stemOf returns the name of a file without its extensions.
func stemOf(file string) string {
	stem, _, _ := strings.Cut(strings.TrimLeft(path.Base(file), "."), ".")
	return stem
}

func isNamedAfter(file, name string) bool { return spelling.Fold(stemOf(file)) == spelling.Fold(name) }
