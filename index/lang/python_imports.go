package lang

import (
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

var pyproject = register(&Language{Name: "pyproject", fileNames: []string{"pyproject.toml"}, manifest: readPyproject})

// readPyproject lists the folders that a project puts on the import path.
func readPyproject(text []byte) Header {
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
	dirs := append(leaves(tool.Pytest.Options.Pythonpath), tool.Setuptools.PackageDir[""])
	dirs = append(dirs, leaves(lookup(tool.Setuptools.Packages, "find", "where"))...)
	for _, p := range tool.Poetry.Packages {
		dirs = append(dirs, p.From)
	}
	var h Header
	for _, dir := range dirs {
		if dir != "" {
			h.Imports = append(h.Imports, Import{Module: dir})
		}
	}
	return h
}

// pythonRule finds modules as the interpreter would if it were started in any
// folder above the importer that is not a package, with the workspace's
// projects installed.
type pythonRule struct{ baseRule }

func (r pythonRule) Locate(w Workspace, from File, imp Import) (Module, bool) {
	dir, name := Dir(pathOf(w, from)), strings.TrimLeft(imp.Module, ".")
	file := strings.ReplaceAll(name, ".", "/")
	if name != imp.Module {
		for range len(imp.Module) - len(name) - 1 {
			if dir == "" {
				return Module{}, false
			}
			dir = Dir(dir)
		}
		if name == "" {
			m, ok := pythonPackage(w, dir)
			return m, ok || m.Dir != "" || imp.Path != ""
		}
		return r.Child(w, Module{File: NoFile, Dir: dir}, file)
	}
	roots := pythonRoots(w, dir)
	type key struct{ root, file string }
	for _, m := range memo(w, key{roots[0], file}, func() []Module { return pythonSearch(w, roots, file) }) {
		if m.File != NoFile || imp.Path == "" {
			return m, true
		}
		if _, ok := r.Child(w, m, imp.Path); ok {
			return m, true
		}
	}
	return Module{}, false
}

// pythonSearch finds a module on the import path. Failing that, it lists the
// folders without __init__.py that together make a package of that name.
func pythonSearch(w Workspace, roots []string, file string) []Module {
	top, _, _ := strings.Cut(file, "/")
	var folders []Module
	search := func(root string) (Module, bool) {
		if !w.HasDir(join(root, top)) && top != file {
			return Module{}, false
		}
		m, ok := pythonModule(w, join(root, file))
		if !ok && w.HasDir(join(root, file)) {
			folders = append(folders, Module{File: NoFile, Dir: join(root, file)})
		}
		return m, ok
	}
	for _, root := range roots {
		if m, ok := search(root); ok {
			return []Module{m}
		}
	}
	if pythonStandard[top] {
		return folders
	}
	if installed := Best(pythonInstalled(w)[top], func(root string) int { return sharedDepth(root+"/", roots[0]+"/") }); len(installed) == 1 {
		if m, ok := search(installed[0]); ok {
			return []Module{m}
		}
	}
	return folders
}

// pythonStandard holds standard modules, which come before installed packages.
var pythonStandard = words(`abc argparse ast asyncio base64 collections concurrent contextlib copy csv ctypes
	dataclasses datetime decimal email enum functools glob gzip hashlib html http importlib inspect io itertools
	json logging math multiprocessing operator os pathlib pickle platform queue random re select shutil signal
	socket sqlite3 string struct subprocess sys tempfile textwrap threading time traceback types typing unittest
	urllib uuid warnings weakref xml zipfile`)

func pythonPackage(w Workspace, dir string) (Module, bool) {
	m, ok := firstFile(w, join(dir, "__init__.py"), join(dir, "__init__.pyi"))
	if m.Dir = dir; !ok {
		m.File = NoFile
	}
	return m, ok
}

// pythonModule finds the package or the module at a path with no extension.
func pythonModule(w Workspace, file string) (Module, bool) {
	type key struct{ file string }
	m := memo(w, key{file}, func() Module {
		if m, ok := pythonPackage(w, file); ok {
			return m
		}
		if m, ok := firstFile(w, file+".py", file+".pyi"); ok {
			return m
		}
		return fileModule(NoFile)
	})
	return m, m.File != NoFile
}

// pythonRoots lists the folders on the import path of the files in dir.
func pythonRoots(w Workspace, dir string) []string {
	type key struct{ dir string }
	return memo(w, key{dir}, func() []string {
		var roots []string
		if dir != "" {
			roots = pythonRoots(w, Dir(dir))
			if _, isPackage := pythonPackage(w, dir); isPackage {
				return roots
			}
		}
		own := []string{dir}
		if f, ok := w.Lookup(join(dir, pyproject.fileNames[0])); ok {
			for _, imp := range w.Header(f).Imports {
				own = append(own, join(dir, imp.Module))
			}
		}
		if src := join(dir, "src"); w.HasDir(src) {
			if _, isPackage := pythonPackage(w, src); !isPackage {
				own = append(own, src)
			}
		}
		return append(own, roots...)
	})
}

// pythonInstalled maps each top-level package outside the tests to the folders
// that hold one of its name.
func pythonInstalled(w Workspace) map[string][]string {
	type key struct{}
	return memo(w, key{}, func() map[string][]string {
		var dirs []string
		isPackage := map[string]bool{}
		for _, f := range w.Named("__init__.py") {
			if dir := Dir(w.Path(f)); dir != "" && !w.IsTest(f) {
				dirs, isPackage[dir] = append(dirs, dir), true
			}
		}
		roots := map[string][]string{}
	next:
		for _, dir := range dirs {
			for parent := range ancestors(Dir(dir)) {
				if isPackage[parent] {
					continue next
				}
			}
			roots[path.Base(dir)] = append(roots[path.Base(dir)], Dir(dir))
		}
		return roots
	})
}

func (pythonRule) Child(w Workspace, m Module, name string) (Module, bool) {
	if name == "" || m.Dir == "" && m.File != NoFile && Stem(w.Path(m.File)) != "__init__" {
		return Module{}, false
	}
	dir := join(m.Dir, name)
	if child, ok := pythonModule(w, dir); ok {
		return child, true
	}
	return Module{File: NoFile, Dir: dir}, w.HasDir(dir)
}

func (r pythonRule) Find(w Workspace, names []string) (Module, bool) {
	return r.Locate(w, NoFile, Import{Module: strings.Join(names, ".")})
}

// pythonKey names a module by its last two names: "db/models". With only one
// it is "/models", or "./models" in a relative import.
func pythonKey(module string) string {
	names := strings.TrimLeft(module, ".")
	last := lastName(names)
	switch {
	case last != names:
		return importKey(lastName(names[:len(names)-len(last)-1]) + "/" + last)
	case names != module:
		return importKey("./" + last)
	}
	return importKey("/" + last)
}

func pythonKeys(x *extractor, add func(string)) {
	for _, imp := range x.header.Imports {
		add(pythonKey(imp.Module))
		if imp.Path != "" {
			add(importKey(imp.Path))
		}
	}
}

func (pythonRule) Importers(w Workspace, f File) []File {
	file := w.Path(f)
	if !strings.HasPrefix(path.Ext(file), ".py") {
		return nil
	}
	files := importersOfNames(w, w.TopLevelNames(f))
	name, dir := Stem(file), Dir(file)
	if name == "__init__" {
		files = append(files, under(w, w.WithKey(importKey("./")), dir)...)
		name, dir = path.Base(dir), Dir(dir)
	}
	files = slices.Concat(files, w.WithKey(importKey("/"+name)), w.WithKey(importKey(path.Base(dir)+"/"+name)),
		under(w, w.WithKey(importKey("./"+name)), dir))

	// "from package import module" has the keys of both.
	parent := path.Base(dir)
	byName := w.WithKey(importKey(name))
	if len(byName) > 0 {
		fromParent := map[File]bool{}
		for _, key := range []string{"/" + parent, "./" + parent, path.Base(Dir(dir)) + "/" + parent} {
			for _, g := range w.WithKey(importKey(key)) {
				fromParent[g] = true
			}
		}
		files = append(files, filter(byName, func(g File) bool { return fromParent[g] || isUnder(w.Path(g), dir) })...)
	}
	return files
}
