package rule

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/relpath"
)

// Namespaces is for the Rule of a language whose modules are dotted names that
// any file may add to, as in Java, C# and C++. The Rule embeds it, and adds
// Holders.
type Namespaces struct{ Base }

func (Namespaces) Child(w Workspace, m Module, name string) (Module, bool) {
	child := SpaceModule(facts.JoinNames(m.Space, name))
	return child, m.File == NoFile && w.HasKey(facts.SpaceKey(child.Space))
}

func (Namespaces) Around(_ Workspace, _ File, space string) []Module {
	modules := []Module{SpaceModule(space)}
	for space != "" {
		space = facts.OuterSpace(space)
		modules = append(modules, SpaceModule(space))
	}
	return modules
}

func (r Namespaces) Root(w Workspace, from File, space, name string) (Module, bool) {
	for _, around := range r.Around(w, from, space) {
		if m, ok := r.Child(w, around, name); ok {
			return m, true
		}
	}
	return Module{}, false
}

func (r Namespaces) Find(w Workspace, names []string) (Module, bool) {
	return r.Child(w, SpaceModule(""), strings.Join(names, "."))
}

func (Namespaces) Importers(w Workspace, f File) []File {
	return ImportersOfNames(w, w.TopLevelNames(f))
}

// Declaring lists the files that declare a type in a namespace, among those of a family of languages.
func Declaring(w Workspace, from File, family, space, name string) []File {
	// A name is sought in many namespaces, so it is looked up once for all.
	type key struct{ family, name string }
	bySpace := Memo(w, key{family, name}, func() map[string][]File {
		bySpace := map[string][]File{}
		for _, f := range w.WithKey(facts.DeclarationKey(name)) {
			if w.Source(f).Semantics().Scoping.Family != family {
				continue
			}
			for _, s := range append([]facts.Space{{}}, w.Header(f).Spaces...) {
				if _, _, ok := w.TopLevel(f, s.Name, name); ok && !slices.Contains(bySpace[s.Name], f) {
					bySpace[s.Name] = append(bySpace[s.Name], f)
				}
			}
		}
		return bySpace
	})
	return WithoutTests(w, from, bySpace[space])
}

// NearestProject keeps the files of the one project that is closest to from. If two
// projects are equally close it keeps nothing, since choosing would be a guess.
func NearestProject(w Workspace, from File, files []File, project func(File) string) []File {
	if len(files) < 2 {
		return files
	}
	files = Best(files, func(f File) int { return relpath.SharedDepth(project(f)+"/", PathOf(w, from)) })
	for _, f := range files {
		if project(f) != project(files[0]) {
			return nil
		}
	}
	return files
}

// SpaceKeys adds a key for each of a file's namespaces, and for those around
// them.
func SpaceKeys(h *facts.Header, add func(string)) {
	for _, s := range h.Spaces {
		for space := s.Name; space != ""; space = facts.OuterSpace(space) {
			add(facts.SpaceKey(space))
		}
	}
}

// Keys lists a file under its namespaces, its types and the names that it uses.
func (Namespaces) Keys(h *facts.Header, defs []facts.Def, add func(string)) {
	SpaceKeys(h, add)
	for _, d := range defs {
		if d.Parent < 0 && d.Kind.IsType() {
			add(facts.DeclarationKey(d.Name))
		}
	}
	PathKeys(h, add)
}
