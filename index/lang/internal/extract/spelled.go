package extract

import (
	"bytes"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/rule"
	"sextant/index/lang/internal/syntax"
)

// This file serves the names that are not the whole text of one node, such as
// the name in a Ruby symbol or the last part of an Elixir alias.

// Rename changes the owner of the open Def, and shortens its name to a part of the
// present one.
func (x *Extractor) Rename(owner, name string) {
	d := &x.Defs[x.Current]
	d.NameStart += max(strings.LastIndex(d.Name, name), 0)
	d.Owner, d.Name = owner, name
	x.Owner = d.Qualified()
}

// Widen extends the open Def over a range of bytes. It never moves the start before
// that of the previous Def, since Defs are ordered by Start.
func (x *Extractor) Widen(start, end int) {
	if x.Current > 0 {
		start = max(start, x.Defs[x.Current-1].Start)
	}
	d := &x.Defs[x.Current]
	d.Start, d.End = min(d.Start, start), max(d.End, end)
}

// Named returns the expression for a name that is looked up in scope.
func (x *Extractor) Named(op facts.Op, name string) facts.ExprID {
	return x.Expr(op, facts.Unknown, x.NameID([]byte(name)))
}

// MemberNamed is Member for a name that is given as a string. The node at is where it
// counts as written.
func (x *Extractor) MemberNamed(of facts.ExprID, name string, at syntax.Node) facts.ExprID {
	value := x.Expr(facts.OpMember, of, x.NameID([]byte(name)))
	x.FoundIn(at, name, value)
	return value
}

// FoundIn is Found for a name inside the text of a node. If the node does not spell
// the name, the whole node stands for it.
func (x *Extractor) FoundIn(n syntax.Node, name string, value facts.ExprID) {
	i := bytes.LastIndex(n.Bytes(), []byte(name))
	if i < 0 || name == "" {
		x.Found(n, value)
		return
	}
	start := n.Start() + i
	x.Mention(start, value)
	x.ProbeRange(start, start+len(name), value)
}

// ProbeRange says what a cursor in a range means, without making that a use.
func (x *Extractor) ProbeRange(start, end int, value facts.ExprID) {
	if start <= x.Cursor && x.Cursor < end {
		x.probe = Probe{Start: start, End: end, Kind: ProbeExpr, Expr: value, Scope: x.scope()}
	}
}

// LocalNamed is Local for a name that no node spells.
func (x *Extractor) LocalNamed(name string) Local {
	id := x.NameID([]byte(name))
	return x.locals[id]
}

// Root returns the expression for the outermost namespace.
func (x *Extractor) Root() facts.ExprID {
	root := facts.Import{Module: rule.RootModule, Scope: facts.FileScope, Flags: facts.Quiet}
	i := slices.Index(x.Header.Imports, root)
	if i < 0 {
		i, x.Header.Imports = len(x.Header.Imports), append(x.Header.Imports, root)
	}
	return x.Expr(facts.OpImport, facts.Unknown, int32(i))
}

// PathOf returns the dotted names that an expression selects in turn, or "" if
// it is anything else. isAbsolute says that they start at the Root.
func (x *Extractor) PathOf(id facts.ExprID) (path string, isAbsolute bool) {
	e := x.Body.Exprs[id]
	for ; e.Op == facts.OpMember; e = x.Body.Exprs[e.X] {
		path = facts.JoinNames(x.Body.Names[e.N], path)
	}
	switch e.Op {
	case facts.OpName, facts.OpTypeName:
		return facts.JoinNames(x.Body.Names[e.N], path), false
	case facts.OpImport:
		return path, true
	}
	return "", false
}

// NoteConstant adds a path to Header.Uses, where [rule.Scoping.TypesAreNamespaces] is set.
func (x *Extractor) NoteConstant(id facts.ExprID) {
	path, isAbsolute := x.PathOf(id)
	scope := facts.FileScope
	if self := x.Body.Exprs[x.Self]; !isAbsolute && self.Op == facts.OpDef {
		scope = facts.Scope(self.N)
	}
	if u := (pathUse{scope, id}); path != "" && !x.useIndex[u] {
		x.useIndex[u] = true
		x.Header.Uses = append(x.Header.Uses, facts.Import{Path: path, Alias: facts.LastName(path), Scope: scope})
	}
}
