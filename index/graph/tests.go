package graph

import (
	"path"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// Subjects returns the source files that a test exercises: first those that it
// is named after, then the others that it imports, each by path.
func (g *Graph) Subjects(test index.FileID) []index.FileID {
	return locked(g, func() []index.FileID {
		f := g.w.file(test)
		subjects := g.w.namedSubjects(f)
		for _, e := range g.w.imports(f) {
			if to := g.w.file(e.To.File); f.isTest() && isSubject(to) && !slices.Contains(subjects, to.id) {
				subjects = append(subjects, to.id)
			}
		}
		return subjects
	})
}

// NamedSubjects returns the part of Subjects that a test is named after.
func (g *Graph) NamedSubjects(test index.FileID) []index.FileID {
	return locked(g, func() []index.FileID { return g.w.namedSubjects(g.w.file(test)) })
}

// Tests returns the tests whose Subjects hold f: first those that are named
// after it, then the others, each by path.
func (g *Graph) Tests(f index.FileID) []index.FileID {
	if !locked(g, func() bool { return isSubject(g.w.file(f)) }) {
		return nil
	}
	tests := g.NamedTests(f)
	named := len(tests)
	for e := range g.importsOf(f, (*file).isTest) {
		if !slices.Contains(tests[:named], e.From.File) {
			tests = append(tests, e.From.File)
		}
	}
	return tests
}

// NamedTests returns the part of Tests that is named after f. It is cheap even
// for a file that every test imports.
func (g *Graph) NamedTests(id index.FileID) []index.FileID {
	return locked(g, func() []index.FileID {
		f := g.w.file(id)
		var candidates []index.FileID
		for _, name := range subjectNames(f.path()) {
			for _, stem := range append(f.language.TestStems(name), name) {
				candidates = append(candidates, g.w.Named(stem)...)
			}
		}
		return slices.DeleteFunc(g.w.byPath(candidates), func(test index.FileID) bool {
			return !slices.Contains(g.w.namedSubjects(g.w.file(test)), id)
		})
	})
}

// isSubject reports whether a file is one that a test can be about.
func isSubject(f *file) bool { return f.language.IsCode() && !f.isTest() }

// subjectNames returns the names that a file's tests may be named after.
func subjectNames(file string) []string {
	stem := lang.Stem(file)
	if slices.Contains(lang.AllConventions().FolderStems, stem) {
		return []string{stem, path.Base(lang.Dir(file))}
	}
	return []string{stem}
}

// namedSubjects finds the files that a test is named after. Its imports decide
// among files of that name, and failing those, the folders do.
func (w *workspace) namedSubjects(test *file) []index.FileID {
	if !test.isTest() || !test.language.IsCode() {
		return nil
	}
	name := test.language.TestSubject(test.path())
	if name == "" {
		name = lang.Stem(test.path())
	}
	if strings.HasPrefix(name, "__") {
		return nil // such a name is reserved for tools, and says nothing of a subject
	}
	fits := func(f *file) bool {
		return isSubject(f) && f.language.SameFamily(test.language) &&
			slices.ContainsFunc(subjectNames(f.path()), func(s string) bool { return strings.EqualFold(s, name) })
	}
	var imported, sameName []index.FileID
	for _, e := range w.imports(test) {
		if fits(w.file(e.To.File)) {
			imported = append(imported, e.To.File)
		}
	}
	for _, id := range w.s.Named(name) {
		if fits(w.file(id)) {
			sameName = append(sameName, id)
		}
	}
	closeness := func(id index.FileID) int { return sharedFolders(w.s.Path(id), test.path()) }
	imported = lang.Best(imported, closeness)
	if choose := test.hooks().Subjects; choose != nil {
		if subjects, ok := choose(w.newBinder().forHooks(), test.id, imported, sameName); ok {
			return w.byPath(subjects)
		}
	}
	switch {
	case imported != nil:
		return imported
	case test.language.TestSubject(test.path()) == "":
		return nil // the file is not named like a test, so it may share a name by chance
	}
	if nearest := lang.Best(sameName, closeness); len(nearest) == 1 {
		return nearest
	}
	return nil
}

// sharedFolders counts the folder names of a that b has too, anywhere in its
// path, since tests often mirror the source in a tree of their own.
func sharedFolders(a, b string) int {
	isSeparator := func(r rune) bool { return r == '/' || r == '.' }
	others, shared := strings.FieldsFunc(lang.Dir(b), isSeparator), 0
	for name := range strings.FieldsFuncSeq(lang.Dir(a), isSeparator) {
		if slices.Contains(others, name) {
			shared++
		}
	}
	return shared
}
