package graph

import (
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// An extent is a node with the Defs that count as a part of it, such as the methods of
// a type. Its edges are those of all of them.
type extent struct {
	node  index.DefRef
	defs  map[index.DefRef]bool
	files []*file // the files that hold those Defs, or may add to the type
	// isFunction is set if the node is a function, whose uses of itself count.
	isFunction bool
	// alone is set if the node does not stand for its members, so that they can use it.
	alone bool
	// constructs is the type of a node that is a constructor, and typeKinds are the kinds
	// of use of that type that reach the constructor.
	constructs index.DefRef
	typeKinds  EdgeKind
}

// extentFor returns what a query takes a node to stand for.
func (w *workspace) extentFor(n index.DefRef, q Query) *extent {
	e := &extent{node: n, defs: map[index.DefRef]bool{n: true}, alone: true}
	if q.Members {
		e = w.extent(n)
	}
	if t, ok := w.constructed(n); ok {
		e.constructs, e.typeKinds = t, Calls
		if q.ByType {
			e.defs, e.typeKinds = nil, Calls|Inherits
		}
	}
	return e
}

// extent returns a node with all its members.
func (w *workspace) extent(n index.DefRef) *extent {
	home := w.file(n.File)
	e := &extent{node: n, defs: map[index.DefRef]bool{n: true}, files: []*file{home}}
	b, isType := w.newBinder(), false
	if n.Def != wholeFile {
		d := b.def(n)
		isType, e.isFunction = d.Kind.IsType(), d.Kind.IsFunc()
	}
	if isType {
		e.files = w.filesExtending(n)
		for _, part := range b.partsOf(n) {
			e.defs[part] = true
		}
	}
	hasReceiver := func(s lang.Signature) bool { return s.Receiver != lang.Unknown }
	for _, f := range e.files {
		defs, mayJoin := f.Defs(), isType && slices.ContainsFunc(f.Body().Signatures, hasReceiver)
		// No Def before the node can be a part of it, unless a type has parts in several places.
		// Nor can one whose parent comes after the last part so far, which spares a look at the map.
		first, last := 0, len(defs)
		if !mayJoin && len(e.files) == 1 && len(e.defs) == 1 {
			first, last = max(n.Def, 0), n.Def
		}
		for i := first; i < len(defs); i++ {
			if parent := defs[i].Parent; n.Def == wholeFile || first <= parent && parent <= last && e.defs[f.ref(parent)] ||
				mayJoin && f.mayJoinType(i) && b.isMethodOf(f, i, n) {
				e.defs[f.ref(i)], last = true, max(last, i)
			}
		}
	}
	return e
}

// constructed returns the type of a node that is a constructor, if calling the type calls that.
func (w *workspace) constructed(n index.DefRef) (t index.DefRef, ok bool) {
	if n.Def == wholeFile {
		return t, false
	}
	f := w.file(n.File)
	d := &f.Defs()[n.Def]
	if d.Kind != lang.Constructor || d.Parent < 0 {
		return t, false
	}
	// Where constructors usually have their type's name, one with another is called by that.
	return f.ref(d.Parent), !f.language.NamesConstructorsAfterTypes() || d.Name == f.Defs()[d.Parent].Name
}

// named returns the Defs that an edge into the extent may name.
func (e *extent) named() []index.DefRef {
	defs := slices.DeleteFunc(slices.Collect(maps.Keys(e.defs)), func(ref index.DefRef) bool { return ref.Def == wholeFile })
	if e.typeKinds != 0 {
		defs = append(defs, e.constructs)
	}
	return defs
}

func (e *extent) has(ref index.DefRef) bool { return e.defs[ref] }

// reachedBy reports whether an edge leads into the extent from outside it. The call
// that a function makes of itself counts too, but not one from a type's member to
// another.
func (e *extent) reachedBy(edge Edge) bool {
	if e.typeKinds.Has(edge.Kind) && edge.To == e.constructs {
		return true
	}
	return e.has(edge.To) && (e.alone || e.isFunction && edge.To == e.node || !e.has(edge.From))
}
