package elixir

import (
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/fullname"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: "elixir", Builtins: builtins(), FieldMark: fieldMark,
		TypesAreNamespaces: true, DeepImports: true, LastBaseFirst: true, PunctuatedNames: true, Overloads: true,
		Hooks: rule.Hooks{Resolve: resolve, Holds: fullname.Holds, Member: member},
	}
}

// resolve allows for "use", which gives a module the imports and aliases of another. The
// name of a module is a full one, unless it is such an alias.
func resolve(b rule.Binder, f rule.Source, scope facts.Scope, name string, want rule.Want) rule.Value {
	if fullname.IsConstant(name) {
		// The name in a "use" skips what is lent, because that depends on it.
		if want != rule.OnlyTypes {
			if v := lent(b, f, scope, name, rule.Anything); v.Found() {
				return v
			}
		}
		return fullname.ConstantIn(b, f, f.Semantics(), "", name)
	}
	v, inner := b.InScopes(f, scope, name, want)
	if inner || v.Found() {
		return v
	}
	v = v.Merge(lent(b, f, scope, name, want))
	// A library's macro may import any module, so its function may be one of ours.
	v.Derived = v.Derived || v.Library
	return v
}

// lent finds a name among the Exported imports of the modules that those around a scope use.
func lent(b rule.Binder, f rule.Source, scope facts.Scope, name string, want rule.Want) rule.Value {
	for s := scope; s >= 0; s = f.Outside(int(s)) {
		if !f.Defs()[s].Kind.IsType() {
			continue
		}
		types, _ := b.Lineage(rule.Ref(f, int(s)))
		for _, used := range types[1:] {
			lender := b.Source(used.File)
			isLent := func(imp *facts.Import) bool { return imp.Has(facts.Exported) && isInside(lender, imp.Scope, used.Def) }
			v := b.Imported(lender, name, isLent)
			if !v.Found() && !fullname.IsConstant(name) {
				v = b.InWildcards(f, lender, name, want, isLent)
			}
			if v.Found() {
				return v
			}
		}
	}
	return rule.Value{}
}

// isInside reports whether a scope is a def, or lies in it.
func isInside(f rule.Source, scope facts.Scope, def int) bool {
	for scope > facts.Scope(def) {
		scope = f.Outside(int(scope))
	}
	return scope == facts.Scope(def)
}

func member(b rule.Binder, from rule.Source, v rule.Value, name string, want rule.Want) (rule.Value, bool) {
	if !fullname.IsType(b, v) {
		return rule.Value{}, false
	}
	if strings.HasPrefix(name, fieldMark) {
		return b.Field(v.Defs[0], name), true
	}
	return fullname.Member(b, from, v, name, want, nil), true
}
