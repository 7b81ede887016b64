package scala

import (
	"slices"
	"strings"

	"sextant/index/lang/internal/extension"
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/jvm"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: jvm.Family, Builtins: builtins(),
		ImplicitThis: true, Overloads: true, Properties: true, DottedReceivers: true, ChainedImports: true,
		Hooks: rule.Hooks{InDef: extension.InDef, Admits: admits, Extensions: extension.Imported.Find},
	}
}

// admits lets a wildcard import win over what another file of the same package defines, which has
// the lowest precedence of all.
func admits(b rule.Binder, f rule.Source, candidate rule.DefRef, want rule.Want) bool {
	if candidate.File == f.ID() {
		return true
	}
	name := b.Def(candidate).Name
	// An import that starts with the name cannot be what provides it.
	isOther := func(imp *facts.Import) bool { return imp.Scope < 0 && !strings.HasPrefix(imp.Path+".", name+".") }
	imported := b.InWildcards(f, f, name, want, isOther)
	return imported.Defs == nil || slices.Contains(imported.Defs, candidate)
}
