package swift

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// importRule takes a module to be a folder. In a package that is the folder of a
// target. Elsewhere it is a folder beside an Xcode project, whose own list of the
// files in each target is not read.
type importRule struct{ rule.Base }

// A layout is where the modules of a workspace are.
type layout struct {
	targets  map[string]string   // the name of a package's target, by folder
	byName   map[string][]string // the reverse
	projects map[string]bool     // the folders that hold an Xcode project
}

func layoutOf(w rule.Workspace) *layout {
	type key struct{}
	return rule.Memo(w, key{}, func() *layout {
		l := &layout{map[string]string{}, map[string][]string{}, map[string]bool{}}
		for _, f := range w.WithKey(facts.ManifestKey(swiftPM)) {
			for _, target := range rule.Settings(w.Header(f), targetSetting) {
				if dir, ok := targetDir(w, relpath.Dir(w.Path(f)), target); ok && l.targets[dir] == "" {
					name := moduleName(target.Alias)
					l.targets[dir], l.byName[name] = name, append(l.byName[name], dir)
				}
			}
		}
		for _, f := range w.Named("project.pbxproj") {
			l.projects[relpath.Dir(relpath.Dir(w.Path(f)))] = true
		}
		return l
	})
}

// moduleName returns the name under which a target or a product is imported. It has an underscore
// for each character that an identifier cannot have.
func moduleName(target string) string {
	name := []rune(target)
	for i, r := range name {
		if !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			name[i] = '_'
		}
	}
	return string(name)
}

// folderOf returns the folder in parent that gives a module its name, if there is one.
func folderOf(w rule.Workspace, parent, module string) (dir string, ok bool) {
	for _, separator := range []string{"_", "-", " ", "."} {
		if dir = relpath.Join(parent, strings.ReplaceAll(module, "_", separator)); w.HasDir(dir) {
			return dir, true
		}
		if !strings.Contains(module, "_") {
			break
		}
	}
	return dir, false
}

// targetDir finds a target's folder where SwiftPM would look for it.
func targetDir(w rule.Workspace, pkg string, target facts.Import) (string, bool) {
	if target.Module != "" {
		return relpath.Join(pkg, target.Module), true
	}
	for _, parent := range []string{"Sources", "Tests", "Plugins", "Source", "src", "srcs"} {
		if dir := relpath.Join(pkg, parent, target.Alias); w.HasDir(dir) {
			return dir, true
		}
	}
	// A package with one target may keep its files directly in Sources.
	dir := relpath.Join(pkg, "Sources")
	return dir, len(w.InDir(dir)) > 0
}

// targetModule and appModule make the two sorts of module. Only a target has a Name.
func targetModule(dir, name string) rule.Module {
	return rule.Module{File: rule.NoFile, Dir: dir, Name: name}
}
func appModule(dir string) rule.Module { return rule.Module{File: rule.NoFile, Dir: dir} }

// moduleOf returns the module that a file is in.
func moduleOf(w rule.Workspace, f rule.File) rule.Module {
	type key struct{ dir string }
	home := relpath.Dir(rule.PathOf(w, f))
	return rule.Memo(w, key{home}, func() rule.Module {
		l, below := layoutOf(w), home
		for dir := range relpath.Ancestors(home) {
			if name, ok := l.targets[dir]; ok {
				return targetModule(dir, name)
			}
			if isConventionalTarget(w, dir) {
				return targetModule(dir, moduleName(path.Base(dir)))
			}
			if l.projects[dir] || dir == "" {
				break
			}
			below = dir
		}
		return appModule(below)
	})
}

// isConventionalTarget finds the targets whose names a manifest computes.
func isConventionalTarget(w rule.Workspace, dir string) bool {
	parent := relpath.Dir(dir)
	_, inPackage := w.Lookup(relpath.Join(relpath.Dir(parent), "Package.swift"))
	_, isTarget := layoutOf(w).targets[parent]
	return inPackage && !isTarget && (path.Base(parent) == "Sources" || path.Base(parent) == "Tests")
}

// projectOf returns the folder of the Xcode project nearest above a folder, or the root.
func projectOf(w rule.Workspace, dir string) string {
	for dir := range relpath.Ancestors(dir) {
		if layoutOf(w).projects[dir] {
			return dir
		}
	}
	return ""
}

