package csharp

import (
	"path"
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// importRule finds a type by its namespace. Where projects declare the same
// one, the references of the user's project decide.
type importRule struct{ rule.Namespaces }

// projectOf returns the project file that owns the folder, or NoFile.
func projectOf(w rule.Workspace, dir string) rule.File {
	type key struct{}
	byDir := rule.Memo(w, key{}, func() map[string]rule.File {
		byDir := map[string]rule.File{}
		for _, f := range w.WithKey(facts.ManifestKey(csproj)) {
			byDir[relpath.Dir(w.Path(f))] = f
		}
		return byDir
	})
	for dir := range relpath.Ancestors(dir) {
		if f, ok := byDir[dir]; ok {
			return f
		}
	}
	return rule.NoFile
}

// referencedProjects lists a project and all that it refers to.
func referencedProjects(w rule.Workspace, project rule.File) []rule.File {
	type key struct{ project rule.File }
	return rule.Memo(w, key{project}, func() []rule.File {
		all := []rule.File{project}
		for i := 0; i < len(all) && project != rule.NoFile; i++ {
			for _, part := range partsOf(w, all[i]) {
				for _, reference := range rule.Settings(w.Header(part), "reference") {
					// MSBuild reads an item's path from the project, wherever the item is written.
					if f, ok := w.Lookup(expand(w, part, all[i], reference.Module)); ok && !slices.Contains(all, f) {
						all = append(all, f)
					}
				}
			}
		}
		return all
	})
}

func (importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	files := rule.Declaring(w, from, "csharp", m.Space, name)
	project := func(f rule.File) rule.File { return projectOf(w, relpath.Dir(rule.PathOf(w, f))) }
	if len(files) > 1 {
		referenced := referencedProjects(w, project(from))
		if reachable := rule.Filter(files, func(f rule.File) bool { return slices.Contains(referenced, project(f)) }); reachable != nil {
			files = reachable
		}
	}
	return rule.NearestProject(w, from, files, func(f rule.File) string { return relpath.Dir(rule.PathOf(w, project(f))) })
}

func (importRule) Preludes(w rule.Workspace, from rule.File) []rule.File {
	type key struct{ project rule.File }
	project := projectOf(w, relpath.Dir(w.Path(from)))
	return rule.Memo(w, key{project}, func() []rule.File {
		files := rule.Filter(w.WithKey(facts.GlobalKey), func(f rule.File) bool {
			return path.Ext(w.Path(f)) == ".cs" && projectOf(w, relpath.Dir(w.Path(f))) == project
		})
		if project != rule.NoFile {
			files = append(files, partsOf(w, project)...)
		}
		return files
	})
}
