package kotlin

import (
	"slices"

	"sextant/index/lang/internal/extension"
	"sextant/index/lang/internal/jvm"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: jvm.Family, Builtins: builtins(),
		ImplicitThis: true, Overloads: true, Properties: true, DottedReceivers: true,
		Hooks: rule.Hooks{InDef: inDef, Admits: admits, Extensions: extension.Imported.Find},
	}
}

// inDef allows for an extension's receiver being its "this".
func inDef(b rule.Binder, f rule.Source, def int, name string, want rule.Want) rule.Value {
	return extension.Imported.InReceiver(b, f, def, name, want, extension.InDef(b, f, def, name, want))
}

// admits passes over an extension of the file's own package if it takes other arguments,
// or if the file also imports its name. A bare name then more likely means the import.
func admits(b rule.Binder, f rule.Source, candidate rule.DefRef, want rule.Want) bool {
	d, home := b.Def(candidate), b.Source(candidate.File)
	if d.Kind.IsType() || !rule.HasReceiver(home, candidate.Def) {
		return true
	}
	return !slices.Contains(b.ImportNames(f), d.Name) && want.Accepts(home, candidate.Def)
}
