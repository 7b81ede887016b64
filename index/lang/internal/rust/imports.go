package rust

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

func crateName(name string) string { return strings.ReplaceAll(name, "-", "_") }

// readCargo reads a package's name, the roots of its crates and the packages that it
// depends on, by the names that its code uses.
func readCargo(text []byte) facts.Header {
	var file map[string]any
	_ = toml.Unmarshal(text, &file) // what was read before a fault still helps
	str := func(value any, keys ...string) string {
		s, _ := rule.ValueAt(value, keys...).(string)
		return s
	}
	h := facts.Header{Package: crateName(str(file, "package", "name"))}
	rule.AddSetting(&h, "lib", cmp.Or(str(file, "lib", "name"), h.Package), cmp.Or(str(file, "lib", "path"), "src/lib.rs"))
	for _, kind := range []string{"bin", "example", "test", "bench"} {
		targets, _ := file[kind].([]any)
		for _, target := range targets {
			rule.AddSetting(&h, "root", "", rule.StringsIn(rule.ValueAt(target, "path"))...)
		}
	}
	rule.AddSetting(&h, "root", "", cmp.Or(str(file, "package", "build"), "build.rs"), "src/main.rs")
	tables := []any{file, file["workspace"]}
	for _, target := range rule.Entries(file["target"]) {
		tables = append(tables, target)
	}
	for _, table := range tables {
		for _, kind := range []string{"dependencies", "dev-dependencies", "build-dependencies"} {
			for name, dependency := range rule.Entries(rule.ValueAt(table, kind)) {
				if dir := str(dependency, "path"); dir != "" {
					rule.AddSetting(&h, "path", crateName(name), dir)
				} else if rule.ValueAt(dependency, "workspace") == nil {
					rule.AddSetting(&h, "package", crateName(name), crateName(cmp.Or(str(dependency, "package"), name)))
				}
			}
		}
	}
	return h
}

// importRule follows "mod" declarations down from a crate's root, and Cargo's
// dependencies across crates.
type importRule struct{ rule.Base }

// moduleName returns the name by which a file's parent declares it.
func moduleName(file string) string {
	if relpath.Stem(file) == "mod" {
		return path.Base(relpath.Dir(file))
	}
	return relpath.Stem(file)
}

// childDir returns the folder that usually holds a file's submodules.
func childDir(file string) string {
	if stem := relpath.Stem(file); stem != "mod" && stem != "lib" && stem != "main" {
		return relpath.Join(relpath.Dir(file), stem)
	}
	return relpath.Dir(file)
}

func (importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	file := w.Path(from)
	inline := strings.ReplaceAll(w.Header(from).SpaceName(imp.Scope), ".", "/")
	dirs := []string{childDir(file), relpath.Dir(file)} // the second is for a file that #[path] names
	if relpath.IsRelative(imp.Module) && inline == "" || isCrateRoot(w, from) {
		dirs = dirs[1:]
	}
	for _, dir := range dirs {
		name := relpath.Join(dir, inline, imp.Module)
		if m, ok := rule.FirstFile(w, name+".rs", name+"/mod.rs", name); ok && m.File != from && path.Ext(w.Path(m.File)) == ".rs" {
			return m, true
		}
	}
	return rule.Module{}, false
}

// isCrateRoot reports whether Cargo starts a crate at a file: its manifest names
// the file, or it lies where Cargo looks for programs.
func isCrateRoot(w rule.Workspace, f rule.File) bool {
	type key struct{ f rule.File }
	return rule.Memo(w, key{f}, func() bool {
		file := w.Path(f)
		manifest, ok := rule.NearestFile(w, relpath.Dir(file), "Cargo.toml")
		if !ok {
			return false
		}
		home := relpath.Dir(w.Path(manifest))
		return relpath.Dir(file) == relpath.Join(home, "src/bin") || slices.ContainsFunc(w.Header(manifest).Imports, func(setting facts.Import) bool {
			return (setting.Path == "lib" || setting.Path == "root") && relpath.Join(home, setting.Module) == file
		})
	})
}

