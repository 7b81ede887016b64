package graph

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sextant/index"
	"sextant/index/lang"
)

// This file binds names in the languages whose types are namespaces too, as in
// Ruby and Elixir. A type or a constant is known there by its full name, and
// what it holds may be written in any file.

// isConstant tells the name of a type or a constant from that of a function.
func isConstant(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

// hasFullName reports whether other files can name a Def without a value to select it from.
func (f *file) hasFullName(def int) bool {
	return f.isTopLevel(def) || f.scoping().FullNames && isConstant(f.defs()[def].Name)
}

// isNamespaceType reports whether v is such a type, an instance of it or a list of those.
func (b *binder) isNamespaceType(v value) bool {
	if v.element != nil {
		v = *v.element
	}
	return v.defs != nil && b.file(v.defs[0].File).scoping().FullNames && b.def(v.defs[0]).Kind.IsType()
}

// ownedBy finds the Defs whose full name is that of owner, and then name.
func (b *binder) ownedBy(from *file, l *lang.Language, owner, name string) value {
	var v value
	for _, holder := range l.Rule.Holders(b.workspace, from.langFile(), lang.Module{File: lang.NoFile, Space: owner}, name) {
		found := b.file(index.FileID(holder)).refs(name, func(_ int, d *lang.Def) bool { return d.Owner == owner })
		if isConstant(name) && len(found) > 1 {
			found = found[:1] // the others reopen it
		}
		v.defs = append(v.defs, found...)
	}
	return v
}

// constantIn finds a constant, or a namespace that nothing defines, directly in owner.
func (b *binder) constantIn(from *file, l *lang.Language, owner, name string) value {
	return b.moduleMember(from, l, lang.Module{File: lang.NoFile, Space: owner}, name, anyArgs)
}

// lookupConstant seeks a constant in the types around a scope, then in the
// ancestors of the innermost, and last at the top level. A base is sought with
// onlyTypes and skips the ancestors, which it is about to decide.
func (b *binder) lookupConstant(f *file, scope lang.Scope, name string, args int) value {
	if f.scoping().LentImports {
		if args != onlyTypes {
			if v := b.lent(f, scope, name, anyArgs); v.found() {
				return v
			}
		}
		return b.constantIn(f, f.language, "", name)
	}
	innermost := wholeFile
	for s := scope; s >= 0; s = f.outside(int(s)) {
		if d := &f.defs()[s]; d.Kind.IsType() {
			if v := b.constantIn(f, f.language, d.Qualified(), name); v.found() {
				return v
			}
			innermost = max(innermost, int(s))
		}
	}
	if innermost != wholeFile && args != onlyTypes {
		if v := b.inheritedConstant(f, f.ref(innermost), name); v.found() {
			return v
		}
	}
	return b.constantIn(f, f.language, "", name)
}

// lent finds a name among the Exported imports of the ancestors of the types around a scope.
func (b *binder) lent(f *file, scope lang.Scope, name string, args int) value {
	for s := scope; s >= 0; s = f.outside(int(s)) {
		if !f.defs()[s].Kind.IsType() {
			continue
		}
		for _, ancestor := range b.lineage(f.ref(int(s))).types[1:] {
			lender := b.file(ancestor.File)
			isLent := func(imp *lang.Import) bool { return imp.Has(lang.Exported) && lender.isInside(imp.Scope, ancestor.Def) }
			v := b.importsAs(lender, name, isLent)
			if !v.found() && !isConstant(name) {
				v = b.wildcards(f, lender, name, args, isLent)
			}
			if v.found() {
				return v
			}
		}
	}
	return value{}
}

// isInside reports whether a scope is a Def, or lies in it.
func (f *file) isInside(scope lang.Scope, def int) bool {
	for scope > lang.Scope(def) {
		scope = f.outside(int(scope))
	}
	return scope == lang.Scope(def)
}

func (b *binder) inheritedConstant(from *file, t index.DefRef, name string) value {
	if !b.HasKey(lang.NestedKey(name)) { // which spares most names the lineage
		return value{}
	}
	for _, ancestor := range b.lineage(t).types[1:] {
		if v := b.constantIn(from, b.file(t.File).language, b.def(ancestor).Qualified(), name); v.found() {
			return v
		}
	}
	return value{}
}

// namespaceMember is member for a value that isNamespaceType.
func (b *binder) namespaceMember(from *file, v value, name string, args int) value {
	if v.element != nil { // a query answers to the class methods of its model
		return b.namespaceMember(from, value{defs: v.element.defs}, name, args).merge(value{library: true, derived: true})
	}
	t := v.defs[0]
	if isConstant(name) {
		own := b.constantIn(from, b.file(t.File).language, b.def(t).Qualified(), name)
		if own.found() {
			return own
		}
		return own.merge(b.inheritedConstant(from, t, name))
	}
	m := value{library: v.library, derived: true}
	for _, t := range v.defs {
		line := b.lineage(t)
		for _, ancestor := range line.types {
			if defs := b.answering(v, ancestor, b.accepting(b.ownMembers(ancestor, name), args)); len(defs) > 0 {
				return value{defs: defs}
			}
			switch field := b.field(ancestor, name); {
			case !field.field:
			case strings.HasSuffix(name, "="): // an accessor is one Def, to read and to write
				return value{defs: b.answering(v, ancestor, b.ownMembers(ancestor, name[:len(name)-1]))}
			case name[0] != '@' || field.defs != nil || field.element != nil: // or an ancestor may show its type
				return field
			}
		}
		m.library = m.library || line.leavesWorkspace
	}
	// Methods may have been given to what a method of the type returns.
	l := b.file(t.File).language
	if child, ok := l.Rule.Child(b.workspace, lang.Module{File: lang.NoFile, Space: b.def(t).Qualified()}, name); ok && !v.instance {
		return moduleValue(l, child)
	}
	return m
}

// answering keeps the members of owner that a receiver can reach. A Function belongs
// to a class and a Method to its instances, but a module may lend its methods to either.
func (b *binder) answering(receiver value, owner index.DefRef, members []index.DefRef) []index.DefRef {
	isFunction := func(member index.DefRef) bool { return b.def(member).Kind == lang.Function }
	switch {
	case receiver.instance:
		return slices.DeleteFunc(members, isFunction)
	case b.def(owner).Kind == lang.Class || slices.ContainsFunc(members, isFunction):
		return slices.DeleteFunc(members, func(member index.DefRef) bool { return !isFunction(member) })
	}
	return members
}

// besideType finds a name in the namespace that has the name of the type v.
func (b *binder) besideType(from *file, v value, name string) value {
	if v.defs == nil || v.instance || !isConstant(name) || !b.file(v.defs[0].File).scoping().TypesBesideSpaces {
		return value{}
	}
	f := b.file(v.defs[0].File)
	space, ok := f.language.Rule.Child(b.workspace, lang.Module{File: lang.NoFile, Space: f.spaceOf(lang.Scope(v.defs[0].Def))}, b.def(v.defs[0]).Name)
	if !ok {
		return value{}
	}
	return b.moduleMember(from, f.language, space, name, anyArgs)
}

// addConstant follows names from v to their end, and records the file that defines that.
func (s *importSet) addConstant(v value, names []string) value {
	for _, name := range names {
		v = s.member(s.from, v, name, anyArgs)
	}
	for _, ref := range v.targets() {
		s.add(ref.File, "", false)
	}
	return value{}
}
