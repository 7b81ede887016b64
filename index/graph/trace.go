package graph

import (
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A Trace says where the search for a mention ended.
type Trace struct {
	End End
	// Import is the last import that the search followed, if it followed any.
	Import *FileImport
	// Module is the file that was searched, for the end InModule. It is nil for a
	// namespace or a folder.
	Module *index.FileID
	// Receiver names the type or the object that was searched, for the end InValue, in a
	// way that does not depend on the snapshot. It is "" if that is not known.
	Receiver string
	// Types are the types of the workspace that were searched, with their ancestors.
	Types []index.DefRef
	// Foreign are the types outside the workspace whose members could not be searched.
	Foreign []ForeignType
	// Wildcards are the imports that bring in all the names of a library's module.
	Wildcards []FileImport
	// Namesakes are the definitions of the name in Types, and its extensions in scope,
	// whatever arguments they take.
	Namesakes []index.DefRef
}

// An End is the last step of a search.
type End uint8

// The ends of a search.
const (
	InScope  End = iota // a bare name was sought in the scopes around it
	InModule            // a member was sought in a module of the workspace
	InValue             // a member was sought in a type or an object
	NoModule            // an import leads to no module of the workspace
	Builtin             // the language provides the name
)

// A FileImport is an import, with the file that has it.
type FileImport struct {
	File index.FileID
	lang.Import
}

// A ForeignType is a type that the workspace does not define.
type ForeignType struct {
	Name string
	// Heir is the type that has it for a base. It is nil for the receiver's own type.
	Heir *index.DefRef
}

// Trace repeats the search for a mention, and says where it ended.
func (g *Graph) Trace(l Lookup) Trace {
	return locked(g, func() Trace {
		f, t := g.w.file(l.File), tracer{binder: g.w.newBinder()}
		switch e := f.Body().Exprs[l.mention.Expr]; e.Op {
		case lang.OpImport:
			t.throughImport(f, f.importOf(l.mention))
		case lang.OpMember:
			t.inReceiver(f, t.eval(f, l.mention.Scope, e.X), f.Body().Names[e.N])
		default:
			t.inScope(f, l.mention.Scope, l.Name)
		}
		if f.hooks().Extensions != nil && l.Kind == Calls {
			t.Namesakes = append(t.Namesakes, t.eval(f, l.mention.Scope, l.mention.Expr).Targets()...)
		}
		return t.Trace
	})
}

// A tracer fills in a Trace.
type tracer struct {
	*binder
	Trace
	followed int // how many imports, which may form a cycle
}

func (t *tracer) inScope(f *file, scope lang.Scope, name string) {
	isVisible := func(imp *lang.Import) bool {
		return !imp.Has(lang.ExportOnly) && (imp.Scope < 0 || isInside(f, scope, imp.Scope))
	}
	if t.throughAlias(f, name, isVisible) {
		return
	}
	if t.End = InScope; f.scoping().Builtins[name] {
		t.End = Builtin
	}
	for s := scope; s >= 0; s = f.Outside(int(s)) {
		if f.Defs()[s].Kind.IsType() {
			t.addType(f.ref(int(s)), name)
		} else if owner, ok := t.ownerOf(f.ref(int(s))); ok {
			t.addType(owner, name)
		}
	}
	t.addWildcards(f, isVisible)
}

// isInside reports whether a scope of f is that of a Def, or lies in it.
func isInside(f *file, scope, def lang.Scope) bool {
	for scope > def {
		scope = f.Outside(int(scope))
	}
	return scope == def
}

// throughAlias follows the last of the chosen imports of f that goes by a name, and
// reports whether there is one.
func (t *tracer) throughAlias(f *file, name string, chosen func(*lang.Import) bool) bool {
	for i, alias := range slices.Backward(t.aliases(f)) {
		if imp := &f.Header().Imports[i]; alias == name && chosen(imp) && t.followed < maxDepth {
			t.throughImport(f, *imp)
			return true
		}
	}
	return false
}

func (t *tracer) throughImport(f *file, imp lang.Import) {
	t.followed++
	t.Import, t.End = &FileImport{f.id, imp}, NoModule
	v, names := t.importStart(f, imp)
	if imp.Module == "" && len(names) == 0 && imp.Has(lang.ExportOnly) { // it exports a name of its own file
		t.inScope(f, imp.Scope, imp.Path)
	}
	if v.IsModule() && len(names) == 0 && v.Module.File != lang.NoFile {
		t.End, t.Module = InModule, &v.Module.File // what is sought is the module's own value
	}
	for i := 0; v.Found() && i < len(names); i++ {
		if i == len(names)-1 {
			t.inReceiver(f, v, names[i])
		} else {
			v = t.member(f, v, names[i], lang.Anything)
		}
	}
}

func (t *tracer) inReceiver(from *file, v value, name string) {
	if v.IsModule() && v.Module.File == lang.NoFile {
		t.End, t.Module = InModule, nil
		return
	}
	if v.IsModule() {
		module := t.file(v.Module.File)
		t.End, t.Module = InModule, &module.id
		if isExport := exportsFrom(module, v.Module.Space); !t.throughAlias(module, name, isExport) {
			t.addWildcards(module, isExport)
		}
		return
	}
	t.End = InValue
	if v.Defs != nil && !t.def(v.Defs[0]).Kind.IsType() { // an object holds its own members
		t.Receiver = t.def(v.Defs[0]).Name
		if v = t.typeOf(v); v.IsModule() {
			t.inReceiver(from, v, name)
			return
		}
	}
	switch {
	case v.Defs != nil:
		t.Receiver = t.def(v.Defs[0]).Name
		for _, ref := range v.Defs {
			t.addType(ref, name)
		}
	case v.Structure != nil:
		t.Receiver = fileOf(v.Structure.File).path()
	case v.Library && !v.Derived:
		t.Receiver = v.TypeName
		t.Foreign = append(t.Foreign, ForeignType{Name: v.TypeName})
	}
}

// addType notes a type that is searched for a name, with all that it inherits from.
func (t *tracer) addType(ref index.DefRef, name string) {
	for _, ancestor := range t.lineage(ref).types {
		if slices.Contains(t.Types, ancestor) {
			continue
		}
		t.Types = append(t.Types, t.partsOf(ancestor)...)
		t.Namesakes = append(t.Namesakes, t.ownMembers(ancestor, name)...)
		if t.def(ancestor).Kind == lang.Type {
			if meant := t.declaredType(ancestor, 0); !meant.Found() && meant.Structure == nil {
				t.Foreign = append(t.Foreign, ForeignType{meant.TypeName, &ancestor})
			}
		}
		t.eachBase(ancestor, func(f *file, base lang.Base) {
			if v := t.typeOf(t.eval(f, base.Scope, base.Base)); !v.Found() && v.Structure == nil {
				t.Foreign = append(t.Foreign, ForeignType{f.Body().LastName(base.Base), &ancestor})
			}
		})
	}
}

// Ancestry returns a type, or the type of a method, with its ancestors in the order in which
// they are searched, and the types outside the workspace from which those inherit.
func (g *Graph) Ancestry(n index.DefRef) (types []index.DefRef, foreign []ForeignType) {
	t := locked(g, func() Trace {
		t, ok := tracer{binder: g.w.newBinder()}, true
		if !t.def(n).Kind.IsType() {
			n, ok = t.ownerOf(n)
		}
		if ok {
			t.addType(n, "")
		}
		return t.Trace
	})
	return t.Types, t.Foreign
}

// ForeignWildcards returns the imports of a file that bring in all the names of a library's module.
func (g *Graph) ForeignWildcards(f index.FileID) []FileImport {
	return locked(g, func() []FileImport {
		t := tracer{binder: g.w.newBinder()}
		t.addWildcards(g.w.file(f), func(*lang.Import) bool { return true })
		return t.Wildcards
	})
}

func (t *tracer) addWildcards(f *file, chosen func(*lang.Import) bool) {
	for i := range f.Header().Imports {
		// An import that names nothing, as an include does, is there for all that it brings.
		imp := &f.Header().Imports[i]
		if isWhole := imp.Has(lang.Wildcard) || imp.Alias == "" && imp.Path == ""; isWhole && chosen(imp) && !t.imported(f, i).Found() {
			t.Wildcards = append(t.Wildcards, FileImport{f.id, *imp})
		}
	}
}

// MayJoin reports whether a definition could be a member of one of some types in a way
// that the graph does not see: as an extension, from a trait or a mixin, from another
// part of the type, or from an heir that the receiver turns out to be.
func (g *Graph) MayJoin(n index.DefRef, types []index.DefRef) bool {
	return locked(g, func() bool {
		f, b := g.w.file(n.File), g.w.newBinder()
		owner, ok := b.ownerOf(n)
		if !ok || b.isExtension(n) {
			return b.def(n).Kind == lang.Method || f.hooks().Extensions != nil // a type parameter is no Receiver
		}
		if kind := b.def(owner).Kind; kind == lang.Trait || kind == lang.Interface || kind == lang.ModuleKind && b.def(n).Kind == lang.Method {
			return true
		}
		return slices.ContainsFunc(types, func(t index.DefRef) bool { return b.def(t).Name == b.def(owner).Name }) ||
			len(types) > 0 && slices.Contains(b.lineage(owner).types, types[0])
	})
}
