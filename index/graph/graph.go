// Package graph binds the names in a snapshot's files to their definitions.
//
// In and Out give the imports, calls and inheritance that ranking reads. Dependents,
// Dependencies and References give every kind of edge, with the places where it is written.
//
// No edge is stored. A file is bound when it is asked about, and a reverse
// question binds only the files that the index lists under a fitting key. So the
// graph of a snapshot costs nothing to set up, and is never out of date.
package graph

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"sync"

	"sextant/index"
	"sextant/index/lang"
)

// A Graph answers questions about one snapshot. It is safe for concurrent use.
// The slices that it returns belong to the caller.
type Graph struct {
	mu *sync.Mutex // guards w
	w  *workspace
	// ctx ends the reverse questions, which may bind thousands of files.
	ctx context.Context
}

// Of returns the graph of a snapshot.
func Of(s *index.Snapshot) *Graph {
	type key struct{}
	return s.Memo(key{}, func() any {
		return &Graph{new(sync.Mutex), newWorkspace(s), context.Background()}
	}).(*Graph)
}

// WithContext returns the same graph, but with its reverse questions cut short
// once ctx ends. The caller must then check ctx, and discard what it has read.
func (g *Graph) WithContext(ctx context.Context) *Graph { return &Graph{g.mu, g.w, ctx} }

// An Edge says that From imports, calls or inherits from To.
type Edge struct {
	From, To index.DefRef
	Kind     EdgeKind
	// Via is the path of the module that an import names, when To is the file
	// whose definition that module only passes on.
	Via string
}

// An EdgeKind is a sort of dependency.
type EdgeKind uint8

// The kinds of edge.
const (
	Imports EdgeKind = iota
	Calls
	Inherits
	// Uses and Implements are found only in a Link.
	Uses
	Implements
)

func (k EdgeKind) String() string {
	return [...]string{"imports", "calls", "inherits", "uses", "implements"}[k]
}

// wholeFile is the Def of a DefRef that means the file itself.
const wholeFile = -1

// locked runs one step of a query. Iterators hold no lock between steps, so
// their callers may ask other questions.
func locked[T any](g *Graph, step func() T) T {
	g.mu.Lock()
	defer g.mu.Unlock()
	return step()
}

// Imports returns, by path, the files that f imports, and those whose names it
// uses without an import, as the files of one Go package do.
func (g *Graph) Imports(f index.FileID) []index.FileID {
	return locked(g, func() []index.FileID {
		var files []index.FileID
		for _, e := range g.w.imports(g.w.file(f)) {
			files = append(files, e.To.File)
		}
		return files
	})
}

// Importers yields, by path, the files whose Imports hold f. Each is bound only
// when the caller gets that far.
func (g *Graph) Importers(f index.FileID) iter.Seq[index.FileID] {
	return func(yield func(index.FileID) bool) {
		for e := range g.importsOf(f, func(*file) bool { return true }) {
			if !yield(e.From.File) {
				return
			}
		}
	}
}

// ImporterBound returns how many files Importers has to bind to reach its end.
// It is cheap, and never less than the number of importers.
func (g *Graph) ImporterBound(f index.FileID) int {
	return locked(g, func() int { return len(g.w.importerCandidates(g.w.file(f))) })
}

func (g *Graph) importsOf(f index.FileID, wanted func(*file) bool) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for _, candidate := range g.likelyImporters(f) {
			if g.ctx.Err() != nil {
				return
			}
			edges := locked(g, func() []Edge {
				if from := g.w.file(candidate); wanted(from) {
					return g.w.imports(from)
				}
				return nil
			})
			if i := slices.IndexFunc(edges, func(e Edge) bool { return e.To.File == f }); i >= 0 && !yield(edges[i]) {
				return
			}
		}
	}
}

// Out returns the edges that leave a node, by kind and then by target. A file
// or a type stands for its members too; edges among those are left out.
func (g *Graph) Out(n index.DefRef) []Edge {
	return locked(g, func() []Edge {
		var edges []Edge
		if n.Def == wholeFile {
			edges = slices.Clone(g.w.imports(g.w.file(n.File)))
		}
		inside := g.w.extent(n)
		for _, f := range inside.files {
			for _, e := range g.w.references(f, nil, inside) {
				if inside.has(e.From) && (inside.isFunction || !inside.has(e.To)) {
					edges = append(edges, e)
				}
			}
		}
		return g.w.sortEdges(edges)
	})
}

// In yields the edges that reach a node: the imports of a file first, then
// calls and inheritance, each by the path of the file that they are written
// in. A file or a type stands for its members too.
func (g *Graph) In(n index.DefRef) iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		if n.Def == wholeFile {
			for e := range g.importsOf(n.File, func(*file) bool { return true }) {
				if !yield(e) {
					return
				}
			}
		}
		inside := locked(g, func() *extent { return g.w.extent(n) })
		var names map[string]bool
		candidates := locked(g, func() (files []index.FileID) {
			files, names = g.w.referrerCandidates(inside)
			return files
		})
		for _, f := range candidates {
			if g.ctx.Err() != nil {
				return
			}
			for _, e := range locked(g, func() []Edge { return g.w.references(g.w.file(f), names, nil) }) {
				if inside.reachedBy(e) && !yield(e) {
					return
				}
			}
		}
	}
}

// Module finds what a full name means: "django.db.models.Q",
// "tokio::sync::Mutex" or "com.example.Invoice". It follows re-exports.
func (g *Graph) Module(dotted string) (index.DefRef, bool) {
	for _, separator := range lang.AllConventions().ScopeSeparators {
		dotted = strings.ReplaceAll(dotted, separator, ".")
	}
	names := strings.Split(dotted, ".")
	if slices.Contains(names, "") || strings.ContainsAny(dotted, `/\`) || len(names) > maxDepth {
		return index.DefRef{}, false
	}
	found := locked(g, func() []index.DefRef {
		for _, l := range lang.Families() {
			if found := g.w.find(l, names); found != nil {
				return found
			}
		}
		return nil
	})
	if found == nil {
		return index.DefRef{}, false
	}
	return found[0], true
}

func (w *workspace) find(l *lang.Language, names []string) []index.DefRef {
	for n := len(names); n > 0; n-- {
		m, ok := l.Rule.Find(w, names[:n])
		if !ok {
			continue
		}
		b, v := w.newBinder(), moduleValue(l, m)
		for _, name := range names[n:] {
			v = b.member(nil, v, name, anyArgs)
		}
		if targets := v.targets(); targets != nil {
			return targets
		}
	}
	return nil
}

func (w *workspace) compareRefs(a, b index.DefRef) int {
	if a.File != b.File {
		return strings.Compare(w.s.Path(a.File), w.s.Path(b.File))
	}
	return cmp.Compare(a.Def, b.Def)
}

// sortEdges puts edges in a fixed order, without repeats.
func (w *workspace) sortEdges(edges []Edge) []Edge {
	slices.SortFunc(edges, func(a, b Edge) int {
		if a.Kind != b.Kind {
			return cmp.Compare(a.Kind, b.Kind)
		}
		if a.To != b.To {
			return w.compareRefs(a.To, b.To)
		}
		return w.compareRefs(a.From, b.From)
	})
	return slices.Compact(edges)
}
