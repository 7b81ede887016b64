package lang

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/relpath"
)

// commonTestDirs hold tests where a language names no folders of its own.
var commonTestDirs = []string{"test", "tests", "__tests__", "testdata"}

// These hold end-to-end tests and test doubles in a project of any language.
var (
	universalTestDirs  = []string{"e2e", "*-e2e", "e2e-*", "cypress", "mocks", "__mocks__", "__fixtures__", "__snapshots__"}
	universalTestFiles = []string{"*.e2e.?", "*.e2e-spec.?", "*.cy.?", "*.mock.?", "*_mock.?"}
)

// IsTest reports whether a path below the root is a test by the language's
// conventions.
func (l *Language) IsTest(file string) bool {
	dir, base := path.Split(file)
	if _, ok := matchAny(l.spec.TestFiles, base); ok && !hasFolder(dir, l.spec.SourceDirs) {
		return true
	}
	_, isDouble := matchAny(universalTestFiles, base)
	return isDouble || hasFolder(dir, l.spec.TestDirs) || hasFolder(dir, universalTestDirs)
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
