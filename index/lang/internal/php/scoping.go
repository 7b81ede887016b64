package php

import (
	"slices"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: "php", Builtins: builtins(), FieldMark: fieldMark, ClosedSpaces: true, DeepImports: true,
		Hooks: rule.Hooks{Admits: admits, Member: inNamesakeSpace},
	}
}

// inNamesakeSpace finds a name in the namespace that is called like the class v, since
// App\Mail\Welcome is no member of the class App\Mail.
func inNamesakeSpace(b rule.Binder, from rule.Source, v rule.Value, name string, _ rule.Want) (rule.Value, bool) {
	if v.Defs == nil || v.Instance || !facts.StartsUpper(name) {
		return rule.Value{}, false
	}
	class, f := v.Defs[0], b.Source(v.Defs[0].File)
	space, ok := f.Semantics().Rule.Child(b, rule.SpaceModule(f.SpaceOf(facts.Scope(class.Def))), b.Def(class).Name)
	if !ok {
		return rule.Value{}, false
	}
	found := b.Member(from, f.Semantics().ModuleValue(space), name, rule.Anything)
	return found, found.Found()
}

// admits keeps code in a namespace from falling back on a global class. Only functions and
// constants do that.
func admits(b rule.Binder, f rule.Source, candidate rule.DefRef, _ rule.Want) bool {
	spaces := f.Header().Spaces
	return !b.Def(candidate).Kind.IsType() || b.Source(candidate.File).SpaceOf(facts.Scope(candidate.Def)) != "" ||
		len(spaces) == 0 || slices.ContainsFunc(spaces, func(s facts.Space) bool { return s.Name == "" })
}
