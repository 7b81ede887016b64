package graph

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sextant/index"
	"sextant/index/lang"
)

// This file binds names to fields, properties and the members of enums. The value of such
// a name is an instance of the field's type, and also lists the fields that it names.

// firstField returns the number of the first field among the Defs of f.
func (f *file) firstField() int {
	i, _ := slices.BinarySearchFunc(f.Defs(), true, func(d lang.Def, _ bool) int {
		if d.Kind.IsField() {
			return 1
		}
		return -1
	})
	return i
}

func (w *workspace) isField(n index.DefRef) bool {
	_, isProvider := index.ProviderIndex(n)
	return n.Def != wholeFile && !isProvider && w.file(n.File).Defs()[n.Def].Kind.IsField()
}

func (b *binder) fieldSignature(field index.DefRef) lang.FieldSignature {
	f := b.file(field.File)
	return f.Body().FieldSignatures[field.Def-f.firstField()]
}

// ownField finds a field that a type, or the field that holds it, itself defines.
func (b *binder) ownField(t index.DefRef, name string) (field index.DefRef, ok bool) {
	for _, part := range b.partsOf(t) {
		f := b.file(part.File)
		for _, i := range f.namesakes(name) {
			if d := &f.Defs()[i]; d.Parent == part.Def && d.Kind.IsField() {
				return f.ref(i), true
			}
		}
	}
	return field, false
}

// field evaluates a field that t itself defines or implies. The name is an expression's.
func (b *binder) field(t index.DefRef, name string) value {
	f := b.file(t.File)
	name, marked := strings.CutPrefix(name, f.scoping().FieldMark)
	if !marked {
		return value{}
	}
	if field, ok := b.ownField(t, name); ok {
		v := b.fieldValue(field)
		if b.fieldSignature(field).Origin == lang.Assigned {
			v.Fields = b.fieldsInLineage(t, name)
		}
		return v
	}
	for _, part := range b.partsOf(t) {
		f := b.file(part.File)
		implied := f.Signature(part.Def).Type
		if op := f.Body().Exprs[implied].Op; b.def(part).Kind != lang.Type && (op == lang.OpEntry || op == lang.OpBoth) {
			if v := b.structureMember(lang.Structure{File: f, Scope: lang.Scope(part.Def), Expr: implied}, name, lang.Anything); v.Field {
				v.Fields = b.fieldsInLineage(t, name)
				return v
			}
		}
	}
	return value{}
}

// fieldValue returns the value of a name that means a field.
func (b *binder) fieldValue(field index.DefRef) value {
	f, s := b.file(field.File), b.fieldSignature(field)
	v := b.remembered(valueKey{file: f, kind: fieldKey, n: field.Def}, func() value {
		return instanceOf(b.typeOf(b.eval(f, s.Scope, s.Type)))
	})
	v.Field, v.Fields = true, []index.DefRef{field}
	return v
}

// fieldsInLineage returns the fields that a name means in t and its ancestors: the nearest that is
// declared, and those before it that are only assigned, which are all one at run time.
func (b *binder) fieldsInLineage(t index.DefRef, name string) (fields []index.DefRef) {
	for _, t := range b.lineage(t).types {
		if field, ok := b.ownField(t, name); ok {
			if fields = append(fields, field); b.fieldSignature(field).Origin != lang.Assigned {
				break
			}
		}
	}
	return fields
}

// nestedField finds a field inside the one that v names, as in a nested struct with no name.
func (b *binder) nestedField(v value, name string) value {
	if v.Fields != nil {
		if field, ok := b.ownField(v.Fields[0], name); ok {
			return b.fieldValue(field)
		}
	}
	return value{}
}

// key evaluates a mention that can only mean a field.
func (b *binder) key(f *file, m lang.Mention) value {
	v := b.evalCalled(f, m.Scope, m.Expr, lang.NoMethods)
	if v.Found() && !v.Field {
		return value{}
	}
	return v
}

// argument evaluates the label of an argument to the field that the argument sets.
func (b *binder) argument(f *file, m lang.Mention) value {
	e := f.Body().Exprs[m.Expr]
	callee := b.orDefaultExport(b.eval(f, m.Scope, e.X))
	if callee.Instance || !b.areTypes(callee.Defs) {
		return value{Library: callee.Library}
	}
	for _, t := range callee.Defs {
		v := b.member(f, value{Defs: []index.DefRef{t}, Instance: true}, f.Body().Names[e.N], lang.NoMethods)
		if !v.Found() && v.Library || v.Fields != nil && b.isSetByCall(v.Fields[0], t) {
			return v
		}
	}
	return value{}
}

func (b *binder) areTypes(defs []index.DefRef) bool {
	return defs != nil && !slices.ContainsFunc(defs, func(ref index.DefRef) bool { return !b.def(ref).Kind.IsType() })
}

// isSetByCall reports whether a call of the type t has a parameter that is the field itself.
func (b *binder) isSetByCall(field, t index.DefRef) bool {
	switch b.fieldSignature(field).Origin {
	case lang.Promoted:
		return field.File == t.File && b.def(field).Parent == t.Def
	case lang.Memberwise:
		return !slices.ContainsFunc(b.lineage(t).types, b.hasConstructor)
	}
	return false
}

