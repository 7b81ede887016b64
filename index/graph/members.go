package graph

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"sextant/index"
	"sextant/index/lang"
)

// member finds what "v.name" means to code in from.
func (b *binder) member(from *file, v value, name string, args int) value {
	if v.isModule() {
		m := b.moduleMember(from, v.family, v.module, name, args)
		if !m.known() && name != lang.DefaultName {
			// What require returns may be the default export, with members of its own.
			if main := b.orDefaultExport(v); main.defs != nil && !main.isModule() {
				return b.member(from, main, name, args)
			}
		}
		return m
	}
	var m value
	if v.defs != nil && !b.def(v.defs[0]).Kind.IsType() {
		// An object literal holds its methods, and any function may be given some.
		if m.defs = b.ownMembers(v.defs[0], name); m.found() {
			return m
		}
		v = b.typeOf(v)
		if v.isModule() {
			return b.moduleMember(from, v.family, v.module, name, args)
		}
	}
	if inSpace := b.besideType(from, v, name); inSpace.found() {
		return inSpace
	}
	if b.isNamespaceType(v) {
		return b.namespaceMember(from, v, name, args)
	}
	if v.library {
		// What a library's object holds, unlike what its module does, may be anything.
		// A local stands for its type, which by convention has a capital.
		first, _ := utf8.DecodeRuneInString(v.typeName)
		m = value{library: true, derived: v.derived || v.instance || unicode.IsUpper(first), memberOf: new(v)}
	}
	if v.structure != nil {
		return b.structureMember(*v.structure, name, args)
	}
	for _, t := range v.defs {
		if m = m.merge(b.typeMember(t, name, args)); m.found() {
			return m
		}
	}
	if from != nil && from.scoping().ExtensionMethods {
		return m.merge(value{defs: b.narrowOverloads(b.extensionMethods(from, v, name), args)})
	}
	if from != nil && from.scoping().HasExtensions() {
		return m.merge(value{defs: b.extensions(from, v, name, args)})
	}
	return m
}

// typeMember finds a member that a type has or inherits.
func (b *binder) typeMember(t index.DefRef, name string, args int) value {
	key := valueKey{file: b.file(t.File), kind: memberKey, scope: lang.Scope(t.Def), n: args, name: name}
	return b.amongOverloads(key, func() value { return b.findMember(t, name, args) })
}

// amongOverloads keeps the result of a search that had many Defs to choose from.
func (b *binder) amongOverloads(key valueKey, search func() value) value {
	v, ok := b.values[key]
	if !ok {
		if v = search(); len(v.defs) > maxTargets {
			b.values[key] = v
		}
	}
	return v
}

func (b *binder) findMember(t index.DefRef, name string, args int) value {
	var unfit []index.DefRef // overloads that take other arguments
	line := b.lineage(t)
	for _, ancestor := range line.types {
		defs := b.ownMembers(ancestor, name)
		// A name that is not called means a property before a method.
		if defs != nil && args == anyArgs && b.file(ancestor.File).isExtensible() {
			if v := b.field(ancestor, name); v.field {
				return v
			}
		}
		if fit := b.accepting(defs, args); len(fit) > 0 {
			return value{defs: fit}
		}
		if args == onlyTypes {
			continue
		}
		if unfit == nil && args != noMethods {
			unfit = defs
		}
		if v := b.field(ancestor, name); v.field && unfit == nil {
			return v
		}
	}
	for _, s := range line.structures {
		if v := b.structureMember(s, name, args); v.found() {
			return v
		}
	}
	if line.leavesWorkspace {
		return value{library: true, derived: true, memberOf: &value{derived: true}}
	}
	return value{defs: unfit}
}

// ownMembers finds the Defs that belong to a type, inside it or elsewhere.
func (b *binder) ownMembers(t index.DefRef, name string) []index.DefRef {
	scoping := b.file(t.File).scoping()
	parts := b.partsOf(t)
	var defs []index.DefRef
	for _, f := range b.filesExtending(t) {
		defs = append(defs, f.refs(name, func(i int, d *lang.Def) bool {
			if d.Kind == lang.Constructor && scoping.ImplicitThis {
				return false // its name means the type
			}
			if d.Parent >= 0 && slices.Contains(parts, f.ref(d.Parent)) && d.Owner != "" {
				return b.def(t).Kind.IsType() || d.Kind == lang.Method
			}
			return f.mayJoinType(i) && b.isMethodOf(f, i, t)
		})...)
	}
	return defs
}

