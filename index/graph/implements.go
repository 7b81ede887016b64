package graph

import (
	"iter"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// implementedBy returns the edges of the kind Implements that leave a node.
func (b *binder) implementedBy(n index.DefRef) []Use {
	targets := b.overridden(n)
	if c := b.conformance(n); c != nil {
		targets = append(targets, c.Interfaces(b.forHooks(), n)...)
	}
	var uses []Use
	for _, to := range targets {
		uses = append(uses, b.implementation(n, to))
	}
	return uses
}

// conformance returns how a type implements interfaces without saying so. It is nil if its
// language has no such way, and for any other node.
func (b *binder) conformance(n index.DefRef) lang.Conformance {
	if n.Def == wholeFile || !b.def(n).Kind.IsType() {
		return nil
	}
	return b.file(n.File).hooks().Conformance
}

// isOverridable reports whether a Def is a method or a property.
func (f *file) isOverridable(def int) bool {
	d := &f.Defs()[def]
	return d.Kind == lang.Method || f.scoping().Properties && d.Owner != "" && (d.Kind == lang.Variable || d.Kind == lang.Constant)
}

// implementation makes an edge whose site is the name of what implements.
func (b *binder) implementation(from, to index.DefRef) Use {
	return Use{Edge: Edge{From: from, To: to, Kind: Implements}, Site: Site{from.File, b.def(from).NameStart}}
}

// implementations yields the methods that implement or override a method, at any
// distance, and the types that satisfy an interface without saying so. A type that does
// say so has an edge of the kind Inherits.
func (g *Graph) implementations(n index.DefRef, q Query) iter.Seq[Use] {
	if n.Def == wholeFile || !q.Kinds.Has(Implements) {
		return slices.Values[[]Use](nil)
	}
	return slices.Values(locked(g, func() []Use {
		b := g.w.newBinder()
		var uses []Use
		if b.file(n.File).isOverridable(n.Def) {
			for _, from := range g.w.overriders(b.def(n).Name)[n] {
				uses = append(uses, b.implementation(from, n))
			}
		}
		if c := b.conformance(n); c != nil {
			for _, t := range c.Satisfying(b.forHooks(), n) {
				uses = append(uses, b.implementation(t, n))
			}
		}
		return g.w.sortUses(uses)
	}))
}

// Overridden returns the methods that a method implements or overrides.
func (g *Graph) Overridden(n index.DefRef) []index.DefRef {
	return locked(g, func() []index.DefRef { return slices.Clone(g.w.newBinder().overridden(n)) })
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
			if f := w.file(hit.File); !hit.Kind.IsType() && f.isOverridable(hit.Def) && f.Defs()[hit.Def].Name == name {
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
	if d.Parent >= 0 && f.Defs()[d.Parent].Kind.IsType() {
		return f.ref(d.Parent), true
	}
	if owners := b.receiver(f, method.Def).Defs; len(owners) > 0 {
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
	if c := b.file(method.File).hooks().Conformance; c != nil {
		return c.Fulfilled(b.forHooks(), owner, method)
	}
	var bases []index.DefRef
	for _, ancestor := range b.lineage(owner).types[1:] {
		bases = append(bases, b.withParametersOf(method, b.ownMembers(ancestor, b.def(method).Name))...)
	}
	return slices.DeleteFunc(bases, func(base index.DefRef) bool { return base == method })
}

// expectedAt returns the methods that a method of an object literal implements. If the
// literal has a declared type, the facts record the method's name as a mention of that
// type's member.
func (b *binder) expectedAt(method index.DefRef) []index.DefRef {
	f := b.file(method.File)
	m, ok := f.mentionAt(int32(b.def(method).NameStart))
	if !ok {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(b.meaning(f, m).Targets()), func(base index.DefRef) bool {
		return base == method || base.Def == wholeFile || b.def(base).Kind != lang.Method
	})
}

// withParametersOf keeps those members of one ancestor that a method overrides. Where
// there are overloads, the parameters must match.
func (b *binder) withParametersOf(method index.DefRef, members []index.DefRef) []index.DefRef {
	f := b.file(method.File)
	own := f.Signature(method.Def)
	members = slices.DeleteFunc(members, func(other index.DefRef) bool {
		return !b.file(other.File).isOverridable(other.Def) || f.scoping().Overloads && b.file(other.File).Signature(other.Def).MaxArgs != own.MaxArgs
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
	return b.file(method.File).Signature(method.Def).Shape
}

// mayDispatch reports whether u, which is a use of a method that the given one
// implements, can reach the given one at run time. It cannot through "super", nor if
// the receiver's type is on another branch of the hierarchy.
func (b *binder) mayDispatch(u Use, method index.DefRef) bool {
	f := b.file(u.Site.File)
	m, _ := f.mentionAt(int32(u.Site.Offset))
	var receiver value
	switch e := f.Body().Exprs[m.Expr]; {
	case u.Kind == Imports, e.Op == lang.OpMember && f.Body().Exprs[e.X].Op == lang.OpSuper:
		return false
	case e.Op == lang.OpMember:
		receiver = b.typeOf(b.eval(f, m.Scope, e.X))
	case u.From.Def != wholeFile:
		if owner, ok := b.ownerOf(u.From); ok && slices.Contains(b.typeMember(owner, f.nameOf(m), lang.Anything).Defs, u.To) {
			receiver.Defs = []index.DefRef{owner}
		}
	}
	owner, named := b.ownerOf(method)
	if !named { // it is in an object literal, and the keys of other literals do not reach it
		return u.Kind == Calls
	}
	return receiver.Defs == nil || f.hooks().Conformance != nil ||
		slices.ContainsFunc(receiver.Defs, func(t index.DefRef) bool {
			return b.def(t).Kind == lang.Type || slices.Contains(b.lineage(owner).types, t)
		})
}
