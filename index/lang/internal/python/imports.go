package python

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// importRule finds modules as the interpreter would if it were started in any
// folder above the importer that is not a package, with the workspace's
// projects installed.
type importRule struct{ rule.Base }

func (r importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	dir, name := relpath.Dir(rule.PathOf(w, from)), strings.TrimLeft(imp.Module, ".")
	file := strings.ReplaceAll(name, ".", "/")
	if name != imp.Module {
		for range len(imp.Module) - len(name) - 1 {
			if dir == "" {
				return rule.Module{}, false
			}
			dir = relpath.Dir(dir)
		}
		if name == "" {
			m, ok := packageAt(w, dir)
			return m, ok || m.Dir != "" || imp.Path != ""
		}
		return r.Child(w, rule.Module{File: rule.NoFile, Dir: dir}, file)
	}
	roots := importPath(w, dir)
	type key struct{ root, file string }
	for _, m := range rule.Memo(w, key{roots[0], file}, func() []rule.Module { return searchPath(w, roots, file) }) {
		if m.File != rule.NoFile || imp.Path == "" {
			return m, true
		}
		if _, ok := r.Child(w, m, imp.Path); ok {
			return m, true
		}
	}
	return rule.Module{}, false
}

// searchPath finds a module on the import path. Failing that, it lists the
// folders without __init__.py that together make a package of that name.
func searchPath(w rule.Workspace, roots []string, file string) []rule.Module {
	top, _, _ := strings.Cut(file, "/")
	var folders []rule.Module
	search := func(root string) (rule.Module, bool) {
		if !w.HasDir(relpath.Join(root, top)) && top != file {
			return rule.Module{}, false
		}
		m, ok := moduleAt(w, relpath.Join(root, file))
		if !ok && w.HasDir(relpath.Join(root, file)) {
			folders = append(folders, rule.Module{File: rule.NoFile, Dir: relpath.Join(root, file)})
		}
		return m, ok
	}
	isStandard := standardModules()[top]
	for _, root := range roots {
		if isStandard && isInPackage(w, root) {
			continue // its modules go by the package's name
		}
		if m, ok := search(root); ok {
			return []rule.Module{m}
		}
	}
	if isStandard {
		return folders
	}

	// Any number of projects may each install a part of a namespace package.
	type candidate struct {
		root string
		rule.Module
	}
	var installed []candidate
	for _, root := range installedRoots(w, top, roots[0]) {
		if m, ok := search(root); ok {
			installed = append(installed, candidate{root, m})
		}
	}
	for _, p := range renamedPackages(w) {
		if rest, ok := strings.CutPrefix(file+"/", p.name+"/"); ok {
			if m, ok := moduleAt(w, relpath.Join(p.dir, rest)); ok {
				installed = append(installed, candidate{p.dir, m})
			}
		}
	}
	nearest := rule.Best(installed, func(c candidate) int { return relpath.SharedDepth(c.root+"/", roots[0]+"/") })
	if nearest = slices.CompactFunc(nearest, func(a, b candidate) bool { return a.File == b.File }); len(nearest) == 1 {
		return []rule.Module{nearest[0].Module}
	}
	return folders
}

// isInPackage reports whether a folder above dir has an __init__ file.
func isInPackage(w rule.Workspace, dir string) bool {
	for parent := range relpath.Ancestors(dir) {
		if _, ok := packageAt(w, parent); ok && parent != dir {
			return true
		}
	}
	return false
}

// packageAt returns the module of a folder, and whether it has an __init__
// file.
func packageAt(w rule.Workspace, dir string) (rule.Module, bool) {
	m, ok := rule.FirstFile(w, relpath.Join(dir, "__init__.py"), relpath.Join(dir, "__init__.pyi"))
	if m.Dir = dir; !ok {
		m.File = rule.NoFile
	}
	return m, ok
}

// moduleAt finds the package or the module at a path with no extension.
func moduleAt(w rule.Workspace, file string) (rule.Module, bool) {
	type key struct{ file string }
	m := rule.Memo(w, key{file}, func() rule.Module {
		if m, ok := packageAt(w, file); ok {
			return m
		}
		if m, ok := rule.FirstFile(w, file+".py", file+".pyi"); ok {
			return m
		}
		return rule.FileModule(rule.NoFile)
	})
	return m, m.File != rule.NoFile
}

