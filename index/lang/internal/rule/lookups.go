package rule

import (
	"math"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
)

// Memo is Workspace.Memo with types.
func Memo[T any](w Workspace, key any, build func() T) T {
	return w.Memo(key, func() any { return build() }).(T)
}

// FilesUnder keeps the files below a folder.
func FilesUnder(w Workspace, files []File, dir string) []File {
	return Filter(files, func(f File) bool { return relpath.IsUnder(w.Path(f), dir) })
}

// Filter returns a new slice of the elements that keep accepts.
func Filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, v := range all {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// FirstFile returns the first of the paths that is a file.
func FirstFile(w Workspace, paths ...string) (Module, bool) {
	for _, p := range paths {
		if f, ok := w.Lookup(p); ok {
			return FileModule(f), true
		}
	}
	return Module{}, false
}

// Best returns the elements with the highest score.
func Best[T any](all []T, score func(T) int) []T {
	var best []T
	top := math.MinInt
	for _, v := range all {
		if s := score(v); s > top {
			best, top = append(best[:0], v), s
		} else if s == top {
			best = append(best, v)
		}
	}
	return best
}

// PathOf is Workspace.Path, with "" for NoFile.
func PathOf(w Workspace, f File) string {
	if f == NoFile {
		return ""
	}
	return w.Path(f)
}

// WithoutTests drops the tests from files, unless from is a test. Source cannot use a
// test, and a test double often has the name of what it stands for.
func WithoutTests(w Workspace, from File, files []File) []File {
	if from != NoFile && w.IsTest(from) {
		return files
	}
	return Filter(files, func(f File) bool { return !w.IsTest(f) })
}

// Aliases returns names, and every other name that imports and exports give them,
// directly or in a chain. A default export also gets the names of its file and its
// folder, which importers tend to choose.
func Aliases(w Workspace, names ...string) []string {
	var all []string
	seen := make(map[string]bool, len(names))
	add := func(name string) {
		if !seen[name] {
			all, seen[name] = append(all, name), true
		}
	}
	for _, name := range names {
		add(name)
	}
	for i := 0; i < len(all); i++ {
		for _, f := range w.WithKey(facts.RenameKey(all[i])) {
			for _, imp := range w.Header(f).Imports {
				if imp.Alias == "" || imp.Original() != all[i] {
					continue
				}
				if add(imp.Alias); imp.Alias == facts.DefaultName {
					add(facts.ModuleStem("/" + w.Path(f)))
					add(facts.ModuleStem("/" + relpath.Dir(w.Path(f))))
				}
			}
		}
	}
	return all
}

// ImportersOfNames lists the files that import or use any of the names.
func ImportersOfNames(w Workspace, names []string) []File {
	var files []File
	for _, name := range Aliases(w, names...) {
		files = append(files, w.WithKey(facts.ImportKey(name))...)
	}
	return files
}

// PathKeys adds a key for each name in the paths that a file imports or uses.
func PathKeys(h *facts.Header, add func(string)) {
	for _, imports := range [][]facts.Import{h.Imports, h.Uses} {
		for _, imp := range imports {
			for name := range strings.SplitSeq(imp.Path, ".") {
				add(facts.ImportKey(name))
			}
		}
	}
}

// Ref returns the DefRef of a def of f.
func Ref(f Source, def int) DefRef { return DefRef{f.ID(), def} }

// DefsNamed returns the Defs of f that have a name, and that keep accepts.
func DefsNamed(f Source, name string, keep func(def int, d *facts.Def) bool) []DefRef {
	var found []DefRef
	for _, def := range f.Named(name) {
		if keep(def, &f.Defs()[def]) {
			found = append(found, Ref(f, def))
		}
	}
	return found
}

// HasReceiver reports whether a Def names a type that it belongs to or extends.
func HasReceiver(f Source, def int) bool { return f.Signature(def).Receiver != facts.Unknown }
