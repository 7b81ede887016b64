package graph

import (
	"cmp"
	"slices"

	"sextant/index"
	"sextant/index/lang"
	"sextant/index/terms"
)

// The questions in this file are small enough for a ranking to ask many of them.

// A Mention is a name that a file writes, other than a local's, with what it means.
type Mention struct {
	Name   string
	Offset int // in bytes
	// Targets are the definitions that it names, if any.
	Targets []index.DefRef
	// State is Bound, Local, Library or Undecided.
	State State
	// SoughtIn holds, for a name that is Undecided, the type or the module in which it
	// would have to be.
	SoughtIn []index.DefRef
}

// Mentions returns the mentions that start in a range of a file's bytes, in order.
func (g *Graph) Mentions(id index.FileID, start, end int) []Mention {
	return locked(g, func() []Mention {
		f, b := g.w.file(id), g.w.newBinder()
		if f.language.Rule == nil {
			return nil
		}
		all := f.mentions()
		first, _ := slices.BinarySearchFunc(all, start, func(m lang.Mention, at int) int { return cmp.Compare(int(m.Offset), at) })
		var found []Mention
		for _, m := range all[first:] {
			if int(m.Offset) >= end {
				break
			}
			v := b.meaning(f, m)
			mention := Mention{Name: f.nameOf(m), Offset: int(m.Offset), Targets: slices.Clone(v.targets()), State: v.state()}
			if mention.State == Undecided {
				mention.SoughtIn = b.soughtIn(f, m)
			}
			found = append(found, mention)
		}
		return found
	})
}

// soughtIn returns the type or the module whose member a mention names.
func (b *binder) soughtIn(f *file, m lang.Mention) []index.DefRef {
	var owner value
	switch e := f.body().Exprs[m.Expr]; {
	case m.Role == lang.Imported:
		owner, _ = b.importStart(f, f.importOf(m))
	case e.Op == lang.OpMember:
		owner = b.typeOf(b.eval(f, m.Scope, e.X))
	}
	owner.instance = false
	return slices.Clone(owner.targets())
}

// UserBound returns how many files have to be bound to find the uses of a definition
// by its own name. It stops counting soon after limit.
func (g *Graph) UserBound(n index.DefRef, limit int) int {
	// The index also lists files with the name as a part of a word, or in a comment. If
	// it lists this many times the limit, they are not looked at. It was chosen by eye.
	const slack = 6
	return locked(g, func() int {
		if t := g.w.constructed(n); t != nil {
			n = *t
		}
		name := g.w.file(n.File).defs()[n.Def].Name
		if _, rare := g.w.s.RarePostings(terms.Whole(name), slack*limit); !rare {
			return limit + 1
		}
		return len(g.w.mayMention(name))
	})
}

// Users returns the edges that name a definition itself, in a fixed order. A
// constructor is named by the calls of its type. Ask UserBound first what it costs.
func (g *Graph) Users(n index.DefRef) []Edge {
	var edges []Edge
	for _, u := range g.namedUses(n) {
		edges = append(edges, Edge{From: u.from, To: u.to, Kind: u.kind})
	}
	return locked(g, func() []Edge { return g.w.sortEdges(edges) })
}

// NamedUses is Users with sites, for which it reads the files.
func (g *Graph) NamedUses(n index.DefRef) []Link {
	uses := withoutNeededImports(g.namedUses(n))
	return locked(g, func() []Link { return g.w.links(uses, nil) })
}

func (g *Graph) namedUses(n index.DefRef) []use {
	t := locked(g, func() *index.DefRef { return g.w.constructed(n) })
	if t == nil {
		return g.usesOf([]index.DefRef{n})
	}
	uses := slices.DeleteFunc(g.usesOf([]index.DefRef{*t}), func(u use) bool { return u.kind != Calls && u.kind != Inherits })
	for i := range uses {
		uses[i].to = n
	}
	return uses
}

// Overridden returns the methods that a method implements or overrides.
func (g *Graph) Overridden(n index.DefRef) []index.DefRef {
	return locked(g, func() []index.DefRef { return slices.Clone(g.w.newBinder().overridden(n)) })
}

// Overriders returns, by path, the methods that implement or override a method.
func (g *Graph) Overriders(n index.DefRef) []index.DefRef {
	var found []index.DefRef
	for _, u := range g.implementationsOf(n) {
		found = append(found, u.from)
	}
	slices.SortFunc(found, g.w.compareRefs)
	return found
}
