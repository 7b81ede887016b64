package kotlin

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{
	Universal:       "toString equals hashCode copy values valueOf entries ordinal serializer let also apply run takeIf use",
	Overrides:       "override actual expect",
	AlwaysMarked:    true,
	LambdaReceivers: true,
	Private:         "private",
}
