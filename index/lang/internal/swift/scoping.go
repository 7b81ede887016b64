package swift

import (
	"sextant/index/lang/internal/extension"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: "swift", Builtins: builtins(),
		ImplicitThis: true, Overloads: true, Properties: true, DottedReceivers: true,
		Hooks: rule.Hooks{
			InDef: inDef, Extensions: extensions.Find,
			// Whatever an extension declares, even a type, is a true member of the type that it extends.
			Joins: func(rule.Source, int) bool { return true },
		},
	}
}

// extensions finds what is added to a library's types, or to a protocol. It needs no import
// of its own.
var extensions = extension.Finder{
	Visible: func(b rule.Binder, from rule.Source, name string) []rule.DefRef {
		return extension.In(b, from, extendingFiles(b, from.ID(), name), name, func(rule.DefRef) bool { return true })
	},
	MayBe: func(_, receiver rule.Value) bool { return !receiver.Found() },
}

// inDef lets the code in a type, or in an extension, see all that is added to that type.
func inDef(b rule.Binder, f rule.Source, def int, name string, want rule.Want) rule.Value {
	v := extension.InDef(b, f, def, name, want)
	if !v.Found() && f.Defs()[def].Kind.IsType() {
		self := rule.Value{Defs: []rule.DefRef{rule.Ref(f, def)}}
		v = v.Merge(rule.Value{Defs: extensions.Exact(b, f, self, name, want)})
	}
	return extensions.InReceiver(b, f, def, name, want, v)
}
