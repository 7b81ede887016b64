package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// This file serves code that depends on other files with no import written: because
// a build tool adds the import, or because the language needs none.

// autoImported finds a name that f neither declares nor imports.
func (b *binder) autoImported(f *file, name string) value {
	auto, ok := f.language.Rule.(lang.AutoImporter)
	if !ok {
		return value{}
	}
	offer, ok := auto.AutoImport(b.workspace, f.ID(), name)
	if !ok {
		return value{}
	}
	module := f.language.ModuleValue(lang.Module{File: offer.File})
	v := b.moduleMember(f, f.Semantics(), module.Module, offer.Name, lang.Anything)
	if offer.Name == lang.DefaultName && !v.Found() {
		return module // a component is its file
	}
	return v
}

// offeredNames returns the names by which other files get f's exports with no import.
func (w *workspace) offeredNames(f *file) []string {
	if auto, ok := f.language.Rule.(lang.AutoImporter); ok {
		return auto.Offered(w, f.ID())
	}
	return nil
}

// ambient finds a name that the program or a framework looks up as it runs.
func (b *binder) ambient(f *file, scope lang.Scope, name string) value {
	return f.hooks().Ambient(b.forHooks(), f, scope, name)
}

// ambientUsers returns the files that may use an ambient Def of f.
func (w *workspace) ambientUsers(f *file) (found []index.FileID) {
	for _, def := range f.Header().Ambient {
		for _, name := range lang.Aliases(w, f.Defs()[def].Name) {
			found = append(found, w.WithKey(lang.ImportKey(name))...)
		}
	}
	return found
}

// addUnwrittenImports adds the files that are depended on by a name alone.
func (s *importSet) addUnwrittenImports() {
	f := s.from
	if f.scoping().ImportsByUse {
		for _, m := range f.mentions() {
			for _, u := range s.uses(f, m) {
				s.add(u.To.File, "", false)
			}
		}
	}
	auto, ok := f.language.Rule.(lang.AutoImporter)
	if !ok || !auto.HasAutoImports(s.workspace, f.ID()) {
		return
	}
	for _, m := range f.mentions() {
		if f.Body().Exprs[m.Expr].Op != lang.OpName {
			continue
		}
		name := f.nameOf(m)
		offer, ok := auto.AutoImport(s.workspace, f.ID(), name)
		// The name may mean something nearer.
		if ok && s.isNew(offer.File) && slices.Equal(s.eval(f, m.Scope, m.Expr).Targets(), s.autoImported(f, name).Targets()) {
			s.add(offer.File, "", false)
		}
	}
}

// autoImporters returns the files that may get an export of f with no import written.
func (w *workspace) autoImporters(f *file) []index.FileID {
	var found []index.FileID
	for _, name := range w.offeredNames(f) {
		found = append(found, w.Mentioning(f.scoping().Family, name)...)
	}
	return found
}
