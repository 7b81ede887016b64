package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// member finds what "v.name" means to code in from.
func (b *binder) member(from *file, v value, name string, want lang.Want) value {
	m := b.memberOfType(from, v, name, want)
	if !m.Found() {
		return m.Merge(b.nestedField(v, name))
	}
	return m
}

// memberOfType is member for all that v has from its type, or as a module.
func (b *binder) memberOfType(from *file, v value, name string, want lang.Want) value {
	if v.IsModule() {
		m := b.moduleMember(from, v.Language, v.Module, name, want)
		if !m.Known() && name != lang.DefaultName {
			// Importing a module may give its default export, whose members then count too.
			if main := b.orDefaultExport(v); main.Defs != nil && !main.IsModule() {
				return b.member(from, main, name, want)
			}
		}
		return m
	}
	var m value
	if v.Defs != nil && !b.def(v.Defs[0]).Kind.IsType() {
		// An object literal holds its methods, and any function may be given some.
		for _, holder := range v.Defs[:min(len(v.Defs), lang.MaxTargets)] {
			if m.Defs = b.ownMembers(holder, name); m.Found() {
				return m
			}
			if b.def(holder).Kind != lang.Variable { // only a variable is one thing with its namesakes
				break
			}
		}
		v = b.typeOf(v)
		if v.IsModule() {
			return b.moduleMember(from, v.Language, v.Module, name, want)
		}
	}
	if t, ok := typeIn(v); ok {
		if member := b.file(t.File).hooks().Member; member != nil {
			if m, ok := member(b.forHooks(), from, v, name, want); ok {
				return m
			}
		}
	}
	if v.Library {
		// A library's object may hold one of the workspace's values, but a library's module
		// does not. The facts replace a local by its type, so a name with a capital is
		// taken for an object.
		m = value{Library: true, Derived: v.Derived || v.Instance || lang.StartsUpper(v.TypeName), MemberOf: new(v)}
	}
	if v.Structure != nil {
		return b.structureMember(*v.Structure, name, want)
	}
	for _, t := range v.Defs {
		if m = m.Merge(b.typeMember(t, name, want)); m.Found() {
			return m
		}
	}
	if from != nil && from.hooks().Extensions != nil {
		return m.Merge(value{Defs: from.hooks().Extensions(b.forHooks(), from, v, name, want)})
	}
	return m
}

// typeIn returns the Def that v is, or is an instance of, or is a container of.
func typeIn(v value) (t index.DefRef, ok bool) {
	if v.Element != nil {
		v = *v.Element
	}
	if v.Defs == nil {
		return t, false
	}
	return v.Defs[0], true
}

// typeMember finds a member that a type has or inherits.
func (b *binder) typeMember(t index.DefRef, name string, want lang.Want) value {
	key := valueKey{file: b.file(t.File), kind: memberKey, scope: lang.Scope(t.Def), want: want, name: name}
	return b.amongOverloads(key, func() value { return b.findMember(t, name, want) })
}

// amongOverloads runs a search, and remembers its result if that has very many Defs.
// Generated code may call each of thousands of overloads, and would repeat the search
// for each call.
func (b *binder) amongOverloads(key valueKey, search func() value) value {
	if known := b.values[key]; known != nil {
		return known.value
	}
	v := search()
	if len(v.Defs) > lang.MaxTargets {
		b.values[key] = &evaluation{value: v}
	}
	return v
}

