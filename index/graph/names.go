package graph

import (
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// lookup finds what a bare name means in a scope of f.
func (b *binder) lookup(f *file, scope lang.Scope, name string, args int) value {
	if f.scoping().FullNames && isConstant(name) {
		return b.lookupConstant(f, scope, name, args)
	}
	var missing value // what the name is if nothing in the workspace explains it
	space := f.spaceOf(scope)
	for s := scope; s >= 0; s = f.outside(int(s)) {
		v := b.inDef(f, int(s), s == scope, name, args)
		if !v.found() {
			if v := b.namedImports(f, name, func(imp *lang.Import) bool { return imp.Scope == s }); v.known() {
				return v
			}
			v = v.merge(b.wildcardImports(f, name, args, func(imp *lang.Import) bool { return imp.Scope == s }))
		}
		if v.found() {
			return v
		}
		missing = missing.merge(v)
	}
	v := missing.merge(b.inSpace(f, space, name, args))
	if !v.found() && f.scoping().LentImports {
		v = v.merge(b.lent(f, scope, name, args))
	}
	// A library may run the code with any module mixed in.
	v.derived = v.derived || v.library && f.scoping().FullNames
	return v
}

// inDef finds a name that a Def makes visible to the code inside it. directly
// says that the code is in no deeper Def.
func (b *binder) inDef(f *file, def int, directly bool, name string, args int) value {
	d, implicit := &f.defs()[def], f.scoping().ImplicitThis
	if f.isExtensible() {
		return b.inExtensibleDef(f, def, name, args)
	}
	if implicit && d.Kind.IsType() {
		return b.typeMember(f.ref(def), name, args)
	}
	// The body of a class does not reach into its methods, but a namespace's does.
	if directly || !d.Kind.IsType() || d.Kind == lang.Type {
		nested := f.refs(name, func(_ int, child *lang.Def) bool {
			return child.Parent == def && child.Kind != lang.Method && child.Kind != lang.Constructor
		})
		if nested != nil {
			return value{defs: nested}
		}
	}
	if implicit && d.Parent < 0 && d.Owner != "" { // a method outside its class
		return b.member(f, b.receiver(f, def), name, args)
	}
	return value{}
}

// inSpace is atTopLevel for code, which may use the imports.
func (b *binder) inSpace(f *file, space, name string, args int) value {
	key := valueKey{file: f, kind: topLevelKey, n: args, space: space, name: name}
	return b.amongOverloads(key, func() value { return b.atTopLevel(f, space, name, args, true) })
}

// atTopLevel finds a name in a namespace of f. It tries in turn the file's own
// definitions, its named imports and the project's global ones, the modules
// around the file, the modules that any code can name, and last the wildcard
// imports.
func (b *binder) atTopLevel(f *file, space, name string, args int, useImports bool) value {
	rule, scoping := f.language.Rule, f.scoping()
	sees := func(scope lang.Scope) bool {
		other := f.spaceOf(scope)
		return other == space || !scoping.ClosedSpaces && (other == "" || strings.HasPrefix(space, other+"."))
	}
	inScope := func(imp *lang.Import) bool { return useImports && imp.Scope < 0 && sees(imp.Scope) }

	own := definitions(f, name, func(def int) bool { return sees(lang.Scope(def)) })
	v := value{defs: b.narrowOverloads(b.withoutUnfitExtensions(f, own, name, args), args)}
	if !v.found() || scoping.ChainedImports {
		v = v.merge(b.namedImports(f, name, inScope))
	}
	preludes := rule.Preludes(b.workspace, f.langFile())
	global := func(imp *lang.Import) bool { return useImports && imp.Has(lang.Global) }
	for _, prelude := range preludes {
		v = v.merge(b.namedImports(b.file(index.FileID(prelude)), name, global))
	}
	if v.known() {
		return v
	}
	if v := b.autoImported(f, name); v.known() {
		return v
	}
	for _, m := range rule.Around(b.workspace, f.langFile(), space) {
		v := b.providedBy(f, f.language, m, name, args)
		if v.defs = b.withoutUnfitExtensions(f, v.defs, name, args); v.found() {
			return v
		}
	}
	if m, ok := rule.Root(b.workspace, f.langFile(), space, name); ok {
		return moduleValue(f.language, m)
	}
	v = b.wildcardImports(f, name, args, inScope)
	for _, prelude := range preludes {
		if !v.found() {
			v = v.merge(b.wildcards(f, b.file(index.FileID(prelude)), name, args, global))
		}
	}
	if scoping.Builtins[name] {
		return v.merge(libraryValue)
	}
	return v
}

// definitions returns the top-level Defs of f with a name that keep accepts.
func definitions(f *file, name string, keep func(def int) bool) []index.DefRef {
	name, macro := f.scoping().CutMacroMark(name)
	return f.refs(name, func(i int, d *lang.Def) bool {
		return f.isTopLevel(i) && (!macro || d.Kind == lang.Macro) && keep(i)
	})
}

// namedImports finds a name among the chosen imports of f.
func (b *binder) namedImports(f *file, name string, chosen func(*lang.Import) bool) value {
	return b.importsAs(f, name, func(imp *lang.Import) bool { return !imp.Has(lang.ExportOnly) && chosen(imp) })
}

// importsAs evaluates the chosen imports of f that go by a name, export-only
// ones included.
func (b *binder) importsAs(f *file, name string, chosen func(*lang.Import) bool) value {
	name, macro := f.scoping().CutMacroMark(name)
	var v value
	for i, alias := range b.aliases(f) {
		if alias != name || !chosen(&f.header().Imports[i]) {
			continue
		}
		if found := b.imported(f, i); !macro || found.library || found.defs != nil && b.def(found.defs[0]).Kind == lang.Macro {
			v = v.merge(found)
		}
	}
	return v
}

// aliases returns the name that each import of f goes by.
func (w *workspace) aliases(f *file) []string {
	if f.aliases == nil {
		for _, imp := range f.header().Imports {
			if imp.Has(lang.NamedByTarget) {
				if m, ok := f.language.Rule.Locate(w, f.langFile(), imp); ok {
					imp.Alias = m.Name
				}
			}
			f.aliases = append(f.aliases, imp.Alias)
		}
	}
	return f.aliases
}

// wildcardImports finds a name through the chosen wildcard imports of f.
func (b *binder) wildcardImports(f *file, name string, args int, chosen func(*lang.Import) bool) value {
	return b.wildcards(f, f, name, args, func(imp *lang.Import) bool { return !imp.Has(lang.ExportOnly) && chosen(imp) })
}

// wildcards finds a name, for code in from, in the modules and types whose
// members the chosen imports of f bring in.
func (b *binder) wildcards(from, f *file, name string, args int, chosen func(*lang.Import) bool) value {
	var v value
	imports := f.header().Imports
	for i := 0; i < len(imports) && !v.found(); i++ {
		if imp := &imports[i]; imp.Has(lang.Wildcard) && chosen(imp) {
			switch opened := b.importedFor(from, f, i); {
			case opened.library:
				v = libraryValue
			case opened.isModule() && !from.scoping().ChainedImports:
				v = v.merge(b.providedBy(from, opened.family, opened.module, name, args))
			case name != f.scoping().ParentModule:
				if member := b.member(from, opened, name, args); member.found() || opened.isModule() {
					v = v.merge(member)
				}
			}
		}
	}
	return v
}

func (b *binder) imported(f *file, i int) value { return b.importedFor(f, f, i) }

// importedFor evaluates the ith import of f. Only a global import is evaluated
// for another file than its own.
func (b *binder) importedFor(from, f *file, i int) value {
	return b.remembered(valueKey{file: f, kind: importKey, n: i}, func() value {
		imp := f.header().Imports[i]
		if !f.language.IsCode() { // a project file has no scope of its own
			if from == f {
				return libraryValue
			}
			f = from
		}
		return b.follow(f, imp)
	})
}

// follow evaluates an import. What cannot be found is a library's.
func (b *binder) follow(f *file, imp lang.Import) value {
	v, names := b.importStart(f, imp)
	for _, name := range names {
		next := b.member(f, v, name, anyArgs)
		if name == lang.DefaultName && !next.known() {
			continue // a CommonJS module is its own default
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
		if m, ok := f.language.Rule.Locate(b.workspace, f.langFile(), imp); ok {
			return moduleValue(f.language, m), names
		}
		return libraryValue, nil
	}
	var v value
	if f.scoping().ChainedImports || imp.Has(lang.ExportOnly) {
		v = b.lookup(f, imp.Scope, names[0], anyArgs)
	} else {
		v = b.atTopLevel(f, f.spaceOf(imp.Scope), names[0], anyArgs, false)
	}
	return v.merge(libraryValue), names[1:]
}

// moduleMember finds a name in a module, for code in from.
func (b *binder) moduleMember(from *file, l *lang.Language, m lang.Module, name string, args int) value {
	v := b.providedBy(from, l, m, name, args)
	if !v.found() || l.Scoping.ChainedImports {
		if child, ok := l.Rule.Child(b.workspace, m, name); ok {
			return v.merge(moduleValue(l, child))
		}
	}
	if m.File == lang.NoFile { // a library may add to any namespace
		return v.merge(libraryValue)
	}
	return v
}

// providedBy finds a name that a module defines or passes on.
func (b *binder) providedBy(from *file, l *lang.Language, m lang.Module, name string, args int) value {
	if l.Scoping.FullNames && m.File == lang.NoFile {
		return b.ownedBy(from, l, m.Space, name)
	}
	var defs []index.DefRef
	for _, holder := range l.Rule.Holders(b.workspace, from.langFile(), m, name) {
		f := b.file(index.FileID(holder))
		if m.Owner != "" {
			defs = append(defs, f.refs(name, func(_ int, d *lang.Def) bool { return d.Owner == m.Owner })...)
			continue
		}
		defs = append(defs, definitions(f, name, func(def int) bool {
			return f.spaceOf(lang.Scope(def)) == m.Space && (l.Scoping.Includes || holder == from.langFile() || !f.isPrivate(def))
		})...)
	}
	v := value{defs: b.narrowOverloads(defs, args)}
	if m.File == lang.NoFile || v.found() && !l.Scoping.ChainedImports {
		return v
	}
	f := b.file(index.FileID(m.File))
	if v = v.merge(b.exported(f, m.Space, name)); v.known() || name == lang.DefaultName {
		return v
	}
	return b.remembered(valueKey{file: f, kind: wildcardKey, space: m.Space, name: name}, func() value {
		return b.wildcards(f, f, name, anyArgs, exportsFrom(f, m.Space))
	})
}

// exported finds a name among the named exports of a file.
func (b *binder) exported(f *file, space, name string) value {
	return b.importsAs(f, name, exportsFrom(f, space))
}

// exportsFrom chooses the imports that a namespace of f passes on to its
// importers.
func exportsFrom(f *file, space string) func(*lang.Import) bool {
	return func(imp *lang.Import) bool {
		return imp.Has(lang.Exported) && imp.Scope < 0 && f.spaceOf(imp.Scope) == space
	}
}

// narrowOverloads narrows overloads to those that take args, if any do.
func (b *binder) narrowOverloads(defs []index.DefRef, args int) []index.DefRef {
	if len(defs) > 1 {
		if fit := b.accepting(defs, args); len(fit) > 0 {
			return fit
		}
	}
	return defs
}

// accepting keeps the Defs that can be called with args arguments, which may
// also be anyArgs, onlyTypes or noMethods.
func (b *binder) accepting(defs []index.DefRef, args int) []index.DefRef {
	return slices.DeleteFunc(slices.Clone(defs), func(ref index.DefRef) bool {
		f := b.file(ref.File)
		if args == onlyTypes {
			return !b.def(ref).Kind.IsType() || f.isCompanion(ref.Def)
		}
		if args == noMethods {
			return b.def(ref).Kind == lang.Method
		}
		if args == anyArgs || !f.scoping().Overloads || !b.def(ref).Kind.IsFunc() {
			return false
		}
		s := f.signature(ref.Def)
		return args < s.MinArgs || args > s.MaxArgs
	})
}
