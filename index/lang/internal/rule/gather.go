package rule

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A Gatherer is a Rule in which one import may lead to several files: the variants of a module
// for each platform, or all that a pattern matches.
type Gatherer interface {
	// Gathered lists the files that m stands for, besides its own File. If it has one, they are
	// variants of that, and its members are those of all.
	Gathered(w Workspace, m Module) []File
}

// Glob lists the files below a folder whose path from there matches a pattern.
func Glob(w Workspace, dir, pattern string) []File {
	return Filter(w.Under(dir), func(f File) bool { return MatchesGlob(w.Path(f), dir, pattern) })
}

// MatchesGlob reports whether a file is one that Glob would list.
func MatchesGlob(file, dir, pattern string) bool {
	// The matcher tries every choice of alternatives, so their number is kept within reason.
	const maxChoices, maxStars = 4, 8
	below, ok := strings.CutPrefix("/"+file, strings.TrimSuffix("/"+dir, "/")+"/")
	return ok && strings.Count(pattern, "{") <= maxChoices && strings.Count(pattern, "*") <= maxStars && doublestar.MatchUnvalidated(pattern, below)
}

// SplitGlob cuts a pattern after the folders that have no wildcard.
func SplitGlob(pattern string) (dir, rest string) {
	wild := strings.IndexAny(pattern+"*", "*?[{")
	slash := strings.LastIndexByte(pattern[:wild], '/')
	return pattern[:slash+1], pattern[slash+1:]
}
