package graph

import "sextant/index/lang"

// This file evaluates what has members but no name: an object literal, an inline
// type, and an intersection of types.

// structureMember finds a member in a structure. Of two parts that have it, the later
// wins.
func (b *binder) structureMember(s lang.Structure, name string, want lang.Want) value {
	return b.remembered(valueKey{file: fileOf(s.File), kind: structureKey, scope: s.Scope, n: int(s.Expr), name: name}, func() value {
		exprs, id := s.File.Body().Exprs, s.Expr
		for ; exprs[id].Op == lang.OpBoth; id = exprs[id].X {
			if v := b.partMember(s, lang.ExprID(exprs[id].N), name, want); v.Found() {
				return v
			}
		}
		return b.partMember(s, id, name, want)
	})
}

func (b *binder) partMember(s lang.Structure, part lang.ExprID, name string, want lang.Want) value {
	f, body := fileOf(s.File), s.File.Body()
	e := body.Exprs[part]
	if e.Op != lang.OpEntry {
		if v := b.member(f, b.eval(f, s.Scope, part), name, want); v.Found() {
			return v
		}
		return value{}
	}
	if body.Names[e.N] != name {
		return value{}
	}
	v := b.eval(f, s.Scope, e.X)
	if v.Defs != nil && !v.Instance && b.def(v.Defs[0]).Kind.IsFunc() && b.def(v.Defs[0]).Name == name {
		return v // the member is that very function, under its own name
	}
	v = instanceOf(b.typeOf(v))
	v.Field = true
	return v
}

// orElse evaluates a call such as "items.filter(f)", whose method may be the
// workspace's or that of a standard container. The first meaning is taken if it has a
// known type, and else the second.
func (b *binder) orElse(f *file, scope lang.Scope, e lang.Expr) value {
	v := b.eval(f, scope, e.X)
	if hasType(v) {
		return v
	}
	if other := b.eval(f, scope, lang.ExprID(e.N)); hasType(other) {
		return other
	}
	return v
}

// hasType reports whether v leads to some type of the workspace.
func hasType(v value) bool {
	return v.Defs != nil || v.Structure != nil || v.Element != nil && hasType(*v.Element)
}
