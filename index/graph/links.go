package graph

import (
	"cmp"
	"slices"

	"sextant/index"
	"sextant/index/lang"
)

// A Link is an edge of any kind, with the places where it is written. A file that
// imports a definition by name has a link of the kind Imports to it; Dependents and
// Dependencies give that only if the file does nothing else with the definition.
type Link struct {
	Edge
	// Through is set if From does not name To, but this method, which To
	// implements or overrides. It may then reach another implementation.
	Through *index.DefRef
	// Sites are in the order of the text. There is at least one.
	Sites []Site
}

// A use is one site of an edge, before it is given a line.
type use struct {
	from, to index.DefRef
	kind     EdgeKind
	file     index.FileID
	offset   int32
}

// Dependencies returns the links that leave a node, by kind and then by target.
// A file or a type stands for its members too; links among those are left out.
func (g *Graph) Dependencies(n index.DefRef) []Link {
	return locked(g, func() []Link {
		inside := g.w.extent(n)
		uses := g.w.newBinder().implementedBy(n)
		for _, f := range inside.files {
			b := g.w.newBinder()
			for _, m := range f.mentions() {
				if m.Role != lang.Extended && !inside.has(f.holder(m)) {
					continue
				}
				for _, u := range b.uses(f, m) {
					if inside.has(u.from) && (inside.isFunction || !inside.has(u.to)) {
						uses = append(uses, u)
					}
				}
			}
		}
		links := g.w.links(withoutNeededImports(uses), nil)
		if n.Def == wholeFile {
			for _, link := range g.w.importLinks(g.w.file(n.File)) {
				link.Sites = slices.Clone(link.Sites)
				links = append(links, link)
			}
		}
		slices.SortStableFunc(links, func(a, b Link) int {
			return cmp.Or(cmp.Compare(a.Kind, b.Kind), g.w.compareRefs(a.To, b.To))
		})
		return links
	})
}

// Dependents returns the links that reach a node, by the path of their source. A
// file or a type stands for its members too, and a constructor for the calls of
// its type. The links that reach a method through another come last.
func (g *Graph) Dependents(n index.DefRef) []Link {
	inside := locked(g, func() *extent { return g.w.extent(n) })
	uses := slices.DeleteFunc(g.usesOf(inside.named()), func(u use) bool {
		return !inside.reachedBy(Edge{From: u.from, To: u.to, Kind: u.kind})
	})
	uses = append(uses, locked(g, func() []use { return g.w.usesOfComponent(n) })...)
	uses = append(withoutNeededImports(uses), g.implementationsOf(n)...)
	links := locked(g, func() []Link { return g.w.links(uses, nil) })
	if n.Def == wholeFile {
		var imports []Link
		for e := range g.importsOf(n.File, func(*file) bool { return true }) {
			imports = append(imports, g.ImportLink(e.From.File, n.File))
		}
		return append(imports, links...)
	}
	return append(links, g.linksThrough(n)...)
}

// References returns the links that name a definition itself, whether or not they
// come from inside it, and then those that reach a method through another. A
// constructor is also named by the calls of its type.
func (g *Graph) References(n index.DefRef) []Link {
	if n.Def == wholeFile {
		return g.Dependents(n)
	}
	targets := []index.DefRef{n}
	if t := locked(g, func() *index.DefRef { return g.w.constructed(n) }); t != nil {
		targets = append(targets, *t)
	}
	uses := slices.DeleteFunc(g.usesOf(targets), func(u use) bool { return u.to != n && u.kind != Calls })
	return append(locked(g, func() []Link { return g.w.links(uses, nil) }), g.linksThrough(n)...)
}

// Implementations returns the links from the methods that implement or override a
// method, at any distance, and from the types that satisfy an interface without
// saying so. Types that do say so have links of the kind Inherits.
func (g *Graph) Implementations(n index.DefRef) []Link {
	uses := g.implementationsOf(n)
	return locked(g, func() []Link { return g.w.links(uses, nil) })
}

// linksThrough returns the uses of the methods that n implements, as links to n.
func (g *Graph) linksThrough(n index.DefRef) []Link {
	var links []Link
	for _, base := range locked(g, func() []index.DefRef { return g.w.newBinder().overridden(n) }) {
		uses := g.usesOf([]index.DefRef{base})
		links = append(links, locked(g, func() []Link {
			b := g.w.newBinder()
			uses = slices.DeleteFunc(uses, func(u use) bool { return !b.mayDispatch(u, n) })
			for i := range uses {
				uses[i].to = n
			}
			return g.w.links(uses, &base)
		})...)
	}
	return links
}

// withoutNeededImports drops each import of a definition that its file goes on to use.
func withoutNeededImports(uses []use) []use {
	needed := map[use]bool{}
	for _, u := range uses {
		if u.kind != Imports {
			needed[use{file: u.file, to: u.to}] = true
		}
	}
	return slices.DeleteFunc(uses, func(u use) bool { return u.kind == Imports && needed[use{file: u.file, to: u.to}] })
}

// links gathers uses, which it reorders, into links.
func (w *workspace) links(uses []use, through *index.DefRef) []Link {
	slices.SortFunc(uses, func(a, b use) int {
		if a.from != b.from {
			return w.compareRefs(a.from, b.from)
		}
		return cmp.Or(cmp.Compare(a.kind, b.kind), w.compareRefs(a.to, b.to), w.compareRefs(
			index.DefRef{File: a.file, Def: int(a.offset)}, index.DefRef{File: b.file, Def: int(b.offset)}))
	})
	var links []Link
	for _, u := range slices.Compact(uses) {
		if edge := (Edge{From: u.from, To: u.to, Kind: u.kind}); len(links) == 0 || links[len(links)-1].Edge != edge {
			links = append(links, Link{Edge: edge, Through: through})
		}
		last := &links[len(links)-1]
		last.Sites = append(last.Sites, w.file(u.file).site(int(u.offset)))
	}
	return links
}
