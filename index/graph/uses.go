package graph

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// meaning evaluates a mention of f.
func (b *binder) meaning(f *file, m lang.Mention) value {
	switch m.Role {
	case lang.Called:
		return b.called(f, lang.Call{Scope: m.Scope, Callee: m.Expr, Args: int(m.N)})
	case lang.Extended:
		base := f.body().Bases[m.N]
		return b.orDefaultExport(b.eval(f, base.Scope, base.Base))
	case lang.Imported:
		if m.N == 0 {
			return b.imported(f, int(f.body().Exprs[m.Expr].N))
		}
		return b.follow(f, f.importOf(m))
	case lang.Passed:
		if f.scoping().Overloads && len(b.eval(f, m.Scope, m.Expr).defs) > 1 {
			return value{} // with no arguments, nothing tells the overloads apart
		}
	case lang.Used:
		if f.scoping().FieldsApart {
			return b.evalCalled(f, m.Scope, m.Expr, noMethods)
		}
	}
	return b.eval(f, m.Scope, m.Expr)
}

// uses returns the edges that a mention of f makes to definitions.
func (b *binder) uses(f *file, m lang.Mention) []use {
	v := b.meaning(f, m)
	targets := v.targets()
	if len(targets) == 0 || targets[0].Def == wholeFile && (m.Role == lang.Imported || !b.isComponent(targets[0])) {
		return nil
	}
	kind, from := Uses, f.holder(m)
	switch m.Role {
	case lang.Called:
		if callees := b.callable(f, targets); len(callees) > 0 { // or else it is a conversion
			kind, targets = Calls, callees
		}
	case lang.Extended:
		base := f.body().Bases[m.N]
		if heirs := b.eval(f, base.Scope, base.Type).targets(); len(heirs) > 0 && heirs[0].Def != wholeFile {
			kind, from = Inherits, heirs[0]
		}
	case lang.Imported:
		kind = Imports
	case lang.Used:
		if from.Def != wholeFile && b.def(from).NameStart == int(m.Offset) && b.expectedAt(from) != nil {
			return nil // that is the edge Implements
		}
	}
	uses := make([]use, 0, len(targets))
	for _, to := range targets {
		if to != from || kind != Inherits {
			uses = append(uses, use{from, to, kind, f.id, m.Offset})
		}
	}
	return uses
}

// importOf returns the import that a mention is in, as far as the mentioned name.
func (f *file) importOf(m lang.Mention) lang.Import {
	imp := f.header().Imports[f.body().Exprs[m.Expr].N]
	for range m.N {
		imp.Path = imp.Path[:strings.LastIndexByte(imp.Path, '.')]
	}
	return imp
}

// nameOf returns the name under which a mention is sought.
func (f *file) nameOf(m lang.Mention) string {
	switch e := f.body().Exprs[m.Expr]; e.Op {
	case lang.OpDef:
		return f.defs()[e.N].Name
	case lang.OpImport:
		imp := f.importOf(m)
		if imp.Path == "" || imp.Path == lang.DefaultName {
			return imp.Alias
		}
		return imp.Path[strings.LastIndexByte(imp.Path, '.')+1:]
	}
	return f.scoping().Word(f.body().LastName(m.Expr))
}

// wordOf returns the name under which the mentions of a Def are sought.
func (f *file) wordOf(def int) string { return f.scoping().Word(f.defs()[def].Name) }

// mentionAt returns the first mention that starts at an offset.
func (f *file) mentionAt(offset int32) (lang.Mention, bool) {
	i, ok := slices.BinarySearchFunc(f.mentions(), offset, func(m lang.Mention, offset int32) int { return cmp.Compare(m.Offset, offset) })
	if !ok {
		return lang.Mention{}, false
	}
	return f.mentions()[i], true
}

// mentionsOf returns the mentions of a name in f, as indexes.
func (f *file) mentionsOf(name string) []int32 {
	if f.mentionScans++; f.mentionScans <= scansBeforeMap {
		var found []int32
		for i, other := range f.mentionNames() {
			if other == name {
				found = append(found, int32(i))
			}
		}
		return found
	}
	if f.mentionsByName == nil {
		f.mentionsByName = map[string][]int32{}
		for i, name := range f.mentionNames() {
			f.mentionsByName[name] = append(f.mentionsByName[name], int32(i))
		}
	}
	return f.mentionsByName[name]
}

