// Package graph binds the names in a snapshot's files to their definitions.
//
// [Graph.Uses] says who uses a node, and [Graph.Dependencies] what a node uses.
// [Graph.Imports] and [Graph.Importers] answer the same for whole files, more cheaply
// and without sites. [Graph.Possible] lists what scope and imports cannot decide.
//
// No edge is stored. A file's names are bound when it is asked about. To find who uses
// a node, the graph binds only the files that the index lists under the node's name. So
// the graph of a snapshot costs nothing to set up, and is never out of date.
//
// The graph knows no language. Each file's [lang.Semantics] says how its names are
// looked up, and holds the hooks through which its language takes part.
package graph

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/lang"
)

// A Graph answers questions about one snapshot. It is safe for concurrent use.
// The slices that it returns belong to the caller.
type Graph struct {
	lane
	// lanes starts with lane. It is nil in a graph that [Graph.Lane] has returned.
	lanes *[index.Lanes]lane
	// ctx ends a search for uses or importers, which may bind thousands of files.
	ctx context.Context
}

// Of returns the graph of a snapshot.
func Of(s *index.Snapshot) *Graph {
	type key struct{}
	return s.Memo(key{}, func() any { return newGraph(s) }).(*Graph)
}

// WithContext returns the same graph, but one that stops looking for uses and
// importers once ctx ends. An answer may then be incomplete, so the caller must check
// ctx and discard it.
func (g *Graph) WithContext(ctx context.Context) *Graph { return &Graph{g.lane, g.lanes, ctx} }

// An Edge says that the node From depends on the node To.
type Edge struct {
	From, To index.DefRef
	Kind     EdgeKind
	// Via is set for an import of a re-exported name. To is then the file that defines
	// the name, and Via is the path of the module that the import names.
	Via string
}

// An EdgeKind is a sort of dependency. Kinds are bits, so "|" makes a set of them.
type EdgeKind uint16

// The kinds of edge.
const (
	Imports EdgeKind = 1 << iota
	Calls
	Inherits
	Uses       // any other use of a name
	Implements // from a method or a type to the one whose contract it fulfils
	Requests   // from a client to a route
	Renders    // from code or a template to a template
	Reads      // to any other key: a message, a setting or a token
	Dispatches // from a key to the code that it leads to, as from a route to its handler
	Names      // from a string, a setting or a template to the file or the definition that it spells

	// Naming is the set of kinds whose sites spell the name of their target.
	Naming = Imports | Calls | Inherits | Uses
	// Keyed is the set of kinds whose sites are uses of a key.
	Keyed = Requests | Renders | Reads
	// Layered is the set of kinds that may have a provider at one end. That is no definition,
	// and [index.Snapshot.Provider] describes it.
	Layered = Keyed | Dispatches
	// AllKinds is the set of all kinds.
	AllKinds = Naming | Implements | Layered | Names
)

// Has reports whether a set of kinds holds any of the given ones.
func (k EdgeKind) Has(kinds EdgeKind) bool { return k&kinds != 0 }

// String returns the name of a single kind.
func (k EdgeKind) String() string {
	return [...]string{"imports", "calls", "inherits", "uses", "implements", "requests", "renders", "reads", "dispatches", "names"}[bits.TrailingZeros16(uint16(k))]
}

// wholeFile is the Def of a DefRef that means the file itself.
const wholeFile = lang.WholeFile

// locked runs one step of a question under the lock. Iterators hold no lock between
// steps, so their callers may ask other questions in the loop.
func locked[T any](g *Graph, step func() T) T {
	g.mu.Lock()
	defer g.mu.Unlock()
	return step()
}

// Imports returns, by path, the files that f imports, and those whose names it
// uses without an import, as the files of one Go package do.
func (g *Graph) Imports(f index.FileID) []index.FileID {
	return locked(g, func() []index.FileID { return g.w.importedFiles(f) })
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

// importsOf yields the import edges that reach f, from the files that wanted accepts.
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
	found := locked(g, func() []index.DefRef { return g.w.findInAnyLanguage(names) })
	if found == nil {
		return index.DefRef{}, false
	}
	return found[0], true
}

// findInAnyLanguage is for a full name that is not written in code, and so has no language.
func (w *workspace) findInAnyLanguage(names []string) []index.DefRef {
	for _, l := range lang.Families() {
		if found := w.find(&l.Semantics, names); found != nil {
			return found
		}
	}
	return nil
}

// find evaluates a full name in one language. It takes the longest start of the name
// that is a module, and the rest as members of that.
func (w *workspace) find(l *lang.Semantics, names []string) []index.DefRef {
	for n := len(names); n > 0; n-- {
		m, ok := l.Rule.Find(w, names[:n])
		if !ok {
			continue
		}
		b, v := w.newBinder(), l.ModuleValue(m)
		for _, name := range names[n:] {
			v = b.member(nil, v, name, lang.Anything)
		}
		if targets := v.Targets(); targets != nil {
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

// compareEdges orders edges by kind, target and source.
func (w *workspace) compareEdges(a, b Edge) int {
	if a.Kind != b.Kind {
		return cmp.Compare(a.Kind, b.Kind)
	}
	if a.To != b.To {
		return w.compareRefs(a.To, b.To)
	}
	return w.compareRefs(a.From, b.From)
}

// sortUses orders uses by their edges and then their sites, and drops repeats.
func (w *workspace) sortUses(uses []Use) []Use {
	slices.SortFunc(uses, func(a, b Use) int {
		if a.Edge != b.Edge {
			return w.compareEdges(a.Edge, b.Edge)
		}
		if a.Site.File != b.Site.File {
			return strings.Compare(w.s.Path(a.Site.File), w.s.Path(b.Site.File))
		}
		return cmp.Compare(a.Site.Offset, b.Site.Offset)
	})
	return slices.Compact(uses)
}
