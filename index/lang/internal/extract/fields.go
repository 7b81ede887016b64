package extract

import (
	"cmp"
	"slices"
	"strings"

	"sextant/index/lang/internal/facts"
	"sextant/index/lang/internal/syntax"
)

// This file records the fields of types, and the names that can only mean a field.

// A field is one that has been met so far. It gets its number when the file is done.
type field struct {
	fieldKey
	def facts.Def
	facts.FieldSignature
	claim claim
}

// A fieldKey tells a field from all others in the file.
type fieldKey struct {
	owner  int // an index into Defs
	holder int // an index into fields, or noHolder
	name   string
}

const noHolder = -1

// A claim is how good a reason a place has to count as the definition of a field,
// which several methods may assign as well as one declaration.
type claim uint8

const (
	implied claim = iota // nothing defines the field, so it is no node
	assignedInMethod
	assignedInConstructor
	declared
)

// AddField records that n declares a field of the type in hand.
func (x *Extractor) AddField(n, name syntax.Node, kind facts.Kind, origin facts.Origin, value facts.ExprID) {
	x.Label(name)
	start, end := name.Start(), name.End()
	if end-start > 2 && x.Text[start] == '`' {
		start, end = start+1, end-1
	}
	x.AddFieldAt(n, start, end, kind, origin, value)
}

// AddFieldAt is AddField for a name that is no node, or only a part of one. An absent
// n stands for the name alone.
func (x *Extractor) AddFieldAt(n syntax.Node, nameStart, nameEnd int, kind facts.Kind, origin facts.Origin, value facts.ExprID) {
	c := assignedInMethod
	switch {
	case origin != facts.Assigned:
		c = declared
	case x.table.DeclaresFields:
		c = implied
	case x.InConstructor():
		c = assignedInConstructor
	}
	f := x.noteField(x.Text[nameStart:nameEnd], value)
	if f == nil || f.claim >= c {
		return
	}
	f.claim, f.Origin = c, origin
	f.def = facts.Def{Name: f.name, Kind: kind, Test: x.InTest, Start: nameStart, End: nameEnd, NameStart: nameStart}
	if n.Contains(nameStart) {
		f.def.Start, f.def.End = n.Extent(x.Text)
	}
}

// ImplyField gives the type in hand a member that the file does not define, such as a
// getter that a tool generates. Its type is followed, but it is no node.
func (x *Extractor) ImplyField(name string, value facts.ExprID) { x.noteField([]byte(name), value) }

// noteField finds or adds a field of the type in hand, which keeps the first type that
// is known. It returns nil if the file does not define that type.
func (x *Extractor) noteField(name []byte, value facts.ExprID) *field {
	key, ok := x.keyOf(name)
	if !ok {
		return nil
	}
	i, ok := x.fieldIndex[key]
	if !ok {
		i = len(x.fields)
		x.fields, x.fieldIndex[key] = append(x.fields, field{fieldKey: key}), i
	}
	f := &x.fields[i]
	if f.Type == facts.Unknown {
		f.Type, f.Scope = value, x.scope()
	}
	return f
}

func (x *Extractor) keyOf(name []byte) (key fieldKey, ok bool) {
	self := x.Body.Exprs[x.Self]
	if self.Op != facts.OpDef || len(name) == 0 {
		return key, false
	}
	id := x.NameID(name)
	key = fieldKey{int(self.N), noHolder, x.Body.Names[id]}
	if x.holder != noHolder && x.fields[x.holder].owner == key.owner {
		key.holder = x.holder
	}
	return key, true
}

// InField runs inside with the fields that it adds going to the field that was added
// under a name, as those of a nested struct with no name do.
func (x *Extractor) InField(name syntax.Node, inside func()) {
	key, _ := x.keyOf(name.Bytes())
	i, ok := x.fieldIndex[key]
	if !ok || x.fields[i].claim != declared {
		x.WithSelf(facts.Unknown, inside)
		return
	}
	outer := x.holder
	x.holder = i
	inside()
	x.holder = outer
}

// InConstructor reports whether the innermost open Def is a constructor.
func (x *Extractor) InConstructor() bool {
	return x.Current >= 0 && x.Defs[x.Current].Kind == facts.Constructor
}

// FieldsOf returns the names of the fields so far of the types with a name.
func (x *Extractor) FieldsOf(typeName string) (names []string) {
	for _, f := range x.fields {
		if x.Defs[f.owner].Name == typeName {
			names = append(names, f.name)
		}
	}
	return names
}

