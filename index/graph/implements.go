package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// implementedBy returns the edges of the kind Implements that leave a node.
func (b *binder) implementedBy(n index.DefRef) []use {
	var uses []use
	for _, to := range append(b.overridden(n), b.satisfied(n)...) {
		uses = append(uses, b.implementation(n, to))
	}
	return uses
}

// implementation makes an edge whose site is the name of what implements.
func (b *binder) implementation(from, to index.DefRef) use {
	return use{from, to, Implements, from.File, int32(b.def(from).NameStart)}
}

// implementationsOf returns the edges of the kind Implements that reach a node.
func (g *Graph) implementationsOf(n index.DefRef) []use {
	if n.Def == wholeFile {
		return nil
	}
	return locked(g, func() []use {
		b := g.w.newBinder()
		var uses []use
		if b.file(n.File).isOverridable(n.Def) {
			for _, from := range g.w.overriders(b.def(n).Name)[n] {
				uses = append(uses, b.implementation(from, n))
			}
		}
		for _, t := range b.satisfying(n) {
			uses = append(uses, b.implementation(t, n))
		}
		return uses
	})
}

// overriders maps each method of a name to those that implement or override it.
func (w *workspace) overriders(name string) map[index.DefRef][]index.DefRef {
	type key string
	return w.Memo(key(name), func() any {
		overriders := map[index.DefRef][]index.DefRef{}
		for _, method := range w.methodsNamed(name) {
			for _, base := range w.newBinder().overridden(method) {
				overriders[base] = append(overriders[base], method)
			}
		}
		return overriders
	}).(map[index.DefRef][]index.DefRef)
}

// methodsNamed returns the methods of a name, by path.
func (w *workspace) methodsNamed(name string) []index.DefRef {
	type key string
	return w.Memo(key(name), func() any {
		var methods []index.DefRef
		for _, hit := range w.s.Defining(name) {
			if f := w.file(hit.File); !hit.Kind.IsType() && f.isOverridable(hit.Def) && f.defs()[hit.Def].Name == name {
				methods = append(methods, hit.DefRef)
			}
		}
		slices.SortFunc(methods, w.compareRefs)
		return methods
	}).([]index.DefRef)
}

// ownerOf returns the type that a method belongs to.
func (b *binder) ownerOf(method index.DefRef) (index.DefRef, bool) {
	f, d := b.file(method.File), b.def(method)
	if d.Parent >= 0 && f.defs()[d.Parent].Kind.IsType() {
		return f.ref(d.Parent), true
	}
	if owners := b.receiver(f, method.Def).defs; len(owners) > 0 {
		return owners[0], true
	}
	return index.DefRef{}, false
}

// overridden returns the methods that a method implements or overrides.
func (b *binder) overridden(method index.DefRef) []index.DefRef {
	if method.Def == wholeFile || !b.file(method.File).isOverridable(method.Def) {
		return nil
	}
	owner, ok := b.ownerOf(method)
	if !ok {
		return b.expectedAt(method)
	}
	f, name := b.file(method.File), b.def(method).Name
	var bases []index.DefRef
	if f.scoping().ImplicitInterfaces {
		for _, other := range b.interfaceMethods(name) {
			if holder, _ := b.ownerOf(other); b.satisfies(owner, holder) {
				bases = append(bases, other)
			}
		}
		return bases
	}
	for _, ancestor := range b.lineage(owner).types[1:] {
		bases = append(bases, b.withParametersOf(method, b.ownMembers(ancestor, name))...)
	}
	return slices.DeleteFunc(bases, func(base index.DefRef) bool { return base == method })
}

// expectedAt returns the methods that one in an object literal stands for, where the
// literal has a declared type. Its name is then a mention of those.
func (b *binder) expectedAt(method index.DefRef) []index.DefRef {
	f := b.file(method.File)
	m, ok := f.mentionAt(int32(b.def(method).NameStart))
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(b.meaning(f, m).targets()), func(base index.DefRef) bool {
		return base == method || base.Def == wholeFile || b.def(base).Kind != lang.Method
	})
}

// withParametersOf keeps those of one type's members that a method would override.
func (b *binder) withParametersOf(method index.DefRef, members []index.DefRef) []index.DefRef {
	f := b.file(method.File)
	own := f.signature(method.Def)
	members = slices.DeleteFunc(members, func(other index.DefRef) bool {
		return !b.file(other.File).isOverridable(other.Def) || f.scoping().Overloads && b.file(other.File).signature(other.Def).MaxArgs != own.MaxArgs
	})
	if !f.scoping().Overloads {
		return members
	}
	same := slices.DeleteFunc(slices.Clone(members), func(other index.DefRef) bool { return b.shape(other) != own.Shape })
	// A base may spell a parameter's type as a type parameter.
	if len(same) == 0 {
		same = slices.DeleteFunc(members, func(other index.DefRef) bool { return b.shape(other) != 0 })
	}
	if len(same) > 1 {
		return nil // overloads that cannot be told apart
	}
	return same
}

func (b *binder) shape(method index.DefRef) uint32 {
	return b.file(method.File).signature(method.Def).Shape
}

// mayDispatch reports whether a use of a method can reach another that implements
// it. It cannot through "super", nor if the receiver's type is on another branch.
func (b *binder) mayDispatch(u use, method index.DefRef) bool {
	f := b.file(u.file)
	m, _ := f.mentionAt(u.offset)
	var receiver value
	switch e := f.body().Exprs[m.Expr]; {
	case u.kind == Imports, e.Op == lang.OpMember && f.body().Exprs[e.X].Op == lang.OpSuper:
		return false
	case e.Op == lang.OpMember:
		receiver = b.typeOf(b.eval(f, m.Scope, e.X))
	case u.from.Def != wholeFile:
		if owner, ok := b.ownerOf(u.from); ok && slices.Contains(b.typeMember(owner, f.nameOf(m), anyArgs).defs, u.to) {
			receiver.defs = []index.DefRef{owner}
		}
	}
	owner, named := b.ownerOf(method)
	if !named { // the keys of literals, its own among them, are no way to reach it
		return u.kind == Calls
	}
	return receiver.defs == nil || f.scoping().ImplicitInterfaces ||
		slices.ContainsFunc(receiver.defs, func(t index.DefRef) bool {
			return b.def(t).Kind == lang.Type || slices.Contains(b.lineage(owner).types, t)
		})
}
