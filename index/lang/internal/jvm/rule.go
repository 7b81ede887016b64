package jvm

import (
	"path"
	"slices"
	"strings"
	"unicode"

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

// facade finds the Kotlin files whose top-level functions Java sees as the static methods of a
// class. There are several if they are marked with @JvmMultifileClass.
func facade(w rule.Workspace, space, name string) (rule.Module, bool) {
	switch files := facadeFiles(w, space, name); {
	case len(files) == 1:
		return rule.Module{File: files[0], Space: space}, true
	case len(files) > 1 && w.Header(files[0]).Package != "":
		return rule.Module{File: rule.NoFile, Space: space, Group: name}, true
	}
	return rule.Module{}, false
}

func facadeFiles(w rule.Workspace, space, name string) []rule.File {
	files := w.WithKey(facts.DeclarationKey(name))
	if stem, ok := strings.CutSuffix(name, "Kt"); ok {
		for _, spelled := range slices.Compact([]string{stem, strings.ReplaceAll(stem, "_", "-"), strings.ReplaceAll(stem, "_", ".")}) {
			files = slices.Concat(files, w.Named(spelled+".kt"))
		}
	}
	return slices.Compact(rule.Filter(files, func(f rule.File) bool {
		return facadeName(w, f) == name && packageOf(w.Header(f)) == space
	}))
}

// facadeName returns the name of that class, which Header.Package holds if the file chooses its
// own. Otherwise it is the file's name made into a class's. It is "" for other languages.
func facadeName(w rule.Workspace, f rule.File) string {
	switch {
	case path.Ext(w.Path(f)) != ".kt":
		return ""
	case w.Header(f).Package != "":
		return w.Header(f).Package
	}
	name := []rune(relpath.Stem(w.Path(f)) + "Kt")
	for i, r := range name {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			name[i] = '_'
		}
	}
	name[0] = unicode.ToUpper(name[0])
	return string(name)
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
	if m.Group != "" {
		return facadeFiles(w, m.Space, m.Group)
	}
	if !w.HasKey(facts.DeclarationKey(name)) {
		return nil
	}
	files := rule.Declaring(w, from, Family, m.Space, name)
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

// Gathered lists the parts of a class that several Kotlin files make up.
func (Rule) Gathered(w rule.Workspace, m rule.Module) []rule.File {
	if m.Group == "" {
		return nil
	}
	return facadeFiles(w, m.Space, m.Group)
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
