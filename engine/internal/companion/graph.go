package companion

import (
	"math"
	"slices"
	"strings"

	"sextant/index"
	"sextant/index/files"
	"sextant/index/graph"
	"sextant/index/lang"
	"sextant/index/terms"
)

// Uses says that the file uses one of the Defs, which means more if few others do.
var Uses = &Signal{
	Name: "uses", aside: true,
	reach: func(q *search, from *source, emit emit) {
		for _, i := range from.Defs {
			edges, met := q.usersOf(from.ref(i)), map[index.FileID]bool{}
			share, def := 1/math.Sqrt(float64(countFiles(edges))), q.def(from.ref(i))
			for _, imports := range []bool{false, true} { // imports come last, since a call is the better clue
				for _, e := range edges {
					if !met[e.From.File] && (e.Kind == graph.Imports) == imports {
						met[e.From.File] = true
						emit(e.From.File, share, clue(def.Name, "%s `%s`", e.Kind, def.Qualified()))
					}
				}
			}
		}
	},
}

// UsesIndirectly says that the file reaches one of the Defs through other definitions,
// or through a method that one of them implements. The value shrinks with each step,
// and with the number of files that a step leads to.
var UsesIndirectly = &Signal{
	Name: "uses_indirectly", aside: true,
	reach: func(q *search, from *source, emit emit) {
		const maxSteps, fading = 5, 0.7 // chosen by eye
		type step struct {
			at     index.DefRef
			origin *lang.Def
			value  float64
			count  int
		}
		var queue []step
		met := map[index.DefRef]bool{}
		visit := func(next step) {
			if next.at.Def >= 0 && !met[next.at] && next.count < maxSteps {
				met[next.at], queue = true, append(queue, next)
			}
		}
		for _, i := range from.Defs {
			visit(step{from.ref(i), q.def(from.ref(i)), 1, 0})
		}
		// What loads the source as a whole names nothing in it, so all of its own code stands in.
		loaders := q.loadersOf(from)
		for _, loader := range loaders {
			for i, def := range q.s.Defs(loader) {
				if def.Parent < 0 && q.s.Role(loader) != files.Test {
					visit(step{index.DefRef{File: loader, Def: i}, &lang.Def{Name: from.base}, fading / math.Sqrt(float64(len(loaders))), 1})
				}
			}
		}
		for ; len(queue) > 0; queue = queue[1:] {
			here, def := queue[0], q.def(queue[0].at)
			edges := q.usersOf(here.at)
			value := here.value * fading / math.Sqrt(float64(max(countFiles(edges), 1)))
			through := clue(def.Name, "reaches `%s` through `%s`", here.origin.Qualified(), def.Qualified())
			for _, e := range edges {
				if here.count > 0 {
					emit(e.From.File, value/math.Sqrt(float64(len(edges))), through)
				}
				if q.s.Role(e.From.File) != files.Test || e.From.Def >= 0 && !isTestName(q.def(e.From).Name) {
					visit(step{e.From, here.origin, value, here.count + 1})
				}
			}
			if def.Kind == lang.Method && q.Budget > 0 {
				for _, base := range q.graph.Overridden(here.at) {
					visit(step{base, here.origin, here.value * fading, here.count + 1})
				}
			}
			// A member with no known caller is assumed to run when its owner is used.
			if def.Parent >= 0 && len(edges) == 0 {
				visit(step{index.DefRef{File: here.at.File, Def: def.Parent}, here.origin, here.value * fading, here.count + 1})
			}
		}
	},
}

// TestsUser says that the file is a test that is named after a file that uses the Defs.
var TestsUser = &Signal{
	Name: "tests_user", aside: true,
	reach: func(q *search, from *source, emit emit) {
		met := map[index.FileID]bool{from.File: true}
		for _, i := range from.Defs {
			edges := q.usersOf(from.ref(i))
			for _, e := range edges {
				if user := e.From.File; !met[user] && q.s.Role(user) != files.Test {
					met[user] = true
					c := clue("", "is the test of %s, which %s `%s`", q.s.Path(user), e.Kind, q.def(from.ref(i)).Qualified())
					spread(q.graph.NamedTests(user), 1/math.Sqrt(float64(countFiles(edges))), c, emit)
				}
			}
		}
	},
}

// UsedBy says that the changed text uses something that the file defines.
var UsedBy = &Signal{
	Name: "used_by", aside: true,
	reach: func(q *search, from *source, emit emit) {
		var met []index.DefRef
		var names []string
		for _, m := range q.mentionsOf(from) {
			if len(m.Targets) > 0 && m.Targets[0].File != from.File && !slices.Contains(met, m.Targets[0]) {
				met, names = append(met, m.Targets[0]), append(names, m.Name)
			}
		}
		for i, to := range met {
			emit(to.File, 1/math.Sqrt(float64(len(met))), clue(names[i], "defines `%s`, which %s uses", names[i], from.base))
		}
	},
}

