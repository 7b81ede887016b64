package graph

import (
	"slices"
	"strings"
	"unicode"

	"sextant/index"
	"sextant/index/lang"
)

// This file binds what Kotlin, Scala and Swift add to a type from outside it.

// isExtensible reports whether f is in one of those languages.
func (f *file) isExtensible() bool { return f.scoping().OpenTypes || f.scoping().ExtensionFunctions }

// isOverridable reports whether a Def is a method, or a property of those languages.
func (f *file) isOverridable(def int) bool {
	d := &f.defs()[def]
	return d.Kind == lang.Method || f.isExtensible() && d.Owner != "" && (d.Kind == lang.Variable || d.Kind == lang.Constant)
}

// isAbstractProperty reports whether a Def is a property of an interface, which a
// mere field may implement.
func (f *file) isAbstractProperty(def int) bool {
	d := &f.defs()[def]
	return f.isOverridable(def) && d.Kind != lang.Method && d.Parent >= 0 && f.defs()[d.Parent].Kind == lang.Interface
}

// mayJoinType reports whether a Receiver would make a Def a true member of that type,
// and not just pass for one where it is in scope.
func (f *file) mayJoinType(def int) bool {
	s := f.scoping()
	return s.OpenTypes || !f.defs()[def].Kind.IsType() && !s.HasExtensions()
}

// isCompanion reports whether a Def is one of Scala's objects, which may share its
// name with a type. Such an object is its own Type.
func (f *file) isCompanion(def int) bool {
	return f.scoping().ExtensionFunctions && f.body().Exprs[f.signature(def).Type] == lang.Expr{Op: lang.OpDef, N: int32(def)}
}

// inExtensibleDef is inDef for these languages. Code sees what its Def holds, and then
// the members of the type that the Def extends.
func (b *binder) inExtensibleDef(f *file, def int, name string, args int) value {
	var v value
	if d := &f.defs()[def]; !d.Kind.IsType() {
		v.defs = f.refs(name, func(_ int, child *lang.Def) bool { return child.Parent == def && child.Kind != lang.Method })
	} else if v = b.typeMember(f.ref(def), name, args); !v.found() && f.scoping().OpenTypes {
		v = v.merge(value{defs: b.exactExtensions(f, value{defs: []index.DefRef{f.ref(def)}}, name, args)})
	}
	if v.found() || f.signature(def).Receiver == lang.Unknown || !f.scoping().OpenTypes && !f.scoping().ReceiverIsThis {
		return v
	}
	this := b.receiver(f, def)
	for _, t := range this.defs {
		v = v.merge(b.typeMember(t, name, args))
	}
	if !v.found() {
		v = v.merge(value{defs: b.exactExtensions(f, this, name, args)})
	}
	return v
}

// extensions finds the Defs that make name a member of v, for code in from.
func (b *binder) extensions(from *file, v value, name string, args int) []index.DefRef {
	if exact := b.exactExtensions(from, v, name, args); exact != nil || v.defs != nil && !b.lineage(v.defs[0]).leavesWorkspace {
		return exact
	}
	return b.soleExtensions(from, v, name, args)
}

