package fullname

import (
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

// IsConstant tells the name of a type or a constant from that of a function.
func IsConstant(name string) bool { return facts.StartsUpper(name) }

// Holds is the hook [rule.Hooks.Holds]. A namespace holds the Defs that have it as their
// Owner, and a file its top-level ones.
func Holds(holder rule.Source, m rule.Module, name string) []rule.DefRef {
	found := rule.DefsNamed(holder, name, func(def int, d *facts.Def) bool {
		return d.Owner == m.Space && (m.File == rule.NoFile || holder.IsTopLevel(def))
	})
	if m.File == rule.NoFile && IsConstant(name) && len(found) > 1 {
		return found[:1] // the others reopen it
	}
	return found
}

// ConstantIn finds a constant, or a namespace that nothing defines, directly in the
// namespace owner. That of the top level is "".
func ConstantIn(b rule.Binder, from rule.Source, language *rule.Semantics, owner, name string) rule.Value {
	return b.Member(from, language.ModuleValue(rule.SpaceModule(owner)), name, rule.Anything)
}

// InheritedConstant finds a constant in the ancestors of a type.
func InheritedConstant(b rule.Binder, from rule.Source, t rule.DefRef, name string) rule.Value {
	// Most names are in no type at all, and need no lineage.
	if !b.HasKey(facts.NestedKey(name)) {
		return rule.Value{}
	}
	types, _ := b.Lineage(t)
	for _, ancestor := range types[1:] {
		if v := ConstantIn(b, from, b.Source(t.File).Semantics(), b.Def(ancestor).Qualified(), name); v.Found() {
			return v
		}
	}
	return rule.Value{}
}

// IsType reports whether v is a type, or an instance of one.
func IsType(b rule.Binder, v rule.Value) bool { return v.Defs != nil && b.Def(v.Defs[0]).Kind.IsType() }

// Member finds a member of v, which is a type or an instance of one. inType, if not nil,
// is asked about each ancestor that has no Def of that name.
func Member(b rule.Binder, from rule.Source, v rule.Value, name string, want rule.Want, inType func(t rule.DefRef) (rule.Value, bool)) rule.Value {
	language, fullName := b.Source(v.Defs[0].File).Semantics(), b.Def(v.Defs[0]).Qualified()
	if IsConstant(name) {
		own := ConstantIn(b, from, language, fullName, name)
		if own.Found() {
			return own
		}
		return own.Merge(InheritedConstant(b, from, v.Defs[0], name))
	}
	missing := rule.Value{Library: v.Library, Derived: true}
	for _, t := range v.Defs {
		types, open := b.Lineage(t)
		for _, ancestor := range types {
			if defs := Reachable(b, v, ancestor, want.Filter(b, b.OwnMembers(ancestor, name))); len(defs) > 0 {
				return rule.Value{Defs: defs}
			}
			if inType != nil {
				if member, ok := inType(ancestor); ok {
					return member
				}
			}
		}
		missing.Library = missing.Library || open
	}
	// Methods may have been given to what a method of the type returns.
	if child, ok := language.Rule.Child(b, rule.SpaceModule(fullName), name); ok && !v.Instance {
		return language.ModuleValue(child)
	}
	return missing
}

// Reachable keeps the members of owner that a receiver can call. A Function belongs to a
// class and a Method to its instances, but a module may lend its methods to either.
func Reachable(b rule.Binder, receiver rule.Value, owner rule.DefRef, members []rule.DefRef) []rule.DefRef {
	isFunction := func(member rule.DefRef) bool { return b.Def(member).Kind == facts.Function }
	switch {
	case receiver.Instance:
		return slices.DeleteFunc(members, isFunction)
	case b.Def(owner).Kind == facts.Class || slices.ContainsFunc(members, isFunction):
		return slices.DeleteFunc(members, func(member rule.DefRef) bool { return !isFunction(member) })
	}
	return members
}
