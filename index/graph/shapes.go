package graph

import "sextant/index/lang"

// This file evaluates what has members but no name: an object literal, an inline
// type, and an intersection of types.

// A structure is such an expression, kept until one of its members is asked for.
type structure struct {
	file  *file
	scope lang.Scope
	expr  lang.ExprID
}

// structureMember finds a member in a structure. Later parts hide earlier ones.
func (b *binder) structureMember(s structure, name string, args int) value {
	return b.remembered(valueKey{file: s.file, kind: structureKey, scope: s.scope, n: int(s.expr), name: name}, func() value {
		exprs, id := s.file.body().Exprs, s.expr
		for ; exprs[id].Op == lang.OpBoth; id = exprs[id].X {
			if v := b.partMember(s, lang.ExprID(exprs[id].N), name, args); v.found() {
				return v
			}
		}
		return b.partMember(s, id, name, args)
	})
}

func (b *binder) partMember(s structure, part lang.ExprID, name string, args int) value {
	body := s.file.body()
	e := body.Exprs[part]
	if e.Op != lang.OpEntry {
		if v := b.member(s.file, b.eval(s.file, s.scope, part), name, args); v.found() {
			return v
		}
		return value{}
	}
	if body.Names[e.N] != name {
		return value{}
	}
	v := b.eval(s.file, s.scope, e.X)
	if v.defs != nil && !v.instance && b.def(v.defs[0]).Kind.IsFunc() && b.def(v.defs[0]).Name == name {
		return v // the object only hands the function on
	}
	v = instanceOf(b.typeOf(v))
	v.field = true
	return v
}

// orElse evaluates a call that may be to a method of the standard containers: first
// as an ordinary call, and then as what such a method would give.
func (b *binder) orElse(f *file, scope lang.Scope, e lang.Expr) value {
	v := b.eval(f, scope, e.X)
	if v.hasType() {
		return v
	}
	if other := b.eval(f, scope, lang.ExprID(e.N)); other.hasType() {
		return other
	}
	return v
}

// hasType reports whether v leads to some type of the workspace.
func (v value) hasType() bool {
	return v.defs != nil || v.structure != nil || v.element != nil && v.element.hasType()
}
