package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// This file finds the type that a call expects of an argument. A literal or a callback
// that is passed there takes its type from that.

// parameterType returns the type of the nth parameter of what can be called.
func (b *binder) parameterType(callee value, n int) value {
	parameters := b.parametersOf(b.orDefaultExport(callee))
	if parameters == nil {
		return value{}
	}
	exprs := parameters.File.Body().Exprs
	chain := exprs[parameters.Expr]
	for range n {
		chain = exprs[chain.N]
	}
	return instanceOf(b.typeOf(b.eval(fileOf(parameters.File), parameters.Scope, chain.X)))
}

// parametersOf returns the chained types of the parameters of a function, of a class's
// constructor, or of a value whose type can be called.
func (b *binder) parametersOf(callee value) *lang.Structure {
	functions := slices.DeleteFunc(slices.Clone(callee.Defs), func(ref index.DefRef) bool { return !b.def(ref).Kind.IsFunc() })
	switch {
	case len(functions) > 0:
	case callee.Defs != nil && !callee.Instance && b.def(callee.Defs[0]).Kind == lang.Class:
		types := b.lineage(callee.Defs[0]).types
		if i := slices.IndexFunc(types, b.hasConstructor); i >= 0 {
			functions = b.constructors(types[i])
		}
	default:
		if callee = b.typeOf(callee); callee.Defs == nil || b.file(callee.Defs[0].File).Signature(callee.Defs[0].Def).Parameters == lang.Unknown {
			callee = b.underlying(callee)
		}
		if functions = callee.Defs; functions == nil {
			return callee.Parameters
		}
	}
	if len(functions) != 1 {
		return nil
	}
	f := b.file(functions[0].File)
	return &lang.Structure{File: f, Scope: lang.Scope(functions[0].Def), Expr: f.Signature(functions[0].Def).Parameters}
}

func (w *workspace) hasConstructor(t index.DefRef) bool { return w.constructors(t) != nil }

// constructors returns those that a type itself defines, in no particular order.
func (w *workspace) constructors(t index.DefRef) []index.DefRef {
	type key index.DefRef
	return w.Memo(key(t), func() any {
		var found []index.DefRef
		owner := w.file(t.File).Defs()[t.Def].Qualified()
		for member := range w.extent(t).defs {
			if d := w.file(member.File).Defs()[member.Def]; d.Kind == lang.Constructor && d.Owner == owner {
				found = append(found, member)
			}
		}
		return found
	}).([]index.DefRef)
}
