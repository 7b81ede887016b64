package swift

import "sextant/index/lang/internal/provision"

var provided = provision.Rules{
	// The standard protocols supply these to a type that does not write them.
	Universal: `init encode hash hashValue rawValue allCases localizedDescription CodingKeys RawValue
		count isEmpty first last indices contains map filter forEach makeIterator`,
	Overrides:    "override",
	AlwaysMarked: true,
	Hooks:        "@dynamicMemberLookup",
	Globals:      "Duration Result Sendable",
	Private:      "private fileprivate",
}