// findMember searches a type and then its ancestors for a member. If only overloads
// that take other arguments exist, it returns those of the nearest type.
func (b *binder) findMember(t index.DefRef, name string, want lang.Want) value {
	var unfit []index.DefRef // overloads that take other arguments
	line := b.lineage(t)
	for _, ancestor := range line.types {
		defs := b.ownMembers(ancestor, name)
		// A name that is not called means a property before a method.
		if defs != nil && want == lang.Anything && b.file(ancestor.File).scoping().Properties {
			if v := b.field(ancestor, name); v.Field {
				return v
			}
		}
		if fit := want.Filter(b.workspace, defs); len(fit) > 0 {
			return value{Defs: fit}
		}
		if want == lang.OnlyTypes {
			continue
		}
		if unfit == nil && want != lang.NoMethods {
			unfit = defs
		}
		if v := b.field(ancestor, name); v.Field && unfit == nil {
			return v
		}
	}
	for _, s := range line.structures {
		if v := b.structureMember(s, name, want); v.Found() {
			return v
		}
	}
	if line.leavesWorkspace {
		return value{Library: true, Derived: true, MemberOf: &value{Derived: true}}
	}
	return value{Defs: unfit}
}

// ownMembers finds the Defs of a name that belong to a type itself, whether they are
// written inside it or elsewhere.
func (b *binder) ownMembers(t index.DefRef, name string) []index.DefRef {
	scoping := b.file(t.File).scoping()
	parts := b.partsOf(t)
	var defs []index.DefRef
	for _, f := range b.filesExtending(t) {
		defs = append(defs, f.refs(name, func(i int, d *lang.Def) bool {
			if d.Kind == lang.Constructor && scoping.ImplicitThis {
				return false // it shares the type's name, which means the type
			}
			if d.Parent >= 0 && slices.Contains(parts, f.ref(d.Parent)) && d.Owner != "" {
				return b.def(t).Kind.IsType() || d.Kind == lang.Method
			}
			return f.mayJoinType(i) && b.isMethodOf(f, i, t)
		})...)
	}
	return defs
}

// mayJoinType reports whether a Receiver would make a Def a true member of that type.
// Otherwise the Def only passes for one where it is in scope.
func (f *file) mayJoinType(def int) bool {
	if joins := f.hooks().Joins; joins != nil {
		return joins(f, def)
	}
	return !f.Defs()[def].Kind.IsType() && f.hooks().Extensions == nil
}

// isMethodOf reports whether a Def is a method of t that is written outside it.
func (b *binder) isMethodOf(f *file, def int, t index.DefRef) bool {
	return f.Body().MayName(f.Signature(def).Receiver, b.def(t).Name) && slices.Contains(b.receiver(f, def).Defs, t)
}

// receiver evaluates the type that a method written outside it belongs to.
func (b *binder) receiver(f *file, def int) value {
	return b.eval(f, f.Outside(def), f.Signature(def).Receiver)
}

// filesExtending lists the files that may add members or bases to a type, its own first.
func (w *workspace) filesExtending(t index.DefRef) []*file {
	type key index.DefRef
	return w.Memo(key(t), func() any {
		home := w.file(t.File)
		all, packageOf := []*file{home}, home.hooks().Package
		for _, id := range w.WithKey(lang.ExtensionKey(home.Defs()[t.Def].Name)) {
			if packageOf != nil && packageOf(w.Path(id)) != packageOf(home.path()) {
				continue
			}
			// What a test adds to a type is hidden from source, unless the two share a package.
			if f := w.file(id); f != home && f.language.SameFamily(home.language) && (home.isTest() || !f.isTest() || packageOf != nil) {
				all = append(all, f)
			}
		}
		return all
	}).([]*file)
}

// partsOf lists the Defs that make up a type. A partial or reopened class has several.
func (b *binder) partsOf(t index.DefRef) []index.DefRef {
	home, d := b.file(t.File), b.def(t)
	parts := []index.DefRef{t}
	if !d.Kind.IsType() || home.Signature(t.Def).Receiver == lang.Unknown && !home.scoping().TypesAreNamespaces {
		return parts
	}
	for _, f := range b.filesExtending(t) {
		parts = append(parts, f.refs(d.Name, func(i int, other *lang.Def) bool {
			return f.ref(i) != t && other.Kind == d.Kind && other.Owner == d.Owner &&
				f.SpaceOf(lang.Scope(i)) == home.SpaceOf(lang.Scope(t.Def))
		})...)
	}
	return parts
}
