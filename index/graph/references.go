package graph

import (
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// references returns the calls and bases written in f. Given names, it may
// leave out those that are spelled otherwise, and given an extent, those that
// lie outside it.
func (w *workspace) references(f *file, names map[string]bool, within *extent) []Edge {
	if f.language.Rule == nil {
		return nil
	}
	b, body := w.newBinder(), f.body()
	wanted := func(id lang.ExprID) bool {
		name := f.scoping().Word(body.LastName(id))
		return names == nil || name == "" || names[name]
	}
	var edges []Edge
	for _, call := range body.Calls {
		if (within == nil || within.has(f.ref(int(call.Scope)))) && wanted(call.Callee) {
			for _, to := range b.callees(f, call) {
				edges = append(edges, Edge{From: f.ref(int(call.Scope)), To: to, Kind: Calls})
			}
		}
	}
	for _, base := range body.Bases {
		if !wanted(base.Base) {
			continue
		}
		for _, from := range b.eval(f, base.Scope, base.Type).targets() {
			if within != nil && !within.has(from) {
				continue
			}
			for _, to := range b.orDefaultExport(b.eval(f, base.Scope, base.Base)).targets() {
				if to != from && to.Def != wholeFile && from.Def != wholeFile {
					edges = append(edges, Edge{From: from, To: to, Kind: Inherits})
				}
			}
		}
	}
	return w.sortEdges(edges)
}

// callees returns the Defs that a call of f may reach.
func (b *binder) callees(f *file, call lang.Call) []index.DefRef {
	return b.callable(f, b.called(f, call).targets())
}

// called evaluates what a call of f names.
func (b *binder) called(f *file, call lang.Call) value {
	args := anyArgs
	if f.scoping().Overloads {
		args = call.Args
	}
	return b.orDefaultExport(b.evalCalled(f, call.Scope, call.Callee, args))
}

// callable keeps the targets that code in f can call.
func (b *binder) callable(f *file, targets []index.DefRef) []index.DefRef {
	targets = slices.DeleteFunc(slices.Clone(targets), func(to index.DefRef) bool { return to.Def == wholeFile })
	// A type may share its name with a function or a constant, which is then
	// what is called.
	isType := func(to index.DefRef) bool { return b.def(to).Kind.IsType() }
	shared := slices.ContainsFunc(targets, func(to index.DefRef) bool { return !isType(to) })
	return slices.DeleteFunc(targets, func(to index.DefRef) bool {
		return isType(to) && (shared || f.scoping().NoConstructors && b.def(to).Kind != lang.Class)
	})
}

// An extent is a node with all the Defs that belong to it, such as the methods
// of a type. Its edges are those of all of them.
type extent struct {
	node       index.DefRef
	defs       map[index.DefRef]bool
	files      []*file // where those are, and where more of a type may be written
	isFunction bool
	// constructs is a constructor's type, which is what its callers name.
	constructs *index.DefRef
}

func (w *workspace) extent(n index.DefRef) *extent {
	home := w.file(n.File)
	e := &extent{node: n, defs: map[index.DefRef]bool{n: true}, files: []*file{home}}
	b, isType := w.newBinder(), false
	if n.Def != wholeFile {
		d := b.def(n)
		isType, e.isFunction = d.Kind.IsType(), d.Kind.IsFunc()
		e.constructs = w.constructed(n)
	}
	if isType {
		e.files = w.filesExtending(n)
		for _, part := range b.partsOf(n) {
			e.defs[part] = true
		}
	}
	for _, f := range e.files {
		for i, d := range f.defs() {
			if n.Def == wholeFile || d.Parent >= 0 && e.defs[f.ref(d.Parent)] ||
				isType && f.mayJoinType(i) && b.isMethodOf(f, i, n) {
				e.defs[f.ref(i)] = true
			}
		}
	}
	return e
}

// constructed returns the type of a constructor, and nil for any other Def.
func (w *workspace) constructed(n index.DefRef) *index.DefRef {
	f := w.file(n.File)
	if d := f.defs()[n.Def]; d.Kind == lang.Constructor && d.Parent >= 0 {
		return new(f.ref(d.Parent))
	}
	return nil
}

// named returns the Defs that an edge into the extent may name.
func (e *extent) named() []index.DefRef {
	defs := slices.DeleteFunc(slices.Collect(maps.Keys(e.defs)), func(ref index.DefRef) bool { return ref.Def == wholeFile })
	if e.constructs != nil {
		defs = append(defs, *e.constructs)
	}
	return defs
}

func (e *extent) has(ref index.DefRef) bool { return e.defs[ref] }

// reachedBy reports whether an edge comes into the extent. A function that
// calls itself counts, but one member of a type that calls another does not.
func (e *extent) reachedBy(edge Edge) bool {
	if e.constructs != nil && edge.Kind == Calls && edge.To == *e.constructs {
		return true
	}
	return e.has(edge.To) && (e.isFunction && edge.To == e.node || !e.has(edge.From))
}

// referrerCandidates returns, by path, the files that may call or inherit from
// part of an extent, and the names by which they would.
func (w *workspace) referrerCandidates(e *extent) ([]index.FileID, map[string]bool) {
	var own []string
	for _, ref := range e.named() {
		own = append(own, w.file(ref.File).wordOf(ref.Def))
	}
	home := e.files[0]
	found, names := []lang.File{home.langFile()}, map[string]bool{}
	for _, name := range lang.Aliases(w, own...) {
		found, names[name] = append(found, w.WithKey(lang.CallKey(name))...), true
	}
	if slices.ContainsFunc(home.header().Imports, func(imp lang.Import) bool { return imp.Alias == lang.DefaultName }) {
		// An importer may give a default export any name.
		found, names = append(found, convert[lang.File](w.importerCandidates(home))...), nil
	}
	return w.byPath(found), names
}
