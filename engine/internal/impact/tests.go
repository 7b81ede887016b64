package impact

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"sextant/engine/answer"
	"sextant/engine/internal/change"
	"sextant/engine/internal/companion"
	"sextant/index"
	"sextant/index/files"
	"sextant/index/lang"
)

// leastConfidence is what a test must reach if only words and names speak for it. One that
// the graph or a commit ties to the change is given at least this much: of such tests with a
// lower score, one or two in a hundred were changed.
const leastConfidence = 0.01

// tests returns the tests to run: the change's own, the likeliest candidates and, if all
// are asked for, every other that the change reaches.
func (a *assessment) tests(candidates []*candidate) []answer.NeededFile {
	listed := a.ownTests()
	reached := map[string]reason{}
	if a.req.AllTests {
		reached = a.reachedTests()
		for _, own := range listed {
			delete(reached, own.Path)
		}
	}
	ranks, unlisted := 0, 0
	for _, c := range candidates {
		way, isReached := reached[c.Path]
		delete(reached, c.Path)
		confidence, hasRoom := max(c.confidence, leastConfidence), ranks < a.req.Limit
		isWanted := isReached || (hasRoom || c.usesChange()) && a.mayList(c)
		if !isWanted || confidence < a.req.MinTestConfidence {
			continue
		}
		if ranks++; !hasRoom && !a.req.AllTests {
			unlisted++
			continue
		}
		reasons := c.reasons()
		if isReached && !c.usesChange() {
			reasons = slices.Insert(reasons, 0, way)
		}
		listed = append(listed, a.explain(c.Path, confidence, reasons))
	}
	if leastConfidence >= a.req.MinTestConfidence {
		for _, path := range slices.Sorted(maps.Keys(reached)) {
			listed = append(listed, a.explain(path, leastConfidence, []reason{reached[path]}))
		}
	}
	slices.SortStableFunc(listed, func(x, y answer.NeededFile) int { return cmp.Compare(y.Confidence, x.Confidence) })
	return a.cut(listed, unlisted)
}

// cut applies the limit to some tests, of which others have been left out already.
func (a *assessment) cut(tests []answer.NeededFile, others int) []answer.NeededFile {
	limit := a.req.Limit
	if a.req.AllTests {
		limit = cmp.Or(a.req.TestLimit, len(tests))
	}
	limit = min(limit, len(tests))
	switch left := others + len(tests) - limit; {
	case left > 0 && a.req.AllTests:
		a.warnings = append(a.warnings, fmt.Sprintf("the limit leaves out %d of the %d tests", left, len(tests)))
	case left > 0:
		a.warnings = append(a.warnings, fmt.Sprintf("the limit leaves out at least %d of the tests that bear on the change; impact --tests lists them all", left))
	}
	return tests[:limit]
}

// usesChange reports whether the graph leads from a candidate to the change.
func (c *candidate) usesChange() bool {
	return c.broken != nil || c.reading(companion.Uses).Value > 0 || c.reading(companion.UsesIndirectly).Value > 0
}

// mayList reports whether a ranked candidate is a test that can be run, and that can bear on
// the change. Words and names that are alike do not show that of a test in another language.
func (a *assessment) mayList(c *candidate) bool {
	f, _ := a.after.Lookup(c.Path)
	switch {
	case c.usesChange():
	case c.confidence < leastConfidence && c.reading(companion.ChangedTogether).Value == 0:
		return false
	case a.isForeign(f) && !a.isOftenCommittedWith(c.Path):
		return false
	}
	return a.runs(f)
}

// runs reports whether a runner accepts a file that has test code.
func (a *assessment) runs(f index.FileID) bool {
	language, path := a.after.Language(f), a.after.Path(f)
	type key string
	return language.MayRun(path) && a.after.FileMemo(f, key(path), func() any {
		text := a.versionOf(f).All()
		if text == "" { // it may only have been unreadable, so the answer is not kept
			return nil
		}
		return language.Runs(path, text)
	}) == true
}

// isForeign reports whether the change has code, but none that a file could name.
func (a *assessment) isForeign(f index.FileID) (isForeign bool) {
	for _, e := range a.edits {
		if changed := lang.Detect(e.Path); changed.IsCode() {
			if changed.SameFamily(a.after.Language(f)) {
				return false
			}
			isForeign = true
		}
	}
	return isForeign
}

// isOftenCommittedWith reports whether history ties a file to one of the change, as it does
// the tests that drive a program from outside.
func (a *assessment) isOftenCommittedWith(path string) bool {
	const leastCommits, leastShare = 3, 0.1 // chosen by eye
	h := a.after.History()
	if h == nil {
		return false
	}
	own := h.File(path).Commits
	return slices.ContainsFunc(a.edits, func(e *change.Edit) bool {
		commits, shared := h.File(e.OldPath).Commits, 0
		commits = commits[:min(len(commits), bounds.Commits)]
		for _, commit := range commits {
			if _, size := h.Size(commit); size <= companion.MaxCommitFiles && slices.Contains(own, commit) {
				shared++
			}
		}
		return shared >= leastCommits && float64(shared) >= leastShare*float64(len(commits))
	})
}

// ownTests returns the tests that are part of the change, which are certain, and
// those that are written inside changed source files.
func (a *assessment) ownTests() []answer.NeededFile {
	// Such tests are as near to the change as can be, but need not use it. This was chosen by eye.
	const inlineConfidence = 0.25
	own := []answer.NeededFile{}
	for _, e := range a.edits {
		f, ok := a.after.Lookup(e.Path)
		if !ok || !a.inScope(e.Path) {
			continue
		}
		changed := describe(e)
		file := answer.NeededFile{Path: e.Path, Line: changed.Line, Confidence: 1, Evidence: []string{"is part of the change"}, Symbols: []answer.Symbol{}}
		if a.after.Role(f) == files.Test {
			for _, symbol := range changed.Symbols {
				if symbol.Status != answer.Removed {
					file.Symbols = append(file.Symbols, symbol.Symbol)
				}
			}
		} else if file.Symbols = inlineTests(a.after, f); len(file.Symbols) > 0 {
			file.Line, file.Confidence, file.Evidence = file.Symbols[0].Line, inlineConfidence, []string{"has tests beside the changed code"}
		} else {
			continue
		}
		if file.Confidence >= a.req.MinTestConfidence && a.runs(f) {
			own = append(own, file)
		}
	}
	return own
}

func inlineTests(s *index.Snapshot, f index.FileID) []answer.Symbol {
	var symbols []answer.Symbol
	for _, def := range s.Defs(f) {
		if def.Test && def.Kind == lang.Function && len(symbols) < symbolsShown {
			symbols = append(symbols, symbolOf(def))
		}
	}
	return symbols
}
