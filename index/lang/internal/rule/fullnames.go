package rule

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
)

// RootModule is the Module of an import whose Path starts at the outermost namespace.
const RootModule = "::"

// FullNames is for the Rule of a language whose types are namespaces too, as in
// Ruby and Elixir. A Def's Owner is the full name of what holds it.
type FullNames struct {
	Base
	// Family keeps the full names of one language apart from those of another.
	Family string
}

func (r FullNames) typeKey(name string) string  { return facts.DeclarationKey(r.Family + ":" + name) }
func (r FullNames) spaceKey(name string) string { return facts.SpaceKey(r.Family + ":" + name) }

// Keys lists a file under the full names that it defines, the namespaces around
// those, and the names that it uses.
func (r FullNames) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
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
	PathKeys(h, add)
}

func (FullNames) Locate(_ Workspace, _ File, imp facts.Import) (Module, bool) {
	return SpaceModule(""), imp.Module == RootModule
}

func (r FullNames) Child(w Workspace, m Module, name string) (Module, bool) {
	child := SpaceModule(facts.JoinNames(m.Space, name))
	return child, m.File == NoFile && w.HasKey(r.spaceKey(child.Space))
}

func (r FullNames) Find(w Workspace, names []string) (Module, bool) {
	name := strings.Join(names, ".")
	return SpaceModule(name), w.HasKey(r.spaceKey(name)) || w.HasKey(r.typeKey(name))
}

func (FullNames) Importers(w Workspace, f File) []File {
	return ImportersOfNames(w, w.TopLevelNames(f))
}

// Holders finds the home of a name. A type that many files reopen has its home
// in the file that is named after it, or else in those that give it members.
func (r FullNames) Holders(w Workspace, from File, m Module, name string) []File {
	if m.File != NoFile || name == "" {
		return r.Base.Holders(w, from, m, name)
	}
	fullName := facts.JoinNames(m.Space, name)
	if !facts.StartsUpper(name) && !w.HasKey(r.typeKey(fullName)) {
		fullName = m.Space // a function is inside its owner
	}
	files := r.homes(w, fullName)
	if len(files) > 0 && w.IsTest(files[0]) && slices.Contains(w.WithKey(r.typeKey(fullName)), from) {
		return []File{from} // many tests define a helper of the same name
	}
	return Best(WithoutTests(w, from, files), func(f File) int { return relpath.SharedDepth(w.Path(f), PathOf(w, from)) })
}

// homes lists the files with the best claim to a full name.
func (r FullNames) homes(w Workspace, fullName string) []File {
	type key struct{ family, fullName string }
	return Memo(w, key{r.Family, fullName}, func() []File {
		files := w.WithKey(r.typeKey(fullName))
		if source := WithoutTests(w, NoFile, files); source != nil {
			files = source
		}
		if len(files) < 2 {
			return files
		}
		if named := Filter(files, func(f File) bool { return IsNamedAfter(w.Path(f), fullName) }); named != nil {
			return named
		}
		withMembers := w.WithKey(facts.ExtensionKey(facts.LastName(fullName)))
		if filled := Filter(files, func(f File) bool { return slices.Contains(withMembers, f) }); filled != nil || w.HasKey(r.spaceKey(fullName)) {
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
