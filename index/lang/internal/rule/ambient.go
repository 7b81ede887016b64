package rule

import (
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
)

// IsAmbient reports whether a def of f is among [facts.Header.Ambient].
func IsAmbient(f Source, def int) bool {
	_, found := slices.BinarySearch(f.Header().Ambient, def)
	return found
}

// Globals lists, by path, the ambient Defs of a name that a file may mean. Those of a test are mostly
// stand-ins for a library's, and serve only that test.
func Globals(w Workspace, from Source, name string) (found []DefRef) {
	for _, f := range w.WithKey(facts.AmbientKey(name)) {
		if home := w.Source(f); home.Semantics().Scoping.Family == from.Semantics().Scoping.Family && (f == from.ID() || !w.IsTest(f)) {
			found = append(found, DefsNamed(home, name, func(def int, _ *facts.Def) bool { return IsAmbient(home, def) })...)
		}
	}
	return found
}

// InNearestFile keeps those of some Defs, which are by path, that are in the file nearest to from. If two
// files are equally near it keeps none, since choosing would be a guess.
func InNearestFile(w Workspace, from File, defs []DefRef) []DefRef {
	defs = Best(defs, func(ref DefRef) int { return relpath.SharedDepth(w.Path(ref.File)+"/", w.Path(from)+"/") })
	if len(defs) == 0 || defs[0].File != defs[len(defs)-1].File {
		return nil
	}
	return defs
}
