package rule

import (
	"slices"
	"strconv"
	"strings"

	"sextant/index/lang/internal/facts"
)

// A Want says which Defs a name can mean, going by how it is written. It chooses among
// Defs that share the name.
type Want struct {
	sort wantSort
	args int32
}

type wantSort uint8

const (
	anySort wantSort = iota
	typeSort
	noMethodSort
	callSort
)

var (
	// Anything accepts every Def. It is the zero Want.
	Anything = Want{}
	// OnlyTypes is for a name that stands where a type must.
	OnlyTypes = Want{sort: typeSort}
	// NoMethods is for a name that is not called, with [Scoping.FieldsApart].
	NoMethods = Want{sort: noMethodSort}
)

// CalledWith is the Want of a name that is called with some number of arguments.
func CalledWith(args int) Want { return Want{callSort, int32(args)} }

// Accepts reports whether a def of f is wanted.
func (want Want) Accepts(f Source, def int) bool {
	switch kind := f.Defs()[def].Kind; want.sort {
	case typeSort:
		return kind.IsType() && !isSingleton(f, def)
	case noMethodSort:
		return kind != facts.Method
	case callSort:
		if f.Semantics().Scoping.Overloads && kind.IsFunc() {
			s := f.Signature(def)
			return s.MinArgs <= int(want.args) && int(want.args) <= s.MaxArgs
		}
	}
	return true
}

// IsLeftOut reports whether a wildcard import does not bring in a name that is wanted so.
func (want Want) IsLeftOut(imp *facts.Import, name string) bool {
	for left := range strings.FieldsSeq(imp.Except) {
		if left == name || want.sort == callSort && left == name+"/"+strconv.Itoa(int(want.args)) {
			return true
		}
	}
	return false
}

// isSingleton reports whether a Def that is stored as a type is really an object, which
// may share its name with a class.
func isSingleton(f Source, def int) bool {
	return f.Defs()[def].Kind != facts.Type && f.Body().Exprs[f.Signature(def).Type] == facts.Expr{Op: facts.OpDef, N: int32(def)}
}

// Filter returns a new slice of the Defs that are wanted.
func (want Want) Filter(w Workspace, defs []DefRef) []DefRef {
	return slices.DeleteFunc(slices.Clone(defs), func(ref DefRef) bool { return want != Anything && !want.Accepts(w.Source(ref.File), ref.Def) })
}

// Narrow chooses among overloads. If none is wanted, it keeps them all, since the call is
// then more likely to be wrong than to mean something else.
func (want Want) Narrow(w Workspace, defs []DefRef) []DefRef {
	if len(defs) > 1 {
		if wanted := want.Filter(w, defs); len(wanted) > 0 {
			return wanted
		}
	}
	return defs
}
