package lang

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

var cargo = register(&Language{Name: "cargo", fileNames: []string{"Cargo.toml"}, manifest: readCargo})

func crateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

// readCargo reads a package's name, its library and the packages that it
// depends on, by the names that its code uses.
func readCargo(text []byte) Header {
	var file map[string]any
	_ = toml.Unmarshal(text, &file) // what was read before a fault still helps
	str := func(value any, keys ...string) string {
		s, _ := lookup(value, keys...).(string)
		return s
	}
	h := Header{Package: crateName(str(file, "package", "name"))}
	h.set("lib", cmp.Or(str(file, "lib", "name"), h.Package), cmp.Or(str(file, "lib", "path"), "src/lib.rs"))
	tables := []any{file, file["workspace"]}
	for _, target := range entries(file["target"]) {
		tables = append(tables, target)
	}
	for _, table := range tables {
		for _, kind := range []string{"dependencies", "dev-dependencies", "build-dependencies"} {
			for name, dependency := range entries(lookup(table, kind)) {
				if dir := str(dependency, "path"); dir != "" {
					h.set("path", crateName(name), dir)
				} else if lookup(dependency, "workspace") == nil {
					h.set("package", crateName(name), crateName(cmp.Or(str(dependency, "package"), name)))
				}
			}
		}
	}
	return h
}

// rustRule follows "mod" declarations down from a crate's root, and Cargo's
// dependencies across crates.
type rustRule struct{ baseRule }

// rustModuleName returns the name by which a file's parent declares it.
func rustModuleName(file string) string {
	if Stem(file) == "mod" {
		return path.Base(Dir(file))
	}
	return Stem(file)
}

// rustChildDir returns the folder that usually holds a file's submodules.
func rustChildDir(file string) string {
	if stem := Stem(file); stem != "mod" && stem != "lib" && stem != "main" {
		return join(Dir(file), stem)
	}
	return Dir(file)
}

func (rustRule) Locate(w Workspace, from File, imp Import) (Module, bool) {
	file := w.Path(from)
	inline := strings.ReplaceAll(w.Header(from).SpaceName(imp.Scope), ".", "/")
	dirs := []string{rustChildDir(file), Dir(file)} // the second is for other crate roots
	if isRelative(imp.Module) && inline == "" {
		dirs = dirs[1:]
	}
	for _, dir := range dirs {
		name := join(dir, inline, imp.Module)
		if m, ok := firstFile(w, name+".rs", name+"/mod.rs", name); ok && m.File != from && path.Ext(w.Path(m.File)) == ".rs" {
			return m, true
		}
	}
	return Module{}, false
}

// parent finds the module that declares m.
func (r rustRule) parent(w Workspace, m Module) (Module, bool) {
	if m.Space != "" {
		return Module{File: m.File, Space: OuterSpace(m.Space)}, true
	}
	type key struct{ f File }
	parent := memo(w, key{m.File}, func() Module {
		file := w.Path(m.File)
		var parents []Module
		for _, f := range w.WithKey(declarationKey(rustModuleName(file))) {
			for _, imp := range w.Header(f).Imports {
				if imp.Has(Declaration) && rustModuleName(imp.Module) == rustModuleName(file) {
					if child, ok := r.Locate(w, f, imp); ok && child == m {
						parents = append(parents, Module{File: f, Space: w.Header(f).SpaceName(imp.Scope)})
					}
				}
			}
		}
		parents = Best(parents, func(p Module) int { return sharedDepth(w.Path(p.File), file) })
		return append(parents, fileModule(NoFile))[0]
	})
	return parent, parent.File != NoFile
}

func (r rustRule) crateRoot(w Workspace, f File) Module {
	m := fileModule(f)
	for seen := []Module{m}; ; seen = append(seen, m) {
		parent, ok := r.parent(w, m)
		if !ok || slices.Contains(seen, parent) {
			break
		}
		m = parent
	}
	// A file under src that nothing declares yet will belong to the crate there.
	if manifest, ok := nearestFile(w, Dir(w.Path(m.File)), "Cargo.toml"); ok {
		src, file := join(Dir(w.Path(manifest)), "src"), w.Path(m.File)
		if isUnder(file, src) && !isUnder(file, src+"/bin") && file != src+"/main.rs" {
			if root, ok := firstFile(w, src+"/lib.rs", src+"/main.rs"); ok {
				return root
			}
		}
	}
	return m
}

func (r rustRule) Child(w Workspace, m Module, name string) (Module, bool) {
	if name == "super" {
		return r.parent(w, m)
	}
	child := Module{File: m.File, Space: JoinNames(m.Space, name)}
	return child, slices.ContainsFunc(w.Header(m.File).Spaces, func(s Space) bool { return s.Name == child.Space })
}

