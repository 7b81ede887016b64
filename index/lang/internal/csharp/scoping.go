package csharp

import (
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: "csharp", Builtins: builtins(), ImplicitThis: true, Overloads: true,
		Hooks: rule.Hooks{Extensions: extensionMethods},
	}
}

// extensionMethods finds the static methods whose first parameter takes v, in the
// classes that from can see.
func extensionMethods(b rule.Binder, from rule.Source, v rule.Value, name string, want rule.Want) []rule.DefRef {
	var found []rule.DefRef
	search := func(typeName string, extends func(receiver rule.Value) bool) {
		for _, id := range b.WithKey(facts.ExtensionKey(typeName)) {
			f := b.Source(id)
			found = append(found, rule.DefsNamed(f, name, func(def int, d *facts.Def) bool {
				return d.Parent >= 0 && f.Body().LastName(f.Signature(def).Receiver) == typeName &&
					extends(b.Receiver(f, def)) && b.CanName(from, rule.Ref(f, d.Parent))
			})...)
		}
	}
	if v.TypeName != "" {
		search(v.TypeName, func(receiver rule.Value) bool { return !receiver.Found() })
	}
	for _, t := range v.Defs {
		types, _ := b.Lineage(t)
		for _, ancestor := range types {
			search(b.Def(ancestor).Name, func(receiver rule.Value) bool { return slices.Contains(receiver.Defs, ancestor) })
		}
	}
	return want.Narrow(b, found)
}
