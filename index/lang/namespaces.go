package lang

import (
	"slices"
	"strings"
)

// namespaceRule is what Java, C# and C++ share: modules are dotted names that
// any file may add to.
type namespaceRule struct{ baseRule }

func (namespaceRule) Child(w Workspace, m Module, name string) (Module, bool) {
	child := spaceModule(JoinNames(m.Space, name))
	return child, m.File == NoFile && w.HasKey(spaceKey(child.Space))
}

func (namespaceRule) Around(_ Workspace, _ File, space string) []Module {
	modules := []Module{spaceModule(space)}
	for space != "" {
		space = OuterSpace(space)
		modules = append(modules, spaceModule(space))
	}
	return modules
}

func (r namespaceRule) Root(w Workspace, from File, space, name string) (Module, bool) {
	for _, around := range r.Around(w, from, space) {
		if m, ok := r.Child(w, around, name); ok {
			return m, true
		}
	}
	return Module{}, false
}

func (r namespaceRule) Find(w Workspace, names []string) (Module, bool) {
	return r.Child(w, spaceModule(""), strings.Join(names, "."))
}

func (namespaceRule) Importers(w Workspace, f File) []File {
	return importersOfNames(w, w.TopLevelNames(f))
}

// OuterSpace returns the namespace that holds another; "" is the outermost.
func OuterSpace(space string) string { return space[:max(strings.LastIndexByte(space, '.'), 0)] }

// declaring lists the files with an extension that declare a type in a namespace.
func declaring(w Workspace, from File, extension, space, name string) []File {
	// A name is sought in many namespaces, so it is looked up once for all.
	type key struct{ extension, name string }
	bySpace := memo(w, key{extension, name}, func() map[string][]File {
		bySpace := map[string][]File{}
		for _, f := range w.WithKey(declarationKey(name)) {
			if !strings.HasSuffix(w.Path(f), extension) {
				continue
			}
			for _, s := range append([]Space{{}}, w.Header(f).Spaces...) {
				if _, _, ok := w.TopLevel(f, s.Name, name); ok && !slices.Contains(bySpace[s.Name], f) {
					bySpace[s.Name] = append(bySpace[s.Name], f)
				}
			}
		}
		return bySpace
	})
	return visible(w, from, bySpace[space])
}

// nearestProject keeps the files of the one project that is closest to from.
// If two are as close, choosing would be a guess, and it keeps nothing.
func nearestProject(w Workspace, from File, files []File, project func(File) string) []File {
	if len(files) < 2 {
		return files
	}
	files = Best(files, func(f File) int { return sharedDepth(project(f)+"/", pathOf(w, from)) })
	for _, f := range files {
		if project(f) != project(files[0]) {
			return nil
		}
	}
	return files
}

func spaceKeys(x *extractor, add func(string)) {
	for _, s := range x.header.Spaces {
		for space := s.Name; space != ""; space = OuterSpace(space) {
			add(spaceKey(space))
		}
	}
}

func namespaceKeys(x *extractor, add func(string)) {
	spaceKeys(x, add)
	for _, d := range x.defs {
		if d.Parent < 0 && d.Kind.IsType() {
			add(declarationKey(d.Name))
		}
	}
	pathKeys(x, add)
}
