package graph

import (
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// imports returns the import edges of f, by target.
func (w *workspace) imports(f *file) []Edge {
	if f.imports == nil {
		if f.language.Rule != nil {
			f.imports = w.bindImports(f)
		}
		f.imports = nonNil(f.imports)
	}
	return f.imports
}

// An importSet gathers the files that one file depends on.
type importSet struct {
	*binder
	from *file
	via  map[index.FileID]string
}

func (w *workspace) bindImports(f *file) []Edge {
	set := importSet{w.newBinder(), f, map[index.FileID]string{}}
	var packages []lang.Module
	for _, imp := range f.header().Imports {
		if imp.Has(lang.Quiet) || imp.Has(lang.ExportOnly) && imp.Module == "" {
			continue
		}
		start, names := set.importStart(f, imp)
		if end := set.addPath(start, names, true); end.isModule() && end.module.File == lang.NoFile {
			packages = append(packages, end.module)
		}
	}
	for _, use := range f.header().Uses {
		names := strings.Split(use.Path, ".")
		set.addPath(set.lookup(f, use.Scope, names[0], anyArgs), names[1:], false)
	}
	if f.scoping().FolderPackages {
		set.addMethods()
	}
	for _, m := range packages {
		set.addUnnamed(m)
	}

	delete(set.via, f.id)
	edges := make([]Edge, 0, len(set.via))
	for to, via := range set.via {
		edges = append(edges, Edge{From: f.ref(wholeFile), To: index.DefRef{File: to, Def: wholeFile}, Kind: Imports, Via: via})
	}
	return w.sortEdges(edges)
}

// add records a dependency. A direct import outranks one through a re-export,
// and that outranks a mere use.
func (s *importSet) add(f index.FileID, via string, explicit bool) {
	if _, seen := s.via[f]; !seen || explicit && via == "" {
		s.via[f] = via
	}
}

// addPath follows names from v as far as the first definition, records the
// files that this depends on, and returns where it ended.
func (s *importSet) addPath(v value, names []string, explicit bool) value {
	scoping := s.from.scoping()
	named := lang.NoFile // the last module on the path
	for v.isModule() && (v.defs == nil || len(names) > 0) {
		if named = v.module.File; len(names) == 0 || named != lang.NoFile && !s.mayLeadOn(v, names[0]) {
			break
		}
		next := s.moduleMember(s.from, v.family, v.module, names[0], anyArgs)
		if next.isModule() && !scoping.ChainedImports {
			if child, _ := v.family.Rule.Child(s.workspace, v.module, names[0]); child != next.module {
				break // a module that this one has imported
			}
		}
		v, names = next, names[1:]
	}
	var via string
	if named != lang.NoFile && named != s.from.langFile() {
		s.add(index.FileID(named), "", explicit)
		via = s.Path(named)
	}
	for _, ref := range v.defs {
		if !v.instance && (explicit || s.file(ref.File).isTopLevel(ref.Def)) {
			s.add(ref.File, via, explicit)
		}
	}
	return v
}

// mayLeadOn reports whether a name in a module's file can be another file's.
// It mostly saves decoding the module's definitions.
func (s *importSet) mayLeadOn(v value, name string) bool {
	if !s.from.scoping().ReExports {
		return false
	}
	imports := s.Header(v.module.File).Imports
	for i := range imports {
		if imports[i].Alias == name || imports[i].Has(lang.Wildcard) {
			return true
		}
	}
	_, ok := v.family.Rule.Child(s.workspace, v.module, name)
	return ok
}

// addMethods adds the files of the same folder whose methods are called.
func (s *importSet) addMethods() {
	f := s.from
	for _, call := range f.body().Calls {
		if f.body().Exprs[call.Callee].Op != lang.OpMember {
			continue
		}
		own := f.language.Rule.Around(s.workspace, f.langFile(), "")[0]
		holders := f.language.Rule.Holders(s.workspace, f.langFile(), own, f.body().LastName(call.Callee))
		if !slices.ContainsFunc(holders, s.isNew) {
			continue
		}
		for _, ref := range s.eval(f, call.Scope, call.Callee).targets() {
			if slices.Contains(holders, lang.File(ref.File)) {
				s.add(ref.File, "", false)
			}
		}
	}
}

func (s *importSet) isNew(f lang.File) bool {
	_, seen := s.via[index.FileID(f)]
	return !seen && f != s.from.langFile()
}

// addUnnamed adds all of a package that is imported for its effects alone.
func (s *importSet) addUnnamed(m lang.Module) {
	files := s.from.language.Rule.Holders(s.workspace, s.from.langFile(), m, "")
	if !slices.ContainsFunc(files, func(f lang.File) bool { return !s.isNew(f) }) {
		for _, f := range files {
			s.add(index.FileID(f), "", true)
		}
	}
}

// importerCandidates returns, by path, the files that may import f.
func (w *workspace) importerCandidates(f *file) []index.FileID {
	if f.importers == nil {
		languages := []*lang.Language{f.language}
		if f.language.Rule == nil { // code may import a style sheet or a table
			languages = lang.Families()
		}
		var found []lang.File
		for _, l := range languages {
			found = append(found, l.Rule.Importers(w, f.langFile())...)
		}
		f.importers = nonNil(slices.DeleteFunc(w.byPath(found), func(id index.FileID) bool { return id == f.id }))
	}
	return f.importers
}

// byPath sorts files, which it may reorder, and drops repeats.
func (w *workspace) byPath(files []lang.File) []index.FileID {
	// Ids mostly follow paths, so this leaves little for the dearer sort to do.
	slices.Sort(files)
	return w.s.SortByPath(convert[index.FileID](slices.Compact(files)))
}
