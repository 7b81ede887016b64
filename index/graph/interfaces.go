package graph

import (
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"

	"sextant/index"
	"sextant/index/lang"
)

// This file matches types with the interfaces that they satisfy without saying so.

// A methodSet holds the methods that a type has or inherits, by name.
type methodSet struct {
	methods map[string]index.DefRef
	// partial is set if a library's type adds methods, which cannot be known.
	partial bool
}

func (w *workspace) methodSet(t index.DefRef) methodSet {
	type key index.DefRef
	return w.Memo(key(t), func() any {
		b := w.newBinder()
		line := b.lineage(t)
		set := methodSet{map[string]index.DefRef{}, line.leavesWorkspace}
		for _, ancestor := range line.types {
			for _, member := range slices.SortedFunc(maps.Keys(w.extent(ancestor).defs), w.compareRefs) {
				d := b.def(member)
				if _, hidden := set.methods[d.Name]; !hidden && d.Kind == lang.Method {
					set.methods[d.Name] = member
				}
			}
		}
		return set
	}).(methodSet)
}

// isImplicitInterface reports whether a type can implement n without naming it.
func (b *binder) isImplicitInterface(n index.DefRef) bool {
	return n.Def != wholeFile && b.file(n.File).scoping().ImplicitInterfaces && b.def(n).Kind == lang.Interface
}

// interfaceMethods returns the methods of a name that such interfaces declare.
func (b *binder) interfaceMethods(name string) []index.DefRef {
	type key string
	return b.Memo(key(name), func() any {
		return slices.DeleteFunc(slices.Clone(b.methodsNamed(name)), func(method index.DefRef) bool {
			return !b.isImplicitInterface(b.file(method.File).ref(b.def(method).Parent))
		})
	}).([]index.DefRef)
}

// satisfies reports whether a type has all the methods of an interface, and those
// are known.
func (b *binder) satisfies(t, iface index.DefRef) bool {
	return b.def(t).Kind != lang.Interface && !b.methodSet(iface).partial && b.hasMethodsOf(t, iface)
}

// hasMethodsOf reports whether a type has the methods of an interface that are
// declared in the workspace, if there are any.
func (b *binder) hasMethodsOf(t, iface index.DefRef) bool {
	wanted, has := b.methodSet(iface).methods, b.methodSet(t).methods
	for name, want := range wanted {
		method, ok := has[name]
		if !ok || b.shape(method) != b.shape(want) {
			return false
		}
		// A name that is not exported belongs to its package.
		if first, _ := utf8.DecodeRuneInString(name); !unicode.IsUpper(first) && lang.Dir(b.s.Path(method.File)) != lang.Dir(b.s.Path(want.File)) {
			return false
		}
	}
	return len(wanted) > 0
}

// satisfied returns the interfaces that a type satisfies.
func (b *binder) satisfied(t index.DefRef) []index.DefRef {
	if t.Def == wholeFile || !b.file(t.File).scoping().ImplicitInterfaces || !b.def(t).Kind.IsType() {
		return nil
	}
	var declaring []index.DefRef
	for name := range b.methodSet(t).methods {
		for _, method := range b.interfaceMethods(name) {
			iface, _ := b.ownerOf(method)
			declaring = append(declaring, iface)
		}
	}
	return b.withHeirs(declaring, b.isImplicitInterface, func(iface index.DefRef) bool { return b.satisfies(t, iface) })
}

// satisfying returns the types that satisfy an interface.
func (b *binder) satisfying(iface index.DefRef) []index.DefRef {
	if !b.isImplicitInterface(iface) {
		return nil
	}
	// Any one method finds them all, so take the rarest.
	var rarest []index.DefRef
	for name := range b.methodSet(iface).methods {
		if methods := b.methodsNamed(name); rarest == nil || len(methods) < len(rarest) {
			rarest = methods
		}
	}
	var owners []index.DefRef
	for _, method := range rarest {
		if owner, ok := b.ownerOf(method); ok && b.file(owner.File).scoping().ImplicitInterfaces {
			owners = append(owners, owner)
		}
	}
	return b.withHeirs(owners, func(index.DefRef) bool { return true }, func(t index.DefRef) bool { return b.satisfies(t, iface) })
}

// withHeirs adds to some types all that embed them, as far as follow accepts, and
// returns those that keep accepts.
func (b *binder) withHeirs(types []index.DefRef, follow, keep func(index.DefRef) bool) []index.DefRef {
	var kept []index.DefRef
	for seen := map[index.DefRef]bool{}; len(types) > 0; types = types[1:] {
		if t := types[0]; !seen[t] && follow(t) {
			seen[t], types = true, append(types, b.heirs(t)...)
			if keep(t) {
				kept = append(kept, t)
			}
		}
	}
	return kept
}

// heirs returns the types that directly embed a type.
func (w *workspace) heirs(t index.DefRef) []index.DefRef {
	type key index.DefRef
	return w.Memo(key(t), func() any {
		var heirs []index.DefRef
		b := w.newBinder()
		for _, id := range w.WithKey(lang.CallKey(b.def(t).Name)) {
			f := w.file(index.FileID(id))
			for _, base := range f.body().Bases {
				if b.isSpelledAs(f, base.Base, t) && slices.Contains(b.eval(f, base.Scope, base.Base).defs, t) {
					heirs = append(heirs, b.eval(f, base.Scope, base.Type).defs...)
				}
			}
		}
		return heirs
	}).([]index.DefRef)
}