// exactExtensions finds those whose receiver is v's type, or the nearest of its
// ancestors that has any.
func (b *binder) exactExtensions(from *file, v value, name string, args int) []index.DefRef {
	candidates := b.visibleExtensions(from, name, args)
	if candidates == nil {
		return nil
	}
	for _, t := range b.supertypes(v) {
		found := slices.DeleteFunc(slices.Clone(candidates), func(ref index.DefRef) bool {
			return !isSameType(b.receiver(b.file(ref.File), ref.Def), t)
		})
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// supertypes lists v's type, its ancestors, the library types that those extend, and
// last the type that any value has.
func (b *binder) supertypes(v value) []value {
	var own, libraries []value
	if v.defs == nil && v.library {
		libraries = append(libraries, v)
	}
	for _, t := range v.defs {
		for _, ancestor := range b.lineage(t).types {
			own = append(own, value{defs: []index.DefRef{ancestor}})
			libraries = append(libraries, slices.DeleteFunc(b.bases(ancestor), func(base value) bool { return !base.library })...)
		}
	}
	if v.known() {
		libraries = append(libraries, libraryValue)
	}
	return append(own, libraries...)
}

// isSameType compares a receiver with a type. A library's types go by their names,
// and containers by their elements. An element that is a type parameter fits any.
func isSameType(receiver, t value) bool {
	switch {
	case t.defs != nil:
		return slices.Contains(receiver.defs, t.defs[0])
	case receiver.element != nil && t.element != nil:
		return !receiver.element.known() || isSameType(*receiver.element, *t.element)
	}
	return receiver.library && t.library && receiver.typeName == t.typeName && receiver.element == nil && t.element == nil
}

// soleExtensions serves a value whose type is a library's business, as in a chain of
// modifiers, where no library's ancestry is known. A call binds if the extensions in
// scope all have one receiver, and no type of the workspace has such a member. A name of
// one word, such as "split", is too likely to be the library's own.
func (b *binder) soleExtensions(from *file, v value, name string, args int) []index.DefRef {
	candidates := b.visibleExtensions(from, name, args)
	if candidates == nil || strings.LastIndexFunc(name, unicode.IsUpper) < 1 {
		return nil
	}
	receiver := b.receiver(b.file(candidates[0].File), candidates[0].Def)
	if receiver.found() && (from.scoping().OpenTypes || v.defs != nil || v.typeName != "" || v.element != nil) {
		return nil
	}
	for _, ref := range candidates {
		if !b.def(ref).Kind.IsFunc() || !isSameType(b.receiver(b.file(ref.File), ref.Def), receiver) {
			return nil
		}
	}
	if b.isMemberName(from, name) {
		return nil
	}
	return candidates
}

// isMemberName reports whether any type in from's family has a method of its own by a name.
func (w *workspace) isMemberName(from *file, name string) bool {
	type key struct{ family, name string }
	return w.Memo(key{from.scoping().Family, name}, func() any {
		return slices.ContainsFunc(w.Defining(name, func(string) bool { return true }), func(id lang.File) bool {
			f := w.file(index.FileID(id))
			return f.language.SameFamily(from.language) && f.refs(name, func(i int, d *lang.Def) bool {
				return d.Kind == lang.Method && f.signature(i).Receiver == lang.Unknown
			}) != nil
		})
	}).(bool)
}

// visibleExtensions lists the extensions with a name that from can see, and that
// take args.
func (b *binder) visibleExtensions(from *file, name string, args int) []index.DefRef {
	if !b.HasKey(lang.ExtensionMethodKey(name)) {
		return nil
	}
	visible := b.remembered(valueKey{file: from, kind: extensionKey, name: name}, func() (v value) {
		files := b.WithKey(lang.ExtensionMethodKey(name))
		extender, isOpen := from.language.Rule.(lang.Extender)
		if isOpen {
			files = extender.Extending(b.workspace, from.langFile(), name)
		}
		for _, id := range files {
			f := b.file(index.FileID(id))
			v.defs = append(v.defs, f.refs(name, func(i int, _ *lang.Def) bool {
				return f.language.SameFamily(from.language) && f.signature(i).Receiver != lang.Unknown &&
					(f.id == from.id || !f.isPrivate(i) && (isOpen || b.isInScope(from, f.ref(i))))
			})...)
		}
		return v
	})
	if fit := b.accepting(visible.defs, args); len(fit) > 0 {
		return fit
	}
	return nil
}

// isInScope reports whether from can name an extension, or the implicit class that
// holds it. Such a class has a Receiver too.
func (b *binder) isInScope(from *file, ref index.DefRef) bool {
	f := b.file(ref.File)
	if parent := b.def(ref).Parent; parent >= 0 && f.signature(parent).Receiver != lang.Unknown {
		ref = f.ref(parent)
	}
	return b.canName(from, ref) || slices.ContainsFunc(from.header().Imports, func(imp lang.Import) bool {
		return imp.Scope >= 0 && slices.Contains(b.lookup(from, imp.Scope, b.def(ref).Name, anyArgs).defs, ref)
	})
}

// isExtension reports whether a Def only passes for a member of a type, or adds to a
// library's. A name that is taken for a library's may then mean it after all.
func (b *binder) isExtension(ref index.DefRef) bool {
	f := b.file(ref.File)
	return f.isExtensible() && !b.def(ref).Kind.IsType() && f.signature(ref.Def).Receiver != lang.Unknown &&
		(f.scoping().ExtensionFunctions || !b.receiver(f, ref.Def).found())
}

// withoutUnfitExtensions drops the extensions of f's package that a bare name in f
// need not mean: those that take other arguments, and those whose name f also imports.
func (b *binder) withoutUnfitExtensions(f *file, defs []index.DefRef, name string, args int) []index.DefRef {
	if !f.scoping().ReceiverIsThis {
		return defs
	}
	defs = slices.DeleteFunc(defs, func(ref index.DefRef) bool {
		return b.isExtension(ref) &&
			(slices.Contains(b.aliases(f), name) || len(b.accepting([]index.DefRef{ref}, args)) == 0)
	})
	if len(defs) == 0 {
		return nil
	}
	return defs
}