func (r rustRule) Root(w Workspace, from File, space, name string) (Module, bool) {
	here := Module{File: from, Space: space}
	switch name {
	case "self":
		return here, true
	case "crate":
		type key struct{ f File }
		return memo(w, key{from}, func() Module { return r.crateRoot(w, from) }), true
	}
	if m, ok := r.Child(w, here, name); ok || startsUpper(name) {
		return m, ok
	}
	type key struct{ dir, name string }
	dir := Dir(w.Path(from))
	m := memo(w, key{dir, name}, func() Module { return rustDependency(w, dir, name) })
	return m, m.File != NoFile
}

// rustDependency finds the library that code in dir calls name. The manifests
// above its own hold what it inherits from its workspace.
func rustDependency(w Workspace, dir, name string) Module {
	for dir := range ancestors(dir) {
		manifest, ok := w.Lookup(join(dir, "Cargo.toml"))
		if !ok {
			continue
		}
		for _, setting := range w.Header(manifest).Imports {
			target, ok := manifest, true
			switch setting.Path {
			case "path":
				target, ok = w.Lookup(join(dir, setting.Module, "Cargo.toml"))
			case "package":
				if setting.Alias != name {
					continue
				}
				target, ok = packageNamed(w, cargo, manifest, setting.Module)
			}
			if ok && (setting.Alias == name || w.Header(target).Imports[0].Alias == name) {
				return rustLibrary(w, target)
			}
		}
	}
	return fileModule(NoFile)
}

func rustLibrary(w Workspace, manifest File) Module {
	if m, ok := firstFile(w, join(Dir(w.Path(manifest)), w.Header(manifest).Imports[0].Module)); ok {
		return m
	}
	return fileModule(NoFile)
}

func (rustRule) Find(w Workspace, names []string) (Module, bool) {
	manifest, ok := packageNamed(w, cargo, NoFile, names[0])
	if !ok || len(names) > 1 {
		return Module{}, false
	}
	m := rustLibrary(w, manifest)
	return m, m.File != NoFile
}

// Around stands for the crate's macros, which need no "use".
func (rustRule) Around(Workspace, File, string) []Module { return []Module{spaceModule("")} }

// Holders adds to a crate's root the macros that are defined anywhere in it.
func (r rustRule) Holders(w Workspace, from File, m Module, name string) []File {
	files := r.baseRule.Holders(w, from, m, name)
	macro, isCall := strings.CutSuffix(name, MacroMark)
	if m.File == NoFile && isCall {
		m, _ = r.Root(w, from, "", "crate")
	}
	if m.File == NoFile || startsUpper(name) {
		return files
	}
	macros := filter(visible(w, from, w.WithKey(declarationKey(macro+MacroMark))), func(f File) bool {
		root, _ := r.Root(w, f, "", "crate")
		return root == m
	})
	if len(macros) == 1 && !slices.Contains(files, macros[0]) {
		return append(files, macros...)
	}
	return files
}

func rustKeys(x *extractor, add func(string)) {
	pathKeys(x, add)
	for _, d := range x.defs {
		if d.Kind == Macro && d.Parent < 0 {
			add(declarationKey(d.Name + MacroMark))
		}
	}
	for _, imp := range x.header.Imports {
		if imp.Has(Declaration) {
			add(declarationKey(rustModuleName(imp.Module)))
		}
	}
}

func (r rustRule) Importers(w Workspace, f File) []File {
	file := w.Path(f)
	if path.Ext(file) != ".rs" {
		return nil
	}
	names := append(w.TopLevelNames(f), Stem(file), rustModuleName(file))
	for _, s := range w.Header(f).Spaces {
		names = append(names, lastName(s.Name))
	}
	files := slices.Concat(w.WithKey(declarationKey(rustModuleName(file))), under(w, w.WithKey(importKey("super")), Dir(file)))
	if root, _ := r.Root(w, f, "", "crate"); root.File == f {
		files = append(files, under(w, w.WithKey(importKey("crate")), Dir(file))...)
		if manifest, ok := nearestFile(w, Dir(file), "Cargo.toml"); ok {
			names = append(names, rustCrateNames(w, manifest)...)
		}
	}
	return append(files, importersOfNames(w, names)...)
}

// rustCrateNames lists the names by which code may call a package's library.
func rustCrateNames(w Workspace, manifest File) []string {
	h := w.Header(manifest)
	names := []string{h.Imports[0].Alias}
	for _, user := range w.WithKey(manifestKey(cargo.Name)) {
		for _, setting := range w.Header(user).Imports {
			if setting.Module == h.Package || join(Dir(w.Path(user)), setting.Module) == Dir(w.Path(manifest)) {
				names = append(names, setting.Alias)
			}
		}
	}
	return names
}
