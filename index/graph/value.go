package graph

import (
	"slices"
	"strings"
	"unicode"

	"sextant/index"
	"sextant/index/lang"
)

// A value is what an expression is known to mean. The zero value means that
// nothing is known.
type value struct {
	// defs has several entries for overloads, and for variants under
	// conditions that the graph does not judge.
	defs []index.DefRef
	// module is set if family is. In Rust a name may be a module and a Def.
	module lang.Module
	family *lang.Language
	// instance is set if the value has the type in defs, rather than being it.
	instance bool
	// field is set if the expression itself names a field.
	field bool
	// library is set if the value comes from outside the workspace; typeName is
	// then the name that it was written with.
	library  bool
	typeName string
	// pending marks what the binder is still working out.
	pending bool
	// derived is set if a library only returned the value, which may therefore be
	// of one of the workspace's types.
	derived bool
	// memberOf is what a library's member was selected from.
	memberOf *value
	element  *value
	// structure is set for a value whose type has no name, and returns for a
	// function that has none.
	structure *structure
	returns   *value
}

var libraryValue = value{library: true}

func moduleValue(l *lang.Language, m lang.Module) value { return value{module: m, family: l} }

func (v value) isModule() bool { return v.family != nil }

// found reports whether v is something in the workspace.
func (v value) found() bool { return v.defs != nil || v.isModule() || v.field }

// known reports whether v is something in the workspace or in a library.
func (v value) known() bool { return v.found() || v.library }

// merge adds what w means to a name that already means v.
func (v value) merge(w value) value {
	if !v.found() {
		if w.known() {
			return w
		}
		return v
	}
	if v.defs == nil {
		v.defs = w.defs
	}
	if !v.isModule() {
		v.module, v.family = w.module, w.family
	}
	return v
}

// targets returns the nodes that the expression names.
func (v value) targets() []index.DefRef {
	switch {
	case v.instance, len(v.defs) > maxTargets:
	case v.defs != nil:
		return v.defs
	case v.isModule() && v.module.File != lang.NoFile:
		return []index.DefRef{{File: index.FileID(v.module.File), Def: wholeFile}}
	}
	return nil
}

const (
	// maxDepth bounds the steps of inference, since code can make a chain of any
	// length. It was chosen by eye to lie far beyond written code.
	maxDepth = 200
	// maxTargets is how many overloads or variants a name may mean and still count as
	// bound. It keeps generated code from costing its size squared, and was chosen by eye.
	maxTargets = 64
	// anyArgs is the number of arguments of something that is not being called.
	anyArgs = -1
	// onlyTypes takes the place of that number where a name has to be a type's.
	onlyTypes = -2
	// noMethods does so where a name cannot be a method's.
	noMethods = -3
)

// A binder evaluates expressions for one question. Something that it is still
// working out counts as unknown, which is what ends cycles.
type binder struct {
	*workspace
	values   map[valueKey]value
	lineages map[index.DefRef]lineage
	depth    int
	// cutShort is set once a cycle or maxDepth has been met. Until then, what the binder
	// finds does not depend on the question.
	cutShort bool
}

// A valueKey names something that a binder has evaluated.
type valueKey struct {
	file        *file
	kind        keyKind
	scope       lang.Scope
	n           int
	space, name string
}

// A keyKind says which fields of a valueKey are set, and what they mean.
type keyKind byte

const (
	exprKey      keyKind = iota // the expression n, written in scope
	importKey                   // the import n
	wildcardKey                 // name, sought in the wildcard exports of space
	fieldKey                    // the type of the field n
	signatureKey                // the type of the Def that scope is
	structureKey                // the member called name of the expression n
	memberKey                   // the member called name of the Def that scope is, for n arguments
	topLevelKey                 // name, sought in space with n arguments
	extensionKey                // the extensions called name that the file can see
)

func (w *workspace) newBinder() *binder {
	return &binder{workspace: w, values: map[valueKey]value{}, lineages: map[index.DefRef]lineage{}}
}

// remembered evaluates something once. While it is being evaluated, it is
// unknown.
func (b *binder) remembered(key valueKey, evaluate func() value) value {
	v, ok := b.values[key]
	if v.pending || !ok && b.depth >= maxDepth {
		b.cutShort = true
		return value{}
	}
	if !ok {
		b.values[key] = value{pending: true}
		b.depth++
		v = evaluate()
		b.depth--
		b.values[key] = v
	}
	return v
}

func (b *binder) def(ref index.DefRef) *lang.Def { return &b.file(ref.File).defs()[ref.Def] }

// eval evaluates an expression of f that is written in scope.
func (b *binder) eval(f *file, scope lang.Scope, id lang.ExprID) value {
	if id == lang.Unknown {
		return value{}
	}
	return b.remembered(valueKey{file: f, kind: exprKey, scope: scope, n: int(id)}, func() value { return b.evalCalled(f, scope, id, anyArgs) })
}

