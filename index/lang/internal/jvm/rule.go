package jvm

import (
	"path"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// Rule finds a definition by its package clause, wherever its file lies.
type Rule struct{ rule.Namespaces }

// RootPackage is the Module of an import that starts outside any package.
const RootPackage = "_root_"

// Locate finds only the root. All other imports are paths.
func (Rule) Locate(_ rule.Workspace, _ rule.File, imp facts.Import) (rule.Module, bool) {
	return rule.SpaceModule(""), imp.Module == RootPackage
}

// Around is the file's own package, and not the packages around it, unless the
// file opens those too: Scala's "package a" and then "package b" show both a.b and a.
func (Rule) Around(w rule.Workspace, from rule.File, space string) []rule.Module {
	modules := []rule.Module{rule.SpaceModule(space)}
	if from == rule.NoFile {
		return modules
	}
	for _, s := range slices.Backward(w.Header(from).Spaces) {
		if len(s.Name) < len(space) && strings.HasPrefix(space, s.Name+".") {
			modules = append(modules, rule.SpaceModule(s.Name))
		}
	}
	return modules
}

// Root finds an outermost package, or the class of a Kotlin file in the same package.
// Scala also sees the packages inside those that it has opened.
func (r Rule) Root(w rule.Workspace, from rule.File, space, name string) (rule.Module, bool) {
	if m, ok := facade(w, space, name); ok {
		return m, true
	}
	if path.Ext(rule.PathOf(w, from)) == ".scala" {
		for _, around := range r.Around(w, from, space) {
			if m, ok := r.Child(w, around, name); ok {
				return m, true
			}
		}
	}
	return r.Namespaces.Root(w, from, "", name)
}

// Child finds a package, or the class of a Kotlin file, in a package.
func (r Rule) Child(w rule.Workspace, m rule.Module, name string) (rule.Module, bool) {
	if child, ok := r.Namespaces.Child(w, m, name); ok || m.File != rule.NoFile {
		return child, ok
	}
	return facade(w, m.Space, name)
}

// facade finds the Kotlin file whose top-level functions Java sees as the static
// methods of a class.
func facade(w rule.Workspace, space, name string) (rule.Module, bool) {
	files := w.WithKey(facts.DeclarationKey(name))
	if stem, ok := strings.CutSuffix(name, "Kt"); ok {
		files = slices.Concat(files, w.Named(stem+".kt"))
	}
	files = rule.Filter(files, func(f rule.File) bool {
		return facadeName(w, f) == name && packageOf(w.Header(f)) == space
	})
	if len(files) != 1 {
		return rule.Module{}, false
	}
	return rule.Module{File: files[0], Space: space}, true
}

// facadeName returns the name of that class, which Header.Package holds if the
// file chooses its own. It is "" for other languages.
func facadeName(w rule.Workspace, f rule.File) string {
	switch {
	case path.Ext(w.Path(f)) != ".kt":
		return ""
	case w.Header(f).Package != "":
		return w.Header(f).Package
	}
	return relpath.Stem(w.Path(f)) + "Kt"
}

func packageOf(h *facts.Header) string {
	if len(h.Spaces) == 0 {
		return ""
	}
	return h.Spaces[0].Name
}

// Holders prefers the nearest files where several declare a name. Those in the source
// sets of one project are variants, and all count. Among projects, choosing would be a guess.
func (Rule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	if m.File != rule.NoFile {
		return []rule.File{m.File}
	}
	if !w.HasKey(facts.DeclarationKey(name)) {
		return nil
	}
	var files []rule.File
	for _, extension := range []string{".java", ".kt", ".scala"} {
		files = append(files, rule.Declaring(w, from, extension, m.Space, name)...)
	}
	if len(files) < 2 {
		return files
	}
	files = rule.Filter(files, func(f rule.File) bool {
		_, private, _ := w.TopLevel(f, m.Space, name)
		return !private || f == from
	})
	files = rule.Best(files, func(f rule.File) int { return relpath.SharedDepth(w.Path(f), rule.PathOf(w, from)) })
	return rule.NearestProject(w, from, files, func(f rule.File) string { return projectOf(w.Path(f)) })
}

// projectOf returns the folder that holds a file's source sets, or else the file.
func projectOf(file string) string {
	if i := strings.LastIndex("/"+file, "/src/"); i >= 0 {
		return file[:max(i-1, 0)]
	}
	return relpath.Dir(file)
}

// Importers lists the files that spell one of f's top-level names.
func (Rule) Importers(w rule.Workspace, f rule.File) []rule.File {
	names := w.TopLevelNames(f)
	if name := facadeName(w, f); name != "" {
		names = append(names, name)
	}
	return rule.ImportersOfNames(w, names)
}

// Keys lists a file under its packages, its top-level names and the names that it uses.
func (Rule) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
	rule.SpaceKeys(h, add)
	for _, d := range defs {
		if d.Parent < 0 {
			add(facts.DeclarationKey(d.Name))
		}
	}
	if h.Package != "" {
		add(facts.DeclarationKey(h.Package))
	}
	rule.PathKeys(h, add)
}

// Use cuts a path down to what may name another file's definition. By convention
// the first name with a capital is a type. Failing that, the first may be a function.
func Use(path []string) []string { return path[:max(slices.IndexFunc(path, facts.StartsUpper), 0)+1] }
