package csharp

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{
	Universal:    "ToString Equals GetHashCode GetType Deconstruct",
	Overrides:    "override new",
	AlwaysMarked: true,
	Extends:      "(this",
	Hooks:        "TryGetMember TryInvokeMember",
	Generators:   "partial", // a source generator may write another part
	Private:      "private",
}
