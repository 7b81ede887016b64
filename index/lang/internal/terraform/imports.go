package terraform

import (
	"path"
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// folderRule takes a folder for a module, and each first part of an address for
// a module inside that.
type folderRule struct{ rule.Base }

func (r folderRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	m := rule.Module{File: rule.NoFile, Dir: relpath.Join(relpath.Dir(w.Path(from)), imp.Module)}
	return m, len(r.Holders(w, from, m, "")) > 0
}

func (folderRule) Root(w rule.Workspace, from rule.File, _, name string) (rule.Module, bool) {
	return rule.Module{File: rule.NoFile, Dir: relpath.Dir(rule.PathOf(w, from)), Owner: name}, true
}

func (folderRule) Child(_ rule.Workspace, m rule.Module, name string) (rule.Module, bool) {
	hasParts := m.Owner == "" || m.Owner == data || m.Owner == ephemeral
	m.Owner = facts.JoinNames(m.Owner, name)
	return m, hasParts
}

func (folderRule) Holders(w rule.Workspace, _ rule.File, m rule.Module, _ string) []rule.File {
	type key struct{ dir string }
	return rule.Memo(w, key{m.Dir}, func() []rule.File {
		return rule.Filter(w.InDir(m.Dir), func(f rule.File) bool { return slices.Contains(extensions, path.Ext(w.Path(f))) })
	})
}

// sourceKey returns the key of a module's source, which is the name of its folder. It is
// ".." for a source such as "../..".
func sourceKey(source string) string { return facts.ImportKey("tf:" + path.Base(path.Clean(source))) }

func (folderRule) Keys(h *facts.Header, _ []facts.Def, add func(string)) {
	for _, imp := range h.Imports {
		add(sourceKey(imp.Module))
	}
}

func (r folderRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	if !slices.Contains(extensions, path.Ext(w.Path(f))) {
		return nil
	}
	dir := relpath.Dir(w.Path(f))
	climbing := slices.Concat(w.WithKey(sourceKey("..")), w.WithKey(sourceKey(".")))
	// Any file beside one that calls a module may read that module's outputs.
	var files []rule.File
	for _, caller := range slices.Concat([]rule.File{f}, w.WithKey(sourceKey(dir)), rule.FilesUnder(w, climbing, dir)) {
		files = append(files, r.Holders(w, f, rule.Module{Dir: relpath.Dir(w.Path(caller))}, "")...)
	}
	return files
}
