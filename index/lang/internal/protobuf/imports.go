package protobuf

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// importRule takes a package for a namespace, of which a file sees only the
// parts that it imports.
type importRule struct{ rule.Namespaces }

// Locate searches the folders at which the file's imports are known to start. Failing that, it takes
// the nearest file whose path ends in the import, since those of protoc are written only in build scripts.
func (importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	for _, root := range rootsOf(w, from) {
		if m, ok := rule.FirstFile(w, relpath.Join(root, imp.Module)); ok {
			return m, true
		}
	}
	files := rule.Filter(w.Named(path.Base(imp.Module)), func(f rule.File) bool { return strings.HasSuffix("/"+w.Path(f), "/"+imp.Module) })
	files = rule.Best(rule.WithoutTests(w, from, files), func(f rule.File) int { return relpath.SharedDepth(w.Path(f), w.Path(from)) })
	if len(files) != 1 {
		return rule.Module{}, false
	}
	return rule.FileModule(files[0]), true
}

func (r importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	switch {
	case m.File != rule.NoFile:
		return []rule.File{m.File}
	case from == rule.NoFile:
		return rule.Declaring(w, from, "protobuf", m.Space, name)
	}
	return r.visibleFrom(w, from)
}

// visibleFrom lists a file, its imports, and those that they make public.
func (r importRule) visibleFrom(w rule.Workspace, from rule.File) []rule.File {
	type key struct{ from rule.File }
	return rule.Memo(w, key{from}, func() []rule.File {
		files := []rule.File{from}
		for i := 0; i < len(files); i++ {
			for _, imp := range w.Header(files[i]).Imports {
				if m, ok := r.Locate(w, files[i], imp); ok && (i == 0 || imp.Has(facts.Exported)) && !slices.Contains(files, m.File) {
					files = append(files, m.File)
				}
			}
		}
		return files
	})
}

func (r importRule) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
	r.Namespaces.Keys(h, defs, add)
	for _, imp := range h.Imports {
		add(facts.ImportKey(path.Base(imp.Module)))
	}
}

func (importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	return w.WithKey(facts.ImportKey(path.Base(w.Path(f))))
}
