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

// importedFiles returns the targets of those edges.
func (w *workspace) importedFiles(f index.FileID) []index.FileID {
	var files []index.FileID
	for _, e := range w.imports(w.file(f)) {
		files = append(files, e.To.File)
	}
	return files
}

// UnreadSettings returns the scripts whose settings for imports only running them would tell.
func (g *Graph) UnreadSettings() []index.FileID {
	return locked(g, func() (unread []index.FileID) {
		for _, l := range lang.Families() {
			if r, ok := l.Rule.(lang.Scripted); ok {
				unread = append(unread, r.Unread(g.w)...)
			}
		}
		return unread
	})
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
	for _, imp := range f.Header().Imports {
		if !isDependency(imp) {
			continue
		}
		start, names := set.importStart(f, imp)
		if end := set.addPath(start, names, true); end.IsModule() && end.Module.File == lang.NoFile {
			packages = append(packages, end.Module)
		}
	}
	for _, use := range f.Header().Uses {
		if use.Has(lang.Global) {
			set.addLast(set.ambient(f, use.Scope, use.Path), nil)
			continue
		}
		names := strings.Split(use.Path, ".")
		set.addPath(set.lookup(f, use.Scope, names[0], lang.Anything), names[1:], false)
	}
	if implied := f.hooks().ImpliedImports; implied != nil {
		for to := range implied(set.forHooks(), f, set.isNew) {
			set.add(to, "", false)
		}
	}
	if f.hooks().Extensions != nil {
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
	slices.SortFunc(edges, w.compareEdges)
	return edges
}

// isDependency reports whether an import does more than give something a name.
func isDependency(imp lang.Import) bool {
	return !imp.Has(lang.Quiet) && (!imp.Has(lang.ExportOnly) || imp.Module != "")
}

// add records a dependency on f. explicit says that an import names it, and via which
// module re-exported it. A direct import replaces any earlier record.
func (s *importSet) add(f index.FileID, via string, explicit bool) {
	if _, seen := s.via[f]; !seen || explicit && via == "" {
		s.via[f] = via
	}
}

// addPath follows names from v as far as the first definition, records the
// files that this depends on, and returns where it ended.
func (s *importSet) addPath(v value, names []string, explicit bool) value {
	if v.IsModule() {
		for _, f := range s.gathered(v.Language, v.Module) {
			s.add(f, "", explicit)
		}
	}
	if s.from.scoping().DeepImports && len(names) > 0 {
		s.addLast(v, names)
		return value{}
	}
	named := lang.NoFile // the last module on the path
	for v.IsModule() && (v.Defs == nil || len(names) > 0) {
		if named = v.Module.File; len(names) == 0 {
			break
		}
		v, names = s.followName(v, names[0]), names[1:]
	}
	var via string
	if named != lang.NoFile && named != s.from.ID() {
		s.add(named, "", explicit)
		via = s.Path(named)
	}
	for _, ref := range v.Defs {
		if !v.Instance && (explicit || s.file(ref.File).hasFullName(ref.Def)) {
			s.add(ref.File, via, explicit)
		}
	}
	return v
}

// addLast follows names from v to their end, and records the file that defines the last.
func (s *importSet) addLast(v value, names []string) {
	for _, name := range names {
		v = s.member(s.from, v, name, lang.Anything)
	}
	for _, ref := range v.Targets() {
		s.add(ref.File, "", false)
	}
}

// followName follows one name of a path from the module v. To save decoding, it may
// give nothing for a name that leads to no other file.
func (s *importSet) followName(v value, name string) value {
	switch scoping := s.from.scoping(); {
	case v.Module.File == lang.NoFile || scoping.ChainedImports:
		return s.moduleMember(s.from, v.Language, v.Module, name, lang.Anything)
	case !scoping.ReExports:
		return value{}
	}
	// Many files import the same few names.
	key := reExport{v.Module.File, name}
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

// reExported finds a submodule, or a definition that a module re-exports.
func (w *workspace) reExported(v value, name string) value {
	child, isChild := v.Language.Rule.Child(w, v.Module, name)
	passesOn := func(imp lang.Import) bool { return imp.Alias == name || imp.Has(lang.Wildcard) }
	if !isChild && !slices.ContainsFunc(w.Header(v.Module.File).Imports, passesOn) {
		return value{} // this spares decoding the module's definitions
	}
	next := w.newBinder().moduleMember(nil, v.Language, v.Module, name, lang.Anything)
	if next.IsModule() && next.Module != child {
		return value{}
	}
	return next
}

// addExtensionMethods adds the files whose extension methods are called. No import has
// to name those.
func (s *importSet) addExtensionMethods() {
	f := s.from
	for _, call := range f.Body().Calls {
		if f.Body().Exprs[call.Callee].Op != lang.OpMember || !s.HasKey(lang.ExtensionMethodKey(f.Body().LastName(call.Callee))) {
			continue
		}
		for _, ref := range s.meaning(f, call.Mention()).Targets() {
			if ref.Def != wholeFile && s.file(ref.File).isExtensionMethod(ref.Def) {
				s.add(ref.File, "", false)
			}
		}
	}
}

func (f *file) isExtensionMethod(def int) bool {
	return f.hooks().Extensions != nil && f.Defs()[def].Kind.IsFunc() && f.Signature(def).Receiver != lang.Unknown
}

// isNew reports whether a file is another than the importing one, and not yet a
// dependency.
func (s *importSet) isNew(f index.FileID) bool {
	_, seen := s.via[f]
	return !seen && f != s.from.ID()
}

// addWholePackage adds every file of an imported package, if none of its names is
// used. Such a package must be imported for its side effects.
func (s *importSet) addWholePackage(m lang.Module) {
	files := s.from.language.Rule.Holders(s.workspace, s.from.ID(), m, "")
	if !slices.ContainsFunc(files, func(f index.FileID) bool { return !s.isNew(f) }) {
		for _, f := range files {
			s.add(f, "", true)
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
		found := append(w.autoImporters(f), w.ambientUsers(f)...)
		for _, l := range languages {
			found = append(found, l.Rule.Importers(w, f.ID())...)
		}
		for i := 0; f.hooks().Extensions != nil && i < len(f.Defs()); i++ {
			if f.isExtensionMethod(i) {
				found = append(found, w.WithKey(lang.CallKey(f.Defs()[i].Name))...)
			}
		}
		f.importers = nonNil(slices.DeleteFunc(w.byPath(found), func(id index.FileID) bool { return id == f.id }))
	}
	return f.importers
}

// byPath sorts files, which it may reorder, and drops repeats.
func (w *workspace) byPath(files []index.FileID) []index.FileID {
	// Ids mostly follow paths, so this leaves little for the slower sort by path to do.
	slices.Sort(files)
	return w.s.SortByPath(slices.Compact(files))
}
