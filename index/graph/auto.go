package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// This file serves code that depends on other files with no import written: because
// a build tool adds it, as Nuxt does, or because the language needs none.

// Under serves the rules that find names by folder.
func (w *workspace) Under(dir string) []lang.File { return convert[lang.File](w.s.Under(dir)) }

// autoImported finds a name that f neither declares nor imports.
func (b *binder) autoImported(f *file, name string) value {
	auto, ok := f.language.Rule.(lang.AutoImporter)
	if !ok {
		return value{}
	}
	offer, ok := auto.AutoImport(b.workspace, f.langFile(), name)
	if !ok {
		return value{}
	}
	module := moduleValue(f.language, lang.Module{File: offer.File})
	v := b.moduleMember(f, f.language, module.module, offer.Name, anyArgs)
	if offer.Name == lang.DefaultName && !v.found() {
		return module // a component is its file
	}
	return v
}

// offeredNames returns the names by which other files get f's exports with no import.
func (w *workspace) offeredNames(f *file) []string {
	if auto, ok := f.language.Rule.(lang.AutoImporter); ok {
		return auto.Offered(w, f.langFile())
	}
	return nil
}

// addUnwrittenImports adds the files that are depended on by a name alone.
func (s *importSet) addUnwrittenImports() {
	f := s.from
	if f.scoping().ImportsByUse {
		for _, m := range f.mentions() {
			for _, u := range s.uses(f, m) {
				s.add(u.to.File, "", false)
			}
		}
	}
	auto, ok := f.language.Rule.(lang.AutoImporter)
	if !ok || !auto.HasAutoImports(s.workspace, f.langFile()) {
		return
	}
	for _, m := range f.mentions() {
		if f.body().Exprs[m.Expr].Op != lang.OpName {
			continue
		}
		name := f.nameOf(m)
		offer, ok := auto.AutoImport(s.workspace, f.langFile(), name)
		// The name may mean something nearer.
		if ok && s.isNew(offer.File) && slices.Equal(s.eval(f, m.Scope, m.Expr).targets(), s.autoImported(f, name).targets()) {
			s.add(index.FileID(offer.File), "", false)
		}
	}
}

// unwrittenImporters returns the files that may depend on f by a name alone.
func (w *workspace) unwrittenImporters(f *file) []lang.File {
	names := w.offeredNames(f)
	for i := 0; f.scoping().GlobalNames && i < len(f.defs()); i++ {
		names = append(names, f.defs()[i].Name)
	}
	var found []lang.File
	for _, name := range names {
		for _, id := range w.mayMention(name) {
			if w.file(id).language.SameFamily(f.language) {
				found = append(found, lang.File(id))
			}
		}
	}
	return found
}
