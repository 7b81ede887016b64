package scala

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{
	Universal:    "toString equals hashCode copy apply unapply values valueOf ordinal",
	Overrides:    "override",
	AlwaysMarked: true,
	Hooks:        "selectDynamic applyDynamic",
	Generators:   "export",
	Private:      "private",
}
