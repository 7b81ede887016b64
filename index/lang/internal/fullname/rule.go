// Package fullname holds what Ruby and Elixir share. Their types are namespaces too: a
// type or a constant is known by its full name, and what it holds may be written in any
// file. A Def's Owner is the full name of what holds it.
package fullname

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
	"sextant/index/lang/internal/rule"
)

// Rule finds the files that define a full name.
type Rule struct {
	rule.Base
	// Family keeps the full names of one language apart from those of another.
	Family string
}

func (r Rule) typeKey(name string) string  { return facts.DeclarationKey(r.Family + ":" + name) }
func (r Rule) spaceKey(name string) string { return facts.SpaceKey(r.Family + ":" + name) }

// Keys lists a file under the full names that it defines, the namespaces around
// those, and the names that it uses.
func (r Rule) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
	for _, d := range defs {
		isConstant := facts.StartsUpper(d.Name) && !d.Kind.IsFunc()
		if isApart := d.Owner != "" && (d.Parent < 0 || defs[d.Parent].Qualified() != d.Owner); !isConstant && !isApart {
			continue
		}
		add(r.typeKey(d.Qualified()))
		if d.Owner != "" {
			add(facts.NestedKey(d.Name))
		}
		for space := d.Owner; space != ""; space = facts.OuterSpace(space) {
			add(r.spaceKey(space))
		}
	}
	rule.PathKeys(h, add)
}

func (Rule) Locate(_ rule.Workspace, _ rule.File, imp facts.Import) (rule.Module, bool) {
	return rule.SpaceModule(""), imp.Module == rule.RootModule
}

func (r Rule) Child(w rule.Workspace, m rule.Module, name string) (rule.Module, bool) {
	child := rule.SpaceModule(facts.JoinNames(m.Space, name))
	return child, m.File == rule.NoFile && w.HasKey(r.spaceKey(child.Space))
}

func (r Rule) Find(w rule.Workspace, names []string) (rule.Module, bool) {
	name := strings.Join(names, ".")
	return rule.SpaceModule(name), w.HasKey(r.spaceKey(name)) || w.HasKey(r.typeKey(name))
}

func (Rule) Importers(w rule.Workspace, f rule.File) []rule.File {
	return rule.ImportersOfNames(w, w.TopLevelNames(f))
}

// Holders finds the files that define a name. Many files may reopen a type, and then
// only the one that is named after it counts, or else those that give it members.
func (r Rule) Holders(w rule.Workspace, from rule.File, m rule.Module, name string) []rule.File {
	if m.File != rule.NoFile || name == "" {
		return r.Base.Holders(w, from, m, name)
	}
	fullName := facts.JoinNames(m.Space, name)
	if !facts.StartsUpper(name) && !w.HasKey(r.typeKey(fullName)) {
		fullName = m.Space // a function is inside its owner
	}
	files := r.homes(w, fullName)
	if len(files) > 0 && w.IsTest(files[0]) && slices.Contains(w.WithKey(r.typeKey(fullName)), from) {
		return []rule.File{from} // many tests define a helper of the same name
	}
	return rule.Best(rule.WithoutTests(w, from, files), func(f rule.File) int { return relpath.SharedDepth(w.Path(f), rule.PathOf(w, from)) })
}

// homes lists the files with the best claim to a full name.
func (r Rule) homes(w rule.Workspace, fullName string) []rule.File {
	type key struct{ family, fullName string }
	return rule.Memo(w, key{r.Family, fullName}, func() []rule.File {
		files := w.WithKey(r.typeKey(fullName))
		if source := rule.WithoutTests(w, rule.NoFile, files); source != nil {
			files = source
		}
		if len(files) < 2 {
			return files
		}
		if named := rule.Filter(files, func(f rule.File) bool { return IsNamedAfter(w.Path(f), fullName) }); named != nil {
			return named
		}
		withMembers := w.WithKey(facts.ExtensionKey(facts.LastName(fullName)))
		if filled := rule.Filter(files, func(f rule.File) bool { return slices.Contains(withMembers, f) }); filled != nil || w.HasKey(r.spaceKey(fullName)) {
			return filled // with none, it is only a namespace
		}
		return files
	})
}

// IsNamedAfter reports whether a path ends as an autoloader would spell a name:
// admin/html_parser.rb for Admin.HTMLParser.
func IsNamedAfter(file, fullName string) bool {
	spelled := "/" + relpath.Join(relpath.Dir(file), relpath.Stem(file))
	return strings.HasSuffix(strings.ToLower(strings.ReplaceAll(spelled, "_", "")), "/"+strings.ToLower(strings.ReplaceAll(fullName, ".", "/")))
}