// finishFields numbers the fields and fills Body.FieldSignatures. Those that are only
// implied become entries in the Signature of their type.
func (x *Extractor) finishFields() []facts.Def {
	x.dropAssignedProperties()
	order := make([]int, 0, len(x.fields))
	for i, f := range x.fields {
		if f.claim != implied {
			order = append(order, i)
		} else if s := &x.signatures[f.owner]; x.Defs[f.owner].Kind != facts.Type {
			s.Type = x.Both(s.Type, x.intern(facts.Expr{Op: facts.OpEntry, X: f.Type, N: x.NameID([]byte(f.name))}))
		}
	}
	if len(order) == 0 {
		return nil
	}
	// A field that holds others was added before them, and does not start after them.
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(x.fields[a].def.Start, x.fields[b].def.Start) })
	defs, numbers := make([]facts.Def, len(order)), make([]int, len(x.fields))
	owner, ownerName := -1, ""
	for n, i := range order {
		f := &x.fields[i]
		if f.owner != owner {
			owner, ownerName = f.owner, x.Defs[f.owner].Qualified()
		}
		f.def.Parent, f.def.Owner = owner, ownerName
		if f.holder != noHolder && numbers[f.holder] != 0 {
			f.def.Parent, f.def.Owner = numbers[f.holder], x.fields[f.holder].def.Qualified()
		}
		defs[n], numbers[i] = f.def, len(x.Defs)+n
		x.Body.FieldSignatures = append(x.Body.FieldSignatures, f.FieldSignature)
	}
	facts.NumberLines(x.Text, defs)
	return defs
}

// dropAssignedProperties takes back the fields that were assumed from an assignment to
// what turns out to be a setter, or another Def of the same type.
func (x *Extractor) dropAssignedProperties() {
	if x.scoping.FieldMark != "" {
		return
	}
	for i := 0; i < len(x.Defs) && len(x.fields) > 0; i++ {
		if at, ok := x.fieldIndex[fieldKey{x.Defs[i].Parent, noHolder, x.Defs[i].Name}]; ok && x.fields[at].claim < declared {
			x.fields[at].claim = implied
		}
	}
}

// Key evaluates a name that can only be a field of a value or a type, as the key in a
// struct's literal can.
func (x *Extractor) Key(of facts.ExprID, name syntax.Node) facts.ExprID {
	return x.KeyAt(of, name.Start(), name.End())
}

// KeyAt is Key for a name that is only a part of a node.
func (x *Extractor) KeyAt(of facts.ExprID, start, end int) facts.ExprID {
	if of == facts.Unknown {
		x.Mention(start, facts.Unknown)
		return facts.Unknown
	}
	return x.mentionField(of, start, end, facts.Key)
}

// Access is Key for a member that is never anything but a field. That is worth keeping
// even if nothing is known of what it is taken from.
func (x *Extractor) Access(of facts.ExprID, name syntax.Node) facts.ExprID {
	value := x.mentionField(of, name.Start(), name.End(), facts.Key)
	if of == facts.Unknown {
		return facts.Unknown
	}
	return value
}

// Argument handles the label of an argument in a call of callee. By convention a type has
// a capital, and only then may the label be that of the field which the argument sets.
func (x *Extractor) Argument(callee facts.ExprID, label syntax.Node) {
	if x.Body.Exprs[callee].Op == facts.OpDef || facts.StartsUpper(strings.TrimLeft(x.Body.LastName(callee), "_")) {
		x.mentionField(callee, label.Start(), label.End(), facts.Argument)
	} else {
		x.Label(label)
	}
}

// FieldArgument handles the label of an argument that is likely to set a field of a
// value or a type, as in "copy(name = a)". If that is not known, it is a possible use.
func (x *Extractor) FieldArgument(of facts.ExprID, label syntax.Node) {
	role := facts.Key
	if of == facts.Unknown {
		role = facts.Argument
	}
	x.mentionField(of, label.Start(), label.End(), role)
}

func (x *Extractor) mentionField(of facts.ExprID, start, end int, role facts.Role) facts.ExprID {
	if start >= end {
		return facts.Unknown
	}
	name := x.Text[start:end]
	if mark := x.scoping.FieldMark; mark != "" {
		name = append([]byte(mark), name...)
	}
	value := x.intern(facts.Expr{Op: facts.OpMember, X: of, N: x.NameID(name)})
	if x.unexplained != nil {
		x.evaluated = append(x.evaluated, start)
	}
	x.probeField(start, end, value)
	x.mentions = append(x.mentions, facts.Mention{Offset: int32(start), Scope: x.scope(), Expr: value, Role: role})
	return value
}

// Shadow says that the bare name which has just been evaluated to value may also, or
// rather, be a field of a receiver that is not written.
func (x *Extractor) Shadow(name syntax.Node, value, receiver facts.ExprID) {
	if !x.Local(name).Declared || x.NamesDef(value, name) {
		x.giveRole(value, facts.Shadowed, 0)
		probe := x.probe
		x.Key(receiver, name)
		x.probe = probe
	}
}

// An expectation is the type that the context of a node asks for.
type expectation struct {
	node syntax.Node
	t    facts.ExprID
}

// VisitAs evaluates n where a value of the type t is expected.
func (x *Extractor) VisitAs(n syntax.Node, t facts.ExprID) (value facts.ExprID) {
	x.Expecting(n, t, func() { value = x.Visit(n) })
	return value
}

// Expecting runs inside, which visits n, with t as the type that is expected of n.
func (x *Extractor) Expecting(n syntax.Node, t facts.ExprID, inside func()) {
	outer := x.expectation
	x.expectation = expectation{n, t}
	inside()
	x.expectation = outer
}

// Expected returns the type that is expected of n, or else Unknown.
func (x *Extractor) Expected(n syntax.Node) facts.ExprID {
	if x.expectation.node != n {
		return facts.Unknown
	}
	return x.expectation.t
}
