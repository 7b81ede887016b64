package graph

import (
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A hookBinder is a binder as a language's hooks see it. [lang.Binder] says what each
// method does.
type hookBinder struct{ *binder }

func (b *binder) forHooks() lang.Binder { return hookBinder{b} }

// fileOf returns the file behind a Source. The graph makes every Source that a hook has.
func fileOf(s lang.Source) *file { return s.(*file) }

func (b hookBinder) Def(ref index.DefRef) *lang.Def            { return b.def(ref) }
func (b hookBinder) Imports(f index.FileID) []index.FileID     { return b.importedFiles(f) }
func (b hookBinder) Fresh() lang.Binder                        { return b.newBinder().forHooks() }
func (b hookBinder) ImportNames(f lang.Source) []string        { return b.aliases(fileOf(f)) }
func (b hookBinder) Field(t index.DefRef, name string) value   { return b.field(t, name) }
func (b hookBinder) Receiver(f lang.Source, def int) value     { return b.receiver(fileOf(f), def) }
func (b hookBinder) Owner(m index.DefRef) (index.DefRef, bool) { return b.ownerOf(m) }
func (b hookBinder) Methods(name string) []index.DefRef        { return b.methodsNamed(name) }
func (b hookBinder) Supertypes(v value) []value                { return b.supertypes(v) }

func (b hookBinder) Remember(f lang.Source, name string, evaluate func() value) value {
	return b.remembered(valueKey{file: fileOf(f), kind: hookKey, name: name}, evaluate)
}

func (b hookBinder) Eval(f lang.Source, scope lang.Scope, id lang.ExprID) value {
	return b.eval(fileOf(f), scope, id)
}

func (b hookBinder) Resolve(f lang.Source, scope lang.Scope, name string, want lang.Want) value {
	return b.lookup(fileOf(f), scope, name, want)
}

func (b hookBinder) InScopes(f lang.Source, scope lang.Scope, name string, want lang.Want) (value, bool) {
	return b.inScopes(fileOf(f), scope, name, want)
}

func (b hookBinder) CanName(from lang.Source, def index.DefRef) bool {
	return b.canName(fileOf(from), def)
}

func (b hookBinder) Imported(f lang.Source, name string, chosen func(*lang.Import) bool) value {
	return b.importsAs(fileOf(f), name, chosen)
}

func (b hookBinder) InWildcards(from, f lang.Source, name string, want lang.Want, chosen func(*lang.Import) bool) value {
	return b.wildcards(fileOf(from), fileOf(f), name, want, chosen)
}

func (b hookBinder) Member(from lang.Source, v value, name string, want lang.Want) value {
	return b.member(fileOf(from), v, name, want)
}

func (b hookBinder) TypeMember(t index.DefRef, name string, want lang.Want) value {
	return b.typeMember(t, name, want)
}

func (b hookBinder) OwnMembers(t index.DefRef, name string) []index.DefRef {
	return b.ownMembers(t, name)
}

func (b hookBinder) AllMembers(t index.DefRef) []index.DefRef {
	return slices.SortedFunc(maps.Keys(b.extent(t).defs), b.compareRefs)
}

func (b hookBinder) Lineage(t index.DefRef) (types []index.DefRef, open bool) {
	line := b.lineage(t)
	return line.types, line.leavesWorkspace
}
