package graph

import (
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// lookup finds what a bare name means in a scope of f.
func (b *binder) lookup(f *file, scope lang.Scope, name string, want lang.Want) value {
	if resolve := f.hooks().Resolve; resolve != nil {
		return resolve(b.forHooks(), f, scope, name, want)
	}
	v, _ := b.inScopes(f, scope, name, want)
	return v
}

// inScopes seeks a name in the Defs around a scope, from the inside out, and then at the
// top level. inner says that it did not get as far as that.
func (b *binder) inScopes(f *file, scope lang.Scope, name string, want lang.Want) (v value, inner bool) {
	var missing value // what the name is if nothing in the workspace explains it
	for s := scope; s >= 0; s = f.Outside(int(s)) {
		v := b.inDef(f, int(s), s == scope, name, want)
		if !v.Found() {
			if v := b.namedImports(f, name, func(imp *lang.Import) bool { return imp.Scope == s }); v.Known() {
				return v, true
			}
			v = v.Merge(b.wildcardImports(f, name, want, func(imp *lang.Import) bool { return imp.Scope == s }))
		}
		if v.Found() {
			return v, true
		}
		missing = missing.Merge(v)
	}
	return missing.Merge(b.inSpace(f, f.SpaceOf(scope), name, want)), false
}

// inDef finds a name that a Def makes visible to the code inside it. directly says
// that the code is in the Def itself, and not in another Def inside it.
func (b *binder) inDef(f *file, def int, directly bool, name string, want lang.Want) value {
	d, implicit := &f.Defs()[def], f.scoping().ImplicitThis
	if inDef := f.hooks().InDef; inDef != nil {
		return inDef(b.forHooks(), f, def, name, want)
	}
	if implicit && d.Kind.IsType() {
		return b.typeMember(f.ref(def), name, want)
	}
	// Without an implicit "this", the names in a class's body are hidden from its methods.
	// Those in a namespace, which has the kind Type, are not.
	if directly || !d.Kind.IsType() || d.Kind == lang.Type {
		nested := f.refs(name, func(_ int, child *lang.Def) bool {
			return child.Parent == def && child.Kind != lang.Method && child.Kind != lang.Constructor
		})
		if nested != nil {
			return value{Defs: nested}
		}
	}
	if implicit && d.Parent < 0 && d.Owner != "" { // a method that is written outside its class
		return b.member(f, b.receiver(f, def), name, want)
	}
	return value{}
}

// inSpace finds a name at the top level of a namespace of f, imports included.
func (b *binder) inSpace(f *file, space, name string, want lang.Want) value {
	key := valueKey{file: f, kind: topLevelKey, want: want, space: space, name: name}
	return b.amongOverloads(key, func() value { return b.atTopLevel(f, space, name, want, true) })
}

// atTopLevel finds a name in a namespace of f. It tries in turn the file's own
// definitions, its named imports and the project's global ones, the modules
// around the file, the modules that any code can name, and last the wildcard
// imports.
func (b *binder) atTopLevel(f *file, space, name string, want lang.Want, useImports bool) value {
	rule, scoping := f.language.Rule, f.scoping()
	sees := func(scope lang.Scope) bool {
		other := f.SpaceOf(scope)
		return other == space || !scoping.ClosedSpaces && (other == "" || strings.HasPrefix(space, other+"."))
	}
	inScope := func(imp *lang.Import) bool { return useImports && imp.Scope < 0 && sees(imp.Scope) }

	own := definitions(f, name, func(def int) bool { return sees(lang.Scope(def)) })
	v := value{Defs: want.Narrow(b.workspace, b.admitted(f, own, want))}
	if !v.Found() || scoping.ChainedImports {
		v = v.Merge(b.namedImports(f, name, inScope))
	}
	preludes := rule.Preludes(b.workspace, f.ID())
	global := func(imp *lang.Import) bool { return useImports && imp.Has(lang.Global) }
	for _, prelude := range preludes {
		v = v.Merge(b.namedImports(b.file(prelude), name, global))
	}
	if v.Known() {
		return v
	}
	if v := b.autoImported(f, name); v.Known() {
		return v
	}
	for _, m := range rule.Around(b.workspace, f.ID(), space) {
		v := b.providedBy(f, f.Semantics(), m, name, want)
		if v.Defs = b.admitted(f, v.Defs, want); v.Found() {
			return v
		}
	}
	if m, ok := rule.Root(b.workspace, f.ID(), space, name); ok {
		return f.language.ModuleValue(m)
	}
	v = b.wildcardImports(f, name, want, inScope)
	for _, prelude := range preludes {
		if !v.Found() {
			v = v.Merge(b.wildcards(f, b.file(prelude), name, want, global))
		}
	}
	if scoping.Builtins[name] {
		return v.Merge(libraryValue)
	}
	if scoping.SharedGlobals && !v.Found() {
		return v.Merge(b.ambient(f, lang.FileScope, name))
	}
	return v
}

// admitted keeps the top-level Defs that f's language lets a bare name mean.
func (b *binder) admitted(f *file, defs []index.DefRef, want lang.Want) []index.DefRef {
	admits := f.hooks().Admits
	if admits == nil {
		return defs
	}
	var kept []index.DefRef
	for _, ref := range defs {
		if admits(b.forHooks(), f, ref, want) {
			kept = append(kept, ref)
		}
	}
	return kept
}

// definitions returns the top-level Defs of f with a name that keep accepts.
func definitions(f *file, name string, keep func(def int) bool) []index.DefRef {
	name, macro := f.scoping().CutMacroMark(name)
	return f.refs(name, func(i int, d *lang.Def) bool {
		return f.IsTopLevel(i) && (!macro || d.Kind == lang.Macro) && keep(i)
	})
}

// namedImports finds a name among the chosen imports of f.
func (b *binder) namedImports(f *file, name string, chosen func(*lang.Import) bool) value {
	return b.importsAs(f, name, func(imp *lang.Import) bool { return !imp.Has(lang.ExportOnly) && chosen(imp) })
}

// importsAs evaluates the chosen imports of f that go by a name. Unlike namedImports,
// it takes those too that f only exports.
func (b *binder) importsAs(f *file, name string, chosen func(*lang.Import) bool) value {
	name, macro := f.scoping().CutMacroMark(name)
	var v value
	for i, alias := range b.aliases(f) {
		if alias != name || !chosen(&f.Header().Imports[i]) {
			continue
		}
		if found := b.imported(f, i); !macro || found.Library || found.Defs != nil && b.def(found.Defs[0]).Kind == lang.Macro {
			v = v.Merge(found)
		}
	}
	return v
}

// aliases returns the name that each import of f goes by.
func (w *workspace) aliases(f *file) []string {
	if f.aliases == nil {
		for _, imp := range f.Header().Imports {
			if imp.Has(lang.NamedByTarget) {
				if m, ok := f.language.Rule.Locate(w, f.ID(), imp); ok {
					imp.Alias = m.Name
				}
			}
			f.aliases = append(f.aliases, imp.Alias)
		}
	}
	return f.aliases
}

// wildcardImports finds a name through the chosen wildcard imports of f.
func (b *binder) wildcardImports(f *file, name string, want lang.Want, chosen func(*lang.Import) bool) value {
	return b.wildcards(f, f, name, want, func(imp *lang.Import) bool { return !imp.Has(lang.ExportOnly) && chosen(imp) })
}

// wildcards finds a name, for code in from, in the modules and types whose
// members the chosen imports of f bring in.
func (b *binder) wildcards(from, f *file, name string, want lang.Want, chosen func(*lang.Import) bool) value {
	var v value
	imports := f.Header().Imports
	for i := 0; i < len(imports) && !v.Found(); i++ {
		if imp := &imports[i]; imp.Has(lang.Wildcard) && chosen(imp) && !want.IsLeftOut(imp, name) {
			switch opened := b.importedFor(from, f, i); {
			case opened.Library:
				v = libraryValue
			case opened.IsModule() && !from.scoping().ChainedImports:
				v = v.Merge(b.providedBy(from, opened.Language, opened.Module, name, want))
			case name != f.scoping().ParentModule:
				member := b.member(from, opened, name, want)
				if member.Defs != nil && !b.isBrought(imp, f, member.Defs[0]) {
					continue
				}
				if member.Found() || opened.IsModule() {
					v = v.Merge(member)
				}
			}
		}
	}
	return v
}

// isBrought reports whether a wildcard import of f brings in a member of the type that it opens.
func (b *binder) isBrought(imp *lang.Import, f *file, member index.DefRef) bool {
	return (member.File == f.id || !b.file(member.File).IsPrivate(member.Def)) &&
		(imp.Except == "" || !strings.Contains(imp.Except, "("+b.def(member).Kind.String()+")"))
}

func (b *binder) imported(f *file, i int) value { return b.importedFor(f, f, i) }

// importedFor evaluates the ith import of f, for code in from. The two files differ
// only for a global import.
func (b *binder) importedFor(from, f *file, i int) value {
	return b.remembered(valueKey{file: f, kind: importKey, n: i}, func() value {
		imp := f.Header().Imports[i]
		if !f.language.IsCode() { // a manifest's import is looked up where the code is
			if from == f {
				return libraryValue
			}
			f = from
		}
		return b.follow(f, imp)
	})
}

// follow evaluates an import. A module that is not in the workspace is taken for a
// library.
func (b *binder) follow(f *file, imp lang.Import) value {
	v, names := b.importStart(f, imp)
	for _, name := range names {
		next := b.member(f, v, name, lang.Anything)
		if name == lang.DefaultName && !next.Known() {
			continue // a module with no default export stands for it
		}
		v = next
	}
	return v
}

// importStart evaluates the first step of an import, and returns the names left.
func (b *binder) importStart(f *file, imp lang.Import) (value, []string) {
	var names []string
	if imp.Path != "" {
		names = strings.Split(imp.Path, ".")
	}
	if imp.Module != "" {
		if m, ok := f.language.Rule.Locate(b.workspace, f.ID(), imp); ok {
			return f.language.ModuleValue(m), names
		}
		return libraryValue, nil
	}
	var v value
	if f.scoping().ChainedImports || imp.Has(lang.ExportOnly) {
		v = b.lookup(f, imp.Scope, names[0], lang.Anything)
	} else {
		v = b.atTopLevel(f, f.SpaceOf(imp.Scope), names[0], lang.Anything, false)
	}
	return v.Merge(libraryValue), names[1:]
}

// moduleMember finds a name in a module, for code in from.
func (b *binder) moduleMember(from *file, l *lang.Semantics, m lang.Module, name string, want lang.Want) value {
	v := b.providedBy(from, l, m, name, want)
	if !v.Found() || l.Scoping.ChainedImports {
		if child, ok := l.Rule.Child(b.workspace, m, name); ok {
			return v.Merge(l.ModuleValue(child))
		}
	}
	if m.File == lang.NoFile { // a library may add to any namespace
		return v.Merge(libraryValue)
	}
	return v
}

// providedBy finds a name that a module defines or re-exports. Unlike moduleMember, it
// does not look for a submodule of that name.
func (b *binder) providedBy(from *file, l *lang.Semantics, m lang.Module, name string, want lang.Want) value {
	v := b.providedByOne(from, l, m, name, want)
	if m.File == lang.NoFile {
		return v
	}
	for _, variant := range b.gathered(l, m) {
		other := b.providedByOne(from, l, lang.Module{File: variant}, name, want)
		v = v.Merge(other)
		for _, ref := range other.Defs {
			if !slices.Contains(v.Defs, ref) {
				v.Defs = append(slices.Clip(v.Defs), ref)
			}
		}
	}
	return v
}

// providedByOne is providedBy without the module's variants.
func (b *binder) providedByOne(from *file, l *lang.Semantics, m lang.Module, name string, want lang.Want) value {
	var defs []index.DefRef
	for _, holder := range l.Rule.Holders(b.workspace, from.ID(), m, name) {
		defs = append(defs, b.file(holder).holds(from, l, m, name)...)
	}
	v := value{Defs: want.Narrow(b.workspace, defs)}
	if m.File == lang.NoFile || v.Found() && !l.Scoping.ChainedImports {
		return v
	}
	f := b.file(m.File)
	if v = v.Merge(b.exported(f, m.Space, name)); v.Known() || name == lang.DefaultName {
		return v
	}
	return b.remembered(valueKey{file: f, kind: wildcardKey, space: m.Space, name: name}, func() value {
		return b.wildcards(f, f, name, lang.Anything, exportsFrom(f, m.Space))
	})
}

// holds returns the Defs of f that are members of a module and have a name, for code in from.
func (f *file) holds(from *file, l *lang.Semantics, m lang.Module, name string) []index.DefRef {
	if holds := l.Scoping.Hooks.Holds; holds != nil {
		return holds(f, m, name)
	}
	if m.Owner != "" {
		return f.refs(name, func(_ int, d *lang.Def) bool { return d.Owner == m.Owner })
	}
	return definitions(f, name, func(def int) bool {
		return f.SpaceOf(lang.Scope(def)) == m.Space && (f.id == from.ID() || !f.IsPrivate(def))
	})
}

// exported finds a name among the named exports of a file.
func (b *binder) exported(f *file, space, name string) value {
	return b.importsAs(f, name, exportsFrom(f, space))
}

// exportsFrom chooses the imports that a namespace of f re-exports.
func exportsFrom(f *file, space string) func(*lang.Import) bool {
	return func(imp *lang.Import) bool {
		return imp.Has(lang.Exported) && imp.Scope < 0 && f.SpaceOf(imp.Scope) == space
	}
}

// canName reports whether the bare name of a top-level type means it in from.
func (b *binder) canName(from *file, t index.DefRef) bool {
	var space string
	if spaces := from.Header().Spaces; len(spaces) > 0 {
		space = spaces[len(spaces)-1].Name
	}
	name := b.def(t).Name
	v := b.atTopLevel(from, space, name, lang.Anything, true)
	if v.IsModule() && v.Defs == nil { // a namespace of that name hides the type, but not its extensions
		v = b.wildcardImports(from, name, lang.Anything, func(imp *lang.Import) bool { return imp.Scope < 0 })
	}
	return slices.Contains(v.Defs, t)
}