// importPath lists the folders on the import path of the files in dir.
func importPath(w rule.Workspace, dir string) []string {
	type key struct{ dir string }
	return rule.Memo(w, key{dir}, func() []string {
		var roots []string
		if dir != "" {
			roots = importPath(w, relpath.Dir(dir))
			if _, isPackage := packageAt(w, dir); isPackage {
				return roots
			}
		}
		return slices.Concat([]string{dir}, sourceRoots(w, dir), roots)
	})
}

func (importRule) Child(w rule.Workspace, m rule.Module, name string) (rule.Module, bool) {
	if name == "" || m.Dir == "" && m.File != rule.NoFile && relpath.Stem(w.Path(m.File)) != "__init__" {
		return rule.Module{}, false
	}
	dir := relpath.Join(m.Dir, name)
	if child, ok := moduleAt(w, dir); ok {
		return child, true
	}
	return rule.Module{File: rule.NoFile, Dir: dir}, w.HasDir(dir)
}

func (r importRule) Find(w rule.Workspace, names []string) (rule.Module, bool) {
	return r.Locate(w, rule.NoFile, facts.Import{Module: strings.Join(names, ".")})
}

// moduleKey names a module by its last two names: "db/models". With only one
// it is "/models", or "./models" in a relative import.
func moduleKey(module string) string {
	names := strings.TrimLeft(module, ".")
	last := facts.LastName(names)
	switch {
	case last != names:
		return facts.ImportKey(facts.LastName(names[:len(names)-len(last)-1]) + "/" + last)
	case names != module:
		return facts.ImportKey("./" + last)
	}
	return facts.ImportKey("/" + last)
}

func (importRule) Keys(h *facts.Header, _ []facts.Def, add func(string)) {
	for _, imp := range h.Imports {
		if imp.Has(facts.ExportOnly) { // another name of a fixture
			add(facts.AmbientKey(imp.Alias))
			continue
		}
		add(moduleKey(imp.Module))
		if imp.Path != "" {
			add(facts.ImportKey(imp.Path))
		}
	}
}

// Importers lists the files that import a name of f, or a module that is named
// like f in any of the ways that moduleKey tells apart.
func (importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	file := w.Path(f)
	if !strings.HasPrefix(path.Ext(file), ".py") {
		return nil
	}
	files := append(rule.ImportersOfNames(w, w.TopLevelNames(f)), importersOfModule(w, file)...)
	for _, p := range renamedPackages(w) {
		if relpath.IsUnder(file, p.dir) {
			files = append(files, importersOfModule(w, relpath.Join(p.name, file[len(p.dir):]))...)
		}
	}
	return files
}

func importersOfModule(w rule.Workspace, file string) (files []rule.File) {
	name, dir := relpath.Stem(file), relpath.Dir(file)
	if name == "__init__" {
		files = append(files, rule.FilesUnder(w, w.WithKey(facts.ImportKey("./")), dir)...)
		name, dir = path.Base(dir), relpath.Dir(dir)
	}
	files = slices.Concat(files, w.WithKey(facts.ImportKey("/"+name)), w.WithKey(facts.ImportKey(path.Base(dir)+"/"+name)),
		rule.FilesUnder(w, w.WithKey(facts.ImportKey("./"+name)), dir))

	// "from package import module" has the keys of both.
	parent := path.Base(dir)
	byName := w.WithKey(facts.ImportKey(name))
	if len(byName) > 0 {
		fromParent := map[rule.File]bool{}
		for _, key := range []string{"/" + parent, "./" + parent, path.Base(relpath.Dir(dir)) + "/" + parent} {
			for _, g := range w.WithKey(facts.ImportKey(key)) {
				fromParent[g] = true
			}
		}
		files = append(files, rule.Filter(byName, func(g rule.File) bool { return fromParent[g] || relpath.IsUnder(w.Path(g), dir) })...)
	}
	return files
}