// parent finds the module that declares m.
func (r importRule) parent(w rule.Workspace, m rule.Module) (rule.Module, bool) {
	if m.Space != "" {
		return rule.Module{File: m.File, Space: facts.OuterSpace(m.Space)}, true
	}
	type key struct{ f rule.File }
	parent := rule.Memo(w, key{m.File}, func() rule.Module {
		file := w.Path(m.File)
		var parents []rule.Module
		for _, f := range w.WithKey(facts.DeclarationKey(moduleName(file))) {
			for _, imp := range w.Header(f).Imports {
				if imp.Has(facts.Declaration) && moduleName(imp.Module) == moduleName(file) {
					if child, ok := r.Locate(w, f, imp); ok && child == m {
						parents = append(parents, rule.Module{File: f, Space: w.Header(f).SpaceName(imp.Scope)})
					}
				}
			}
		}
		parents = rule.Best(parents, func(p rule.Module) int { return relpath.SharedDepth(w.Path(p.File), file) })
		return append(parents, rule.FileModule(rule.NoFile))[0]
	})
	return parent, parent.File != rule.NoFile
}

// crateRoot follows "mod" declarations up from a file to the root of its crate.
func (r importRule) crateRoot(w rule.Workspace, f rule.File) rule.Module {
	m := rule.FileModule(f)
	for seen := []rule.Module{m}; m.Space != "" || !isCrateRoot(w, m.File); seen = append(seen, m) {
		parent, ok := r.parent(w, m)
		if !ok || slices.Contains(seen, parent) {
			return likelyRoot(w, m)
		}
		m = parent
	}
	return m
}

// likelyRoot returns the crate that a file under src will belong to, although
// nothing declares it yet. Any other file is its own root.
func likelyRoot(w rule.Workspace, m rule.Module) rule.Module {
	file := w.Path(m.File)
	manifest, ok := rule.NearestFile(w, relpath.Dir(file), "Cargo.toml")
	if !ok {
		return m
	}
	src := relpath.Join(relpath.Dir(w.Path(manifest)), "src")
	if !relpath.IsUnder(file, src) || relpath.IsUnder(file, src+"/bin") {
		return m
	}
	if library := libraryOf(w, manifest); library.File != rule.NoFile {
		return library
	}
	if program, ok := rule.FirstFile(w, src+"/main.rs"); ok {
		return program
	}
	return m
}

func (r importRule) Child(w rule.Workspace, m rule.Module, name string) (rule.Module, bool) {
	if name == "super" {
		return r.parent(w, m)
	}
	child := rule.Module{File: m.File, Space: facts.JoinNames(m.Space, name)}
	return child, slices.ContainsFunc(w.Header(m.File).Spaces, func(s facts.Space) bool { return s.Name == child.Space })
}

func (r importRule) Root(w rule.Workspace, from rule.File, space, name string) (rule.Module, bool) {
	here := rule.Module{File: from, Space: space}
	switch name {
	case "self":
		return here, true
	case "crate":
		type key struct{ f rule.File }
		return rule.Memo(w, key{from}, func() rule.Module { return r.crateRoot(w, from) }), true
	}
	if m, ok := r.Child(w, here, name); ok || facts.StartsUpper(name) {
		return m, ok
	}
	type key struct{ dir, name string }
	dir := relpath.Dir(w.Path(from))
	m := rule.Memo(w, key{dir, name}, func() rule.Module { return dependencyNamed(w, dir, name) })
	return m, m.File != rule.NoFile
}

// dependencyNamed finds the library that code in dir calls name. The manifests
// above its own hold what it inherits from its workspace.
func dependencyNamed(w rule.Workspace, dir, name string) rule.Module {
	for dir := range relpath.Ancestors(dir) {
		manifest, ok := w.Lookup(relpath.Join(dir, "Cargo.toml"))
		if !ok {
			continue
		}
		for _, setting := range w.Header(manifest).Imports {
			target, ok := manifest, true
			switch setting.Path {
			case "path":
				target, ok = w.Lookup(relpath.Join(dir, setting.Module, "Cargo.toml"))
			case "package":
				if setting.Alias != name {
					continue
				}
				target, ok = rule.PackageNamed(w, cargo, manifest, setting.Module)
			}
			if ok && (setting.Alias == name || w.Header(target).Imports[0].Alias == name) {
				return libraryOf(w, target)
			}
		}
	}
	return rule.FileModule(rule.NoFile)
}

