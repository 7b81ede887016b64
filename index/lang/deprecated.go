package lang

import "sextant/index/lang/internal/facts"

// JoinNames joins two dotted names, either of which may be empty.
//
// Deprecated: Only the languages' own packages need this. Use [Def.Qualified]
// for the name of a definition.
func JoinNames(outer, inner string) string { return facts.JoinNames(outer, inner) }

// OuterSpace returns the namespace that holds another; "" is the outermost.
//
// Deprecated: Only the languages' own packages need this. Cut the name at its
// last dot.
func OuterSpace(space string) string { return facts.OuterSpace(space) }