// withoutDoubtfulField returns v, the value of a mention, unless that is a field which the
// mention may well not mean.
func (b *binder) withoutDoubtfulField(f *file, m lang.Mention, v value) value {
	if v.Fields == nil {
		return v
	}
	// Where overloads can be added to any type, "a.size()" may be one although a has such a field.
	mayBeFunction := m.Role == lang.Called && f.hooks().Extensions != nil && f.scoping().Overloads && b.def(v.Fields[0]).Kind != lang.EnumMember
	switch {
	case mayBeFunction, m.Role == lang.Shadowed, b.cannotCall(f, m, v.Fields[0]), b.mayBeGetter(f, v.Fields[0]):
		return value{}
	case b.qualifiesEnumMember(f, m, v):
		return value{Defs: v.Defs}
	}
	return v
}

// mayBeGetter reports whether code with properties spells a field of a language without
// them as it does the field's getter. Kotlin reads Java's "getName()" as "name".
func (b *binder) mayBeGetter(f *file, field index.DefRef) bool {
	home, d := b.file(field.File), b.def(field)
	if !f.scoping().Properties || home.scoping().Properties {
		return false
	}
	first, size := utf8.DecodeRuneInString(d.Name)
	return b.ownMembers(home.ref(d.Parent), "get"+string(unicode.ToUpper(first))+d.Name[size:]) != nil || b.ownMembers(home.ref(d.Parent), d.Name) != nil
}

// qualifiesEnumMember reports whether a mention is the first name in "Color.Red". That is
// the enum, even where a field of that type is called "Color" too.
func (b *binder) qualifiesEnumMember(f *file, m lang.Mention, field value) bool {
	name := b.def(field.Fields[0]).Name
	if field.Defs == nil || b.def(field.Defs[0]).Name != name || f.Body().Exprs[m.Expr].Op != lang.OpName {
		return false
	}
	next, ok := f.mentionAt(m.Offset + int32(len(name+".")))
	if !ok {
		return false
	}
	member := b.eval(f, next.Scope, next.Expr).Fields
	return member != nil && b.def(member[0]).Kind == lang.EnumMember
}

// cannotCall reports whether a mention is spelled as a method's, in a language where that
// rules a field out. The members of an enum and a record's components are spelled so too.
func (b *binder) cannotCall(f *file, m lang.Mention, field index.DefRef) bool {
	return f.scoping().FieldsApart && (m.Role == lang.Called || m.Role == lang.Passed) &&
		b.def(field).Kind != lang.EnumMember && b.fieldSignature(field).Origin != lang.Promoted
}

// decidesField reports whether a mention of f is known either to mean a field or not to.
func (b *binder) decidesField(f *file, m lang.Mention, field index.DefRef) bool {
	v := b.meaning(f, m)
	switch {
	case m.Role == lang.Shadowed: // the Key beside it decides, if anything does
		return false
	case v.Found(), b.cannotCall(f, m, field):
		return true
	case m.Role == lang.Argument:
		return !b.maySet(f, m, field)
	case !v.Library:
		return false
	case v.MemberOf != nil && v.MemberOf.TypeName == b.file(field.File).Defs()[b.def(field).Parent].Name:
		return false // the type's name is in scope in a way that the graph does not see
	}
	return !b.mayHave(v, field)
}

// maySet reports whether an argument whose label is not bound may still set a field.
func (b *binder) maySet(f *file, m lang.Mention, field index.DefRef) bool {
	if origin := b.fieldSignature(field).Origin; origin != lang.Memberwise && origin != lang.Promoted {
		return false
	}
	callee, owner := b.eval(f, m.Scope, f.Body().Exprs[m.Expr].X), b.file(field.File).ref(b.def(field).Parent)
	if !b.areTypes(callee.Defs) {
		return !callee.Known() || callee.Derived || callee.Defs != nil && !b.def(callee.Defs[0]).Kind.IsFunc()
	}
	return slices.ContainsFunc(callee.Defs, func(t index.DefRef) bool { return slices.Contains(b.lineage(t).types, owner) })
}

// fieldUses returns the edges that a mention of f makes to fields. Where an assignment
// defines a field, it is no use of that one.
func (b *binder) fieldUses(f *file, m lang.Mention, fields []index.DefRef) (uses []Use) {
	kind := Uses
	if m.Role == lang.Imported {
		kind = Imports
	}
	for _, to := range fields {
		if to.File != f.id || b.def(to).NameStart != int(m.Offset) {
			uses = append(uses, Use{Edge: Edge{From: f.holder(m), To: to, Kind: kind}, Site: Site{f.id, int(m.Offset)}})
		}
	}
	return uses
}

// usesByField returns the uses that are written in the definition of a field. Elsewhere
// those count for the type or the method around it.
func (b *binder) usesByField(field index.DefRef) (uses []Use) {
	f, d := b.file(field.File), b.def(field)
	for _, m := range f.mentions() {
		if d.Start <= int(m.Offset) && int(m.Offset) < d.End {
			for _, u := range b.uses(f, m) {
				u.From = field
				uses = append(uses, u)
			}
		}
	}
	return uses
}
