package lang

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/spec"
)

// commonTestDirs hold tests where a language names no folders of its own.
var commonTestDirs = []string{"test", "tests", "__tests__", "testdata"}

// These hold end-to-end tests and test doubles in a project of any language.
var (
	universalTestDirs  = []string{"e2e", "*-e2e", "e2e-*", "cypress", "mocks", "__mocks__", "__fixtures__", "__snapshots__"}
	universalTestFiles = []string{"*.e2e.?", "*.e2e-spec.?", "*.cy.?", "*.mock.?", "*_mock.?"}
)

// IsTest reports whether a path, relative to the root, is a test by the language's
// conventions.
func (l *Language) IsTest(file string) bool {
	dir, base := path.Split(file)
	if _, ok := matchAny(l.spec.TestFiles, base); ok && !hasFolder(dir, l.spec.SourceDirs) {
		return true
	}
	_, isDouble := matchAny(universalTestFiles, base)
	return isDouble || hasFolder(dir, l.spec.TestDirs) || hasFolder(dir, universalTestDirs)
}

// unrunDirs hold what tests read or stand in for, even where that looks like a test.
var unrunDirs = []string{"testdata", "__fixtures__", "__mocks__", "__snapshots__"}

// MayRun reports whether [Language.Runs] could hold for a path, which saves reading it.
func (l *Language) MayRun(file string) bool { return len(l.runnables(file)) > 0 }

// Runs reports whether a test runner accepts a file that is known to have test code. It
// does not accept a helper, a fixture, a mock or a header.
func (l *Language) Runs(file, text string) bool {
	lacks := func(pattern func() *regexp.Regexp) bool { return !pattern().MatchString(text) }
	return slices.ContainsFunc(l.runnables(file), func(r spec.Runnable) bool { return !slices.ContainsFunc(r.Holds, lacks) })
}

// runnables returns the kinds of runnable file that a path allows. Where the settings have
// made a test of a file that follows no convention, its name rules out none.
func (l *Language) runnables(file string) (allowed []spec.Runnable) {
	dir, base := path.Split(file)
	if hasFolder(dir, unrunDirs) {
		return nil
	}
	for _, r := range l.spec.Runnable {
		if _, ok := matchAny(r.Names, base); ok || len(r.Holds) > 0 && !l.IsTest(file) {
			allowed = append(allowed, r)
		}
	}
	return allowed
}

func hasFolder(dir string, patterns []string) bool {
	var previous string
	for segment := range strings.SplitSeq(dir, "/") {
		for _, pattern := range patterns {
			if parent, last, nested := strings.Cut(pattern, "/"); nested {
				if _, ok := relpath.MatchStar(last, segment); ok && parent == previous {
					return true
				}
			} else if _, ok := relpath.MatchStar(pattern, segment); ok {
				return true
			}
		}
		previous = segment
	}
	return false
}

// TestSubject returns what a test file is named after: "oauth" for
// test_oauth.py, "Foo" for FooTests.cs, and "" if the name says nothing.
func (l *Language) TestSubject(file string) string {
	subject, ok := matchAny(l.spec.TestFiles, path.Base(file))
	if !ok && l.spec.TestNames != nil && l.IsTest(file) {
		subject, _ = matchAny(l.spec.TestNames, path.Base(file))
	}
	return subject
}

// TestStems returns the names, without extension, that a test of subject has
// by convention.
func (l *Language) TestStems(subject string) []string {
	var stems []string
	for _, pattern := range slices.Concat(l.spec.TestFiles, l.spec.TestNames) {
		if strings.Contains(pattern, "*") {
			stems = append(stems, strings.Replace(Stem(pattern), "*", subject, 1))
		}
	}
	return slices.Compact(stems)
}

// matchAny matches a file name against patterns, and returns what the star of
// the first match stood for. A pattern that ends in ".?" takes any extension.
func matchAny(patterns []string, base string) (star string, ok bool) {
	for _, pattern := range patterns {
		name := base
		if stem, anyExtension := strings.CutSuffix(pattern, ".?"); anyExtension {
			pattern, name = stem, Stem(base)
		}
		if star, ok := relpath.MatchStar(pattern, name); ok {
			return star, true
		}
	}
	return "", false
}