// usesOf returns every use of some definitions, in no particular order.
func (g *Graph) usesOf(targets []index.DefRef) []use {
	var uses []use
	for name, named := range locked(g, func() map[string][]index.DefRef { return g.w.spellings(targets) }) {
		byTarget := g.usesOfName(name)
		for _, target := range named {
			uses = append(uses, byTarget[target]...)
		}
	}
	return uses
}

// usesOfName binds every mention of a name. The result is kept, since a walk asks
// about many definitions that share their name.
func (g *Graph) usesOfName(name string) map[index.DefRef][]use {
	byTarget := locked(g, func() map[index.DefRef][]use { return g.w.usesByName[name] })
	if byTarget != nil {
		return byTarget
	}
	byTarget = map[index.DefRef][]use{}
	for _, id := range locked(g, func() []index.FileID { return g.w.mayMention(name) }) {
		if g.ctx.Err() != nil {
			return nil
		}
		locked(g, func() bool {
			f, b := g.w.file(id), g.w.newBinder()
			for _, i := range f.mentionsOf(name) {
				for _, u := range b.uses(f, f.mentions()[i]) {
					byTarget[u.to] = append(byTarget[u.to], u)
				}
			}
			return true
		})
	}
	return locked(g, func() map[index.DefRef][]use {
		g.w.usesByName[name] = byTarget
		return byTarget
	})
}

// spellings returns the names that code may give to some definitions, each with
// the definitions that it may mean.
func (w *workspace) spellings(targets []index.DefRef) map[string][]index.DefRef {
	spellings := map[string][]index.DefRef{}
	for _, target := range targets {
		home := w.file(target.File)
		names := []string{home.wordOf(target.Def)}
		if home.isTopLevel(target.Def) {
			names = append(names, w.namesOfDefault(home, names[0])...)
		}
		for _, name := range lang.Aliases(w, names...) {
			spellings[name] = append(spellings[name], target)
		}
	}
	return spellings
}

// namesOfDefault returns what importers call a definition of f, if it is the default
// export. They may choose any name.
func (w *workspace) namesOfDefault(f *file, name string) []string {
	if !slices.ContainsFunc(f.header().Imports, func(imp lang.Import) bool { return imp.Alias == lang.DefaultName && imp.Path == name }) {
		return nil
	}
	names := w.offeredNames(f)
	for homes := []*file{f}; len(homes) > 0 && len(names) < maxDepth*maxDepth; homes = homes[1:] {
		for _, id := range w.importerCandidates(homes[0]) {
			importer, b := w.file(id), w.newBinder()
			for i, imp := range importer.header().Imports {
				if imp.Alias == "" || imp.Path != "" && imp.Path != lang.DefaultName {
					continue
				}
				if start, _ := b.importStart(importer, imp); !start.isModule() || start.module.File != homes[0].langFile() {
					continue
				}
				names = append(names, imp.Alias)
				if imp.Alias == lang.DefaultName && importer != f && b.imported(importer, i).defs != nil {
					homes = append(homes, importer) // it passes the export on
				}
			}
		}
	}
	return names
}

// maySpell returns, in no particular order, the files whose text may have a name.
func (w *workspace) maySpell(name string) []index.FileID {
	for _, word := range terms.Words(name) {
		postings := w.s.Postings(terms.Whole(word))
		files := make([]index.FileID, len(postings))
		for i, p := range postings {
			files[i] = p.File
		}
		return files
	}
	return slices.Collect(w.s.Files()) // the name is too short to be indexed
}

// mayMention returns, in no particular order, the files that may have a mention of a name.
func (w *workspace) mayMention(name string) []index.FileID {
	spelled := []byte(name)
	// The index ignores case and splits words, and this undoes most of that.
	files := slices.DeleteFunc(w.maySpell(name), func(f index.FileID) bool { return !bytes.Contains(w.s.Links(f), spelled) })
	files = append(files, w.s.WithKey(lang.CallKey(name))...)
	for _, hit := range w.s.Defining(name) { // a file may refer to its own Defs by number
		files = append(files, hit.File)
	}
	slices.Sort(files)
	return slices.DeleteFunc(slices.Compact(files), func(f index.FileID) bool { return w.file(f).language.Rule == nil })
}
