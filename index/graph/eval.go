package graph

import (
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A value is what an expression is known to mean.
type value = lang.Value

var libraryValue = value{Library: true}

// maxDepth bounds the steps of inference, since code can make a chain of any length. It
// was chosen by eye to lie far beyond written code.
const maxDepth = 200

// A binder evaluates expressions for one question. If an evaluation needs a value that
// is itself still being evaluated, that value counts as unknown. This ends cycles,
// such as a class that inherits from itself.
type binder struct {
	*workspace
	values   map[valueKey]*evaluation
	lineages map[index.DefRef]lineage
	unused   []*evaluation // those of an earlier use, to be filled anew
	depth    int
	// cutShort is set once a cycle or maxDepth has been met. From then on, results depend
	// on where the question began, and must not be shared with other binders.
	cutShort bool
}

// An evaluation is a value that a binder has worked out, or is still working out.
type evaluation struct {
	value
	pending bool
}

// A valueKey names something that a binder has evaluated.
type valueKey struct {
	file        *file
	kind        keyKind
	scope       lang.Scope
	n           int
	want        lang.Want
	space, name string
}

// A keyKind says which fields of a valueKey are set, and what they mean.
type keyKind byte

const (
	exprKey      keyKind = iota // the expression n, written in scope, as wanted
	importKey                   // the import n
	wildcardKey                 // name, sought in the wildcard exports of space
	fieldKey                    // the type of the field n
	signatureKey                // the type of the Def that scope is
	structureKey                // the member called name of the expression n
	memberKey                   // the member called name of the Def that scope is, as wanted
	topLevelKey                 // name, sought in space as wanted
	hookKey                     // what a hook remembers about name in the file
)

func (w *workspace) newBinder() *binder {
	return &binder{workspace: w, values: map[valueKey]*evaluation{}, lineages: map[index.DefRef]lineage{}}
}

// spareBinder is newBinder for a loop over many files, in which making the maps would cost as
// much as the binding. The caller may release the result when it is done.
func (w *workspace) spareBinder() (b *binder) {
	if b, w.spare = w.spare, nil; b == nil {
		b = w.newBinder()
	}
	return b
}

// release hands an emptied binder to the next call of spareBinder, unless it is slow to empty.
func (b *binder) release() {
	const large = 256 // chosen by eye
	if len(b.values)+len(b.lineages) <= large {
		b.unused = slices.AppendSeq(b.unused, maps.Values(b.values))
		clear(b.values)
		clear(b.lineages)
		b.depth, b.cutShort, b.spare = 0, false, b
	}
}

// remembered evaluates something once. While it is being evaluated, it is
// unknown.
func (b *binder) remembered(key valueKey, evaluate func() value) value {
	v := b.values[key]
	if v != nil && v.pending || v == nil && b.depth >= maxDepth {
		b.cutShort = true
		return value{}
	}
	if v == nil {
		if last := len(b.unused) - 1; last >= 0 {
			v, b.unused = b.unused[last], b.unused[:last]
		} else {
			v = new(evaluation)
		}
		*v = evaluation{pending: true}
		b.values[key] = v
		b.depth++
		*v = evaluation{value: evaluate()}
		b.depth--
	}
	return v.value
}

func (b *binder) def(ref index.DefRef) *lang.Def { return &b.file(ref.File).Defs()[ref.Def] }

// eval evaluates an expression of f that is written in scope.
func (b *binder) eval(f *file, scope lang.Scope, id lang.ExprID) value {
	if id == lang.Unknown {
		return value{}
	}
	return b.remembered(valueKey{file: f, kind: exprKey, scope: scope, n: int(id)}, func() value { return b.evalCalled(f, scope, id, lang.Anything) })
}

// evalOperand is eval for what a member or an element is taken from. Where a field and a
// method may share a name, that is the field.
func (b *binder) evalOperand(f *file, scope lang.Scope, id lang.ExprID) value {
	if !f.scoping().FieldsApart || id == lang.Unknown {
		return b.eval(f, scope, id)
	}
	key := valueKey{file: f, kind: exprKey, scope: scope, n: int(id), want: lang.NoMethods}
	return b.remembered(key, func() value { return b.evalCalled(f, scope, id, lang.NoMethods) })
}

// evalCalled is eval for a name that may have overloads, among which want chooses.
// Unlike eval, it does not remember its result.
func (b *binder) evalCalled(f *file, scope lang.Scope, id lang.ExprID, want lang.Want) value {
	body := f.Body()
	switch e := body.Exprs[id]; e.Op {
	case lang.OpName, lang.OpTypeName:
		if e.Op == lang.OpTypeName {
			want = lang.OnlyTypes
		}
		v := b.lookup(f, scope, body.Names[e.N], want)
		if len(v.Defs) <= lang.MaxTargets {
			v.Defs = want.Narrow(b.workspace, v.Defs)
		}
		if v.Library && !v.Field {
			v.TypeName = body.Names[e.N]
		}
		return v
	case lang.OpAmbient:
		if v := b.ambient(f, scope, body.Names[e.N]); v.Known() {
			return v
		}
		return value{Library: true, Derived: b.HasKey(lang.AmbientKey(body.Names[e.N]))} // the hook may not have known which
	case lang.OpMember:
		v := b.member(f, b.evalOperand(f, scope, e.X), body.Names[e.N], want)
		if name := body.Names[e.N]; v.Library && !v.Field && f.scoping().DottedReceivers && lang.StartsUpper(name) {
			v.TypeName = body.LastName(e.X) + "." + name
		}
		return v
	case lang.OpDef:
		if f.Defs()[e.N].Kind.IsField() {
			return b.fieldValue(f.ref(int(e.N)))
		}
		return value{Defs: []index.DefRef{f.ref(int(e.N))}}
	case lang.OpParameter:
		return b.parameterType(b.eval(f, scope, e.X), int(e.N))
	case lang.OpImport:
		return b.imported(f, int(e.N))
	case lang.OpResult:
		return b.result(b.eval(f, scope, e.X), int(e.N))
	case lang.OpSuper:
		return b.super(b.eval(f, scope, e.X))
	case lang.OpList:
		element := b.eval(f, scope, e.X)
		return value{Library: true, Element: &element}
	case lang.OpElement:
		if list := b.underlying(b.typeOf(b.evalOperand(f, scope, e.X))); list.Element != nil {
			return instanceOf(*list.Element)
		}
	case lang.OpEntry, lang.OpBoth:
		return value{Structure: &lang.Structure{File: f, Scope: scope, Expr: id}}
	case lang.OpElse:
		return b.orElse(f, scope, e)
	case lang.OpFunc:
		v := value{Returns: new(instanceOf(b.typeOf(b.eval(f, scope, e.X))))}
		if e.N != 0 {
			v.Parameters = &lang.Structure{File: f, Scope: scope, Expr: lang.ExprID(e.N)}
		}
		return v
	case lang.OpBuiltin:
		return libraryValue
	}
	return value{}
}

// instanceOf returns a value that has the type v.
func instanceOf(v value) value {
	v.Instance, v.Field, v.Fields = true, false, nil
	return v
}

// declaredType evaluates the type in a Def's signature: the nth, where a
// function has several results.
func (b *binder) declaredType(ref index.DefRef, n int) value {
	f := b.file(ref.File)
	id := f.Signature(ref.Def).Type
	for ; id != lang.Unknown && f.Body().Exprs[id].Op == lang.OpPair; n-- {
		pair := f.Body().Exprs[id]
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
	if len(defs) > lang.MaxTargets {
		return value{}
	}
	v := b.declaredType(defs[0], n)
	for _, ref := range defs[1:] {
		if other := b.declaredType(ref, n); other.Library != v.Library || other.Structure != v.Structure || !slices.Equal(other.Defs, v.Defs) {
			return value{}
		}
	}
	return v
}

// typeOf replaces a variable by its type, and a getter by its result.
func (b *binder) typeOf(v value) value {
	if v.Defs == nil || v.IsModule() || b.def(v.Defs[0]).Kind.IsType() {
		return v
	}
	return b.commonType(v.Defs, 0)
}

// underlying replaces a type alias by the type that it stands for.
func (b *binder) underlying(v value) value {
	for range maxDepth {
		if v.Defs == nil || b.def(v.Defs[0]).Kind != lang.Type {
			break
		}
		v = b.commonType(v.Defs, 0)
	}
	return v
}

// result returns the nth result of calling a value.
func (b *binder) result(callee value, n int) value {
	if callee.Library && callee.Returns == nil {
		return value{Library: true, Derived: true}
	}
	switch callee = b.orDefaultExport(callee); {
	case callee.Returns != nil && n == 0:
		return *callee.Returns
	case callee.Defs == nil:
	case callee.Instance || !b.def(callee.Defs[0]).Kind.IsType() && !b.def(callee.Defs[0]).Kind.IsFunc():
		// A variable or a field may have the type of a function.
		if t := b.underlying(b.typeOf(callee)); t.Returns != nil && n == 0 {
			return *t.Returns
		}
	case b.def(callee.Defs[0]).Kind.IsType():
		return instanceOf(callee)
	case b.def(callee.Defs[0]).Kind.IsFunc():
		return b.commonType(callee.Defs, n)
	}
	return value{}
}

// orDefaultExport replaces a module by its default export, since that is what calling
// or extending the module means. A component with no default export stays as it is.
func (b *binder) orDefaultExport(v value) value {
	if v.IsModule() && v.Defs == nil && v.Module.File != lang.NoFile {
		f := b.file(v.Module.File)
		main := b.exported(f, v.Module.Space, lang.DefaultName)
		if b.gathered(v.Language, v.Module) != nil {
			main = b.providedBy(nil, v.Language, v.Module, lang.DefaultName, lang.Anything)
		}
		if main.Found() || !f.language.IsComponent() {
			return main
		}
	}
	return v
}
