package lang

import (
	"path"
	"slices"
	"strings"
)

// cRule finds includes without the build's flags, from where headers usually
// lie, and binds other names as the preprocessor and the linker would.
type cRule struct{ namespaceRule }

var (
	includeFolders  = words("include inc includes src")
	standardHeaders = words(`assert.h ctype.h endian.h errno.h fcntl.h float.h limits.h locale.h malloc.h math.h
		memory.h poll.h pthread.h sched.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h
		string.h time.h unistd.h`)
)

func (cRule) Locate(w Workspace, from File, imp Import) (Module, bool) {
	file, name := w.Path(from), path.Clean(strings.ReplaceAll(imp.Module, `\`, "/"))
	if !imp.Has(System) {
		if m, ok := firstFile(w, join(Dir(file), name)); ok {
			return m, true
		}
	}
	if imp.Has(System) && (standardHeaders[name] || path.Ext(name) == "" && !strings.Contains(name, "/")) {
		return Module{}, false
	}
	// An include root serves the folder that it is in, or is.
	best, only := NoFile, NoFile
	bestDepth, others := -1, 0
	for _, c := range includeCandidates(w, name) {
		switch {
		case c.file == from:
		case isUnder(file, c.serves) && (!c.test || w.IsTest(from)):
			if len(c.serves) > bestDepth {
				best, bestDepth = c.file, len(c.serves)
			}
		case !c.test || w.IsTest(from):
			if others++; !standardHeaders[name] && (c.public || !imp.Has(System) || strings.Contains(name, "/")) {
				only = c.file
			}
		}
	}
	if best == NoFile && others == 1 {
		best = only
	}
	return fileModule(best), best != NoFile
}

type includeCandidate struct {
	file         File
	serves       string
	public, test bool // public: its root is named as one of includeFolders
}

// includeCandidates lists the files whose path ends in name.
func includeCandidates(w Workspace, name string) []includeCandidate {
	type key struct{ name string }
	return memo(w, key{name}, func() (candidates []includeCandidate) {
		for _, f := range w.Named(path.Base(name)) {
			if root, ok := strings.CutSuffix("/"+w.Path(f), "/"+name); ok {
				c := includeCandidate{file: f, serves: strings.TrimPrefix(root, "/"), test: w.IsTest(f)}
				if c.public = includeFolders[path.Base(root)]; c.public {
					c.serves = Dir(c.serves)
				}
				candidates = append(candidates, c)
			}
		}
		return candidates
	})
}

// included returns the set of files that from includes, at any depth.
func (r cRule) included(w Workspace, from File) map[File]bool {
	type directKey struct{ f File }
	type key struct{ f File }
	return memo(w, key{from}, func() map[File]bool {
		seen := map[File]bool{from: true}
		for queue := []File{from}; len(queue) > 0; queue = queue[1:] {
			direct := memo(w, directKey{queue[0]}, func() (files []File) {
				for _, imp := range w.Header(queue[0]).Imports {
					if imp.Module == "" {
						continue
					}
					if m, ok := r.Locate(w, queue[0], imp); ok {
						files = append(files, m.File)
					}
				}
				return files
			})
			for _, f := range direct {
				if !seen[f] {
					queue, seen[f] = append(queue, f), true
				}
			}
		}
		return seen
	})
}

func isHeader(file string) bool { return !strings.HasPrefix(path.Ext(file), ".c") }

func (r cRule) Holders(w Workspace, from File, m Module, name string) []File {
	if name == "" || m.File != NoFile {
		return nil
	}
	type key struct{ name string }
	files := memo(w, key{name}, func() []File {
		return w.Defining(name, func(file string) bool { return Detect(file).Scoping.Family == "c" })
	})
	if from == NoFile || len(files) == 0 {
		return visible(w, from, files)
	}
	var headers []File
	if slices.ContainsFunc(files, func(f File) bool { return isHeader(w.Path(f)) }) {
		included := r.included(w, from)
		headers = filter(files, func(f File) bool {
			if !included[f] {
				return false
			}
			_, _, ok := w.TopLevel(f, m.Space, name)
			return ok
		})
	}
	if headers == nil && m.Space == "" && cBuiltins[name] {
		return nil
	}
	linked := filter(visible(w, from, files), func(f File) bool {
		if isHeader(w.Path(f)) {
			return false
		}
		kind, private, ok := w.TopLevel(f, m.Space, name)
		return ok && !private && (kind == Function || kind == Variable)
	})
	switch {
	case headers != nil: // a header's definition may be the stand-in for when this one is not built
		linked = filter(linked, func(f File) bool { return r.included(w, f)[headers[0]] })
	case len(linked) > 1: // take the one whose header is included
		linked = filter(linked, func(f File) bool {
			return slices.ContainsFunc(w.Header(from).Imports, func(imp Import) bool { return Stem(imp.Module) == Stem(w.Path(f)) })
		})
	}
	if len(linked) == 1 && !slices.Contains(headers, linked[0]) {
		return append(headers, linked...)
	}
	return headers
}

// includeKey names an include or a path by its last two segments.
func includeKey(name string) string {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if dir := path.Base(path.Dir(name)); dir != "." && dir != ".." {
		return importKey(dir + "/" + path.Base(name))
	}
	return importKey(path.Base(name))
}

func cKeys(x *extractor, add func(string)) {
	spaceKeys(x, add)
	for _, imp := range x.header.Imports {
		if imp.Module != "" {
			add(includeKey(imp.Module))
		}
	}
}

func (cRule) Importers(w Workspace, f File) []File {
	file := w.Path(f)
	return slices.Concat(w.WithKey(includeKey(file)), w.WithKey(includeKey(path.Base(file))))
}
