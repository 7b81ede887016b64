// Package lang turns the text of one file into facts: definitions, imports and
// references. Each language is a table of syntax handlers and an import Rule,
// registered from its own file; nothing else knows one language from another.
package lang

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// A Language is a kind of file: code, prose, a manifest or plain text.
type Language struct {
	Name string
	// Rule binds the imports of code. It is nil for other files.
	Rule Rule
	// Scoping says how the names of code are looked up.
	Scoping Scoping

	extensions []string
	fileNames  []string // patterns for path.Match; they win over extensions
	testDirs   []string // runs of whole segments, each with at most one *
	testFiles  []string // a * stands for the subject
	syntax     *syntax
	dialect    func(text []byte) *syntax // replaces syntax where the name misleads
	sections   func(text []byte) []heading
	manifest   func(text []byte) Header
}

var (
	byExtension = map[string]*Language{}
	byFileName  []*Language
	families    []*Language

	commonTestDirs = []string{"test", "tests", "__tests__", "testdata"}
	plainText      = &Language{Name: "text", testDirs: commonTestDirs}
)

// register makes l known to Detect.
func register(l *Language) *Language {
	for _, ext := range l.extensions {
		byExtension[ext] = l
	}
	if l.fileNames != nil {
		byFileName = append(byFileName, l)
	}
	if l.Rule != nil && !slices.ContainsFunc(families, l.SameFamily) {
		families = append(families, l)
	}
	if l.testDirs == nil {
		l.testDirs = commonTestDirs
	}
	return l
}

// Detect returns the language of a file, by its name alone. It is never nil.
func Detect(file string) *Language {
	base := path.Base(file)
	for _, l := range byFileName {
		if _, ok := matchAny(l.fileNames, base); ok {
			return l
		}
	}
	if l, ok := byExtension[strings.ToLower(path.Ext(base))]; ok {
		return l
	}
	return plainText
}

// SameFamily reports whether code in the two languages can refer to each other.
func (l *Language) SameFamily(other *Language) bool { return l.Scoping.Family == other.Scoping.Family }

// IsCode reports whether the language has a grammar.
func (l *Language) IsCode() bool { return l.syntax != nil }

// IsProse reports whether files are documents, whose Defs are Sections.
func (l *Language) IsProse() bool { return l.sections != nil }

// IsTest reports whether a path below the root is a test by the language's
// conventions.
func (l *Language) IsTest(file string) bool {
	dir, base := path.Split(file)
	if _, ok := matchAny(l.testFiles, base); ok {
		return true
	}
	var previous string
	for segment := range strings.SplitSeq(dir, "/") {
		for _, pattern := range l.testDirs {
			if parent, last, nested := strings.Cut(pattern, "/"); nested {
				if parent == previous && last == segment {
					return true
				}
			} else if _, ok := matchStar(pattern, segment); ok {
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
	subject, _ := matchAny(l.testFiles, path.Base(file))
	return subject
}

// TestStems returns the names, without extension, that a test of subject has
// by convention.
func (l *Language) TestStems(subject string) []string {
	var stems []string
	for _, pattern := range l.testFiles {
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
		if star, ok := matchStar(pattern, name); ok {
			return star, true
		}
	}
	return "", false
}

// matchStar matches s against a pattern with at most one star.
func matchStar(pattern, s string) (star string, ok bool) {
	prefix, suffix, found := strings.Cut(pattern, "*")
	if !found {
		return "", pattern == s
	}
	if s, ok = strings.CutPrefix(s, prefix); ok {
		s, ok = strings.CutSuffix(s, suffix)
	}
	if !ok {
		return "", false
	}
	return s, true
}

// Stem returns the last segment of a path, without its extension.
func Stem(file string) string {
	base := path.Base(file)
	return strings.TrimSuffix(base, path.Ext(base))
}

// Extract returns the facts of a file. It is safe for concurrent use. Broken
// text gives partial facts, and parsing is bounded in time and depth.
func (l *Language) Extract(text []byte) Facts {
	switch {
	case l.syntax != nil:
		return l.extract(text, noCursor).facts()
	case l.sections != nil:
		return Facts{Defs: sectionDefs(text, l.sections(text))}
	case l.manifest != nil:
		header := l.manifest(text)
		return Facts{Links: encodeLinks(&header, &Body{}), Keys: []string{manifestKey(l.Name)}}
	}
	return Facts{}
}

func (l *Language) grammar(text []byte) *grammar {
	if l.dialect != nil {
		return l.dialect(text).compiled()
	}
	return l.syntax.compiled()
}

// ParseOnly parses text and drops the tree. It is the yardstick against which
// the cost of indexing is measured.
func (l *Language) ParseOnly(text []byte) {
	if l.syntax == nil {
		return
	}
	if parsed, err := l.grammar(text).parse(text); err == nil {
		parsed.Close()
	}
}

// Comments returns the byte ranges of the comments in code, in order.
func (l *Language) Comments(text []byte) [][2]int {
	if l.syntax == nil {
		return nil
	}
	root, err := l.grammar(text).tree(withoutConflictMarkers(text), 0, len(text))
	if err != nil {
		return nil
	}
	defer root.release()
	var ranges [][2]int
	for n := range root.descendants {
		if n.isComment() && !n.parent().isComment() {
			ranges = append(ranges, [2]int{n.start(), trimEnd(text, n.start(), n.end())})
		}
	}
	return ranges
}

// IDs returns the node id of each of a file's definitions.
func IDs(file string, defs []Def) []string {
	ids := make([]string, len(defs))
	seen := make(map[string]int, len(defs))
	for i, d := range defs {
		id := d.Kind.Prefix() + ":" + file + ":" + d.Qualified()
		if seen[id]++; seen[id] > 1 {
			id += "#" + strconv.Itoa(seen[id])
		}
		ids[i] = id
	}
	return ids
}

// words returns the set of the words in s.
func words(s string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(s) {
		set[word] = true
	}
	return set
}
