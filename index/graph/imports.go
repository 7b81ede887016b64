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
	// via has a key for each of those files. The value is its Edge.Via.
	via map[index.FileID]string
}

func (w *workspace) bindImports(f *file) []Edge {
	set := importSet{w.newBinder(), f, map[index.FileID]string{}}
	var packages []lang.Module
	for _, imp := range f.header().Imports {
		if !isDependency(imp) {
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
		set.addPackageMethods()
	}
	if f.scoping().HasExtensions() {
		set.addExtensionMethods()
	}
	for _, m := range packages {
		set.addWholePackage(m)
	}
	set.addUnwrittenImports()

	delete(set.via, f.id)
	edges := make([]Edge, 0, len(set.via))
	for to, via := range set.via {
		edges = append(edges, Edge{From: f.ref(wholeFile), To: index.DefRef{File: to, Def: wholeFile}, Kind: Imports, Via: via})
	}
	return w.sortEdges(edges)
}

// isDependency reports whether an import does more than give something a name.
func isDependency(imp lang.Import) bool {
	return !imp.Has(lang.Quiet) && (!imp.Has(lang.ExportOnly) || imp.Module != "")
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
	if scoping := s.from.scoping(); (scoping.FullNames || scoping.TypesBesideSpaces) && len(names) > 0 {
		return s.addConstant(v, names)
	}
	named := lang.NoFile // the last module on the path
	for v.isModule() && (v.defs == nil || len(names) > 0) {
		if named = v.module.File; len(names) == 0 {
			break
		}
		v, names = s.followName(v, names[0]), names[1:]
	}
	var via string
	if named != lang.NoFile && named != s.from.langFile() {
		s.add(index.FileID(named), "", explicit)
		via = s.Path(named)
	}
	for _, ref := range v.defs {
		if !v.instance && (explicit || s.file(ref.File).hasFullName(ref.Def)) {
			s.add(ref.File, via, explicit)
		}
	}
	return v
}

// followName follows one name of a path. It may give nothing for a name that leads
// to no other file.
func (s *importSet) followName(v value, name string) value {
	switch scoping := s.from.scoping(); {
	case v.module.File == lang.NoFile || scoping.ChainedImports:
		return s.moduleMember(s.from, v.family, v.module, name, anyArgs)
	case !scoping.ReExports:
		return value{}
	}
	// Many files import the same few names.
	key := reExport{index.FileID(v.module.File), name}
	next, ok := s.reExports[key]
	if !ok {
		next = s.reExported(v, name)
		s.reExports[key] = next
	}
	return next
}

type reExport struct {
	file index.FileID
	name string
}

// reExported finds a submodule, or a definition that a module passes on.
func (w *workspace) reExported(v value, name string) value {
	child, isChild := v.family.Rule.Child(w, v.module, name)
	passesOn := func(imp lang.Import) bool { return imp.Alias == name || imp.Has(lang.Wildcard) }
	if !isChild && !slices.ContainsFunc(w.Header(v.module.File).Imports, passesOn) {
		return value{} // and the module's definitions need no decoding
	}
	next := w.newBinder().moduleMember(nil, v.family, v.module, name, anyArgs)
	if next.isModule() && next.module != child {
		return value{}
	}
	return next
}

// addPackageMethods adds the files of the same folder whose methods are called.
func (s *importSet) addPackageMethods() {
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

// addExtensionMethods adds the static classes that are used without being named.
func (s *importSet) addExtensionMethods() {
	f := s.from
	for _, call := range f.body().Calls {
		if f.body().Exprs[call.Callee].Op != lang.OpMember || !s.HasKey(lang.ExtensionMethodKey(f.body().LastName(call.Callee))) {
			continue
		}
		for _, ref := range s.callees(f, call) {
			if s.file(ref.File).isExtensionMethod(ref.Def) {
				s.add(ref.File, "", false)
			}
		}
	}
}

func (f *file) isExtensionMethod(def int) bool {
	return f.scoping().HasExtensions() && f.defs()[def].Kind.IsFunc() && f.signature(def).Receiver != lang.Unknown
}

// isNew reports whether a file is not yet a dependency, and could become one.
func (s *importSet) isNew(f lang.File) bool {
	_, seen := s.via[index.FileID(f)]
	return !seen && f != s.from.langFile()
}

// addWholePackage adds every file of an imported package from which no name is
// used, since it must be imported for its side effects.
func (s *importSet) addWholePackage(m lang.Module) {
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
		found := w.unwrittenImporters(f)
		for _, l := range languages {
			found = append(found, l.Rule.Importers(w, f.langFile())...)
		}
		for i := 0; f.scoping().HasExtensions() && i < len(f.defs()); i++ {
			if f.isExtensionMethod(i) {
				found = append(found, w.WithKey(lang.CallKey(f.defs()[i].Name))...)
			}
		}
		f.importers = nonNil(slices.DeleteFunc(w.byPath(found), func(id index.FileID) bool { return id == f.id }))
	}
	return f.importers
}

// byPath sorts files, which it may reorder, and drops repeats.
func (w *workspace) byPath(files []lang.File) []index.FileID {
	// Ids mostly follow paths, so this leaves little for the slower sort by path to do.
	slices.Sort(files)
	return w.s.SortByPath(convert[index.FileID](slices.Compact(files)))
}