// locate finds a module by its name: the nearest target, or else a folder of from's project.
func locate(w rule.Workspace, from rule.File, name string) (rule.Module, bool) {
	dirs := layoutOf(w).byName[name]
	if dirs == nil {
		for _, manifest := range w.WithKey(facts.ManifestKey(swiftPM)) {
			if dir, ok := folderOf(w, relpath.Join(relpath.Dir(w.Path(manifest)), "Sources"), name); ok && isConventionalTarget(w, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	if nearest := rule.Best(dirs, func(dir string) int { return relpath.SharedDepth(dir+"/", rule.PathOf(w, from)) }); nearest != nil {
		return targetModule(nearest[0], name), len(nearest) == 1
	}
	own := moduleOf(w, from)
	dir, ok := folderOf(w, projectOf(w, own.Dir), name)
	return appModule(dir), from != rule.NoFile && own.Name == "" && ok
}

func (importRule) Locate(w rule.Workspace, from rule.File, imp facts.Import) (rule.Module, bool) {
	return locate(w, from, imp.Module)
}

func (importRule) Find(w rule.Workspace, names []string) (rule.Module, bool) {
	return locate(w, rule.NoFile, strings.Join(names, "."))
}

func (importRule) Around(w rule.Workspace, from rule.File, _ string) []rule.Module {
	return []rule.Module{moduleOf(w, from)}
}

// Root finds the module in "Models.List". A type of the same name hides it.
func (importRule) Root(w rule.Workspace, from rule.File, _, name string) (rule.Module, bool) {
	isImported := slices.ContainsFunc(w.Header(from).Imports, func(imp facts.Import) bool { return imp.Module == name })
	if !isImported && moduleOf(w, from).Name != name || w.HasKey(facts.DeclarationKey(name)) {
		return rule.Module{}, false
	}
	return locate(w, from, name)
}

// imported lists the modules that a file imports.
func imported(w rule.Workspace, from rule.File) []rule.Module {
	type key struct{ from rule.File }
	return rule.Memo(w, key{from}, func() (modules []rule.Module) {
		for _, imp := range w.Header(from).Imports {
			if imp.Module == "" {
				continue
			}
			if m, ok := locate(w, from, imp.Module); ok {
				modules = append(modules, m)
			}
		}
		return modules
	})
}

// Preludes lists the files with an @_exported import, in from's module and in those that it imports.
func (importRule) Preludes(w rule.Workspace, from rule.File) []rule.File {
	type key struct{ from rule.File }
	return rule.Memo(w, key{from}, func() []rule.File {
		return rule.Filter(w.WithKey(facts.GlobalKey), func(f rule.File) bool {
			return isSwift(w, f) && (moduleOf(w, f) == moduleOf(w, from) || slices.Contains(imported(w, from), moduleOf(w, f)))
		})
	})
}

func isSwift(w rule.Workspace, f rule.File) bool { return strings.HasSuffix(w.Path(f), ".swift") }

// export is what a Header lists for a name that other modules can see.
func export(name string) facts.Import {
	return facts.Import{Path: name, Scope: facts.FileScope, Flags: facts.Quiet | facts.ExportOnly}
}

// canSee reports whether from can see a name that f defines, given an import. A test is
// taken to import with @testable.
func canSee(w rule.Workspace, from, f rule.File, name string) bool {
	return from == rule.NoFile || moduleOf(w, from) == moduleOf(w, f) || w.IsTest(from) || slices.Contains(w.Header(f).Imports, export(name))
}

// inOneProject reports whether two files are outside any package, under one Xcode project.
// Any of its targets may share them.
func inOneProject(w rule.Workspace, a, b rule.File) bool {
	first, second := moduleOf(w, a), moduleOf(w, b)
	return first.Name == "" && second.Name == "" && projectOf(w, first.Dir) == projectOf(w, second.Dir)
}

// Holders looks in an app's other folders only for a name that neither the file's own
// folder nor its imports have.
func (importRule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	all := rule.Filter(rule.Declaring(w, from, "swift", "", name), func(f rule.File) bool {
		_, private, _ := w.TopLevel(f, "", name)
		return !private
	})
	in := func(m rule.Module) []rule.File {
		return rule.Filter(all, func(f rule.File) bool { return moduleOf(w, f) == m && canSee(w, from, f, name) })
	}
	files := in(m)
	if m.Name != "" || from == rule.NoFile || len(all) == 0 {
		return files
	}
	if files == nil && m == moduleOf(w, from) && !slices.ContainsFunc(imported(w, from), func(m rule.Module) bool { return in(m) != nil }) {
		files = rule.Filter(all, func(f rule.File) bool { return inOneProject(w, from, f) })
	}
	return rule.NearestProject(w, from, files, func(f rule.File) string { return relpath.Dir(w.Path(f)) })
}

// extendingFiles lists the files that give some type a member of a name, among those
// that from can see. Any module's public extensions count, since Swift also shows
// those of a module that is imported by way of another. But a package never sees an
// app.
func extendingFiles(w rule.Workspace, from rule.File, name string) []rule.File {
	return rule.Filter(rule.WithoutTests(w, from, w.WithKey(facts.ExtensionMethodKey(name))), func(f rule.File) bool {
		if !isSwift(w, f) {
			return false
		}
		m := moduleOf(w, f)
		return m == moduleOf(w, from) || inOneProject(w, from, f) || (m.Name != "" || slices.Contains(imported(w, from), m)) && canSee(w, from, f, name)
	})
}

func (importRule) Importers(w rule.Workspace, f rule.File) []rule.File {
	return rule.ImportersOfNames(w, w.TopLevelNames(f))
}

// Keys lists a file under its top-level names and the names that it uses.
func (importRule) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
	for _, d := range defs {
		if d.Owner == "" {
			add(facts.DeclarationKey(d.Name))
		}
	}
	rule.PathKeys(h, add)
}
