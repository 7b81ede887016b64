package graph

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A Use is one site at which an edge is written.
type Use struct {
	Edge
	Site Site
	// Through is set if the site does not name To, but this method, which To implements
	// or overrides. At run time the use may reach another implementation.
	Through *index.DefRef
}

// A Query chooses among the uses of a node. The zero Query asks for every site that
// names the node itself.
type Query struct {
	// Kinds is the set of kinds wanted. Zero means [Naming], or [Keyed] for a provider.
	Kinds EdgeKind
	// Members lets a file or a type stand for the definitions in it too. The uses that
	// those make of each other are left out.
	Members bool
	// SkipFields leaves the fields out of the Members. Their names are so common that they
	// cost more to bind than all the others.
	SkipFields bool
	// Indirect adds the uses of the methods that a method implements or overrides.
	Indirect bool
	// SkipUsedImports leaves out the import of a definition that its file goes on to use.
	SkipUsedImports bool
	// ByType seeks a constructor under its type's name alone, since the constructors of
	// all types may share one name. Its uses are then the calls of the type, and the
	// types that inherit from it.
	ByType bool
}

// Uses yields the uses of a node that a query chooses. The imports of a file come first,
// then the uses of its keys, the providers that lead to it, the sites that name it, the
// references to it, its implementations, and last the indirect uses. Each group is ordered by path. The calls of a
// type also count as uses of its constructors, and have the type as their target.
//
// A file is bound only when the caller reads that far, so it pays to stop early.
func (g *Graph) Uses(n index.DefRef, q Query) iter.Seq[Use] {
	groups := []func(index.DefRef, Query) iter.Seq[Use]{g.fileUses, g.keyUses, g.dispatches, g.namingUses, g.referrers, g.implementations, g.indirectUses}
	if g.w.s.Provider(n) != nil {
		groups, q.Kinds = []func(index.DefRef, Query) iter.Seq[Use]{g.keyUses}, cmp.Or(q.Kinds, Keyed)
	}
	q.Kinds = cmp.Or(q.Kinds, Naming)
	return func(yield func(Use) bool) {
		for _, group := range groups {
			for u := range group(n, q) {
				if q.Kinds.Has(u.Kind) && !yield(u) {
					return
				}
			}
		}
	}
}

// fileUses yields the imports of a file and, if it is a component, the tags that name it.
func (g *Graph) fileUses(n index.DefRef, q Query) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		if n.Def != wholeFile {
			return
		}
		if q.Kinds.Has(Imports) {
			for from := range g.Importers(n.File) {
				for _, u := range locked(g, func() []Use { return g.w.importUses(g.w.file(from)) }) {
					if u.To == n && !yield(u) {
						return
					}
				}
			}
		}
		if q.Kinds.Has(Naming &^ Imports) {
			yieldAll(locked(g, func() []Use { return g.w.usesOfComponent(n) }), yield)
		}
	}
}

// namingUses yields the sites that name a definition, or the members of a node.
func (g *Graph) namingUses(n index.DefRef, q Query) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		if !q.Kinds.Has(Naming) {
			return
		}
		target := locked(g, func() *extent { return g.w.extentFor(n, q) })
		named := target.named()
		if q.SkipFields {
			named = locked(g, func() []index.DefRef {
				return slices.DeleteFunc(named, func(member index.DefRef) bool { return member != n && g.w.isField(member) })
			})
		}
		for uses := range g.search(named, q.Kinds) {
			uses = slices.DeleteFunc(uses, func(u Use) bool { return !target.reachedBy(u.Edge) })
			if q.SkipUsedImports {
				uses = withoutUsedImports(uses)
			}
			if !yieldAll(uses, yield) {
				return
			}
		}
	}
}

// indirectUses yields the uses of the methods that n implements, as uses of n. With its members, a file
// has those of all its methods.
func (g *Graph) indirectUses(n index.DefRef, q Query) iter.Seq[Use] {
	return func(yield func(Use) bool) {
		if !q.Indirect {
			return
		}
		methods := []index.DefRef{n}
		if n.Def == wholeFile && q.Members {
			for i := range g.w.s.Defs(n.File) {
				methods = append(methods, index.DefRef{File: n.File, Def: i})
			}
		}
		for _, method := range methods {
			if !g.yieldIndirectUses(method, q.Kinds, yield) {
				return
			}
		}
	}
}

func (g *Graph) yieldIndirectUses(n index.DefRef, kinds EdgeKind, yield func(Use) bool) bool {
	for _, base := range g.Overridden(n) {
		b := g.w.newBinder()
		for uses := range g.search([]index.DefRef{base}, kinds) {
			uses = locked(g, func() []Use { return slices.DeleteFunc(uses, func(u Use) bool { return !b.mayDispatch(u, n) }) })
			for i := range uses {
				uses[i].To, uses[i].Through = n, &base
			}
			if !yieldAll(uses, yield) {
				return false
			}
		}
	}
	return true
}

// yieldAll yields each use, and reports whether the caller wants more.
func yieldAll(uses []Use, yield func(Use) bool) bool {
	return !slices.ContainsFunc(uses, func(u Use) bool { return !yield(u) })
}

// Dependencies returns the uses of some kinds that a node makes, by kind and then by
// target. A file or a type stands for its members too, and the uses that those make of
// each other are left out. So is the import of a definition that is also used.
func (g *Graph) Dependencies(n index.DefRef, kinds EdgeKind) []Use {
	if g.w.s.Provider(n) != nil {
		return g.providerDependencies(n, kinds)
	}
	return locked(g, func() []Use {
		var uses []Use
		if kinds.Has(Implements) {
			uses = g.w.newBinder().implementedBy(n)
		}
		if g.w.isField(n) {
			uses = g.w.newBinder().usesByField(n)
		}
		inside := g.w.extent(n)
		for _, f := range inside.files {
			b := g.w.newBinder()
			for _, m := range f.mentions() {
				// A base is written outside the type that inherits from it.
				if !mayMake(m, kinds) || m.Role != lang.Extended && !inside.has(f.holder(m)) {
					continue
				}
				for _, u := range b.uses(f, m) {
					if inside.has(u.From) && (inside.isFunction || !inside.has(u.To)) {
						uses = append(uses, u)
					}
				}
			}
		}
		uses = append(withoutUsedImports(uses), g.w.keyDependencies(inside, kinds)...)
		if kinds.Has(Names) {
			uses = append(uses, g.w.referencesIn(inside)...)
		}
		if n.Def == wholeFile && kinds.Has(Imports) {
			uses = append(uses, g.w.importUses(g.w.file(n.File))...)
		}
		return g.w.sortUses(slices.DeleteFunc(uses, func(u Use) bool { return !kinds.Has(u.Kind) }))
	})
}

// Edges returns the edges of some uses without repeats, by kind, target and source.
func (g *Graph) Edges(uses iter.Seq[Use]) []Edge {
	edges := map[Edge]bool{}
	for u := range uses {
		edges[u.Edge] = true
	}
	return slices.SortedFunc(maps.Keys(edges), g.w.compareEdges)
}

// withoutUsedImports drops each import of a definition that its file goes on to use.
func withoutUsedImports(uses []Use) []Use {
	type key struct {
		in index.FileID
		of index.DefRef
	}
	used := map[key]bool{}
	for _, u := range uses {
		if u.Kind != Imports {
			used[key{u.Site.File, u.To}] = true
		}
	}
	return slices.DeleteFunc(uses, func(u Use) bool { return u.Kind == Imports && used[key{u.Site.File, u.To}] })
}
