package lang

import (
	"iter"
	"math"
	"path"
	"strings"
)

// This file holds what import rules share.

// memo is Workspace.Memo with types.
func memo[T any](w Workspace, key any, build func() T) T {
	return w.Memo(key, func() any { return build() }).(T)
}

// Dir returns the folder of a path, which is "" at the root.
func Dir(file string) string { return file[:max(strings.LastIndexByte(file, '/'), 0)] }

// join is path.Join with "" for the root.
func join(elements ...string) string {
	if joined := path.Join(elements...); joined != "." {
		return joined
	}
	return ""
}

// moduleStem returns the last name in a module's path.
func moduleStem(module string) string {
	if i := strings.LastIndexByte(module, '/'); i >= 0 {
		stem, _, _ := strings.Cut(module[i+1:], ".")
		return stem
	}
	return lastName(module)
}

// ancestors yields a folder and those above it, ending with the root.
func ancestors(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) && dir != "" {
			dir = Dir(dir)
		}
	}
}

// isUnder reports whether a path is dir or lies below it.
func isUnder(file, dir string) bool {
	rest, ok := strings.CutPrefix(file, dir)
	return ok && (dir == "" || rest == "" || rest[0] == '/')
}

// under keeps the files below a folder.
func under(w Workspace, files []File, dir string) []File {
	return filter(files, func(f File) bool { return isUnder(w.Path(f), dir) })
}

// filter returns a new slice of the elements that keep accepts.
func filter[T any](all []T, keep func(T) bool) []T {
	var kept []T
	for _, v := range all {
		if keep(v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// firstFile returns the first of the paths that is a file.
func firstFile(w Workspace, paths ...string) (Module, bool) {
	for _, p := range paths {
		if f, ok := w.Lookup(p); ok {
			return fileModule(f), true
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

// sharedDepth counts the leading folders that two paths have in common.
func sharedDepth(a, b string) int {
	depth := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			depth++
		}
	}
	return depth
}

// pathOf is Workspace.Path, with "" for NoFile.
func pathOf(w Workspace, f File) string {
	if f == NoFile {
		return ""
	}
	return w.Path(f)
}

// visible drops the tests from files unless from is one: source never binds to
// a test by name alone.
func visible(w Workspace, from File, files []File) []File {
	if from != NoFile && w.IsTest(from) {
		return files
	}
	return filter(files, func(f File) bool { return !w.IsTest(f) })
}

// Aliases returns names, and every other name that imports and exports give
// them, directly or in a chain.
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
		for _, f := range w.WithKey(renameKey(all[i])) {
			for _, imp := range w.Header(f).Imports {
				if imp.Alias == "" || imp.Original() != all[i] {
					continue
				}
				if add(imp.Alias); imp.Alias == DefaultName {
					add(moduleStem("/" + w.Path(f)))
					add(moduleStem("/" + Dir(w.Path(f))))
				}
			}
		}
	}
	return all
}

// importersOfNames lists the files that import or use any of the names.
func importersOfNames(w Workspace, names []string) []File {
	var files []File
	for _, name := range Aliases(w, names...) {
		files = append(files, w.WithKey(importKey(name))...)
	}
	return files
}

// pathKeys files a file under each name in the paths that it imports or uses.
func pathKeys(x *extractor, add func(string)) {
	for _, imports := range [][]Import{x.header.Imports, x.header.Uses} {
		for _, imp := range imports {
			for name := range strings.SplitSeq(imp.Path, ".") {
				add(importKey(name))
			}
		}
	}
}