// isMethodOf reports whether a Def is a method of t that is written outside it.
func (b *binder) isMethodOf(f *file, def int, t index.DefRef) bool {
	return b.isSpelledAs(f, f.signature(def).Receiver, t) && slices.Contains(b.receiver(f, def).defs, t)
}

// isSpelledAs reports whether an expression is spelled as t is. It saves evaluating
// most expressions.
func (b *binder) isSpelledAs(f *file, id lang.ExprID, t index.DefRef) bool {
	return id != lang.Unknown && (f.body().LastName(id) == b.def(t).Name || f.body().Exprs[id].Op == lang.OpDef)
}

// receiver evaluates the type that a method written outside it belongs to.
func (b *binder) receiver(f *file, def int) value {
	return b.eval(f, f.outside(def), f.signature(def).Receiver)
}

// filesExtending lists the files that may add members or bases to a type, its own first.
func (w *workspace) filesExtending(t index.DefRef) []*file {
	type key index.DefRef
	return w.Memo(key(t), func() any {
		home := w.file(t.File)
		all := []*file{home}
		for _, id := range w.WithKey(lang.ExtensionKey(home.defs()[t.Def].Name)) {
			if home.scoping().FolderPackages && lang.Dir(w.Path(id)) != lang.Dir(home.path()) {
				continue
			}
			// What a test adds to a type is not there for source.
			if f := w.file(index.FileID(id)); f != home && f.language.SameFamily(home.language) && (home.isTest() || !f.isTest() || f.scoping().FolderPackages) {
				all = append(all, f)
			}
		}
		return all
	}).([]*file)
}

// partsOf lists the Defs that make up a type. A partial class of C# has
// several.
func (b *binder) partsOf(t index.DefRef) []index.DefRef {
	home, d := b.file(t.File), b.def(t)
	parts := []index.DefRef{t}
	if !d.Kind.IsType() || home.signature(t.Def).Receiver == lang.Unknown && !home.scoping().FullNames {
		return parts
	}
	for _, f := range b.filesExtending(t) {
		parts = append(parts, f.refs(d.Name, func(i int, other *lang.Def) bool {
			return f.ref(i) != t && other.Kind == d.Kind && other.Owner == d.Owner &&
				f.spaceOf(lang.Scope(i)) == home.spaceOf(lang.Scope(t.Def))
		})...)
	}
	return parts
}

// field evaluates a field that a type itself declares.
func (b *binder) field(t index.DefRef, name string) value {
	for _, part := range b.partsOf(t) {
		f := b.file(part.File)
		for i, field := range f.body().Fields {
			if field.Owner != part.Def || field.Name != name {
				continue
			}
			return b.remembered(valueKey{file: f, kind: fieldKey, n: i}, func() value {
				v := instanceOf(b.typeOf(b.eval(f, field.Scope, field.Type)))
				v.field = true
				return v
			})
		}
	}
	return value{}
}

// extensionMethods finds the static methods that extend v's type, in the
// classes that from can see.
func (b *binder) extensionMethods(from *file, v value, name string) []index.DefRef {
	var found []index.DefRef
	search := func(typeName string, extends func(value) bool) {
		for _, id := range b.WithKey(lang.ExtensionKey(typeName)) {
			f := b.file(index.FileID(id))
			found = append(found, f.refs(name, func(i int, d *lang.Def) bool {
				return d.Parent >= 0 && f.body().LastName(f.signature(i).Receiver) == typeName &&
					extends(b.receiver(f, i)) && b.canName(from, f.ref(d.Parent))
			})...)
		}
	}
	if v.typeName != "" {
		search(v.typeName, func(receiver value) bool { return !receiver.found() })
	}
	for _, t := range v.defs {
		for _, ancestor := range b.lineage(t).types {
			search(b.def(ancestor).Name, func(receiver value) bool { return slices.Contains(receiver.defs, ancestor) })
		}
	}
	return found
}

