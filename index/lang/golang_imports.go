package lang

import (
	"path"
	"strings"

	"golang.org/x/mod/modfile"
)

var (
	goMod  = register(&Language{Name: "go.mod", fileNames: []string{"go.mod"}, manifest: readGoMod})
	goWork = register(&Language{Name: "go.work", fileNames: []string{"go.work"}, manifest: readGoMod})
)

// readGoMod reads go.mod or go.work. It goes by the syntax alone, since the
// strict parsers refuse directives newer than they are.
func readGoMod(text []byte) Header {
	h := Header{Package: modfile.ModulePath(text)}
	file, err := modfile.ParseLax("", text, nil)
	if err != nil {
		return h
	}
	read := func(verb string, args []string) {
		if len(args) == 0 {
			return
		}
		if dir := strings.Trim(args[len(args)-1], `"`); verb == "use" || verb == "replace" && modfile.IsDirectoryPath(dir) {
			h.set(verb, strings.Trim(args[0], `"`), dir)
		}
	}
	for _, statement := range file.Syntax.Stmt {
		switch s := statement.(type) {
		case *modfile.Line:
			read(s.Token[0], s.Token[1:])
		case *modfile.LineBlock:
			for _, line := range s.Line {
				read(s.Token[0], line.Token)
			}
		}
	}
	return h
}

// goRule maps import paths to folders. A file depends on those files of a
// package that define the names it uses.
type goRule struct{ baseRule }

// goModules maps module paths to folders, for the module that holds dir.
func goModules(w Workspace, dir string) (modules map[string]string, home string) {
	type key struct{ mod, work File }
	mod, inModule := nearestFile(w, dir, "go.mod")
	work, _ := nearestFile(w, dir, "go.work")
	if inModule {
		home = Dir(w.Path(mod))
	}
	return memo(w, key{mod, work}, func() map[string]string {
		modules := map[string]string{}
		for _, f := range []File{mod, work} {
			if f == NoFile {
				continue
			}
			for _, setting := range w.Header(f).Imports {
				target := join(Dir(w.Path(f)), setting.Module)
				if setting.Path == "replace" {
					modules[setting.Alias] = target
				} else if used, ok := w.Lookup(join(target, "go.mod")); ok {
					modules[w.Header(used).Package] = target
				}
			}
		}
		if inModule {
			modules[w.Header(mod).Package] = home
		}
		return modules
	}), home
}

func (goRule) Locate(w Workspace, from File, imp Import) (Module, bool) {
	type key struct{ dir string }
	type view struct {
		modules map[string]string
		home    string
	}
	dir := Dir(w.Path(from))
	v := memo(w, key{dir}, func() (v view) {
		v.modules, v.home = goModules(w, dir)
		return v
	})
	for prefix := imp.Module; prefix != ""; prefix = Dir(prefix) {
		root, ok := v.modules[prefix]
		if !ok { // a module that is required by version, and developed here too
			var f File
			if f, ok = packageNamed(w, goMod, from, prefix); ok {
				root = Dir(w.Path(f))
			}
		}
		if ok {
			if m, ok := goPackageIn(w, join(root, "."+imp.Module[len(prefix):])); ok {
				return m, true
			}
		}
	}
	return goPackageIn(w, join(v.home, "vendor", imp.Module))
}

func isGoTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

// goPackageIn returns the package that can be imported from a folder.
func goPackageIn(w Workspace, dir string) (Module, bool) {
	type key struct{ dir string }
	name := memo(w, key{dir}, func() (name string) {
		for _, f := range w.InDir(dir) {
			// Scripts that the build ignores may lie beside a package.
			if file := w.Path(f); path.Ext(file) == ".go" && !isGoTest(file) && (name == "" || name == "main") {
				name = w.Header(f).Package
			}
		}
		return name
	})
	return Module{File: NoFile, Dir: dir, Name: name}, name != ""
}

func (goRule) Holders(w Workspace, from File, m Module, name string) []File {
	seesTests := isGoTest(pathOf(w, from)) && Dir(w.Path(from)) == m.Dir && name != ""
	inPackage := func(file string) bool {
		return Dir(file) == m.Dir && strings.HasSuffix(file, ".go") && (seesTests || !isGoTest(file))
	}
	type key struct {
		dir, pkg, name string
		seesTests      bool
	}
	return memo(w, key{m.Dir, m.Name, name, seesTests}, func() []File {
		var files []File
		if name == "" {
			files = filter(w.InDir(m.Dir), func(f File) bool { return inPackage(w.Path(f)) })
		} else {
			files = w.Defining(name, inPackage)
		}
		return filter(files, func(f File) bool { return w.Header(f).Package == m.Name })
	})
}

func (goRule) Around(w Workspace, from File, _ string) []Module {
	return []Module{{File: NoFile, Dir: Dir(w.Path(from)), Name: w.Header(from).Package}}
}

// Find takes a package by its name, if only one has it.
func (goRule) Find(w Workspace, names []string) (Module, bool) {
	if len(names) != 1 {
		return Module{}, false
	}
	files := visible(w, NoFile, w.WithKey(goPackageKey(names[0])))
	for _, f := range files {
		if Dir(w.Path(f)) != Dir(w.Path(files[0])) {
			return Module{}, false
		}
	}
	if len(files) == 0 {
		return Module{}, false
	}
	return goPackageIn(w, Dir(w.Path(files[0])))
}

func goPackageKey(name string) string { return spaceKey("go/" + name) }

func goKeys(x *extractor, add func(string)) {
	add(goPackageKey(x.header.Package))
	for _, imp := range x.header.Imports {
		add(importKey(imp.Module))
	}
}

func (goRule) Importers(w Workspace, f File) []File {
	file := w.Path(f)
	if path.Ext(file) != ".go" {
		return nil
	}
	dir := Dir(file)
	files := filter(w.InDir(dir), func(g File) bool { return path.Ext(w.Path(g)) == ".go" })
	if isGoTest(file) {
		return files
	}
	importedAs := func(module, root string) {
		if isUnder(dir, root) {
			files = append(files, w.WithKey(importKey(path.Join(module, dir[len(root):])))...)
		}
	}
	for _, kind := range []*Language{goMod, goWork} {
		for _, manifest := range w.WithKey(manifestKey(kind.Name)) {
			home := Dir(w.Path(manifest))
			importedAs(w.Header(manifest).Package, home)
			for _, replace := range w.Header(manifest).settings("replace") {
				importedAs(replace.Alias, join(home, replace.Module))
			}
		}
	}
	if _, vendored, ok := strings.Cut("/"+dir, "/vendor/"); ok {
		files = append(files, w.WithKey(importKey(vendored))...)
	}
	return files
}
