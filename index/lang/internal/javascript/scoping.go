package javascript

import (
	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
)

func scoping() rule.Scoping {
	return rule.Scoping{
		Family: "javascript", Builtins: builtins(), SharedGlobals: true,
		Hooks: rule.Hooks{Ambient: findGlobal, Reach: reach, MayStandFor: mayStandFor},
	}
}

// reach allows for a function handing out the functions inside it, as members of an
// object that it returns.
func reach(_ *facts.Def, usual rule.Reach) rule.Reach {
	if usual == rule.InFunction {
		return rule.AsMember
	}
	return usual
}

// mayStandFor allows for structural typing: any object may be used as an interface that
// it fits, and any method may be the value of a field.
func mayStandFor(_ rule.Binder, _ rule.DefRef, member rule.Value) bool {
	targets := member.Targets()
	return member.Field || len(targets) > 0 && targets[0].Def != rule.WholeFile
}