// canName reports whether the bare name of a top-level type means it in from.
func (b *binder) canName(from *file, t index.DefRef) bool {
	var space string
	if spaces := from.header().Spaces; len(spaces) > 0 {
		space = spaces[len(spaces)-1].Name
	}
	name := b.def(t).Name
	v := b.atTopLevel(from, space, name, anyArgs, true)
	if v.isModule() && v.defs == nil { // a namespace hides the name, but not the type's extensions
		v = b.wildcardImports(from, name, anyArgs, func(imp *lang.Import) bool { return imp.Scope < 0 })
	}
	return slices.Contains(v.defs, t)
}

// A lineage is a type and its ancestors, in the order in which they are searched.
type lineage struct {
	types           []index.DefRef
	structures      []structure // the ancestors that have no name
	pending         bool        // it is still being worked out
	leavesWorkspace bool        // some ancestor is a library's, and may have any member
}

// lineage works out the lineage of a type.
func (b *binder) lineage(t index.DefRef) lineage {
	line, ok := b.lineages[t]
	if ok {
		b.cutShort = b.cutShort || line.pending
		return line
	}
	if line, ok = b.settledLineages[t]; ok && b.depth < maxDepth/2 {
		return line
	}
	line = lineage{types: []index.DefRef{t}}
	if b.depth >= maxDepth {
		b.cutShort = true
		return line
	}
	b.lineages[t] = lineage{types: line.types, pending: true} // a type that inherits from itself finds this, and stops
	b.depth++
	bases := b.bases(t)
	if b.file(t.File).scoping().FolderPackages { // among embedded types, the shallowest member wins
		for _, base := range bases {
			line.types = append(line.types, base.defs...)
		}
	}
	for _, base := range bases {
		line.leavesWorkspace = line.leavesWorkspace || base.library
		if base.structure != nil {
			line.structures = append(line.structures, *base.structure)
		}
		for _, ref := range base.defs {
			inherited := b.lineage(ref)
			for _, s := range inherited.structures {
				if !slices.Contains(line.structures, s) {
					line.structures = append(line.structures, s)
				}
			}
			line.leavesWorkspace = line.leavesWorkspace || inherited.leavesWorkspace
			line.types = extendLineage(line.types, inherited.types, b.file(t.File).scoping().FolderPackages)
		}
	}
	b.depth--
	b.lineages[t] = line
	// A long one would let a later question see further than maxDepth lets this one.
	if !b.cutShort && len(line.types) < maxDepth/10 && line.structures == nil {
		b.settledLineages[t] = line
	}
	return line
}

// extendLineage appends ancestors. One that is there already moves to the end,
// after all that derive from it, unless keepFirst is set.
func extendLineage(types, ancestors []index.DefRef, keepFirst bool) []index.DefRef {
	for _, ancestor := range ancestors {
		if i := slices.Index(types, ancestor); i == 0 || i > 0 && keepFirst {
			continue
		} else if i > 0 {
			types = slices.Delete(types, i, i+1)
		}
		types = append(types, ancestor)
	}
	return types
}

// bases evaluates what a type directly extends, or is an alias of.
func (b *binder) bases(t index.DefRef) []value {
	var all []value
	if b.def(t).Kind == lang.Type {
		all = append(all, b.declaredType(t, 0))
	}
	parts := b.partsOf(t)
	for _, f := range b.filesExtending(t) {
		for _, base := range f.body().Bases {
			if b.isSpelledAs(f, base.Type, t) && slices.ContainsFunc(b.eval(f, base.Scope, base.Type).defs, func(ref index.DefRef) bool { return slices.Contains(parts, ref) }) {
				all = append(all, b.typeOf(b.eval(f, base.Scope, base.Base)))
			}
		}
	}
	if b.file(t.File).scoping().FullNames { // what is mixed in last is searched first
		slices.Reverse(all)
	}
	return all
}

// super evaluates to the direct bases of a type.
func (b *binder) super(v value) value {
	if v.defs == nil {
		return value{}
	}
	var inherited value
	for _, base := range b.bases(v.defs[0]) {
		inherited.defs = append(inherited.defs, base.defs...)
		inherited.library = inherited.library || base.library
	}
	inherited.instance = v.instance || !b.isNamespaceType(v)
	return inherited
}