// Lacks says that the added text uses a member of one of the file's types, or of the
// file as a module, and that the name occurs nowhere in the file. The member has
// probably yet to be written.
var Lacks = &Signal{
	Name: "lacks", NeedsEdit: true, aside: true,
	reach: func(q *search, from *source, emit emit) {
		met := map[string]bool{}
		for _, m := range q.mentionsOf(from) {
			if len(m.SoughtIn) == 0 || met[m.Name] {
				continue
			}
			met[m.Name] = true
			// A name that many files have is likely to be inherited from a library.
			having, rare := q.s.RarePostings(terms.Whole(m.Name), q.Common)
			owner := m.SoughtIn[0]
			if rare && !slices.ContainsFunc(having, func(p index.Posting) bool { return p.File == owner.File }) {
				name := ""
				if owner.Def >= 0 {
					name = q.def(owner).Name
				}
				emit(owner.File, 1/float64(max(len(having), 1)), clue(name, "has no `%s`, which %s seeks there", m.Name, from.base))
			}
		}
	},
}

// Overrides says that the file has the method that one of the Defs implements, or
// another implementation of either.
var Overrides = &Signal{
	Name: "overrides", aside: true,
	reach: func(q *search, from *source, emit emit) {
		for _, i := range from.Defs {
			def := q.def(from.ref(i))
			if def.Kind != lang.Method || !q.afford(len(q.s.Defining(def.Name))) {
				continue
			}
			bases := q.graph.Overridden(from.ref(i))
			family := slices.Clone(bases)
			for _, base := range append(bases, from.ref(i)) {
				for use := range q.graph.Uses(base, graph.Query{Kinds: graph.Implements}) {
					family = append(family, use.From)
				}
			}
			for _, other := range family {
				emit(other.File, 1/math.Sqrt(float64(len(family))), clue(def.Name, "has another version of `%s`", def.Qualified()))
			}
		}
	},
}

// Imports says that the file imports the source, which means more if few others do.
var Imports = &Signal{
	Name: "imports", aside: true,
	reach: func(q *search, from *source, emit emit) {
		if q.afford(q.graph.ImporterBound(from.File)) {
			importers := slices.Collect(q.graph.Importers(from.File))
			spread(importers, 1/math.Sqrt(float64(len(importers))), clue(lang.Stem(from.path), "depends on %s", from.base), emit)
		}
	},
}

// ImportedBy says that the source imports the file, which means more if it imports few.
var ImportedBy = &Signal{
	Name: "imported_by", aside: true,
	reach: func(q *search, from *source, emit emit) {
		imported := q.graph.Imports(from.File)
		spread(imported, 1/math.Sqrt(float64(len(imported))), clue("", "%s depends on it", from.base), emit)
	},
}

// afford reports whether binding count files is within Hub and Budget, and if so takes
// them from Budget.
func (q *search) afford(count int) bool {
	if count > min(q.Hub, q.Budget) {
		return false
	}
	q.Budget -= count
	return true
}

// loadersOf returns the files that import a source as data or by a pattern, or nil if they would cost
// too much to find.
func (q *search) loadersOf(from *source) []index.FileID {
	if q.graph.ImporterBound(from.File) > min(q.Hub, q.Budget) {
		return nil
	}
	return q.graph.Loaders(from.File)
}

// usersOf returns the uses of a definition, or nil if they would cost too much to find.
func (q *search) usersOf(n index.DefRef) []graph.Edge {
	edges, ok := q.users[n]
	if !ok {
		if q.Budget > 0 && q.def(n).Kind != lang.Section && q.afford(q.graph.UsesCost(n, q.Hub)) {
			edges = q.graph.Edges(q.graph.Uses(n, graph.Query{ByType: true}))
		}
		q.users[n] = edges
	}
	return edges
}

// mentionsOf returns the names in a source's added text or, with no Edit, in its Defs.
func (q *search) mentionsOf(from *source) []graph.Mention {
	if from.mentions != nil {
		return from.mentions
	}
	var spans []Span
	if from.Edit != nil {
		spans = from.Edit.Spans
	} else {
		for _, i := range from.Defs {
			def := q.def(from.ref(i))
			spans = append(spans, Span{def.Start, def.End})
		}
	}
	from.mentions = []graph.Mention{}
	// The time to bind names grows with the text, so only this many bytes are read,
	// which is about 300 lines.
	room := 12_000
	for _, span := range spans {
		if size := min(span.End-span.Start, room); size > 0 {
			from.mentions = append(from.mentions, q.graph.Mentions(from.File, span.Start, span.Start+size)...)
			room -= size
		}
	}
	return from.mentions
}

func countFiles(edges []graph.Edge) int {
	met := map[index.FileID]bool{}
	for _, e := range edges {
		met[e.From.File] = true
	}
	return len(met)
}

// isTestName reports whether a name marks a test, which nothing calls.
func isTestName(name string) bool {
	return slices.ContainsFunc(lang.AllConventions().TestPrefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}
