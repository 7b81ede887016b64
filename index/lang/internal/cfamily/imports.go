package cfamily

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// importRule finds includes without the build's flags, from where headers usually
// lie, and binds other names as the preprocessor and the linker would.
type importRule struct{ rule.Namespaces }

var (
	includeFolders  = lazy.Words("include inc includes src")
	standardHeaders = lazy.Words(`assert.h ctype.h endian.h errno.h fcntl.h float.h limits.h locale.h malloc.h math.h
		memory.h poll.h pthread.h sched.h signal.h stdarg.h stdbool.h stddef.h stdint.h stdio.h stdlib.h
		string.h time.h unistd.h`)
)

func (importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	if name, ok := strings.CutPrefix(imp.Module, modulePrefix); ok {
		return locateModule(w, from, name)
	}
	file, name := w.Path(from), path.Clean(strings.ReplaceAll(imp.Module, `\`, "/"))
	if !imp.Has(facts.System) {
		if m, ok := rule.FirstFile(w, relpath.Join(relpath.Dir(file), name)); ok {
			return m, true
		}
	}
	if imp.Has(facts.System) && (standardHeaders()[name] || path.Ext(name) == "" && !strings.Contains(name, "/")) {
		return rule.Module{}, false
	}
	// Prefer the candidate whose include path is likely to apply in the nearest folder
	// above the file. If there is none, take another candidate only if it is the only
	// one.
	best, only := rule.NoFile, rule.NoFile
	bestDepth, others := -1, 0
	for _, c := range includeCandidates(w, name) {
		switch {
		case c.file == from:
		case relpath.IsUnder(file, c.serves) && (!c.test || w.IsTest(from)):
			if len(c.serves) > bestDepth {
				best, bestDepth = c.file, len(c.serves)
			}
		case !c.test || w.IsTest(from):
			if others++; !standardHeaders()[name] && (c.public || !imp.Has(facts.System) || strings.Contains(name, "/")) {
				only = c.file
			}
		}
	}
	if best == rule.NoFile && others == 1 {
		best = only
	}
	return rule.FileModule(best), best != rule.NoFile
}

// An includeCandidate is a file that an include would name if some folder, its
// root, were on the include path.
type includeCandidate struct {
	file         rule.File
	serves       string // the folder whose files probably have that root on their path
	public, test bool   // public: its root is named as one of includeFolders
}

// includeCandidates lists the files whose path ends in name.
func includeCandidates(w rule.Workspace, name string) []includeCandidate {
	type key struct{ name string }
	return rule.Memo(w, key{name}, func() (candidates []includeCandidate) {
		for _, f := range w.Named(path.Base(name)) {
			if root, ok := strings.CutSuffix("/"+w.Path(f), "/"+name); ok {
				c := includeCandidate{file: f, serves: strings.TrimPrefix(root, "/"), test: w.IsTest(f)}
				if c.public = includeFolders()[path.Base(root)]; c.public {
					c.serves = relpath.Dir(c.serves)
				}
				candidates = append(candidates, c)
			}
		}
		return candidates
	})
}

// included returns the set of files that from includes, at any depth.
func (r importRule) included(w rule.Workspace, from rule.File) map[rule.File]bool {
	type directKey struct{ f rule.File }
	type key struct{ f rule.File }
	return rule.Memo(w, key{from}, func() map[rule.File]bool {
		seen := map[rule.File]bool{from: true}
		for queue := []rule.File{from}; len(queue) > 0; queue = queue[1:] {
			direct := rule.Memo(w, directKey{queue[0]}, func() (files []rule.File) {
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

// isHeader reports whether other files see what a file defines, as they do with a module.
func isHeader(file string) bool {
	extension := path.Ext(file)
	return !strings.HasPrefix(extension, ".c") || extension == ".cuh" || strings.HasSuffix(extension, "m")
}

// Holders lists the included headers that define a name, and the one source
// file that the linker would take it from.
func (r importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	if name == "" || m.File != rule.NoFile {
		return nil
	}
	type key struct{ name string }
	files := rule.Memo(w, key{name}, func() []rule.File {
		return w.Defining(name, inFamily)
	})
	if from == rule.NoFile || len(files) == 0 {
		return rule.WithoutTests(w, from, files)
	}
	var headers []rule.File
	if slices.ContainsFunc(files, func(f rule.File) bool { return isHeader(w.Path(f)) }) {
		included := r.included(w, from)
		headers = rule.Filter(files, func(f rule.File) bool {
			if !included[f] {
				return false
			}
			_, _, ok := w.TopLevel(f, m.Space, name)
			return ok
		})
	}
	if headers == nil && m.Space == "" && builtins()[name] {
		return nil
	}
	linked := rule.Filter(rule.WithoutTests(w, from, files), func(f rule.File) bool {
		if isHeader(w.Path(f)) {
			return false
		}
		kind, private, ok := w.TopLevel(f, m.Space, name)
		return ok && !private && (kind == facts.Function || kind == facts.Variable)
	})
	switch {
	case headers != nil: // a header's definition may be the stand-in for when this one is not built
		linked = rule.Filter(linked, func(f rule.File) bool { return r.included(w, f)[headers[0]] })
	case len(linked) > 1: // take the one whose header is included
		linked = rule.Filter(linked, func(f rule.File) bool {
			return slices.ContainsFunc(w.Header(from).Imports, func(imp facts.Import) bool { return relpath.Stem(imp.Module) == relpath.Stem(w.Path(f)) })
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
		return facts.ImportKey(dir + "/" + path.Base(name))
	}
	return facts.ImportKey(path.Base(name))
}

func (importRule) Keys(h *facts.Header, _ []facts.Def, add func(string)) {
	rule.SpaceKeys(h, add)
	if h.Package != "" {
		add(moduleKey(h.Package))
	}
	for _, imp := range h.Imports {
		if imp.Module != "" {
			add(includeKey(imp.Module))
		}
	}
}

func (importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	file := w.Path(f)
	return slices.Concat(w.WithKey(includeKey(file)), w.WithKey(includeKey(path.Base(file))),
		w.WithKey(includeKey(modulePrefix+w.Header(f).Package)))
}