// libraryOf finds the root file of a package's library. The first setting of a
// manifest is always its library: see readCargo.
func libraryOf(w rule.Workspace, manifest rule.File) rule.Module {
	if m, ok := rule.FirstFile(w, relpath.Join(relpath.Dir(w.Path(manifest)), w.Header(manifest).Imports[0].Module)); ok {
		return m
	}
	return rule.FileModule(rule.NoFile)
}

func (importRule) Find(w rule.Workspace, names []string) (rule.Module, bool) {
	manifest, ok := rule.PackageNamed(w, cargo, rule.NoFile, names[0])
	if !ok || len(names) > 1 {
		return rule.Module{}, false
	}
	m := libraryOf(w, manifest)
	return m, m.File != rule.NoFile
}

// Around returns the crate, whose macros need no "use".
func (importRule) Around(rule.Workspace, rule.File, string) []rule.Module {
	return []rule.Module{rule.SpaceModule("")}
}

// Holders adds to a crate's root the macros that are defined anywhere in it.
func (r importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	files := r.Base.Holders(w, from, m, name)
	macro, isCall := strings.CutSuffix(name, facts.MacroMark)
	if m.File == rule.NoFile && isCall {
		m, _ = r.Root(w, from, "", "crate")
	}
	if m.File == rule.NoFile || facts.StartsUpper(name) {
		return files
	}
	macros := rule.Filter(rule.WithoutTests(w, from, w.WithKey(facts.DeclarationKey(macro+facts.MacroMark))), func(f rule.File) bool {
		root, _ := r.Root(w, f, "", "crate")
		return root == m
	})
	if len(macros) == 1 && !slices.Contains(files, macros[0]) {
		return append(files, macros...)
	}
	return files
}

func (importRule) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
	rule.PathKeys(h, add)
	for _, d := range defs {
		if d.Kind == facts.Macro && d.Parent < 0 {
			add(facts.DeclarationKey(d.Name + facts.MacroMark))
		}
	}
	for _, imp := range h.Imports {
		if imp.Has(facts.Declaration) {
			add(facts.DeclarationKey(moduleName(imp.Module)))
		}
	}
}

func (r importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	file := w.Path(f)
	if path.Ext(file) != ".rs" {
		return nil
	}
	names := append(w.TopLevelNames(f), relpath.Stem(file), moduleName(file))
	for _, s := range w.Header(f).Spaces {
		names = append(names, facts.LastName(s.Name))
	}
	files := slices.Concat(w.WithKey(facts.DeclarationKey(moduleName(file))), rule.FilesUnder(w, w.WithKey(facts.ImportKey("super")), relpath.Dir(file)))
	if root, _ := r.Root(w, f, "", "crate"); root.File == f {
		files = append(files, rule.FilesUnder(w, w.WithKey(facts.ImportKey("crate")), relpath.Dir(file))...)
		if manifest, ok := rule.NearestFile(w, relpath.Dir(file), "Cargo.toml"); ok {
			names = append(names, crateNames(w, manifest)...)
		}
	}
	return append(files, rule.ImportersOfNames(w, names)...)
}

// crateNames lists the names by which code may call a package's library.
func crateNames(w rule.Workspace, manifest rule.File) []string {
	h := w.Header(manifest)
	names := []string{h.Imports[0].Alias}
	for _, user := range w.WithKey(facts.ManifestKey(cargo)) {
		for _, setting := range w.Header(user).Imports {
			if setting.Module == h.Package || relpath.Join(relpath.Dir(w.Path(user)), setting.Module) == relpath.Dir(w.Path(manifest)) {
				names = append(names, setting.Alias)
			}
		}
	}
	return names
}