// evalCalled is eval for an expression that is called with some arguments.
func (b *binder) evalCalled(f *file, scope lang.Scope, id lang.ExprID, args int) value {
	body := f.body()
	switch e := body.Exprs[id]; e.Op {
	case lang.OpName, lang.OpTypeName:
		if e.Op == lang.OpTypeName {
			args = onlyTypes
		}
		v := b.lookup(f, scope, body.Names[e.N], args)
		if len(v.defs) <= maxTargets {
			v.defs = b.narrowOverloads(v.defs, args)
		}
		if v.library && !v.field {
			v.typeName = body.Names[e.N]
		}
		return v
	case lang.OpMember:
		v := b.member(f, b.eval(f, scope, e.X), body.Names[e.N], args)
		// Extensions tell a library's nested type from others by its name.
		if name := body.Names[e.N]; v.library && !v.field && f.isExtensible() && strings.IndexFunc(name, unicode.IsUpper) == 0 {
			v.typeName = body.LastName(e.X) + "." + name
		}
		return v
	case lang.OpDef:
		return value{defs: []index.DefRef{f.ref(int(e.N))}}
	case lang.OpImport:
		return b.imported(f, int(e.N))
	case lang.OpResult:
		return b.result(b.eval(f, scope, e.X), int(e.N))
	case lang.OpSuper:
		return b.super(b.eval(f, scope, e.X))
	case lang.OpList:
		element := b.eval(f, scope, e.X)
		return value{library: true, element: &element}
	case lang.OpElement:
		if list := b.underlying(b.typeOf(b.eval(f, scope, e.X))); list.element != nil {
			return instanceOf(*list.element)
		}
	case lang.OpEntry, lang.OpBoth:
		return value{structure: &structure{f, scope, id}}
	case lang.OpElse:
		return b.orElse(f, scope, e)
	case lang.OpFunc:
		return value{returns: new(instanceOf(b.typeOf(b.eval(f, scope, e.X))))}
	case lang.OpBuiltin:
		return libraryValue
	}
	return value{}
}

func instanceOf(v value) value {
	v.instance, v.field = true, false
	return v
}

// declaredType evaluates the type in a Def's signature: the nth, where a
// function has several results.
func (b *binder) declaredType(ref index.DefRef, n int) value {
	f := b.file(ref.File)
	id := f.signature(ref.Def).Type
	for ; id != lang.Unknown && f.body().Exprs[id].Op == lang.OpPair; n-- {
		pair := f.body().Exprs[id]
		if n == 0 {
			return instanceOf(b.typeOf(b.eval(f, lang.Scope(ref.Def), pair.X)))
		}
		id = lang.ExprID(pair.N)
	}
	if n > 0 {
		return value{}
	}
	return b.remembered(valueKey{file: f, kind: signatureKey, scope: lang.Scope(ref.Def)}, func() value {
		return instanceOf(b.typeOf(b.eval(f, lang.Scope(ref.Def), id)))
	})
}

// commonType returns the nth declared type of defs, if it is the same for all.
func (b *binder) commonType(defs []index.DefRef, n int) value {
	if len(defs) > maxTargets {
		return value{}
	}
	v := b.declaredType(defs[0], n)
	for _, ref := range defs[1:] {
		if other := b.declaredType(ref, n); other.library != v.library || other.structure != v.structure || !slices.Equal(other.defs, v.defs) {
			return value{}
		}
	}
	return v
}

// typeOf replaces a variable by its type, and a getter by its result.
func (b *binder) typeOf(v value) value {
	if v.defs == nil || v.isModule() || b.def(v.defs[0]).Kind.IsType() {
		return v
	}
	return b.commonType(v.defs, 0)
}

// underlying looks through aliases.
func (b *binder) underlying(v value) value {
	for range maxDepth {
		if v.defs == nil || b.def(v.defs[0]).Kind != lang.Type {
			break
		}
		v = b.commonType(v.defs, 0)
	}
	return v
}

// result returns the nth result of calling a value.
func (b *binder) result(callee value, n int) value {
	if callee.library {
		return value{library: true, derived: true}
	}
	switch callee = b.orDefaultExport(callee); {
	case callee.returns != nil && n == 0:
		return *callee.returns
	case callee.defs == nil:
	case callee.instance || !b.def(callee.defs[0]).Kind.IsType() && !b.def(callee.defs[0]).Kind.IsFunc():
		// A variable or a field may have the type of a function.
		if t := b.underlying(b.typeOf(callee)); t.returns != nil && n == 0 {
			return *t.returns
		}
	case b.def(callee.defs[0]).Kind.IsType():
		return instanceOf(callee)
	case b.def(callee.defs[0]).Kind.IsFunc():
		return b.commonType(callee.defs, n)
	}
	return value{}
}

// orDefaultExport replaces a module by its default export, as require gives it.
func (b *binder) orDefaultExport(v value) value {
	if v.isModule() && v.defs == nil && v.module.File != lang.NoFile {
		f := b.file(index.FileID(v.module.File))
		if main := b.exported(f, v.module.Space, lang.DefaultName); main.found() || !f.language.IsComponent() {
			return main
		}
	}
	return v
}
