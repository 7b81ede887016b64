// Package extension holds what Kotlin, Scala and Swift share: finding the functions and
// properties that code adds to a type from outside it. Such a Def has a Receiver.
package extension

import (
	"slices"
	"strings"
	"unicode"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

// A Finder finds extensions by the rules of one language.
type Finder struct {
	// Visible lists the extensions of a name that a file can see.
	Visible func(b rule.Binder, from rule.Source, name string) []rule.DefRef
	// MayBe reports whether v may be of a receiver's type, although that cannot be shown.
	MayBe func(v, receiver rule.Value) bool
}

// Imported is the Finder of a language whose extensions must be in scope, as any other
// function must.
var Imported = Finder{
	Visible: func(b rule.Binder, from rule.Source, name string) []rule.DefRef {
		return In(b, from, b.WithKey(facts.ExtensionMethodKey(name)), name, func(ref rule.DefRef) bool { return isInScope(b, from, ref) })
	},
	MayBe: func(v, receiver rule.Value) bool {
		return !receiver.Found() || v.Defs == nil && v.TypeName == "" && v.Element == nil
	},
}

// In lists the extensions of a name in some files. Those in other files than from must not
// be private, and keep must accept them.
func In(b rule.Binder, from rule.Source, files []rule.File, name string, keep func(rule.DefRef) bool) []rule.DefRef {
	var found []rule.DefRef
	for _, id := range files {
		f := b.Source(id)
		found = append(found, rule.DefsNamed(f, name, func(def int, _ *facts.Def) bool {
			return family(f) == family(from) && rule.HasReceiver(f, def) && (id == from.ID() || !f.IsPrivate(def) && keep(rule.Ref(f, def)))
		})...)
	}
	return found
}

func family(f rule.Source) string { return f.Semantics().Scoping.Family }

// isInScope reports whether from can name an extension, or the implicit class that holds
// it. Such a class has a Receiver too.
func isInScope(b rule.Binder, from rule.Source, ref rule.DefRef) bool {
	if parent := b.Def(ref).Parent; parent >= 0 && rule.HasReceiver(b.Source(ref.File), parent) {
		ref.Def = parent
	}
	return b.CanName(from, ref) || slices.ContainsFunc(from.Header().Imports, func(imp facts.Import) bool {
		return imp.Scope >= 0 && slices.Contains(b.Resolve(from, imp.Scope, b.Def(ref).Name, rule.Anything).Defs, ref)
	})
}

// Find is the hook [rule.Hooks.Extensions].
func (x Finder) Find(b rule.Binder, from rule.Source, v rule.Value, name string, want rule.Want) []rule.DefRef {
	if exact := x.Exact(b, from, v, name, want); exact != nil {
		return exact
	}
	if v.Defs != nil {
		if _, open := b.Lineage(v.Defs[0]); !open {
			return nil
		}
	}
	return x.sole(b, from, v, name, want)
}

// Exact finds the extensions whose receiver is the type of v, or the nearest of its
// ancestors that has any.
func (x Finder) Exact(b rule.Binder, from rule.Source, v rule.Value, name string, want rule.Want) []rule.DefRef {
	candidates := x.candidates(b, from, name, want)
	if len(candidates) == 0 {
		return nil
	}
	for _, t := range b.Supertypes(v) {
		if found := rule.Filter(candidates, func(ref rule.DefRef) bool { return isSameType(receiverOf(b, ref), t) }); found != nil {
			return found
		}
	}
	return nil
}

// sole serves a value whose type depends on a library, as in a chain of modifiers. The
// ancestors of such a type are not known. So a call binds only if all the extensions in
// scope have one receiver, and no type of the workspace has a method of that name.
func (x Finder) sole(b rule.Binder, from rule.Source, v rule.Value, name string, want rule.Want) []rule.DefRef {
	candidates := x.candidates(b, from, name, want)
	// A name of one word, such as "split", is too likely to be the library's own.
	if len(candidates) == 0 || strings.LastIndexFunc(name, unicode.IsUpper) < 1 {
		return nil
	}
	receiver := receiverOf(b, candidates[0])
	differs := func(ref rule.DefRef) bool {
		return !b.Def(ref).Kind.IsFunc() || !isSameType(receiverOf(b, ref), receiver)
	}
	if !x.MayBe(v, receiver) || slices.ContainsFunc(candidates, differs) || isMethodName(b, family(from), name) {
		return nil
	}
	return candidates
}

// candidates lists the extensions of a name that from can see, and that are wanted.
func (x Finder) candidates(b rule.Binder, from rule.Source, name string, want rule.Want) []rule.DefRef {
	if !b.HasKey(facts.ExtensionMethodKey(name)) {
		return nil
	}
	visible := b.Remember(from, name, func() rule.Value { return rule.Value{Defs: x.Visible(b, from, name)} })
	return want.Filter(b, visible.Defs)
}

func receiverOf(b rule.Binder, ref rule.DefRef) rule.Value {
	return b.Receiver(b.Source(ref.File), ref.Def)
}

// isSameType compares a receiver with a type. A library's types are compared by their
// names, and containers by their elements. An element that is a type parameter fits any.
func isSameType(receiver, t rule.Value) bool {
	switch {
	case t.Defs != nil:
		return slices.Contains(receiver.Defs, t.Defs[0])
	case receiver.Element != nil && t.Element != nil:
		return !receiver.Element.Known() || isSameType(*receiver.Element, *t.Element)
	}
	return receiver.Library && t.Library && receiver.TypeName == t.TypeName && receiver.Element == nil && t.Element == nil
}

// isMethodName reports whether any type in a family has a method of its own by a name.
func isMethodName(w rule.Workspace, inFamily, name string) bool {
	type key struct{ family, name string }
	return rule.Memo(w, key{inFamily, name}, func() bool {
		return slices.ContainsFunc(w.Defining(name, func(string) bool { return true }), func(id rule.File) bool {
			f := w.Source(id)
			return family(f) == inFamily && rule.DefsNamed(f, name, func(def int, d *facts.Def) bool {
				return d.Kind == facts.Method && !rule.HasReceiver(f, def)
			}) != nil
		})
	})
}

// InDef is the hook [rule.Hooks.InDef]. A type shows its members, and a function the
// Defs inside it.
func InDef(b rule.Binder, f rule.Source, def int, name string, want rule.Want) rule.Value {
	if f.Defs()[def].Kind.IsType() {
		return b.TypeMember(rule.Ref(f, def), name, want)
	}
	return rule.Value{Defs: rule.DefsNamed(f, name, func(_ int, child *facts.Def) bool { return child.Parent == def && child.Kind != facts.Method })}
}

// InReceiver goes on from what InDef gave, where an extension sees the members of its
// receiver unqualified, other extensions among them.
func (x Finder) InReceiver(b rule.Binder, f rule.Source, def int, name string, want rule.Want, v rule.Value) rule.Value {
	if v.Found() || !rule.HasReceiver(f, def) {
		return v
	}
	this := b.Receiver(f, def)
	for _, t := range this.Defs {
		v = v.Merge(b.TypeMember(t, name, want))
	}
	if v.Found() {
		return v
	}
	return v.Merge(rule.Value{Defs: x.Exact(b, f, this, name, want)})
}
