package impact

import (
	"cmp"
	"slices"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// ownTests returns the tests that are part of the change, which are certain, and
// those that are written inside changed source files.
func (a *assessment) ownTests() []File {
	// Such tests are as near to the change as can be, but the file that holds them is not
	// always one that a runner takes. This was chosen by eye.
	const inlineConfidence = 0.25
	var own []File
	for _, e := range a.edits {
		f, ok := a.after.Lookup(e.Path)
		if !ok || !a.inScope(e.Path) {
			continue
		}
		changed := e.describe()
		file := File{Path: e.Path, Line: changed.Line, Confidence: 1, Evidence: []string{"is part of the change"}, Symbols: []Symbol{}}
		if a.after.Role(f) == files.Test && canRun(a.after, f) {
			for _, symbol := range changed.Symbols {
				if symbol.Status != Removed {
					file.Symbols = append(file.Symbols, symbol.Symbol)
				}
			}
			own = append(own, file)
		} else if file.Symbols = inlineTests(a.after, f); len(file.Symbols) > 0 && inlineConfidence >= a.req.MinTestConfidence {
			file.Line, file.Confidence, file.Evidence = file.Symbols[0].Line, inlineConfidence, []string{"has tests beside the changed code"}
			own = append(own, file)
		}
	}
	return own
}

func (a *assessment) withOwnTests(ranked []File) []File {
	all := append(append([]File{}, a.ownTests()...), ranked...)
	slices.SortStableFunc(all, func(x, y File) int { return cmp.Compare(y.Confidence, x.Confidence) })
	if len(all) > a.req.Limit && all[a.req.Limit].Confidence == 1 {
		a.warnings = append(a.warnings, "the change has more tests of its own than the limit lets through")
	}
	return all[:min(len(all), a.req.Limit)]
}

func inlineTests(s *index.Snapshot, f index.FileID) []Symbol {
	var symbols []Symbol
	for _, def := range s.Defs(f) {
		if def.Test && def.Kind == lang.Function && len(symbols) < symbolsShown {
			symbols = append(symbols, symbolOf(def))
		}
	}
	return symbols
}
