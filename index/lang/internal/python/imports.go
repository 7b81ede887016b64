package python

import (
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/lazy"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

const pyproject = "pyproject.toml"

// readPyproject lists the folders that a project puts on the import path.
func readPyproject(text []byte) facts.Header {
	var file struct {
		Tool struct {
			Setuptools struct {
				PackageDir map[string]string `toml:"package-dir"`
				Packages   any
			}
			Poetry struct{ Packages []struct{ From string } }
			Pytest struct {
				Options struct{ Pythonpath any } `toml:"ini_options"`
			}
		}
	}
	_ = toml.Unmarshal(text, &file) // what was read before a fault still helps
	tool := file.Tool
	dirs := append(rule.StringsIn(tool.Pytest.Options.Pythonpath), tool.Setuptools.PackageDir[""])
	dirs = append(dirs, rule.StringsIn(rule.ValueAt(tool.Setuptools.Packages, "find", "where"))...)
	for _, p := range tool.Poetry.Packages {
		dirs = append(dirs, p.From)
	}
	var h facts.Header
	for _, dir := range dirs {
		if dir != "" {
			h.Imports = append(h.Imports, facts.Import{Module: dir})
		}
	}
	return h
}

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
	for _, root := range roots {
		if m, ok := search(root); ok {
			return []rule.Module{m}
		}
	}
	if standardModules()[top] {
		return folders
	}
	if installed := rule.Best(installedPackages(w)[top], func(root string) int { return relpath.SharedDepth(root+"/", roots[0]+"/") }); len(installed) == 1 {
		if m, ok := search(installed[0]); ok {
			return []rule.Module{m}
		}
	}
	return folders
}

// standardModules holds standard modules, which come before installed packages.
var standardModules = lazy.Words(`abc argparse ast asyncio base64 collections concurrent contextlib copy csv ctypes
	dataclasses datetime decimal email enum functools glob gzip hashlib html http importlib inspect io itertools
	json logging math multiprocessing operator os pathlib pickle platform queue random re select shutil signal
	socket sqlite3 string struct subprocess sys tempfile textwrap threading time traceback types typing unittest
	urllib uuid warnings weakref xml zipfile`)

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
		own := []string{dir}
		if f, ok := w.Lookup(relpath.Join(dir, pyproject)); ok {
			for _, imp := range w.Header(f).Imports {
				own = append(own, relpath.Join(dir, imp.Module))
			}
		}
		if src := relpath.Join(dir, "src"); w.HasDir(src) {
			if _, isPackage := packageAt(w, src); !isPackage {
				own = append(own, src)
			}
		}
		return append(own, roots...)
	})
}

// installedPackages maps each top-level package outside the tests to the folders
// that hold one of its name.
func installedPackages(w rule.Workspace) map[string][]string {
	type key struct{}
	return rule.Memo(w, key{}, func() map[string][]string {
		var dirs []string
		isPackage := map[string]bool{}
		for _, f := range w.Named("__init__.py") {
			if dir := relpath.Dir(w.Path(f)); dir != "" && !w.IsTest(f) {
				dirs, isPackage[dir] = append(dirs, dir), true
			}
		}
		roots := map[string][]string{}
	next:
		for _, dir := range dirs {
			for parent := range relpath.Ancestors(relpath.Dir(dir)) {
				if isPackage[parent] {
					continue next
				}
			}
			roots[path.Base(dir)] = append(roots[path.Base(dir)], relpath.Dir(dir))
		}
		return roots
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
	files := rule.ImportersOfNames(w, w.TopLevelNames(f))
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
